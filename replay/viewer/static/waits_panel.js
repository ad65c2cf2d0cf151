// Each player's waits, their values, and the cause of any furiten.

function renderWaitsPanel(step) {
  return [createHtml("h3", {}, renderLabel("waits")), listSeatsFromDealer(step.round).map((seat) => renderSeatWaits(step, seat))];
}

// Merges waits of equal value. The pool stores each value once, so equal values are the same object.
function groupWaits(waits) {
  const groups = [];
  for (const { tile, ron, tsumo } of waits) {
    const group = groups.find((candidate) => candidate.ron === ron && candidate.tsumo === tsumo);
    if (group) group.tiles += tile;
    else groups.push({ tiles: tile, ron, tsumo });
  }
  return groups;
}

function renderSeatWaits(step, seat) {
  const { waits, furiten } = step.table.seats[seat];
  const renderGroup = ({ tiles, ron, tsumo }) =>
    createHtml(
      "div",
      { class: "wait", title: ron.yaku || tsumo.yaku },
      drawInlineTiles(tiles),
      createHtml("p", {}, renderLabel("ron_value", { value: ron.text }), createHtml("br"), renderLabel("tsumo_value", { value: tsumo.text })),
    );
  const cause = furiten && createHtml("a", { href: getLink(findEventStep(furiten.event) ?? step) }, furiten.text);
  return createHtml(
    "div",
    { class: "seat-waits", "data-seat": seat },
    createHtml(
      "p",
      {},
      createHtml("b", { class: `name seat${seat}` }, step.round.players[seat]),
      listBadges(step, seat).map((badge) => [" ", createHtml("span", { class: `badge ${badge}` }, renderLabel(`badge.${badge}`))]),
      !waits.length && [" ", createHtml("span", { class: "hint" }, renderLabel("no_waits"))],
    ),
    groupWaits(waits).map(renderGroup),
    cause && createHtml("p", { class: "furiten-cause" }, renderLabel("furiten_cause", { cause })),
  );
}
