// Asking less often when nobody is looking, or when the site is busy.
"use strict";

// After this many quiet seconds, polls are at least this many seconds apart.
const PAUSES = [[900, 20], [120, 6], [0, 0]];
const PAUSE_WHEN_HIDDEN = 20;

let stirredAt = Date.now();
let restUntil = 0;
const askedAt = new WeakMap();
const refused = new WeakSet();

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
  if (Date.now() < due || refused.has(sourceElement)) event.preventDefault();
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

document.addEventListener("htmx:before:response", ({ detail: { ctx } }) => {
  const { status, headers } = ctx.response;
  // An overloaded site says how long to stay away. Tabs add to that by chance, to come back apart.
  const rest = Number(headers.get("Retry-After"));
  if (rest && !ctx.action) restUntil = Date.now() + rest * 1000 * (1 + Math.random());
  document.getElementById("overloaded").hidden = Date.now() >= restUntil;
  if (!headers.has("Fusefuda")) return;
  if (status === 200 && ctx.sourceElement.id !== "turns") stirredAt = Date.now();
  // What is gone, or is not mine to see, will be so next time too.
  if ([403, 404].includes(status)) refused.add(ctx.sourceElement);
});
