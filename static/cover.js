// The cover. Its cookie is the truth, for every tab and for pages that Back brings up.
"use strict";

const otherTabs = new BroadcastChannel("cover");
const isCovered = () => /(^|; )fusefuda_covered=/.test(document.cookie);

function showCover() {
  const covered = isCovered();
  document.documentElement.toggleAttribute("data-covered", covered);
  document.getElementById("veil")?.setAttribute("aria-checked", covered);
  if (covered) for (const said of document.querySelectorAll("#announcer .secret")) said.remove();
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("#veil")) return;
  event.preventDefault();
  document.cookie = `fusefuda_covered=1; path=/; samesite=lax${isCovered() ? "; max-age=0" : ""}`;
  otherTabs.postMessage("changed");
  showCover();
});

otherTabs.addEventListener("message", showCover);
for (const moment of ["visibilitychange", "htmx:after:swap"]) document.addEventListener(moment, showCover);
showCover();
