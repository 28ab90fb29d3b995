// Mending this browser's pushes as a page loads, if it still has permission for them.
"use strict";

async function mendPushes() {
  if (!self.PushManager || self.Notification?.permission !== "granted") return;
  await navigator.serviceWorker.register(new URL("service-worker.js", document.querySelector("[rel=manifest]").href));
  if (!(await renewSubscription(await navigator.serviceWorker.ready))) return;
  for (const outdated of document.querySelectorAll("[data-until-pushed]")) outdated.remove();
}

// If it fails, the page goes on saying that they have stopped.
mendPushes().catch(() => {});
