// Showing the page in a language and at a step, and connecting its events.

// The content of the page in each language, before any script changes it.
const BODIES = Object.fromEntries(
  [...document.querySelectorAll("[data-language]")].map((element) => [element.dataset.language, (element.content ?? element).cloneNode(true)]),
);

function showLanguage(language) {
  const isWallOpen = getElement("wall-panel").open;
  activeLanguage = language;
  document.documentElement.lang = STRINGS[language].tag;
  document.title = GAME.names.join(" · ");
  getElement("page").replaceChildren(...BODIES[language].cloneNode(true).childNodes);
  for (const id of ["replay", "controls", "sidebar", "chart", "language"]) getElement(id).hidden = false;
  getElement("wall-panel").open = isWallOpen;
  getElement("next-finding").hidden = !STEPS_WITH_FINDINGS.length;
  setChildren(getElement("legend"), renderLegend(LEGEND_MARKS));
  if (GAME.has_tiles) setChildren(getElement("overview"), renderMissedWinsBar());
  drawTimeline();
  addFindingLinks();
  updateChart();
}

function showStep(step) {
  currentStep = step;
  updateTable();
  setChildren(getElement("step-panel"), renderStepPanel(step));
  setChildren(getElement("waits-panel"), renderWaitsPanel(step));
  if (step.findings.some((finding) => finding.code.startsWith("wall."))) getElement("wall-panel").open = true;
  updateWall();
  closeMissedWinLists();
  updateTimeline(step);
  getElement("address").value = getLink(step);
  getElement("link").textContent = formatLabel("copy_link");
  getElement("address-error").hidden = true;
}

function showAddressError(address) {
  const element = getElement("address-error");
  const rounds = { first: GAME.rounds[0].name, last: GAME.rounds.at(-1).name };
  setChildren(element, renderLabel("invalid_address", { address, ...rounds, last_event: EVENT_STEPS.length - 1 }));
  element.hidden = false;
  element.scrollIntoView({ block: "nearest" });
}

function addFindingLinks() {
  document.querySelectorAll("#findings a").forEach((link, index) => {
    const step = findFindingStep(GAME.findings[index]);
    if (step) link.href = getLink(step);
  });
}

function updateTable() {
  const table = getElement("table");
  if (table) drawTable(table, currentStep, bottomSeat, table.getBoundingClientRect().width < MAX_COMPACT_TABLE_WIDTH);
  markCurrentRound("#hands tbody", currentStep);
}

function updateWall() {
  setChildren(getElement("wall"), getElement("wall-panel").open && renderWallPanel(currentStep));
}

function updateChart() {
  const chart = getElement("chart");
  setChildren(chart, chart.firstElementChild, drawChart(Math.max(280, chart.clientWidth - 32)));
}

showLanguage(DEFAULT_LANGUAGE);
if (location.hash) openAddress(location.hash);
else showStep(INITIAL_STEP);

// The language switch replaces every element, so the window handles their events.
addEventListener("click", handleClick);
addEventListener("keydown", handleKey);
addEventListener("input", ({ target }) => target.id === "slider" && moveToStep(findSliderStep(target.valueAsNumber)));
addEventListener("change", ({ target }) => {
  if (target.id !== "language") return;
  showLanguage(target.value);
  moveToStep(currentStep);
  getElement("language").focus();
});
addEventListener("toggle", ({ target }) => target.id === "wall-panel" && updateWall(), { capture: true });
addEventListener("hashchange", () => openAddress(location.hash, { keepsSettings: history.state?.isSaved }));
addEventListener("resize", () => (updateTable(), updateChart()));
addEventListener("beforeprint", () => buildRulingSheet(currentStep, bottomSeat));
addEventListener("afterprint", () => getElement("sheet")?.remove());
