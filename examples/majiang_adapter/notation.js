// Converts between the protocol's tiles and melds and those of majiang-core, which puts the suit first.

import Majiang from "@kobalab/majiang-core";

export const WINDS = ["east", "south", "west", "north"];

/** Convert "5m" to "m5", or the reverse. */
export function swapTile(tile) {
  return tile[1] + tile[0];
}

/** Return the mark for a tile that `seat` takes from `source`. */
export function getDirection(seat, source) {
  return "_+=-"[(4 + source - seat) % 4];
}

/** Return undefined if the tiles are not a set. */
export function encodeMeld({ type, tiles, called = tiles[0] }, direction) {
  const suit = tiles[0][1];
  if (tiles.some((tile) => tile[1] !== suit)) return undefined;
  const ranks = tiles.map((tile) => tile[0]);
  if (type === "closed_kan") return Majiang.Shoupai.valid_mianzi(suit + ranks.join(""));
  const addedRank = type === "added_kan" ? ranks.pop() : "";
  const handRanks = ranks.toSpliced(ranks.indexOf(called[0]), 1).sort().reverse();
  return Majiang.Shoupai.valid_mianzi(suit + handRanks.join("") + called[0] + direction + addedRank);
}

/** Return the tiles that leave the hand for `meld`. */
export function listHandTiles(meld) {
  const isAddedKan = /\d{3}[+=-]\d$/.test(meld);
  const ranks = isAddedKan ? [meld.at(-1)] : meld.match(/\d(?![+=-])/g);
  return ranks.map((rank) => rank + meld[0]);
}
