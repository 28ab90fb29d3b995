// Telling a screen reader what is new at a table.
"use strict";

// The log changes in many places, so new lines are copied to a region of their own.
const lines = () => [...document.querySelectorAll("#log [id^=line-]")];
const numberOf = (line) => Number(line.id.slice("line-".length));
const headline = () => document.querySelector("#headline, #waiting-room h2")?.textContent;
const wording = () => new Map(lines().map((line) => [line.id, line.textContent]));
let told = wording();
let toldHeadline = headline();
const question = () => document.querySelector(".asking .plan")?.id;
let toldQuestion = question();

document.addEventListener("htmx:after:swap", () => {
  // Under the memory rule, nothing may keep a number that the log no longer shows.
  const isReworded = lines().some((line) => told.has(line.id) && told.get(line.id) !== line.textContent);
  if (isReworded) document.getElementById("announcer").replaceChildren();
  const news = lines().filter(({ id }) => !told.has(id));
  news.sort((one, other) => numberOf(one) - numberOf(other));
  const isSecret = news.length > 0 && !document.querySelector("[data-covered] #veil");
  const sentences = isSecret ? news.map((line) => line.textContent) : [];
  // Also when it comes straight back to me, and so the headline looks the same.
  if (headline() !== toldHeadline || (news.length && document.querySelector(".my-turn"))) sentences.push(headline());
  const isNewQuestion = question() && question() !== toldQuestion && !document.querySelector("[data-covered] #veil");
  if (isNewQuestion) sentences.push(document.getElementById("asked").textContent);
  told = wording();
  toldHeadline = headline();
  toldQuestion = question();
  if (!sentences.length) return;
  const said = Object.assign(document.createElement("p"), { textContent: sentences.join(" ") });
  said.classList.toggle("secret", Boolean(isSecret || isNewQuestion));
  document.getElementById("announcer").append(said);
  setTimeout(() => said.remove(), 60_000);
});
