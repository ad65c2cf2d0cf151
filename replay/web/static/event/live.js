// Updating a page from the server's rendering of it.

export async function fetchDocument(url, options) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { response, page };
}

// Copies each element that has `data-live` from `page`. With the value `attributes`, its children are left alone.
export function updateLiveElements(page) {
  const focusedId = document.activeElement?.id;
  for (const source of page.querySelectorAll("[data-live]")) {
    const element = document.getElementById(source.id);
    if (!element || element.isEqualNode(source)) continue;
    for (const name of element.getAttributeNames()) if (!source.hasAttribute(name)) element.removeAttribute(name);
    for (const { name, value } of source.attributes) element.setAttribute(name, value);
    if (source.dataset.live !== "attributes") element.replaceChildren(...source.childNodes);
  }
  if (focusedId && document.activeElement === document.body) document.getElementById(focusedId)?.focus();
}

// Returns a function that runs its tasks one after another. `element` is busy until they have all ended.
export function createTaskQueue(element) {
  let lastTask = Promise.resolve();
  return (runTask) => {
    element.setAttribute("aria-busy", "true");
    const task = lastTask.then(runTask).then(
      () => showError(null),
      (error) => showError(error),
    );
    lastTask = task;
    task.then(() => task === lastTask && element.removeAttribute("aria-busy"));
  };
}

// An error whose cause is a response has the server's own message.
function showError(error) {
  const notice = document.getElementById("connection-error");
  notice.dataset.defaultText ??= notice.textContent;
  notice.textContent = (error?.cause instanceof Response && error.message) || notice.dataset.defaultText;
  notice.hidden = !error;
}
