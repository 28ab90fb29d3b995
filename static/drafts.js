// What a redraw does to forms: a field that the player has touched keeps their choice until it is
// sent, any other follows the site, and a refusal stays until its form is sent again.
"use strict";

// By form, and then by field. A form is known by the panel that it is in, so a panel with a new
// id, such as the next turn's, starts afresh.
const drafts = new Map();
const keyOf = (form) => `${form.closest("[id]")?.id} ${form.getAttribute("action")}`;
const FIELDS = "#table [method=post] :is(textarea, select[name], input[name]:not([type=hidden]), [name=was])";
// The refusal of a move is about one turn, so it outlasts redraws only until it can have been read.
const NOTICE_LASTS = 8000;
let pressedAt = 0;

function note({ target }) {
  if (!target.matches(FIELDS)) return;
  const { form, name } = target;
  const draft = drafts.get(keyOf(form)) ?? new Map();
  const values = new FormData(form);
  drafts.set(keyOf(form), draft.set(name, values.getAll(name)));
  // `was` names the version that the typing began from.
  if (!draft.has("was")) draft.set("was", values.getAll("was"));
  form.querySelector(".hint.answer")?.remove();
}
document.addEventListener("input", note);
// Choosing what was already chosen is a choice too.
document.addEventListener("click", (event) => event.target.type === "radio" && note(event));

function restore(field) {
  const drafted = drafts.get(keyOf(field.form))?.get(field.name);
  if (field.type === "checkbox") {
    field.checked = drafted?.includes(field.value) ?? field.defaultChecked;
  } else if (field.type === "radio") {
    const isOffered = drafted && [...field.form.elements].some(({ name, value }) => name === field.name && value === drafted[0]);
    field.checked = isOffered ? field.value === drafted[0] : field.defaultChecked;
  } else if (field.options) {
    const options = [...field.options];
    (options.find(({ value }) => value === drafted?.[0]) ?? options.find((one) => one.defaultSelected) ?? options[0]).selected = true;
  } else if (field.value !== (drafted?.[0] ?? field.defaultValue)) {
    field.value = drafted?.[0] ?? field.defaultValue;
  }
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  ctx.draftKey = keyOf(ctx.request.form);
  ctx.draft = new Map(drafts.get(ctx.draftKey));
  ctx.request.form.querySelector(".hint.answer")?.remove();
});

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  const draft = drafts.get(ctx.draftKey);
  if (draft && ctx.response.status === 200) {
    // What has been typed since it was sent stays. The chat's box keeps only the next line.
    for (const [name, values] of ctx.draft) if (draft.get(name) === values) draft.delete(name);
    const [typed, sent] = [draft, ctx.draft].map((one) => one.get("message")?.[0]);
    if (sent && typed?.startsWith(sent)) draft.set("message", [typed.slice(sent.length)]);
  }
  // A conflict's answer shows the newer version.
  if ([200, 409].includes(ctx.response.status)) draft?.delete("was");
  if (ctx.draftKey) pressedAt = Date.now();
  const keepsNotice = !ctx.draftKey && Date.now() - pressedAt < NOTICE_LASTS;
  ctx.refusals = [...document.querySelectorAll("#table form .error, #notice")]
    .filter((one) => (one.id === "notice" ? keepsNotice : keyOf(one.closest("form")) !== ctx.draftKey))
    .map((one) => [one, one.parentElement, one.nextElementSibling]);
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  document.querySelectorAll(FIELDS).forEach(restore);
  for (const [refusal, parent, next] of ctx.refusals) {
    if (document.getElementById(refusal.id) || !parent.isConnected) continue;
    // It has been read out, and has had the focus.
    for (const name of ["role", "autofocus"]) refusal.removeAttribute(name);
    parent.insertBefore(refusal, next?.parentElement === parent ? next : null);
  }
});

addEventListener("beforeunload", (event) => {
  const notes = document.getElementById("notes");
  if (notes && notes.value !== notes.defaultValue) event.preventDefault();
});
