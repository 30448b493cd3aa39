// Pages that refresh themselves keep their place, and rest while nobody looks.
import "./polls.js";

const live = () => document.getElementById("live");
let kept = [];

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target === live() && document.hidden) event.preventDefault();
});
document.addEventListener("visibilitychange", () => live()?.dispatchEvent(new Event("refresh")));

document.addEventListener("htmx:beforeSwap", ({ target }) => {
  kept = [...target.querySelectorAll("details[id], .scroll[id]")].map(({ id, open, scrollLeft }) => ({ id, open, scrollLeft }));
});
document.addEventListener("htmx:afterSwap", () => {
  for (const { id, ...place } of kept) Object.assign(document.getElementById(id) ?? {}, place);
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const notice = document.getElementById("offline");
  if (notice) notice.hidden = Boolean(detail.successful);
});

// A bracket wider than the screen opens at the column in play.
for (const column of document.querySelectorAll(".bracket .start")) column.parentElement.scrollLeft = column.offsetLeft;

// On a phone this would raise the keyboard over the page.
if (matchMedia("(pointer: fine)").matches) {
  document.querySelector("[data-focus] :is([aria-invalid], input:not([type=hidden]))")?.focus({ preventScroll: true });
}
