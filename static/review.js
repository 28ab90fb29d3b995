// Keys and the slider in a review. Without this file, its links and button do the same.
"use strict";

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.matches("input:not([type=range]), select, textarea")) return;
  const key = (event.shiftKey ? "Shift+" : "") + event.key;
  const step = [...document.querySelectorAll(".steps a")].find((a) => a.ariaKeyShortcuts === key);
  if (!step) return;
  event.preventDefault();
  step.click();
});

document.querySelector("[data-submits]").addEventListener("change", ({ target }) => {
  target.form.submit();
});

const presentLine = document.querySelector("#log [aria-current]");
if (presentLine) {
  const log = presentLine.parentElement;
  log.scrollTop = presentLine.offsetTop - log.clientHeight / 2;
}
