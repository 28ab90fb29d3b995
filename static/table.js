// A live table's comforts: telling a screen reader what is new, and bringing news into view.
"use strict";

// The log changes in many places, so new lines are copied to a region of their own.
const lines = () => [...document.querySelectorAll("#log [id^=line-]")];
const numberOf = (line) => Number(line.id.slice("line-".length));
const headline = () => document.querySelector("#headline, #waiting-room h2")?.textContent;
const wording = () => new Map(lines().map((line) => [line.id, line.textContent]));
let told = wording();
let toldHeadline = headline();

document.addEventListener("htmx:after:swap", () => {
  // Under the memory rule, nothing may keep a number that the log no longer shows.
  const isReworded = lines().some((line) => told.has(line.id) && told.get(line.id) !== line.textContent);
  if (isReworded) document.getElementById("announcer").replaceChildren();
  const news = lines().filter(({ id }) => !told.has(id));
  news.sort((one, other) => numberOf(one) - numberOf(other));
  const isSecret = news.length > 0 && !document.querySelector("[data-covered] #veil");
  const sentences = isSecret ? news.map((line) => line.textContent) : [];
  // Also when it comes straight back to me, and so the headline looks the same.
  if (headline() !== toldHeadline || (news.length && document.querySelector(".my-turn"))) sentences.push(headline());
  told = wording();
  toldHeadline = headline();
  if (!sentences.length) return;
  const said = Object.assign(document.createElement("p"), { textContent: sentences.join(" ") });
  said.classList.toggle("secret", isSecret);
  document.getElementById("announcer").append(said);
  setTimeout(() => said.remove(), 60_000);
});

// A deal or a result that arrives while the page is scrolled must not be missed.
const noticed = new Set([...document.querySelectorAll("[data-scroll-to]")].map(({ id }) => id));
document.addEventListener("htmx:after:swap", () => {
  for (const news of document.querySelectorAll("[data-scroll-to]")) {
    const typing = document.activeElement.matches("input:not([type=radio]), textarea") && document.activeElement.value;
    const isDue = !noticed.has(news.id) && (!typing || news.dataset.scrollTo === "always");
    if (isDue && news.getBoundingClientRect().top < 0) news.scrollIntoView();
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

// Home marks a table until its newest line of chat has been on screen.
let lastRead;
const reader = new IntersectionObserver((sightings) => {
  const line = sightings.findLast(({ isIntersecting }) => isIntersecting)?.target;
  const form = document.querySelector("#chat [action$='/read-chat']");
  if (!form || !line || line.id === lastRead || document.hidden || document.querySelector("dialog[open]")) return;
  lastRead = line.id;
  fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" }).catch(() => {
    lastRead = null;
  });
}, { threshold: 0.5 });

function watchChat() {
  const newest = document.querySelector("#chat-lines > :first-child");
  reader.disconnect();
  if (newest) reader.observe(newest);
}
for (const moment of ["DOMContentLoaded", "htmx:after:swap", "visibilitychange", "close"]) document.addEventListener(moment, watchChat, true);

// A visitor is typing a name as the last seat goes. Sending it gets the sentence that says so.
document.addEventListener("htmx:before:swap", (event) => {
  const { ctx, tasks } = event.detail;
  const name = document.querySelector("#newcomer #username");
  if (ctx.action || !name?.value || !tasks[0]?.fragment.querySelector("#table:not(.waiting)")) return;
  event.preventDefault();
  name.form.querySelector("button").click();
});
// Out of the table, so that the game's moves do not redraw it away.
document.addEventListener("htmx:after:swap", () => {
  const tooLate = document.querySelector("#table #too-late");
  if (tooLate) document.getElementById("table").before(tooLate);
});

// The offer of notifications follows the dock, where it covers and moves nothing.
const offer = document.getElementById("push-offer");
function placeOffer() {
  const dock = document.getElementById("dock");
  if (offer && dock && dock.nextElementSibling !== offer) dock.after(offer);
  if (document.getElementById("result")) offer?.remove();
}
placeOffer();
document.addEventListener("htmx:after:swap", placeOffer);

// A question was about the table as it stood.
const stage = () => document.getElementById("table").className.match(/waiting|playing/)?.[0];
let lastStage = stage();
document.addEventListener("htmx:after:swap", () => {
  if (stage() !== lastStage) document.getElementById("question").close();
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
