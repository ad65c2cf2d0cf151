// Sends each tap to the server in order. The address holds the hand, so it survives a reload and can be shared.

import { createTaskQueue, fetchDocument, updateLiveElements } from "./live.js";

const form = document.getElementById("score-form");
const enqueueTask = createTaskQueue(form);
const buildQuery = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value));

async function applyAction(action) {
  const query = buildQuery();
  if (action) query.set("action", action);
  const { response, page } = await fetchDocument(`?${query}`);
  if (!response.ok) return location.assign(response.url);
  updateLiveElements(page);
  history.replaceState(null, "", `?${buildQuery()}`);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = event.submitter?.value;
  enqueueTask(() => applyAction(action));
});
form.addEventListener("input", () => enqueueTask(applyAction));
