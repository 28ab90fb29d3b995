// A live table's keys. There is no undo, so a key only goes to a move, and Enter makes it.
"use strict";

// Digits within this many milliseconds of one another are one number.
const BETWEEN_DIGITS = 2000;
let typed = { digits: "", at: 0 };

// On a layout with no Latin letters, or no digits without Shift, a key means what its place does.
function meaningOf({ key, code, shiftKey }) {
  const plain = key.normalize("NFKC").toUpperCase();
  if (/^[A-Z0-9?]$/.test(plain)) return plain;
  return (!shiftKey && code.match(/^(?:Key|Digit)(.)$/)?.[1]) || plain;
}

// Either the plan or the single move is shown, and the keys are for that one.
const inSight = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.offsetWidth && !one.closest("details:not([open]) > :not(summary)"));

function goToAmount(amounts, digit) {
  const earlier = Date.now() - typed.at < BETWEEN_DIGITS ? typed.digits : "";
  typed = { digits: earlier + digit, at: Date.now() };
  const wanted = amounts.find(({ value }) => value.split(" ").at(-1) === String(Number(typed.digits)));
  for (const amount of amounts) amount.checked = amount === wanted;
  for (const news of ["input", "change"]) (wanted ?? amounts[0]).dispatchEvent(new Event(news, { bubbles: true }));
  // An amount that is not offered leaves Enter nothing to play.
  (wanted ?? document.getElementById("dock")).focus();
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (isTyping || event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (document.querySelector("dialog[open]")) return;
  const key = meaningOf(event);
  const [control] = inSight(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  const amounts = inSight(":is(.moves, .plan .bids) [type=radio]");
  if (/^\d$/.test(key)) {
    if (amounts.length) goToAmount(amounts, key);
    else inSight(".move")[key - 1]?.focus();
    return;
  }
  if (key !== "SHIFT") typed.digits = "";
  if (!control) return;
  event.preventDefault();
  control.focus();
  if (!control.matches(".move")) control.click();
});
