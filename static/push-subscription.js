// Making and renewing this browser's push subscription. Pages and the service worker share it.
"use strict";

function hasKey({ options }, siteKey) {
  const key = btoa(String.fromCharCode(...new Uint8Array(options.applicationServerKey)));
  return key.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") === siteKey;
}

// A browser has one subscription for a site, and it holds to the key that it was made with.
async function subscribe({ pushManager }, { key, stopped }) {
  const old = await pushManager.getSubscription();
  if (old && (!hasKey(old, key) || stopped.includes(old.endpoint))) await old.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  return { endpoint, ...keys };
}

// Brings the browser and the site into step, and says whether that took a new subscription.
async function renewSubscription(registration, lost) {
  const address = new URL("account/push/renewal", registration.scope);
  const site = await (await fetch(address)).json();
  const old = await registration.pushManager.getSubscription();
  if (!site.working.length && !site.stopped.length) return false;
  if (old && hasKey(old, site.key) && site.working.includes(old.endpoint) && !site.stopped.length) return false;
  const fields = { ...(await subscribe(registration, site)), csrf_token: site.csrf_token, replaces: (lost ?? old)?.endpoint ?? "" };
  return (await fetch(address, { method: "POST", body: new URLSearchParams(fields) })).status === 204;
}
