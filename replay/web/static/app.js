// Behaviour that every page shares.

const languageMenu = document.querySelector(".language-menu");
document.addEventListener("click", (event) => {
  if (!languageMenu.contains(event.target)) languageMenu.open = false;
});

const POLL_MILLISECONDS = 1000;

async function fetchText(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.text();
}

/** A list of games is replaced as verdicts arrive, unless the visitor is typing in it. */
async function refreshContent() {
  const page = new DOMParser().parseFromString(await fetchText(location.href), "text/html");
  if (document.activeElement.matches("input")) return;
  document.querySelector("main").replaceChildren(...page.querySelector("main").children);
}

/** Any other page may hold unsaved input, so it only offers a reload. Returns whether it does. */
async function offerReload(status) {
  if (JSON.parse(await fetchText("/status")).is_busy) return false;
  status.className = "notice success";
  status.querySelector("span").hidden = true;
  status.querySelector("a").hidden = false;
  return true;
}

async function watchAudit() {
  let status;
  while ((status = document.getElementById("audit-status"))) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    try {
      if (document.querySelector("[data-refresh-when-audited]")) await refreshContent();
      else if (await offerReload(status)) return;
    } catch {
      // The server may be restarting, so try again.
    }
  }
}

watchAudit();
