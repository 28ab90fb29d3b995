// Comforts only: everything on the site also works without this file.
"use strict";

// A page brought back by Back may show a card that has been put down since.
addEventListener("pagehide", (event) => {
  if (event.persisted) document.querySelector("#table")?.remove();
});
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// The Enter that confirms a Japanese word must not also send the form.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
});

// The button that confirms a choice repeats it.
document.addEventListener("change", ({ target }) => {
  const label = target.form?.querySelector("[data-confirms]");
  if (label && target.dataset.confirm) label.textContent = target.dataset.confirm;
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copies);
  field.select();
  // Over plain HTTP, as on a home network, there is no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = button.dataset.done;
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const sent = ctx.request.form?.querySelector("[data-clears]");
  if (ctx.response.status === 200 && sent && sent.value === ctx.request.body.get(sent.name)) sent.value = "";
});
