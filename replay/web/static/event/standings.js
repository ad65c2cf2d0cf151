// Closes the download menu, names the chosen results sheet, and reloads the previous standings when the new ones are ready.

const menu = document.querySelector(".menu");
document.addEventListener("click", (event) => {
  if (!event.target.closest(".menu summary")) menu.open = false;
});

document.querySelector("[name=sheet]")?.addEventListener("change", ({ target }) => {
  document.getElementById("file-name").textContent = target.files[0]?.name ?? "";
});

if (document.getElementById("updating")) {
  await fetch("/standings/update");
  const hasInput = [...document.querySelectorAll("main input")].some((input) => input.value !== input.defaultValue);
  if (!hasInput) location.reload();
}
