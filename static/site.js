// Comforts only: everything on the site also works without this file.
"use strict";

// A page brought back by Back may show a card that has been put down since.
addEventListener("pagehide", (event) => {
  if (event.persisted) document.querySelector("#table")?.remove();
});
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// A page that answers a form takes its own address, so that Back and Reload send nothing again.
if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address);

// The Enter that confirms a Japanese word must not also send the form.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

// The button that confirms a choice repeats it.
document.addEventListener("change", ({ target }) => {
  const label = target.form?.querySelector("[data-confirms]");
  if (!label) return;
  label.dataset.confirms ||= label.textContent;
  label.textContent = target.form.querySelector(":checked")?.dataset.confirm ?? label.dataset.confirms;
});

// One seat is always mine, so fewer players can mean fewer bots.
document.addEventListener("change", ({ target }) => {
  const bots = target.name === "seats" && target.form.elements.bots;
  if (bots) bots.value = Math.min(bots.value, target.value - 1);
}, true);

// Over plain HTTP there is no clipboard API, and in some chat programs' browsers it refuses.
async function copy(button, text, field) {
  field?.select();
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  if (copied || (field && document.execCommand("copy"))) button.textContent = button.dataset.done;
  else prompt(button.textContent, text);
}

document.addEventListener("click", ({ target }) => {
  const field = target.dataset?.copies && document.getElementById(target.dataset.copies);
  if (field) copy(target, field.value, field);
});

// When a redraw takes away what had the focus, the keyboard goes on from the heart of the page.
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  ctx.hadFocus = document.activeElement !== document.body;
});
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (!ctx.hadFocus || document.activeElement !== document.body) return;
  (document.querySelector("#dock") ?? document.querySelector("#result") ?? document.querySelector("main")).focus({ preventScroll: true });
});

document.addEventListener("click", async ({ target }) => {
  const url = target.dataset?.shares;
  if (!url) return;
  // Closing the phone's own sheet is no failure.
  const isShared = await navigator.share?.({ url }).then(() => true, ({ name }) => name === "AbortError");
  if (!isShared) copy(target, url, [...document.querySelectorAll("input[readonly]")].find(({ value }) => value === url));
});

// A link to a part of a page opens the folds around it.
const linked = document.getElementById(location.hash.slice(1));
for (let fold = linked?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;

// In an iPhone's home-screen app a download opens a preview with no way back, so it is shared.
const fetched = new WeakMap();
document.addEventListener("click", async (event) => {
  const link = navigator.standalone && navigator.canShare && event.target.closest("a[data-download]");
  if (!link) return;
  event.preventDefault();
  if (!fetched.has(link)) {
    const answer = await fetch(link.href).catch(() => null);
    const name = answer?.headers.get("Content-Disposition")?.match(/filename="?([^"]+)/)?.[1];
    // The site's own page says why there is no file.
    if (!name) return answer && location.assign(link.href);
    const content = await answer.blob();
    fetched.set(link, new File([content], name, { type: content.type.split(";")[0] }));
  }
  // After a slow download the tap no longer counts, and the next one shares at once.
  navigator.share({ files: [fetched.get(link)] }).catch(() => {});
});
// A subscription that this sign-in did not make brings the pushes of whoever was here before.
if ("noPushes" in document.documentElement.dataset && self.Notification?.permission === "granted") {
  navigator.serviceWorker?.getRegistration().then(async (found) => (await found?.pushManager.getSubscription())?.unsubscribe());
}
