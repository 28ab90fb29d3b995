// Keeping what was typed into a form with `data-keeps` while its page is loaded again. That is
// "until sent", or "for back" if Back should bring it up even after it was sent.
"use strict";

const keptUnder = (form) => ["kept", document.querySelector(".masthead bdi")?.textContent, form.getAttribute("action")].join(" ");
const keptFields = (form) => [...form.elements].filter((one) => one.name && one.matches("input:not([type=hidden])"));

function keep(form, wasSent) {
  const values = keptFields(form).filter((one) => one.type !== "radio" || one.checked).map(({ name, value }) => [name, value]);
  sessionStorage.setItem(keptUnder(form), JSON.stringify({ values: Object.fromEntries(values), wasSent }));
}
document.addEventListener("input", ({ target }) => target.form?.dataset.keeps && keep(target.form, false));
addEventListener("submit", ({ target, defaultPrevented }) => target.dataset.keeps && !defaultPrevented && keep(target, true));

const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
for (const form of document.querySelectorAll("[data-keeps]")) {
  const { values, wasSent } = JSON.parse(sessionStorage.getItem(keptUnder(form))) ?? {};
  if (!values || (form.dataset.keeps === "for back" ? !cameBack : wasSent)) continue;
  for (const field of keptFields(form)) {
    if (field.type === "radio") field.checked = field.value === values[field.name];
    else field.value = values[field.name] ?? field.value;
  }
}
