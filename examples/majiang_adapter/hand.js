// Answers hand cases with Majiang.Util.hule.

import Majiang from "@kobalab/majiang-core";

import { WINDS, encodeMeld, swapTile } from "./notation.js";
import { requireOptions } from "./settings.js";

const YAKU_NAMES = {
  立直: "riichi",
  ダブル立直: "double_riichi",
  一発: "ippatsu",
  海底摸月: "haitei",
  河底撈魚: "houtei",
  嶺上開花: "rinshan",
  槍槓: "chankan",
  天和: "tenhou",
  地和: "chiihou",
  門前清自摸和: "menzen_tsumo",
  ...Object.fromEntries(WINDS.map((wind, index) => [`場風 ${"東南西北"[index]}`, `round_wind_${wind}`])),
  ...Object.fromEntries(WINDS.map((wind, index) => [`自風 ${"東南西北"[index]}`, `seat_wind_${wind}`])),
  "翻牌 白": "haku",
  "翻牌 發": "hatsu",
  "翻牌 中": "chun",
  平和: "pinfu",
  断幺九: "tanyao",
  一盃口: "iipeikou",
  三色同順: "sanshoku",
  一気通貫: "ittsu",
  混全帯幺九: "chanta",
  七対子: "chiitoitsu",
  対々和: "toitoi",
  三暗刻: "sanankou",
  三槓子: "sankantsu",
  三色同刻: "sanshoku_doukou",
  混老頭: "honroutou",
  小三元: "shousangen",
  混一色: "honitsu",
  純全帯幺九: "junchan",
  二盃口: "ryanpeikou",
  清一色: "chinitsu",
  国士無双: "kokushi",
  国士無双十三面: "kokushi_13_wait",
  四暗刻: "suuankou",
  四暗刻単騎: "suuankou_tanki",
  大三元: "daisangen",
  大四喜: "daisuushii",
  小四喜: "shousuushii",
  字一色: "tsuuiisou",
  緑一色: "ryuuiisou",
  清老頭: "chinroutou",
  四槓子: "suukantsu",
  九蓮宝燈: "chuuren",
  純正九蓮宝燈: "pure_chuuren",
  ドラ: "dora",
  赤ドラ: "red_dora",
  裏ドラ: "ura_dora",
};

/** The engine has no renhou, and always marks the dealer's first draw. */
export function requireFirstTurnOptions(rules, isTsumo) {
  requireOptions(rules, isTsumo ? { dealer_fourteen: false } : { renhou: "off" });
}

export function answerHand(hand, settings, rules) {
  if (hand.first_turn) requireFirstTurnOptions(rules, hand.tsumo);
  if (rules.double_yakuman) requireOptions(rules, { stacked_yakuman: true });
  const seat = WINDS.indexOf(hand.seat_wind);
  const melds = hand.melds.map((meld) => encodeMeld(meld, "-"));
  const tiles = Majiang.Shoupai.fromString([hand.concealed.map(swapTile).join(""), ...melds].join(","));
  if (hand.tsumo) tiles.zimo(swapTile(hand.tile));
  const parameters = Majiang.Util.hule_param({
    rule: { ...settings, 役満パオあり: false }, // a hand case does not say who fed its melds
    zhuangfeng: WINDS.indexOf(hand.round_wind),
    menfeng: seat,
    lizhi: hand.riichi + hand.double_riichi,
    yifa: hand.ippatsu && rules.ippatsu,
    qianggang: hand.chankan,
    lingshang: hand.rinshan,
    haidi: hand.last_tile && !hand.rinshan ? (hand.tsumo ? 1 : 2) : 0,
    tianhu: hand.first_turn && hand.tsumo ? (seat === 0 ? 1 : 2) : 0,
    baopai: hand.indicators.map(swapTile),
    fubaopai: rules.ura_dora ? hand.ura.map(swapTile) : null,
    changbang: hand.honba,
  });
  const result = Majiang.Util.hule(tiles, hand.tsumo ? null : `${swapTile(hand.tile)}-`, parameters);
  if (!result?.hupai) return { yaku: {}, points: 0 };
  const shares = WINDS.map((wind, index) => [wind, -result.fenpei[index]]).toSpliced(seat, 1);
  const countHan = (han) => (typeof han === "string" ? 13 * han.length : han);
  return {
    yaku: Object.fromEntries(result.hupai.map(({ name, fanshu }) => [YAKU_NAMES[name], countHan(fanshu)])),
    han: result.fanshu ?? 13 * result.damanguan,
    fu: result.fu,
    yakuman: result.damanguan ?? 0,
    points: result.defen,
    payments: hand.tsumo ? Object.fromEntries(shares) : { discarder: result.fenpei[seat] },
  };
}
