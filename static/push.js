// Subscribing this browser to pushes, through the form that accounts/push.html draws.
"use strict";

const pushBox = document.querySelector(".push");
const pushForm = pushBox.querySelector("form");

function showPush(...states) {
  for (const part of pushBox.querySelectorAll("[data-if]")) {
    part.hidden = !part.dataset.if.split(" ").some((state) => states.includes(state));
  }
}

pushForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  // First of all, since an iPhone asks only straight after a tap.
  if (await Notification.requestPermission() !== "granted") return showPush("able", "denied");
  try {
    await navigator.serviceWorker.register(pushBox.dataset.worker);
    const fields = await subscribe(await navigator.serviceWorker.ready, { key: pushBox.dataset.key, stopped: pushBox.dataset.stopped.split(" ") });
    for (const [name, value] of Object.entries(fields)) pushForm.elements[name].value = value;
    pushForm.submit();
  } catch {
    showPush("able", "failed");
  }
});

async function pushState() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window)) return /iPhone|iPad/.test(navigator.userAgent) || navigator.standalone === false ? "iphone" : "unable";
  const present = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  const isKnown = present && pushBox.dataset.working.split(" ").includes(present.endpoint);
  return isKnown && hasKey(present, pushBox.dataset.key) ? "on" : "able";
}
pushState().then(showPush, () => showPush("unable"));
