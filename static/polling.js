// Asking less often when nobody is looking, and saying when the site is busy or does not answer.
"use strict";

// After this many quiet seconds, polls are at least this many seconds apart.
const PAUSES = [[900, 20], [120, 6], [0, 0]];
const PAUSE_WHEN_HIDDEN = 20;

let stirredAt = Date.now();
let restUntil = 0;
const askedAt = new WeakMap();

function pause() {
  const quiet = (Date.now() - stirredAt) / 1000;
  return document.hidden ? PAUSE_WHEN_HIDDEN : PAUSES.find(([after]) => quiet >= after)?.[1] ?? 0;
}

function catchUp() {
  if (document.hidden) return;
  for (const poller of document.querySelectorAll("[hx-trigger^=every]")) {
    askedAt.delete(poller);
    poller.dispatchEvent(new CustomEvent("every"));
  }
}

document.addEventListener("htmx:config:request", (event) => {
  const { sourceEvent, sourceElement } = event.detail.ctx;
  if (sourceEvent?.type !== "every") return;
  const due = Math.max(restUntil, (askedAt.get(sourceElement) ?? 0) + pause() * 1000);
  if (Date.now() < due) event.preventDefault();
  else askedAt.set(sourceElement, Date.now());
});

for (const sign of ["pointerdown", "pointermove", "keydown", "scroll"]) {
  addEventListener(sign, () => {
    const wasIdle = pause() > 0;
    stirredAt = Date.now();
    if (wasIdle) catchUp();
  }, { passive: true });
}
document.addEventListener("visibilitychange", () => {
  stirredAt = Date.now();
  catchUp();
});
addEventListener("online", catchUp);

function showOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}
document.addEventListener("htmx:error", ({ detail }) => {
  // A poll that a move has cut short is no sign of trouble.
  if (detail.error?.name !== "AbortError" || detail.ctx?.request.method === "POST") showOffline(true);
});
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const { status, headers } = ctx.response;
  const banner = document.getElementById("alert");
  // An overloaded site says how long to stay away. Tabs add to that by chance, to come back apart.
  const rest = Number(headers.get("Retry-After"));
  if (rest) restUntil = Date.now() + rest * 1000 * (1 + Math.random());
  document.getElementById("overloaded").hidden = Date.now() >= restUntil;
  // htmx swaps in no 5xx, since a proxy's error page could be anything. Ours are a sentence.
  const isExplained = status >= 500 && ctx.request.method === "POST" && headers.has("HX-Retarget");
  if (isExplained) banner.innerHTML = ctx.text;
  showOffline(status >= 500 && !isExplained && !rest);
  if (status !== 200 || ctx.sourceElement.id === "turns") return;
  banner.replaceChildren();
  stirredAt = Date.now();
});
