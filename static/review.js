// Stepping in place, by keys, links and the slider. Without this file, each step loads a page.
"use strict";

let steps = Promise.resolve();
let waiting = 0;

// Each step waits its turn and then reads its address, so that quick presses all count.
function step(addressNow) {
  waiting += 1;
  steps = steps
    .then(async () => {
      const address = addressNow();
      if (!address) return;
      await htmx.ajax("GET", address, { target: "#table", swap: "outerMorph" });
      history.replaceState(null, "", address);
      const slider = document.querySelector("[data-submits]");
      slider.value = slider.defaultValue;
      showPresentLine();
    })
    .catch(() => {})
    .finally(() => (waiting -= 1));
}

function button(key) {
  return document.querySelector(`.steps [aria-keyshortcuts="${CSS.escape(key)}"]`);
}

function showPresentLine() {
  const line = document.querySelector("#log [aria-current]");
  if (line) line.parentElement.scrollTop = line.offsetTop - line.parentElement.clientHeight / 2;
}
showPresentLine();

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.matches("input:not([type=range]), select, textarea")) return;
  const key = (event.shiftKey ? "Shift+" : "") + event.key;
  if (!button(key)) return;
  event.preventDefault();
  if (!(event.repeat && waiting)) step(() => button(key).href);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest(".steps a, .stepping a, #eyes a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { href, ariaKeyShortcuts: key } = link;
  step(() => (key ? button(key).href : href));
});

document.addEventListener("change", ({ target }) => {
  if (!("submits" in target.dataset)) return;
  const address = `${target.form.action}?${new URLSearchParams(new FormData(target.form))}`;
  step(() => address);
});
