// Converts a request's rule options to the settings of majiang-core.

import Majiang from "@kobalab/majiang-core";

/** The engine cannot express the case, so the adapter skips it. */
export class Unsupported extends Error {}

// The engine supports only these values of these options.
const HAND_OPTIONS = {
  players: 4,
  dora: true,
  atozuke: true,
  minimum_han: 1,
  two_han_from_honba: 0,
  ippatsu_with_chankan: true,
  haitei_with_rinshan: false,
  ryuuiisou_needs_hatsu: false,
  rinshan_tsumo_fu: true,
  honba_value: 300,
};
const MOVE_OPTIONS = {
  ...HAND_OPTIONS,
  okuri_kan: false,
  furiten_riichi: true,
  pass_in_riichi: true,
  temporary_furiten_ends: "own_discard",
};
const ROUND_OPTIONS = {
  ...MOVE_OPTIONS,
  sticks_to: "next_winner",
  rinshan_pao: false,
  noten_split: "shared",
  nagashi_after_calling: true,
  four_kans_deposit: true,
  last_hand_after: "win_or_tenpai",
  stop_short_of_target: false,
  extension_limit: "one_wind",
  target_points: 30000,
};
const FIXED_OPTIONS = { hand: HAND_OPTIONS, decision: MOVE_OPTIONS, illegal: MOVE_OPTIONS, round: ROUND_OPTIONS };

/** Skip the case unless each option in `options` has the value given there. */
export function requireOptions(rules, options) {
  for (const [option, value] of Object.entries(options)) {
    if (JSON.stringify(rules[option]) !== JSON.stringify(value)) {
      throw new Unsupported(`unsupported value of the option ${option}`);
    }
  }
}

export function buildSettings(rules, kind) {
  requireOptions(rules, FIXED_OPTIONS[kind]);
  if (rules.red_tiles.some((tile) => tile[0] !== "5" || tile[1] === "z")) {
    throw new Unsupported("unsupported value of the option red_tiles");
  }
  const convert = (option, values, isRelevant = true) => {
    if (rules[option] in values) return values[rules[option]];
    if (isRelevant) throw new Unsupported(`unsupported value of the option ${option}`);
    return Object.values(values)[0];
  };
  const isRound = kind === "round";
  if (kind !== "hand") {
    const hasAborts = rules.nine_terminals;
    requireOptions(rules, { four_winds: hasAborts, four_riichi: hasAborts, four_kans: hasAborts });
  }
  if (kind !== "hand") convert("fifth_tile_wait", { noten_if_concealed: true, noten: true });
  if (isRound && rules.length === "one_round") requireOptions(rules, { dealer_repeats: "draw", extension: "none" });
  return Majiang.rule({
    配給原点: rules.start_points,
    順位点: rules.uma.map((bonus) => bonus.toFixed(rules.final_rounding === "none" ? 1 : 0)),
    連風牌は2符: rules.double_wind_fu === 2,
    クイタンあり: rules.kuitan,
    喰い替え許可レベル: convert("kuikae", { both_ends: 0, same_tile: 1, allowed: 2 }),
    場数: convert("length", { one_round: 0, east: 1, east_south: 2, four_winds: 4 }, isRound),
    途中流局あり: rules.nine_terminals,
    流し満貫あり: convert("nagashi", { draw: true, off: false }, isRound),
    ノーテン宣言あり: rules.declare_noten,
    ノーテン罰あり: convert("noten_total", { 3000: true, 0: false }, isRound),
    最大同時和了数: rules.double_ron ? convert("triple_ron", { abort: 2, all_win: 3 }, kind !== "hand") : 1,
    連荘方式: convert(
      "dealer_repeats",
      { never: 0, win: 1, win_or_tenpai: 2, win_or_draw: 3 },
      isRound && rules.length !== "one_round",
    ),
    // One setting decides both busting and whether riichi needs points.
    トビ終了あり: isRound ? convert("busting", { below_zero: true, never: false }) : rules.riichi_needs_points,
    オーラス止めあり: convert(
      "last_hand",
      { stops_at_target: true, must_go_on: false, ...(rules.extension !== "none" && { stops_when_first: true }) },
      isRound,
    ),
    延長戦方式: convert("extension", { none: 0, strict_sudden_death: 1, sudden_death: 2, full_round: 3 }),
    一発あり: rules.ippatsu,
    裏ドラあり: rules.ura_dora,
    カンドラあり: rules.kan_dora,
    カン裏あり: rules.kan_ura,
    カンドラ後乗せ: rules.open_kan_dora !== "at_once",
    ツモ番なしリーチあり: rules.riichi_tiles_left < 4,
    リーチ後暗槓許可レベル: convert("riichi_kan", { never: 0, same_yaku: 1, same_shape: 1, same_waits: 2 }),
    役満の複合あり: rules.stacked_yakuman,
    ダブル役満あり: rules.double_yakuman,
    数え役満あり: rules.counted_yakuman,
    役満パオあり: rules.pao.length > 0,
    切り上げ満貫あり: rules.kiriage,
  });
}
