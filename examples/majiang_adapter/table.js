// Answers the cases that have events. Majiang.Game plays them, with a wall that deals the case's tiles and players who
// reply with the case's moves. The engine ignores an illegal reply, so a move is legal if it enters the engine's log.

import Majiang from "@kobalab/majiang-core";

import { requireFirstTurnOptions } from "./hand.js";
import { WINDS, encodeMeld, getDirection, listHandTiles, swapTile } from "./notation.js";
import { Unsupported, requireOptions } from "./settings.js";

const DRAW_REASONS = {
  荒牌平局: "exhaustive",
  流し満貫: "nagashi",
  九種九牌: "nine_terminals",
  四風連打: "four_winds",
  四家立直: "four_riichi",
  四開槓: "four_kans",
  三家和: "triple_ron",
};
// The fields of each supported event. Any other field is a claim, which the engine has no way to check.
const EVENT_FIELDS = {
  draw: ["seat", "tile"],
  discard: ["seat", "tile", "tsumogiri"],
  riichi: ["seat"],
  deposit: ["seat"],
  call: ["seat", "meld"],
  indicator: ["tile"],
  win: ["seat", "source", "ura"],
  ryuukyoku: ["reason", "tenpai"],
};
const REPLY_METHODS = { qipai: "qipai", zimo: "zimo", gangzimo: "zimo", dapai: "dapai", fulou: "fulou", gang: "gang" };
const UNSEEN_INDICATOR = "z1";
const HIDDEN_TILE = "_";

class IllegalMove extends Error {}

/** The engine's wall, with its tiles replaced as they are taken. */
class ScriptedWall extends Majiang.Shan {
  constructor(settings, deal, events) {
    super(settings);
    const listTiles = (type) => events.filter((event) => event.type === type).map((event) => swapTile(event.tile));
    const hands = WINDS.flatMap((_, wind) => deal.hands[(deal.dealer + wind) % 4]);
    this.draws = [...hands.map(swapTile), ...listTiles("draw")];
    this.indicators = listTiles("indicator");
    this.ura = (events.find((event) => event.ura)?.ura ?? []).map(swapTile);
    this._baopai = [swapTile(deal.indicator)];
    if (this._fubaopai) this._fubaopai = [this.ura[0] ?? UNSEEN_INDICATOR];
  }

  zimo() {
    super.zimo();
    return this.draws.shift() ?? HIDDEN_TILE;
  }

  gangzimo() {
    super.gangzimo();
    return this.draws.shift() ?? HIDDEN_TILE;
  }

  kaigang() {
    this._pai[4] = this.indicators.shift() ?? UNSEEN_INDICATOR;
    this._pai[9] = this.ura[this._baopai.length] ?? UNSEEN_INDICATOR;
    return super.kaigang();
  }
}

class Table extends Majiang.Game {
  constructor([deal, ...events], settings, rules) {
    const players = WINDS.map(() => ({ action() {} }));
    super(players, null, settings);
    this.rules = rules;
    this._sync = true;
    this.kaiju(0);
    const position = { zhuangfeng: WINDS.indexOf(deal.wind), jushu: deal.dealer };
    Object.assign(this.model, position, { changbang: deal.honba, lizhibang: deal.sticks, defen: [...deal.scores] });
    const roundIndex = 4 * position.zhuangfeng + position.jushu;
    if (roundIndex > this._max_jushu && rules.extension === "sudden_death") this._max_jushu = roundIndex;
    if (roundIndex > this._max_jushu && rules.extension === "full_round") this._max_jushu += 4;
    for (const { type, ...fields } of events) {
      if (!EVENT_FIELDS[type] || Object.keys(fields).some((field) => !EVENT_FIELDS[type].includes(field))) {
        throw new Unsupported(`the engine does not check what a ${type} event claims`);
      }
    }
    this.qipai(new ScriptedWall(settings, deal, events));
    this.log = this._paipu.log[0];
    this.dealer = deal.dealer;
  }

  getWind(seat) {
    return (4 + seat - this.dealer) % 4;
  }

  /** Give the engine the replies by wind, with a pass for the others, and return what it then logs. */
  sendReplies(replies) {
    const method = REPLY_METHODS[this._status];
    if (!method) throw new IllegalMove("the round has ended");
    const logLength = this.log.length;
    this._reply = WINDS.map((_, seat) => replies[this.getWind(seat)] ?? {});
    this[`reply_${method}`]();
    return this.log.slice(logLength).filter((entry) => !entry.kaigang);
  }

  isOnTurn(wind) {
    return wind === this.model.lunban && Boolean(this.model.shoupai[wind]?._zimo);
  }

  /** Whether a discard, or a kan that may be robbed, awaits the other players' replies. */
  hasOfferedTile() {
    return this._status === "dapai" || this._status === "gang";
  }

  applyEvents(events) {
    for (const [index, event] of events.entries()) {
      const wind = this.getWind(event.seat);
      if (event.type === "riichi" && events[index + 1]?.type !== "discard") {
        throw new IllegalMove("a riichi is declared with a discard");
      }
      if (event.type === "draw") this.applyDraw(wind);
      if (event.type === "discard") this.applyDiscard(wind, event, events[index - 1]?.type === "riichi");
      if (event.type === "call") this.applyCall(wind, event);
      if (event.type === "ryuukyoku") this.applyRyuukyoku(event);
      if (event.type === "win") return this.applyWins(events.slice(index));
    }
  }

  applyDraw(wind) {
    if (this.isOnTurn(this.model.lunban)) throw new IllegalMove("a discard is due");
    const [entry] = this.sendReplies({});
    if ((entry.zimo ?? entry.gangzimo)?.l !== wind) throw new IllegalMove("the engine does not deal to this seat");
  }

  applyDiscard(wind, { tile }, isRiichi) {
    if (!this.isOnTurn(wind)) throw new IllegalMove("the seat is not on turn");
    const isDrawnTile = this.model.shoupai[wind]._zimo === swapTile(tile);
    const discard = swapTile(tile) + (isDrawnTile ? "_" : "") + (isRiichi ? "*" : "");
    const [entry] = this.sendReplies({ [wind]: { dapai: discard } });
    if (entry.dapai.p !== discard) throw new IllegalMove("the engine refuses the discard");
  }

  applyCall(wind, { seat, meld }) {
    const isOwnKan = meld.type === "closed_kan" || meld.type === "added_kan";
    if (isOwnKan ? !this.isOnTurn(wind) : this._status !== "dapai") throw new IllegalMove("no call is possible now");
    const encodedMeld = encodeMeld(meld, getDirection(seat, meld.source));
    const [entry] = this.sendReplies({ [wind]: { [isOwnKan ? "gang" : "fulou"]: encodedMeld } });
    if (!(entry.gang ?? entry.fulou)) throw new IllegalMove("the engine refuses the call");
  }

  applyWins(wins) {
    const winds = wins.map((win) => this.getWind(win.seat));
    for (const [index, { type, seat, source }] of wins.entries()) {
      const isPossible = seat === source ? this.isOnTurn(winds[index]) : this.hasOfferedTile();
      if (type !== "win" || !isPossible || this.getWind(source) !== this.model.lunban) {
        throw new IllegalMove("no win is possible now");
      }
      if (seat !== source) this.requireRonOptions(winds[index]);
      else if (this._diyizimo) requireFirstTurnOptions(this.rules, true);
    }
    const [entry] = this.sendReplies(Object.fromEntries(winds.map((wind) => [wind, { hule: "-" }])));
    if (!entry.hule || this._hule.length !== wins.length - 1) throw new IllegalMove("the engine refuses the win");
  }

  applyRyuukyoku({ reason, tenpai }) {
    const replies = WINDS.map((_, wind) => {
      if (reason === "triple_ron") return { hule: "-" };
      const showsHand = this.isOnTurn(wind) || tenpai?.[(this.dealer + wind) % 4];
      return showsHand ? { daopai: "-" } : {};
    });
    const [entry] = this.sendReplies(replies);
    if (!entry.pingju || (reason && DRAW_REASONS[entry.pingju.name] !== reason)) {
      throw new IllegalMove("the engine does not end the round for this reason");
    }
  }

  requireRonOptions(wind) {
    if (this._diyizimo && !this.model.he[wind]._pai.length) requireFirstTurnOptions(this.rules, false);
    if (this.hasClosedKanOnOffer() && Majiang.Util.xiangting_guoshi(this.model.shoupai[wind]) === 0) {
      requireOptions(this.rules, { kokushi_robs_closed_kan: false });
    }
  }

  hasClosedKanOnOffer() {
    return this._status === "gang" && /\d{4}$/.test(this._gang);
  }

  /** The engine knows only two values of `riichi_tiles_left`, 0 and 4. */
  requireRiichiOptions() {
    const minimum = this.rules.riichi_tiles_left;
    if (minimum < 4 && this.model.shan.paishu < minimum) requireOptions(this.rules, { riichi_tiles_left: 0 });
  }

  listTurnActions() {
    const discards = this.get_dapai();
    const describeDiscard = (type) => (tile) => ({ type, tiles: [swapTile(tile)] });
    const actions = discards.map(describeDiscard("discard"));
    if (this._status === "fulou") return actions;
    this.requireRiichiOptions();
    actions.push(...discards.filter((tile) => this.allow_lizhi(tile)).map(describeDiscard("riichi")));
    for (const meld of this.get_gang_mianzi()) {
      actions.push({ type: /\d{4}$/.test(meld) ? "closed_kan" : "added_kan", tiles: listHandTiles(meld) });
    }
    if (this.allow_hule()) actions.push({ type: "tsumo" });
    if (this.allow_pingju()) actions.push({ type: "nine_terminals" });
    return actions;
  }

  /** `isCallPossible` is false if the engine ends the round before it looks at calls. */
  listResponseActions(wind, isCallPossible) {
    this.requireRonOptions(wind);
    const actions = !this.hasClosedKanOnOffer() && this.allow_hule(wind) ? [{ type: "ron" }] : [];
    if (this._status !== "dapai" || !isCallPossible) return actions;
    const melds = { chi: this.get_chi_mianzi(wind), pon: this.get_peng_mianzi(wind), open_kan: this.get_gang_mianzi(wind) };
    for (const [type, options] of Object.entries(melds)) {
      actions.push(...options.map((meld) => ({ type, tiles: listHandTiles(meld) })));
    }
    return actions;
  }
}

function playEvents(events, settings, rules) {
  const table = new Table(events, settings, rules);
  table.applyEvents(events.slice(1));
  return table;
}

export function answerDecision({ events, seat }, settings, rules) {
  const table = playEvents(events, settings, rules);
  const wind = table.getWind(seat);
  if (table.isOnTurn(wind)) return { actions: table.listTurnActions() };
  // A second table shows whether the round goes on if everyone passes.
  const lookahead = playEvents(events, settings, rules);
  const isAborted = lookahead.sendReplies({}).some(({ pingju }) => pingju && !/荒牌平局|流し満貫/.test(pingju.name));
  const hand = table.model.shoupai[wind];
  const waits = Majiang.Util.xiangting(hand) === 0 ? Majiang.Util.tingpai(hand).map(swapTile) : [];
  const actions = table.listResponseActions(wind, !isAborted);
  return { actions, ...(rules.fifth_tile_wait === "noten_if_concealed" && { waits }), furiten: !table._neng_rong[wind] };
}

export function answerIllegal({ events, move, seed }, settings, rules) {
  const allEvents = [...events, ...move];
  if (seed || !events.length || JSON.stringify(allEvents).includes("#")) {
    throw new Unsupported("the engine does not check walls, deals or physical copies");
  }
  if (move.some(({ type, ura, tenpai }) => type === "indicator" || type === "deposit" || ura || tenpai)) {
    throw new Unsupported("the engine decides indicators, deposits and tenpai itself");
  }
  const table = new Table(allEvents, settings, rules);
  table.applyEvents(events.slice(1));
  if (move[0].type === "riichi") table.requireRiichiOptions();
  try {
    table.applyEvents(move);
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    return { legal: false, why: error.message };
  }
  return { legal: true };
}

export function answerRound({ events }, settings, rules) {
  if (!rules.riichi_needs_points && events.some(({ type }) => type === "riichi")) {
    requireOptions(rules, { busting: "never" });
  }
  const table = playEvents(events, settings, rules);
  const { model } = table;
  while (table._status === "hule" || table._status === "pingju") table[`reply_${table._status}`]();
  const endings = table.log.flatMap((entry) => entry.hule ?? entry.pingju ?? []);
  requireSettlementOptions(rules, endings, events[0].honba);
  const [{ name, shoupai, fenpei, baojia }] = endings;
  const sortBySeat = (valuesByWind) => WINDS.map((_, seat) => valuesByWind[table.getWind(seat)]);
  const answer = {
    outcome: name ? DRAW_REASONS[name] : baojia === null ? "tsumo" : "ron",
    deltas: sortBySeat(fenpei.map((_, wind) => endings.reduce((total, ending) => total + ending.fenpei[wind], 0))),
    ...(name === "荒牌平局" && rules.noten_total > 0 && { tenpai: sortBySeat(shoupai.map(Boolean)) }),
  };
  if (table._status !== "jieju") {
    const next = { wind: WINDS[model.zhuangfeng], number: model.jushu + 1 };
    return { ...answer, scores: model.defen, next: { ...next, honba: model.changbang, sticks: model.lizhibang } };
  }
  const { defen, rank, point } = table._paipu;
  if (model.lizhibang) requireOptions(rules, { leftover_sticks: "first_place" });
  if (new Set(defen).size < 4 || model.lizhibang) requireOptions(rules, { ties: "seat_order" });
  const hasEngineResults =
    rules.return_points === 30000 &&
    (rules.oka || rules.start_points === 30000) &&
    !rules.floating_uma.length &&
    ["none", "half_up"].includes(rules.final_rounding) &&
    defen.reduce((total, score) => total + score) === 4 * rules.start_points;
  const results = point.map((thousands) => Math.round(1000 * thousands));
  return { ...answer, next: null, final_scores: defen, places: rank, ...(hasEngineResults && { results }) };
}

/** These options have a fixed value in the engine, but matter only in a few endings. */
function requireSettlementOptions(rules, endings, honba) {
  if (endings.length > 1) requireOptions(rules, { multiple_ron_honba: "nearest", multiple_ron_sticks: "nearest" });
  for (const { hupai = [], baojia: discarder } of endings) {
    const hasPao = hupai.some(({ baojia }) => baojia);
    const isStacked = hupai.length > 1;
    if (hupai.some(({ name }) => name === "四槓子" || name === "大四喜") && rules.pao.length) {
      requireOptions(rules, { pao: ["daisangen", "daisuushii"] });
    }
    if (hasPao) requireOptions(rules, { pao_closed_kan: true, ...(isStacked && { pao_stacked: "pao_yakuman" }) });
    const isHonbaAlike = rules.pao_honba === "discarder" ? !isStacked || discarder !== null : !isStacked && discarder === null;
    if (hasPao && honba && !isHonbaAlike) requireOptions(rules, { pao_honba: "usual_payers" });
  }
}
