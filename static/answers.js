// Showing only the site's own answers, and saying of a press that got none that it was not done.
"use strict";

const banner = (id) => document.getElementById(id);

// What was not done stays on the page, until it is done or the player has seen it.
const undone = new Map();
function sayUndone(action, label, sentence) {
  const notice = document.querySelector(".banners template").content.firstChild.cloneNode(true);
  notice.querySelector("b").textContent = label;
  notice.querySelector("b + span").textContent = sentence;
  notice.querySelector("button").addEventListener("click", () => notice.remove());
  undone.get(action)?.remove();
  undone.set(action, banner("undone").appendChild(notice));
}

function labelOf(form, submitter) {
  const button = submitter?.textContent ? submitter : form.querySelector("button.primary") ?? form.querySelector("button");
  return (button?.firstChild?.textContent ?? "").trim();
}

function unanswered(ctx) {
  const { offline, unanswered } = banner("undone").dataset;
  if (ctx.action) sayUndone(ctx.action, ctx.label, ctx.wasOffline ? offline : unanswered);
  else banner("offline").hidden = false;
}

// A press has an `action` and a `label`. A poll has neither.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { method, action, form, submitter } = ctx.request;
  if (method === "POST") Object.assign(ctx, { action, label: labelOf(form, submitter), panel: form.closest("details")?.id });
  ctx.wasOffline = !navigator.onLine;
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => ctx && unanswered(ctx));

document.addEventListener("htmx:before:response", (event) => {
  const { ctx } = event.detail;
  const { status, headers } = ctx.response;
  const isOurs = headers.has("Fusefuda");
  if (isOurs) undone.get(ctx.action)?.remove();
  if (isOurs || status === 204) banner("offline").hidden = true;
  if (isOurs && (status < 500 || ctx.action)) return;
  event.preventDefault();
  // An overloaded site has a banner of its own.
  if (ctx.action || (status !== 204 && !headers.has("Retry-After"))) unanswered(ctx);
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.action && ctx.hx.retarget === "#alert") {
    event.preventDefault();
    sayUndone(ctx.action, ctx.label, new DOMParser().parseFromString(ctx.text, "text/html").body.textContent);
  } else if (ctx.response.status === 200 && ctx.sourceElement.id !== "turns") {
    banner("alert").replaceChildren();
  }
});

// The answer to a press comes into view. A question takes the screen, and a refusal the focus.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.action) return;
  if (ctx.hx.retarget === "#question") return banner("question").showModal();
  const refused = document.querySelector("#table [autofocus]");
  for (let box = refused; (box = box?.parentElement.closest("details")); ) box.open = true;
  if (refused) refused.focus();
  else document.getElementById(ctx.panel)?.querySelector(".answer")?.scrollIntoView({ block: "nearest" });
});

// Offline, a form that loads a page would give the browser's error page in place of what was typed.
let isReachable = false;
document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (navigator.onLine || isReachable || event.defaultPrevented || submitter?.formMethod === "dialog") return;
  event.preventDefault();
  // A site on this very computer answers all the same.
  isReachable = await fetch(document.querySelector("[rel=manifest]").href).then(() => true, () => false);
  if (isReachable) submitter?.click();
  else sayUndone(form.getAttribute("action"), labelOf(form, submitter), banner("undone").dataset.offline);
  if (form.closest("dialog")) form.closest("dialog").close();
  isReachable = false;
});
