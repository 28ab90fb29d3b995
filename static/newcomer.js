// A visitor who is typing a name as the last seat goes.
"use strict";

// Sending the name gets the sentence that says so.
document.addEventListener("htmx:before:swap", (event) => {
  const { ctx, tasks } = event.detail;
  const name = document.querySelector("#newcomer #username");
  if (ctx.action || !name?.value || !tasks[0]?.fragment.querySelector("#table:not(.waiting)")) return;
  event.preventDefault();
  name.form.querySelector("button").click();
});
// Out of the table, so that the game's moves do not redraw it away.
document.addEventListener("htmx:after:swap", () => {
  const tooLate = document.querySelector("#table #too-late");
  if (tooLate) document.getElementById("table").before(tooLate);
});
