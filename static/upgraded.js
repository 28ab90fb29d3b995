// Sent to a tab from an earlier release, whose styles and scripts may not fit what it now gets.
// It loads the page again as soon as that loses no typing.
"use strict";

setInterval(() => {
  const fields = [...document.querySelectorAll("main :is(textarea, input:not([type]), [type=text])")];
  const isTyping = fields.some(({ value, defaultValue }) => value !== defaultValue);
  if (!isTyping && !document.querySelector("form.htmx-request")) location.reload();
}, 1000);
