// Shows pushes, and opens their table. It answers no request, so it can store no page.
"use strict";

importScripts("static/push-subscription.js");

addEventListener("install", () => skipWaiting());

// It takes the place of the last one about that table. Safari does not do that for a tag by itself.
async function show({ title, body, url, tag }) {
  for (const earlier of await registration.getNotifications().catch(() => [])) {
    if (earlier.data?.url === url) earlier.close();
  }
  await registration.showNotification(title, { body, tag, renotify: true, icon: "static/icon-192.png", data: { url } });
}

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription(registration, event.oldSubscription)));

async function openTable(path) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  return tab ? tab.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data.url));
});
