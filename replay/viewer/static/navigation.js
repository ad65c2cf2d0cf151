// Moving through the game: the buttons, the keys and the browser's history.

const INITIAL_STEP = listRoundSteps(GAME.rounds[DATA.initial.round_index])[DATA.initial.step_index];
const DEFAULT_SEAT = DATA.initial.seat ?? INITIAL_STEP.findings[0]?.seat ?? 0;
const DEFAULT_LANGUAGE = DATA.initial.language ?? findBrowserLanguage() ?? "en";
let currentStep = INITIAL_STEP;
let bottomSeat = DEFAULT_SEAT;

const getSeatParameter = () => (bottomSeat === DEFAULT_SEAT ? undefined : bottomSeat);

// `method` is "pushState" or "replaceState". The state marks the entry as written by this page.
function saveAddress(method) {
  const language = activeLanguage === DEFAULT_LANGUAGE ? undefined : activeLanguage;
  try {
    history[method]({ isSaved: true }, "", formatAddress(currentStep, { seat: getSeatParameter(), language }));
  } catch {
    // Safari throws when a held key makes too many calls. The address field is still right.
  }
}

// Single steps share one entry of the history, so that Back is not needed once for every tile.
function moveToStep(step, method = "replaceState") {
  if (!step) return;
  const isSameStep = step === currentStep;
  showStep(step);
  saveAddress(isSameStep ? "replaceState" : method);
}

function jumpToStep(step) {
  moveToStep(step, "pushState");
  scrollToTable();
}

function scrollToTable() {
  const element = getElement(GAME.has_tiles ? "replay" : "sidebar");
  if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
}

// `direction` is -1 or 1. From the middle of a round, -1 goes to the deal of that round.
function jumpToRound(direction) {
  const staysInRound = direction < 0 && currentStep.indexInRound > 0;
  const round = staysInRound ? currentStep.round : GAME.rounds[GAME.rounds.indexOf(currentStep.round) + direction];
  jumpToStep(round ? listRoundSteps(round)[0] : direction > 0 && STEPS.at(-1));
}

const jumpToNext = (steps) => jumpToStep(steps.find((step) => step.index > currentStep.index) ?? steps[0]);

// With `keepsSettings`, the seat and the language stay as they are, whatever the address gives.
function openAddress(text, { method = "replaceState", keepsSettings = false } = {}) {
  const { step, invalidText, seat, language } = parseAddress(text);
  if (!keepsSettings) {
    bottomSeat = seat ?? bottomSeat;
    if (language && language !== activeLanguage) showLanguage(language);
  }
  if (invalidText) {
    showStep(currentStep);
    showAddressError(invalidText);
  } else {
    moveToStep(step ?? INITIAL_STEP, method);
    scrollToTable();
  }
}

async function copyLink() {
  const [field, button] = [getElement("address"), getElement("link")];
  // The link has no language, so that it opens in the recipient's.
  field.value = formatSharedLink(formatAddress(currentStep, { seat: getSeatParameter() }));
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A page that is served over plain HTTP has no Clipboard API. If this fails too, the link stays selected.
    field.select();
    if (!document.execCommand("copy")) return;
    button.focus();
  }
  button.textContent = formatLabel("copied");
}

// The keys are the ids of the buttons.
const BUTTON_ACTIONS = {
  "previous-step": () => moveToStep(STEPS[currentStep.index - 1]),
  "next-step": () => moveToStep(STEPS[currentStep.index + 1]),
  "previous-round": () => jumpToRound(-1),
  "next-round": () => jumpToRound(1),
  "round-end": () => jumpToStep(findEndStep(currentStep.round)),
  "next-finding": () => jumpToNext(STEPS_WITH_FINDINGS),
  rotate: () => {
    bottomSeat = (bottomSeat + 1) % SEATS.length;
    moveToStep(currentStep);
  },
  print: () => print(),
  link: copyLink,
};

function handleKey(event) {
  if (event.target.id === "address") {
    if (event.key === "Enter" && !event.isComposing) {
      event.target.blur();
      openAddress(event.target.value, { method: "pushState" });
    }
    return;
  }
  const action = {
    arrowleft: BUTTON_ACTIONS[event.shiftKey ? "previous-round" : "previous-step"],
    arrowright: BUTTON_ACTIONS[event.shiftKey ? "next-round" : "next-step"],
    home: () => jumpToStep(listRoundSteps(currentStep.round)[0]),
    end: BUTTON_ACTIONS["round-end"],
    f: BUTTON_ACTIONS["next-finding"],
    w: () => jumpToNext(MISSED_WINS.map((win) => findEventStep(win.event))),
    escape: closeMissedWinLists,
    r: BUTTON_ACTIONS.rotate,
  }[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function handleClick(event) {
  if (!event.target.closest("#overview details")) closeMissedWinLists();
  const step = parseAddress(event.target.closest("a[href^='#']")?.getAttribute("href") ?? "").step;
  if (step && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    // Where the table stays in view beside the wall, scrolling would only hide the wall.
    if (event.target.closest("#wall") && getElement("table").getBoundingClientRect().top >= 0) moveToStep(step, "pushState");
    else jumpToStep(step);
  }
  BUTTON_ACTIONS[event.target.closest("button")?.id]?.();
}
