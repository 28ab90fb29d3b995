// What is in view at a live table, and where the focus is.
"use strict";

// A deal or a result that arrives while the page is scrolled must not be missed.
const noticed = new Set([...document.querySelectorAll("[data-scroll-to]")].map(({ id }) => id));
document.addEventListener("htmx:after:swap", () => {
  for (const news of document.querySelectorAll("[data-scroll-to]")) {
    const typing = document.activeElement.matches("input:not([type=radio]), textarea") && document.activeElement.value;
    const isDue = !noticed.has(news.id) && (!typing || news.dataset.scrollTo === "always");
    // After the other scripts, which may still move what lies above it.
    if (isDue) requestAnimationFrame(() => news.getBoundingClientRect().top < 0 && news.scrollIntoView());
    noticed.add(news.id);
  }
});

// A move's buttons vanish with it, so keep the keyboard's place beside the next ones.
document.addEventListener("submit", ({ target }) => {
  target.closest("#dock")?.focus({ preventScroll: true });
});

document.addEventListener("toggle", ({ target }) => {
  if (target.id === "qr" && target.open) target.scrollIntoView({ block: "nearest" });
}, true);

// On a phone a tip can lie over the rivals, so a tap on it puts it away, and so does scrolling on.
function closeTip() {
  document.querySelector(".help[open]")?.removeAttribute("open");
}
document.addEventListener("click", ({ target }) => target.closest(".tip") && !target.closest("a, button") && closeTip());
addEventListener("scroll", () => document.getElementById("dock")?.getBoundingClientRect().top < innerHeight / 4 && closeTip());

// The offer of notifications follows the dock, where it covers and moves nothing.
const offer = document.getElementById("push-offer");
function placeOffer() {
  const dock = document.getElementById("dock");
  if (offer && dock && dock.nextElementSibling !== offer) dock.after(offer);
  if (document.getElementById("result")) offer?.remove();
}
placeOffer();
document.addEventListener("htmx:after:swap", placeOffer);

// A choice with `data-remembers` starts each turn as it was last left. It runs after drafts.js.
function recall() {
  for (const one of document.querySelectorAll("[data-remembers]")) one.value = localStorage[`last ${one.name}`] ?? one.value;
}
recall();
document.addEventListener("htmx:after:swap", recall);
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-remembers]")) localStorage[`last ${target.name}`] = target.value;
});

// A question, or a message at the top, was about the table as it stood.
const stage = () => document.getElementById("table").className.match(/waiting|playing/)?.[0];
let lastStage = stage();
document.addEventListener("htmx:after:swap", () => {
  if (stage() === lastStage) return;
  document.getElementById("question").close();
  document.querySelectorAll("main > .notice").forEach((one) => one.remove());
  lastStage = stage();
});

// A link into a closed panel opens it.
document.addEventListener("click", (event) => {
  const link = event.target.closest("#table a[href^='#']");
  const panel = link && document.querySelector(link.hash).closest("details");
  if (!panel) return;
  event.preventDefault();
  panel.open = true;
  panel.scrollIntoView();
  panel.querySelector("summary").focus({ preventScroll: true });
});
