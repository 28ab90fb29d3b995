// Stepping in place, by keys, links and the slider. Without this file, each step loads a page.
"use strict";

let steps = Promise.resolve();
let waiting = 0;

// Safari refuses more than 100 changes of address in 30 seconds.
const BETWEEN_ADDRESSES = 350;
let addressedAt = 0;
let addressing;

// The address, and all that leads back to this page, follow what the table shows.
function followTable() {
  const { address } = document.getElementById("table").dataset;
  for (const field of document.querySelectorAll("[name=next]")) field.value = address;
  for (const link of document.querySelectorAll("#sign-in")) link.search = new URLSearchParams({ next: address });
  const slider = document.querySelector("[data-submits]");
  slider.value = slider.defaultValue;
  clearTimeout(addressing);
  addressing = setTimeout(() => {
    addressedAt = Date.now();
    history.replaceState(null, "", address);
  }, Math.max(0, addressedAt + BETWEEN_ADDRESSES - Date.now()));
}

// Each step waits its turn and then reads its address, so that quick presses all count.
function step(label, addressNow) {
  waiting += 1;
  steps = steps
    .then(async () => {
      const address = addressNow();
      if (!address) return;
      const wasOpening = document.querySelector(".opening");
      await htmx.ajax("GET", address, { source: "#table", target: "#table", swap: "outerMorph", action: "step", label });
      // The verdict has gone from above the table.
      if (wasOpening) scrollTo(0, 0);
      followTable();
      showPresentLine();
    })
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
  if (!(event.repeat && waiting)) step(button(key).title, () => button(key).href);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest(".steps a, .stepping > a, #eyes a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const [href, key] = [link.href, link.getAttribute("aria-keyshortcuts")];
  step(link.title || link.textContent, () => (key ? button(key).href : href));
});

document.addEventListener("change", ({ target }) => {
  if (!("submits" in target.dataset)) return;
  const address = `${target.form.action}?${new URLSearchParams(new FormData(target.form))}`;
  step("", () => address);
});
