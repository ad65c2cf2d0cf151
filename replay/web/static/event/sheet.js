// Posts the whole sheet after each change, and keeps it in the browser so that a reload loses nothing.

import { createTaskQueue, fetchDocument, updateLiveElements } from "./live.js";

// A correction of a saved sheet is kept apart from the unfinished new sheet.
const STORAGE_KEY = `riichi-replay-sheet${new URLSearchParams(location.search).get("saved") ?? ""}`;
// Each tab keeps its own sheet, and a new tab takes up the one that was changed last.
const STORAGES = [sessionStorage, localStorage];

const form = document.getElementById("sheet-form");
const enqueueTask = createTaskQueue(form);
// The stored sheet until the server has rendered it. The empty form must not overwrite it meanwhile.
let unrestoredSheet = sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY);
let isCheckQueued = false;

const serializeForm = () => new URLSearchParams(new FormData(form)).toString();

function storeSheet() {
  if (unrestoredSheet === null) for (const storage of STORAGES) storage.setItem(STORAGE_KEY, serializeForm());
}

function leaveSheet(url) {
  for (const storage of STORAGES) storage.removeItem(STORAGE_KEY);
  unrestoredSheet = "";
  location.assign(url);
}

// Returns the rendered page, or null if the sheet was saved.
async function postSheet(sheet, action) {
  const body = new URLSearchParams(sheet);
  body.set("action", action);
  const { response, page } = await fetchDocument(location.href, { method: "POST", body });
  if (response.redirected) return leaveSheet(response.url) ?? null;
  if (!response.ok) throw new Error(page.getElementById("error-message")?.textContent, { cause: response });
  return page;
}

// An action replaces the form, so nothing can be typed until its answer has arrived.
async function runAction(action) {
  if (unrestoredSheet === "") return;
  form.inert = true;
  try {
    const page = await postSheet(unrestoredSheet ?? serializeForm(), action);
    if (!page) return;
    const isExpanded = form.querySelector("details").open;
    form.replaceChildren(...page.getElementById(form.id).childNodes);
    form.querySelector("details").open ||= isExpanded;
    unrestoredSheet = null;
    storeSheet();
  } finally {
    form.inert = unrestoredSheet !== null;
  }
  if (action === "restore") return;
  const nextSection = form.querySelector(".is-over") ? "#finish" : "#editor";
  const target = form.querySelector({ save: "#finish", rules: "[name=rules]" }[action] ?? nextSection);
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
}

async function checkSheet() {
  isCheckQueued = false;
  if (unrestoredSheet === null) updateLiveElements(await postSheet(serializeForm(), ""));
}

form.addEventListener("input", (event) => {
  storeSheet();
  if (event.target.name === "rules") return enqueueTask(() => runAction("rules"));
  if (event.target.value === "adjustment") form.querySelector("details").open = true;
  if (!isCheckQueued) enqueueTask(checkSheet);
  isCheckQueued = true;
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { value: action, dataset } = event.submitter;
  if (!action || (dataset.confirm && !confirm(dataset.confirm))) return;
  if (action === "discard") return leaveSheet("/sheet");
  form.inert = true;
  enqueueTask(() => runAction(action));
});

// After a save, the Back button must not show the saved sheet again.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (unrestoredSheet !== null) enqueueTask(() => runAction("restore"));
