// Sends the first screen's form with a progress bar. XMLHttpRequest is used because fetch reports no upload progress.

const form = document.getElementById("upload");
const controls = form.querySelector("fieldset");
const fileInput = form.elements.files;
const progressBox = document.getElementById("upload-progress");
const progressBar = progressBox.querySelector("progress");
const errorBox = document.getElementById("upload-error");

/** Without `fraction`, the bar is indeterminate. */
function showProgress(text, fraction) {
  controls.disabled = errorBox.hidden = true;
  progressBox.hidden = false;
  progressBox.querySelector("p").textContent = text;
  if (fraction === undefined) progressBar.removeAttribute("value");
  else progressBar.value = fraction;
}

function resetForm(errorText = "") {
  controls.disabled = false;
  progressBox.hidden = true;
  fileInput.value = "";
  errorBox.textContent = errorText;
  errorBox.hidden = !errorText;
}

function sendUpload(files) {
  if (files.length > Number(form.dataset.maxFiles)) return resetForm(form.dataset.tooMany);
  if (files.reduce((total, file) => total + file.size, 0) > Number(form.dataset.maxBytes)) return resetForm(form.dataset.tooLarge);
  const body = new FormData();
  body.append("links", form.elements.links.value);
  body.append("encoding", form.elements.encoding.value);
  for (const file of files) body.append("files", file);
  const request = new XMLHttpRequest();
  request.upload.onprogress = (event) => showProgress(form.dataset.sending, event.loaded / (event.total || 1));
  request.upload.onload = () => showProgress(form.dataset.reading);
  request.onerror = () => resetForm(form.dataset.connectionLost);
  request.onload = () => {
    if (request.status === 200) return location.assign(request.responseURL);
    const page = new DOMParser().parseFromString(request.responseText, "text/html");
    resetForm((page.getElementById("error-message") ?? page.body).textContent);
  };
  request.open("POST", form.action);
  showProgress(form.dataset.sending, 0);
  request.send(body);
}

/** Returns the files of a dropped file or directory, without hidden ones. */
async function readEntry(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  let children;
  while ((children = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length) {
    for (const child of children) files.push(...(await readEntry(child)));
  }
  return files;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  sendUpload([]);
});
fileInput.addEventListener("change", () => sendUpload([...fileInput.files]));
// The Back button may restore the page as it was during an upload.
addEventListener("pageshow", (event) => event.persisted && resetForm());

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  form.classList.add("dragging");
});
document.addEventListener("dragleave", () => form.classList.remove("dragging"));
document.addEventListener("drop", async (event) => {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (!items.length) return;
  event.preventDefault();
  form.classList.remove("dragging");
  if (controls.disabled) return;
  const groups = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? readEntry(entry) : [item.getAsFile()];
  });
  sendUpload((await Promise.all(groups)).flat());
});
