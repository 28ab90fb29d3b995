// Subscribing this browser to pushes, through the form that accounts/push.html draws.
"use strict";

const pushBox = document.querySelector(".push");
const pushForm = pushBox.querySelector("form");

function showPush(...states) {
  for (const part of pushBox.querySelectorAll("[data-if]")) {
    part.hidden = !part.dataset.if.split(" ").some((state) => states.includes(state));
  }
}

function hasSiteKey({ options }) {
  const key = btoa(String.fromCharCode(...new Uint8Array(options.applicationServerKey)));
  return key.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") === pushBox.dataset.key;
}

async function subscribe() {
  await navigator.serviceWorker.register(pushBox.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // A browser has one subscription for a site, and it holds to the key that it was made with.
  const old = await pushManager.getSubscription();
  if (old && !hasSiteKey(old)) await old.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: pushBox.dataset.key });
}

pushForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  // First of all, since an iPhone asks only straight after a tap.
  if (await Notification.requestPermission() !== "granted") return showPush("able", "denied");
  try {
    const { endpoint, keys } = (await subscribe()).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) pushForm.elements[name].value = value;
    pushForm.submit();
  } catch {
    showPush("able", "failed");
  }
});

async function pushState() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window)) return /iPhone|iPad/.test(navigator.userAgent) || navigator.standalone === false ? "iphone" : "unable";
  const present = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  const isKnown = present && pushBox.dataset.endpoints.split(" ").includes(present.endpoint);
  return isKnown && hasSiteKey(present) ? "on" : "able";
}
pushState().then(showPush, () => showPush("unable"));
