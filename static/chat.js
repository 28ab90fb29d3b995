// Telling the site that the newest line of chat has been on screen, so that home stops marking it.
"use strict";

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
