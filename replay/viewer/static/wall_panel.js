// The wall of the current round, with its seed or hashes and what they prove.

function renderWallPanel(step) {
  const { proof, rows, values } = step.round.wall;
  const renderValue = ({ label, value }) => [createHtml("dt", {}, label), createHtml("dd", {}, createHtml("code", {}, value))];
  return [
    createHtml("p", {}, proof),
    rows.map((row) => renderWallRow(row, step)),
    rows.length > 0 && createHint(renderLabel("wall.legend")),
    createHtml("dl", {}, values.map(renderValue)),
  ];
}

function renderWallRow({ label, tiles, draw_events: drawEvents, differences }, step) {
  const renderTile = (name, index) => {
    const event = drawEvents[index];
    const difference = differences.find((draw) => draw.event === event);
    const highlights = joinClasses({ latest: event === step.event, faulty: difference });
    const image = drawInlineRow([{ name: name || "5z", back: !name, highlights }], name);
    if (event === undefined) return createHtml("span", {}, image);
    const drawStep = findEventStep(event);
    return createHtml("a", { class: `name seat${drawStep.seat}`, href: getLink(drawStep) }, image);
  };
  const renderDifference = ({ event, seat, tile }) => {
    const parameters = { player: step.round.players[seat], logged: drawInlineTiles(tile), expected: drawInlineTiles(names[drawEvents.indexOf(event)]) };
    return createHtml("p", { class: "logged" }, createHtml("a", { href: getLink(findEventStep(event)) }, renderLabel("wall.difference", parameters)));
  };
  const names = tiles.split(",");
  return createHtml(
    "div",
    { class: "wall-row" },
    createHtml("h4", {}, label),
    createHtml("div", { class: "wall-tiles" }, names.map(renderTile)),
    differences.slice(0, 3).map(renderDifference),
  );
}
