// Time left, and the count of tables that need me. Without this file, both are as of the last load.
"use strict";

// This device's clock may be wrong, so count down by the server's.
let serverAhead = 0;
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const ahead = Date.parse(ctx.response.headers.get("Date")) - Date.now();
  serverAhead = Math.abs(ahead) > 3000 ? ahead : 0;
});

// The page's language, with dates and times in the form of the browser's region.
const LOCALE = new Intl.Locale(document.documentElement.lang, { region: new Intl.Locale(navigator.language).maximize().region });

// Days away end at the player's own midnight. The cookie is rewritten only if it differs, since a
// change empties the cache for Back.
const zoneCookie = `fusefuda_zone=${Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("/", ".")}`;
if (!document.cookie.split("; ").includes(zoneCookie)) document.cookie = `${zoneCookie}; path=/; samesite=lax`;

function showTimes() {
  for (const clock of document.querySelectorAll("[data-deadline]")) {
    const left = Math.max(0, clock.dataset.deadline - (Date.now() + serverAhead) / 1000);
    const [, unit, sentence] = JSON.parse(clock.dataset.units).find(([from]) => left >= from);
    clock.textContent = sentence.replace("#", Math.floor(left / unit));
  }
  const moment = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  for (const time of document.querySelectorAll("time[datetime]")) {
    const style = "day" in time.dataset ? { dateStyle: "medium" } : moment;
    time.textContent = new Date(time.dateTime).toLocaleString(LOCALE, style);
  }
}
showTimes();
setInterval(showTimes, 1000);

let audio;
function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}
// A table that is played in one sitting has its own switch, which is on until this browser says no.
const wantsSound = () => (document.querySelector("#table[data-sound]") ? !localStorage.silent : document.querySelector("#turns[data-sound]"));
const showSwitch = () => document.getElementById("sound")?.setAttribute("aria-checked", !localStorage.silent);
showSwitch();
document.addEventListener("click", ({ target }) => {
  if (target.id !== "sound") return;
  localStorage.silent = localStorage.silent ? "" : "yes";
  showSwitch();
});
// An iPhone lets sound start only in a tap.
for (const sign of ["click", "keydown"]) addEventListener(sign, () => wantsSound() && wakeAudio());

function chime() {
  wakeAudio();
  [660, 880].forEach((frequency, step) => {
    const start = audio.currentTime + step * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.15 });
    volume.gain.setTargetAtTime(0, start, 0.1);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  });
}

let needing = Number(document.getElementById("turns")?.dataset.count);
const wanted = () => [".my-turn", ".asking"].map((sign) => Boolean(document.querySelector(sign))).join();
let wasWanted = wanted();
document.addEventListener("htmx:after:swap", ({ target }) => {
  showTimes();
  showSwitch();
  const turns = document.getElementById("turns");
  if (!turns) return;
  if (target !== turns) {
    if (wanted() !== wasWanted || target.id === "lists") turns.dispatchEvent(new Event("recount"));
    wasWanted = wanted();
    return;
  }
  const count = Number(turns.dataset.count);
  if (count > needing && wantsSound()) chime();
  needing = count;
  document.title = (count ? `(${count}) ` : "") + document.title.replace(/^\(\d+\) /, "");
});
