// The result of a round: each winning hand, and the payments.

function renderWinningTiles(win) {
  const row = [
    ...buildRow(win.hand),
    { name: win.tile, gap: 20, highlights: "latest" },
    ...buildMeldsRow(win.melds, win.seat, 20),
    ...addLeadingGap(buildRow(win.norths), 20),
  ];
  const [indicators, ura] = [win.indicators, win.ura].map((tiles) => drawInlineTiles(tiles.join("")));
  return [
    createHtml("p", { class: "winning-hand" }, drawInlineRow(row, formatLabel("hand_and_tile", win))),
    createHint(renderLabel(ura ? "indicators_with_ura" : "indicators", { indicators, ura })),
  ];
}

function renderWin(round, win) {
  const renderLine = ({ text, worth }) => createHtml("tr", {}, createHtml("th", {}, text), createHtml("td", {}, worth));
  const renderLines = (className, lines) => lines.length > 0 && createHtml("table", { class: className }, lines.map(renderLine));
  return createSubsection(
    renderLabel("winning_hand", { player: createHtml("span", { class: "original-case" }, round.players[win.seat]) }),
    GAME.has_tiles && renderWinningTiles(win),
    createHtml("div", { class: "breakdown" }, renderLines("yaku", win.yaku), renderLines("fu", win.fu_lines)),
    createHtml("p", { class: "value" }, win.points === null ? win.value : renderLabel("value_and_points", win)),
    win.working.map((line) => createHint(line)),
  );
}

function renderPayments(round) {
  // A score sheet's columns keep the order of the table of hands.
  const seats = GAME.has_tiles ? listSeatsFromDealer(round) : SEATS;
  const renderRow = (label, values, formatValue, className = "") =>
    values &&
    createHtml("tr", { class: className }, createHtml("th", {}, label), seats.map((seat) => createHtml("td", {}, formatValue(values[seat]))));
  const isKnownAndDifferent = (values, others) => values?.some((value, seat) => value !== others?.[seat]);
  const correctedScores = GAME.corrected_scores?.[GAME.rounds.indexOf(round)];
  return createSubsection(
    renderLabel("payments"),
    createHtml(
      "table",
      { class: "payments" },
      createHtml("tr", {}, createHtml("td"), seats.map((seat) => createNameCell(seat, round.short_names[seat]))),
      renderRow(renderLabel("scores_at_deal"), round.scores, String),
      round.transfers.map((transfer) => renderRow(transfer.text, transfer.deltas, formatDelta)),
      isKnownAndDifferent(round.total_logged, round.total_due) && [
        renderRow(renderLabel("payment_due"), round.total_due, formatDelta, "expected"),
        renderRow(renderLabel("payment_logged"), round.total_logged, formatDelta, "logged"),
      ],
      renderRow(renderLabel("scores_after"), round.scores_after, String, "total"),
      isKnownAndDifferent(correctedScores, round.scores_after) &&
        renderRow(renderLabel("corrected_scores"), correctedScores, String, "expected"),
    ),
  );
}
