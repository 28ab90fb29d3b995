// One press acts once, whatever slides under the finger and however late the answer comes.
"use strict";

// For this many milliseconds after a press, and again after its answer, another is taken for the
// second of a double tap. The shield's animation in site.css lasts as long.
const DOUBLE_TAP = 600;
const LONGEST_WAIT = 15_000;

// The last press, until anything else is typed or pressed. One by pointer has `x` and `y`.
let press = null;

function shield({ x, y }) {
  if (x === undefined) return;
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  cover.addEventListener("animationend", () => cover.remove());
  (document.querySelector("dialog[open]") ?? document.body).append(cover);
}

addEventListener("click", ({ target, detail, clientX: x, clientY: y }) => {
  if (!detail || target.matches(".shield")) return;
  press = null;
  // A review's steps are meant to be tapped quickly.
  if (!target.closest("button, a, summary") || target.closest(".steps")) return;
  press = { x, y, at: Date.now() };
  shield(press);
});

addEventListener("input", () => (press = null), true);
addEventListener("keydown", ({ key }) => {
  if (press?.x !== undefined || !["Enter", " "].includes(key)) press = null;
}, true);

addEventListener("submit", (event) => {
  if (press?.x !== undefined) return;
  const isRepeat = press && Date.now() - press.at < DOUBLE_TAP;
  press = { at: Date.now() };
  if (!isRepeat) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// A form that loads a page is sent once, and the next page is shielded too.
const leaving = new WeakMap();
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.submitter?.formMethod === "dialog") return;
  if (Date.now() - leaving.get(event.target) < LONGEST_WAIT) event.preventDefault();
  else leaving.set(event.target, Date.now());
});
addEventListener("pagehide", () => {
  if (Date.now() - press?.at < LONGEST_WAIT) sessionStorage.setItem("press", JSON.stringify(press));
});

// A form that htmx sends waits behind other presses, unless it is one of them over again.
const underWay = new Set();
document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.request.method !== "POST") return;
  const fields = [...ctx.request.body].filter(([name]) => name !== "panels");
  Object.assign(ctx, { press, form: JSON.stringify([ctx.request.action, fields]) });
  if (underWay.has(ctx.form)) event.preventDefault();
  underWay.add(ctx.form);
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  underWay.delete(ctx.form);
  if (!ctx.press) return;
  ctx.press.at = Date.now();
  shield(ctx.press);
});

shield(JSON.parse(sessionStorage.getItem("press")) ?? {});
sessionStorage.removeItem("press");
