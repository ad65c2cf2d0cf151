// The panel beside the table: the step, its findings and the available moves, or the round's result.

// `tiles` is the step's tiles, as an image or as notation.
function renderCaption(step, tiles) {
  if (step.kind === "end") return step.round.summary;
  return fillTemplate(step.caption, { player: step.round.players[step.seat], tiles });
}

// Each player counts their own turns, so a turn is always given with its player's wind.
const getTurnParameters = ({ round, turn, turn_seat: seat }) => ({ round: round.title, wind: round.winds[seat], turn });
const renderLocation = (step) => (step.turn ? renderLabel("round_and_turn", getTurnParameters(step)) : step.round.title);

function renderStepPanel(step) {
  const { round } = step;
  const isEnd = step.kind === "end";
  const wins = listVisibleWins(step);
  return [
    createHtml("p", { class: "location" }, renderLocation(step)),
    createHtml("h2", { id: "caption" }, renderCaption(step, drawInlineTiles(step.tiles))),
    step.kind === "impossible" && createHint(renderLabel("impossible_move")),
    listVisibleFindings(step).map((finding) => renderFinding(finding, step)),
    step === STEPS[0] && createHtml("div", { class: "game-missed-wins" }, renderMissedWinsByPlayer(MISSED_WINS, GAME.names)),
    !isEnd && renderMissedWinsByPlayer(round.missed_wins.filter((win) => win.event === step.event), round.players),
    renderOptions(step),
    wins.map((win) => renderWin(round, win)),
    (isEnd || (wins.length > 0 && step.findings.length > 0)) && renderPayments(round),
    isEnd && renderMissedWinsByPlayer(round.missed_wins, round.players),
    isEnd && round.sequel && createSubsection(renderLabel("transition"), createHtml("p", {}, round.sequel)),
  ];
}

// A missed win is left out, because the panel lists it above.
function renderOptions(step) {
  const isMissedWin = ({ seat, action }) =>
    step.round.missed_wins.some((win) => win.event === step.event && win.seat === seat && win.action === action);
  const options = step.options.filter((option) => !isMissedWin(option));
  const renderGroup = (routine) => options.filter((option) => option.routine === routine).map((option) => renderOption(step.round, option));
  const offers = step.offers.map((offer) => createHtml("li", { class: "offer" }, offer));
  const items = [...renderGroup(false), ...offers, ...renderGroup(true)];
  return items.length > 0 && createSubsection(renderLabel("choices"), createHtml("ul", { class: "options" }, items));
}

function renderOption(round, option) {
  const tiles = option.tiles.map((notation, index) => [index > 0 && " ", drawInlineTiles(notation)]);
  return createHtml(
    "li",
    { class: joinClasses({ allowed: option.allowed, forbidden: !option.allowed, routine: option.routine }) },
    createHtml("b", {}, fillTemplate(option.caption, { player: round.players[option.seat], tiles })),
    option.allowed && createHtml("i", {}, renderLabel(option.taken ? "taken" : "not_taken")),
    option.reason && createHtml("p", {}, option.reason),
  );
}
