// Confirms a removal, and ignores a second tap while a form is being posted.

const RESUBMIT_DELAY_MS = 3000;
const submitTimes = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  const question = event.submitter?.dataset.confirm;
  const isRepeated = Date.now() - (submitTimes.get(form) ?? 0) < RESUBMIT_DELAY_MS;
  if (isRepeated || (question && !confirm(question))) event.preventDefault();
  else submitTimes.set(form, Date.now());
});
