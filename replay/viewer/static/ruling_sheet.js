// The ruling sheet: the current step and what is needed to check it again, on one page of A4 or Letter.

const SHEET_MILLIMETRES = { width: 186, height: 252 };

// Ids must be unique, so in the clone each id becomes a class that starts with `copy-`.
function cloneElement(id) {
  const clone = getElement(id)?.cloneNode(true);
  for (const element of clone ? [clone, ...clone.querySelectorAll("[id]")] : []) {
    element.classList.add(`copy-${element.id}`);
    element.removeAttribute("id");
  }
  return clone;
}

function renderSheetTable(step, bottomSeat) {
  const table = cloneElement("table");
  // The table on the screen may be compact.
  drawTable(table, step, bottomSeat, false);
  const marks = LEGEND_MARKS.filter((mark) => table.querySelector(`.river .${mark}, .${mark} > .ring`));
  return [table, renderLegend(marks), cloneElement("waits-panel")];
}

function renderSheetFindings(step) {
  const findings = cloneElement("findings");
  findings?.querySelectorAll("li").forEach((item, index) => {
    if (index >= GAME.max_sheet_findings) item.remove();
    // The step's panel has the penalty already.
    if (listVisibleFindings(step).includes(GAME.findings[index])) item.querySelector(".foul")?.remove();
  });
  if (GAME.omitted_findings_note) findings.append(createHint(GAME.omitted_findings_note));
  return findings;
}

function buildRulingSheet(step, bottomSeat) {
  const createBlankLine = (key) => createHtml("p", {}, key && renderLabel(key));
  const location = renderLabel("sheet.location", { link: getLink(step), event: step.findings[0]?.event ?? step.event });
  const content = createHtml(
    "div",
    {},
    createHtml("p", { class: "sheet-title" }, createHtml("b", {}, renderLabel("sheet.title")), location),
    cloneElement("heading"),
    createHtml(
      "div",
      { class: "columns" },
      createHtml("div", {}, GAME.has_tiles ? renderSheetTable(step, bottomSeat) : cloneElement("hands"), cloneElement("standings")),
      createHtml("div", {}, cloneElement("step-panel")),
    ),
    createHtml(
      "div",
      { class: "ruling" },
      createBlankLine("sheet.ruling"),
      createBlankLine(),
      createHtml("div", {}, createBlankLine("sheet.referee"), createBlankLine("sheet.date")),
    ),
    cloneElement("provenance"),
  );
  getElement("sheet")?.remove();
  const style = `width:${SHEET_MILLIMETRES.width}mm;height:${SHEET_MILLIMETRES.height}mm`;
  const sheet = createHtml("div", { id: "sheet", style }, content);
  document.body.append(sheet);
  content.style.width = "100%";
  const [left, right] = sheet.querySelector(".columns").children;
  populateElement(left.offsetHeight < right.offsetHeight ? left : right, {}, [renderSheetFindings(step)]);
  // Content that is too tall is laid out wider and scaled down, so that nothing is cut off.
  for (let scale = 1; scale > 0.1; scale *= 0.95) {
    content.style.cssText = `width:${100 / scale}%;min-height:${100 / scale}%;transform:scale(${scale})`;
    if (content.offsetHeight * scale <= sheet.offsetHeight + 1) break;
  }
}
