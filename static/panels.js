// Leaving alone the panels that a patch only names.
"use strict";

// htmx would keep an hx-preserve element by taking it out and putting it back, which in some
// browsers loses its focus and scroll, and replays its animations.
const stubs = new WeakSet();
htmx.registerExtension("panels", {
  htmx_before_swap(_source, { tasks }) {
    for (const stub of tasks[0]?.fragment.querySelectorAll("[hx-preserve]") ?? []) {
      stub.removeAttribute("hx-preserve");
      stubs.add(stub);
    }
  },
  htmx_before_morph_node: (_element, { newNode }) => !stubs.has(newNode),
  // A press may have waited for another, whose answer has changed what the tab has.
  htmx_before_request(_source, { ctx }) {
    ctx.request.body?.set("panels", document.getElementById("seen").value);
  },
});
