// Showing what has just happened: pieces fly from where they were, and chat shows by its seat.
"use strict";

const FLIGHT = 400;
const BUBBLE_LASTS = 6000;

// A piece says in `data-flies` where it comes from, by a selector or "mover".
// It is new if its place or its count is.
const pieces = () => [...document.querySelectorAll("[data-flies]")];
const nameOf = (piece) => `${piece.id || piece.closest(".seat, #dock").id} ${piece.dataset.count}`;

let mover;
document.addEventListener("htmx:before:swap", () => (mover = document.querySelector(".seat[aria-current]")));

function origin(piece) {
  const from = piece.dataset.flies;
  return from === "mover" ? mover : piece.closest(".seat")?.querySelector(from) ?? document.querySelector(from);
}

let landed = new Set(pieces().map(nameOf));
document.addEventListener("htmx:after:swap", () => {
  const arriving = pieces().filter((piece) => !landed.has(nameOf(piece)));
  landed = new Set(pieces().map(nameOf));
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const piece of arriving.filter(origin)) {
    const [from, to] = [origin(piece), piece].map((one) => one.getBoundingClientRect());
    const start = { translate: `${from.x - to.x}px ${from.y - to.y}px`, zIndex: 3, offset: 0 };
    piece.animate([start, { zIndex: 3 }], { duration: FLIGHT, easing: "ease-in-out" });
  }
});

const said = () => [...document.querySelectorAll("#chat-lines .said")];
const heard = new Set(said().map(({ id }) => id));

function showBubble(line) {
  const chip = line.querySelector("bdi").className;
  const seat = chip && document.querySelector(`#table li.${chip}`);
  const bubble = Object.assign(line.cloneNode(true), { id: "", className: "said bubble" });
  bubble.setAttribute("aria-hidden", "true");
  document.querySelectorAll(`.bubble${chip && `:has(.${chip})`}`).forEach((earlier) => earlier.remove());
  document.body.append(bubble);
  const { left, top } = seat ? seat.getBoundingClientRect() : { left: 8, top: 0 };
  // At the edge of the screen, if the seat is out of sight.
  bubble.style.left = `${Math.min(left + 4, innerWidth - bubble.offsetWidth - 4)}px`;
  bubble.style.top = `${scrollY + Math.max(4, Math.min(top - 6, innerHeight - bubble.offsetHeight - 4))}px`;
  setTimeout(() => bubble.remove(), BUBBLE_LASTS);
}

document.addEventListener("htmx:after:swap", () => {
  const { bottom } = document.getElementById("chat-lines")?.getBoundingClientRect() ?? {};
  const isInSight = bottom > 0 && bottom < innerHeight;
  for (const line of said().reverse()) {
    if (!heard.has(line.id) && !isInSight) showBubble(line);
    heard.add(line.id);
  }
});
