// The wins that a rule refused or a player passed: the bar above the table, and the lists in the step's panel.

const listPlayerMissedWins = (missedWins, seat) => missedWins.filter((win) => win.seat === seat);

function renderMissedWin(win) {
  const step = findEventStep(win.event);
  return createHtml(
    "li",
    {},
    createHtml(
      "a",
      { href: getLink(step) },
      createHtml("span", { class: `badge ${win.status}` }, win.label),
      " ",
      createHtml("b", {}, fillTemplate(win.caption, { tiles: drawInlineTiles(win.tiles) })),
    ),
    createHint(renderLabel("missed_win", { location: renderLocation(step), reason: win.reason })),
  );
}

const renderMissedWinList = (missedWins) => createHtml("ul", { class: "missed-wins" }, missedWins.map(renderMissedWin));

// `names` is by seat.
function renderMissedWinsByPlayer(missedWins, names) {
  const renderPlayer = (seat) => {
    const playerWins = listPlayerMissedWins(missedWins, seat);
    return playerWins.length > 0 && [createHtml("h4", { class: `name seat${seat}` }, names[seat]), renderMissedWinList(playerWins)];
  };
  return missedWins.length > 0 && createSubsection(GAME.missed_wins_heading, SEATS.map(renderPlayer));
}

// Each player with a missed win has a button that opens their list.
function renderMissedWinsBar() {
  const renderPlayer = (seat) => {
    const playerWins = listPlayerMissedWins(MISSED_WINS, seat);
    const summary = createHtml(
      "summary",
      { class: "button" },
      createHtml("span", { class: `name seat${seat}` }, GAME.short_names[seat]),
      createHtml("b", {}, playerWins.length),
    );
    const list = createHtml("div", { class: "card" }, renderMissedWinList(playerWins));
    return playerWins.length > 0 && createHtml("details", { name: "missed-wins", "data-seat": seat }, summary, list);
  };
  return [createHtml("span", { class: "hint" }, GAME.missed_wins_heading), SEATS.map(renderPlayer)];
}

function closeMissedWinLists() {
  for (const details of document.querySelectorAll("#overview details")) details.open = false;
}
