// A finding: its sentence, the logged and expected values, and its evidence.

// `shownStep` is the step whose panel shows the finding. If the finding belongs to another, its sentence links to that one.
function renderFinding(finding, shownStep) {
  const ownStep = findFindingStep(finding) ?? shownStep;
  const renderEvidence = (step) => {
    const move = renderCaption(step, step.tiles);
    const label = step.turn ? renderLabel("evidence_link", { ...getTurnParameters(step), move }) : move;
    const link = createHtml("a", { href: getLink(step) }, label);
    return createHtml("p", { class: "evidence" }, createHtml("b", {}, renderLabel("evidence")), " ", link);
  };
  const foul = GAME.fouls[GAME.findings.indexOf(finding)];
  const event = finding.event !== null && createHtml("span", { class: "hint" }, renderLabel("event", finding));
  const severity = createHtml("b", {}, renderLabel(`severity.${finding.severity}`));
  return createHtml(
    "div",
    { class: `finding ${finding.severity}` },
    createHtml("p", { class: "code" }, severity, " ", createHtml("code", {}, finding.code), event),
    createHtml("p", {}, ownStep === shownStep ? finding.message : createHtml("a", { href: getLink(ownStep) }, finding.message)),
    (finding.logged !== null || finding.expected !== null) && renderComparison(finding),
    finding.evidence.map(findEventStep).filter(Boolean).map(renderEvidence),
    createHint(renderLabel("rule", { rule: finding.rule })),
    foul && createHtml("p", { class: "foul" }, createHtml("b", {}, renderLabel("penalty")), " ", foul),
  );
}

// A string is data, which is the same in every language. A `Message` is never parsed.
const matchesData = (pattern, value) => typeof value === "string" && pattern.test(value);

// Returns the numbers in a value that is only a number for each seat, and otherwise null.
function parseSeatValues(value) {
  const numbers = matchesData(/^[-+\d. ]+$/, value) ? value.split(" ") : [];
  return numbers.length === SEATS.length ? numbers : null;
}

function renderComparison(finding) {
  const columns = ["logged", "expected"];
  const [logged, expected] = columns.map((column) => parseSeatValues(finding[column]));
  if (logged && expected) {
    const headings = columns.map((column) => createHtml("th", { class: column }, renderLabel(column)));
    const renderRow = (seat) =>
      createHtml(
        "tr",
        {},
        createNameCell(seat, GAME.short_names[seat]),
        createHtml("td", {}, logged[seat]),
        createHtml("td", { class: joinClasses({ differs: logged[seat] !== expected[seat] }) }, expected[seat]),
      );
    return createHtml("table", { class: "comparison" }, createHtml("tr", {}, createHtml("td"), headings), SEATS.map(renderRow));
  }
  const renderColumn = (column) =>
    finding[column] !== null &&
    createHtml(
      "div",
      {},
      createHtml("b", { class: column }, renderLabel(column)),
      matchesData(TILE_NOTATION, finding[column]) && drawInlineTiles(finding[column]),
      createHtml("span", {}, finding[column]),
    );
  return createHtml("div", { class: "comparison" }, columns.map(renderColumn));
}
