// Shows pushes, and opens their table. It answers no request, so it can store no page.
"use strict";

addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  // With the same tag, it takes the place of the last one about that table.
  const options = { body, tag, renotify: true, icon: "static/icon-192.png", data: { url } };
  event.waitUntil(registration.showNotification(title, options));
});

async function openTable(path) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  return tab ? tab.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data.url));
});
