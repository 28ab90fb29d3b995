// Playing an ending out, once for each player. Without this file, the result shows at once.
"use strict";

const theatre = document.getElementById("ending");
const latestEnding = () => document.querySelector("#table .ending");
const seenOnTheSite = () => document.getElementById("table").dataset.endingsSeen;

// A spectator is shown only the endings that come while they watch.
let lastEnding = Number(seenOnTheSite() ?? latestEnding()?.dataset.ending ?? 0);
let nextStep;

function showStep(stage, step) {
  for (const look of stage.querySelectorAll("[data-from]")) {
    look.hidden = look.dataset.from > step || look.nextElementSibling?.dataset.from <= step;
  }
  const lengths = stage.dataset.steps.split(" ");
  stage.classList.toggle("told", step === lengths.length - 1);
  const goOn = () => {
    // Nobody is watching a tab in the background.
    if (document.hidden) nextStep = setTimeout(goOn, lengths[step]);
    else if (step + 1 < lengths.length) showStep(stage, step + 1);
    else theatre.close();
  };
  nextStep = setTimeout(goOn, lengths[step]);
}

function playEnding() {
  const stage = latestEnding().cloneNode(true);
  clearTimeout(nextStep);
  stage.hidden = false;
  theatre.className = document.getElementById("table").classList[0];
  theatre.replaceChildren(stage);
  showStep(stage, 0);
  theatre.showModal();
  theatre.scrollTop = 0;
}

theatre.addEventListener("close", () => {
  clearTimeout(nextStep);
  const { ending } = theatre.firstElementChild.dataset;
  theatre.replaceChildren();
  if (!(Number(seenOnTheSite()) < ending)) return;
  const body = new URLSearchParams({ csrf_token: document.getElementById("cover").csrf_token.value, ending });
  // If this is lost, the ending merely plays once more.
  fetch(theatre.dataset.seenAt, { method: "POST", body, redirect: "manual", keepalive: true }).catch(() => {});
});

function playIfNew() {
  const number = Number(latestEnding()?.dataset.ending);
  if (!(number > Math.max(lastEnding, seenOnTheSite() ?? 0))) return;
  lastEnding = number;
  playEnding();
}
playIfNew();
document.getElementById("curtain")?.remove();
document.addEventListener("htmx:after:swap", playIfNew);

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-replays]")) playEnding();
  if (target.matches("[data-skips]")) theatre.close();
});
