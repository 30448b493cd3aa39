// Counts down every [data-ends] on the page by the server's time, which each poll tells.
let ahead = 0;

function tick() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const left = Math.ceil(clock.dataset.ends - (Date.now() + ahead) / 1000);
    clock.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.over;
    clock.classList.toggle("over", left <= 0);
  }
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const difference = Date.parse(detail.xhr.getResponseHeader("Date")) + 500 - Date.now();
  if (Math.abs(difference - ahead) > 2000) ahead = difference; // the header is only good to a second
});
document.addEventListener("htmx:afterSwap", tick);
setInterval(tick, 500);
tick();
