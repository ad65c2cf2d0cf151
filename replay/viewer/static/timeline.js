// The bar under the table. Every round has the same width, so that a short round has room for its name.

// A step is at the middle of its share of the round, which must be at least two units wide.
const SLIDER_UNITS_PER_ROUND = 2 * Math.max(50, ...GAME.rounds.map((round) => listRoundSteps(round).length));
const SLIDER_MAX = SLIDER_UNITS_PER_ROUND * GAME.rounds.length - 1;

function getSliderValue({ round, indexInRound }) {
  return Math.floor(SLIDER_UNITS_PER_ROUND * (GAME.rounds.indexOf(round) + (indexInRound + 0.5) / listRoundSteps(round).length));
}

function findSliderStep(value) {
  const steps = listRoundSteps(GAME.rounds[Math.floor(value / SLIDER_UNITS_PER_ROUND)]);
  return steps[Math.floor(((value % SLIDER_UNITS_PER_ROUND) * steps.length) / SLIDER_UNITS_PER_ROUND)];
}

function createMarker(step, className, label) {
  const style = `left:${(100 * getSliderValue(step)) / SLIDER_MAX}%`;
  return createHtml("a", { class: className, href: getLink(step), style, title: label, "aria-label": label });
}

function drawTimeline() {
  const createFindingMarker = (step) =>
    createMarker(step, hasError(step.findings) ? "error" : "warning", step.findings.map((finding) => finding.code).join(", "));
  const createMissedWinMarker = ({ event, seat, label, caption, tiles }) => {
    const parameters = { player: GAME.names[seat], status: label, win: fillTemplate(caption, { tiles }) };
    return createMarker(findEventStep(event), `name seat${seat}`, formatLabel("missed_win.marker", parameters));
  };
  const createSegment = (round) =>
    createHtml("span", {}, createHtml("b", {}, createHtml("i", {}, round.label), createHtml("i", {}, round.label_suffix)));
  setChildren(getElement("finding-markers"), STEPS_WITH_FINDINGS.map(createFindingMarker));
  setChildren(getElement("missed-win-markers"), MISSED_WINS.map(createMissedWinMarker));
  setChildren(getElement("round-segments"), GAME.rounds.map(createSegment));
  getElement("slider").max = SLIDER_MAX;
}

function updateTimeline(step) {
  const slider = getElement("slider");
  slider.value = getSliderValue(step);
  slider.setAttribute("aria-valuetext", formatLabel("round_and_step", { round: step.round.title, step: step.indexInRound }));
  markCurrentRound("#round-segments span", step);
}

// `selector` matches one element for each round.
function markCurrentRound(selector, step) {
  document.querySelectorAll(selector).forEach((element, index) => element.classList.toggle("current", GAME.rounds[index] === step.round));
}
