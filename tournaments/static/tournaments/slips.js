// The results list: Enter moves on, and a row is saved when it is left. Other rows are never redrawn.
const form = document.getElementById("slips");
const list = form.querySelector("ol");
const boxes = (within) => [...within.querySelectorAll("[data-score]")];
const filled = (box) => box.value.trim() !== "";
const finder = document.getElementById("find-slip");
const [number, news] = finder.querySelectorAll("input, p");
let queue = Promise.resolve();
// The row that was reached by its number: slips come in any order, so Enter goes back for the next number.
let sought = null;

function isComplete(row, box) {
  const all = boxes(row);
  const index = all.indexOf(box);
  if (index === -1 || index === all.length - 1) return true;
  if (index % 2 === 0) return index > 0 && !filled(box);
  const won = [0, 0];
  for (let first = 0; first < index; first += 2) {
    const lead = parseInt(all[first].value, 10) - parseInt(all[first + 1].value, 10);
    if (Number.isNaN(lead)) return true; // a letter, or nothing
    if (lead) won[lead > 0 ? 0 : 1] += 1;
  }
  return Math.max(...won) > all.length / 4;
}

function focusBeside(row, step) {
  const rows = [...list.children].filter((other) => other === row || boxes(other).length);
  const beside = rows[rows.indexOf(row) + step];
  if (beside) enter(beside);
}

function enter(row) {
  const [box] = boxes(row);
  box.focus({ preventScroll: true });
  box.select();
  row.scrollIntoView({ block: "nearest", behavior: "instant" });
}

function askNumber() {
  number.value = "";
  number.focus({ preventScroll: true });
}

function say(row, words, state) {
  row.querySelector(".slip-status").textContent = words;
  row.dataset.state = state;
  if (state === "error") news.textContent = `${row.dataset.slip}: ${words}`;
}

function save(row) {
  if (row.dataset.state === "saving" || !boxes(row).some(filled)) return;
  say(row, form.dataset.saving, "saving");
  for (const box of boxes(row)) box.readOnly = true;
  queue = queue
    .then(() => send(row))
    .catch(() => say(row, form.dataset.failed, "error"))
    .finally(() => boxes(row).forEach((box) => (box.readOnly = false)));
}

async function send(row) {
  const wanted = (name) => name.startsWith(`${row.id}-`) || !name.includes("-");
  const body = new URLSearchParams([...new FormData(form)].filter(([name]) => wanted(name)));
  const response = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(15000) });
  if (!response.ok) throw new Error(response.statusText);
  const answer = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = answer.getElementById(row.id);
  form.elements.newest.value = answer.querySelector("[name=newest]").value;
  list.append(...[...answer.querySelectorAll(".slip")].filter(({ id }) => !document.getElementById(id)));
  if (!fresh) return say(row, form.dataset.gone, "error");
  if (boxes(fresh).length) {
    say(row, fresh.querySelector(".slip-status").textContent, "error");
    row.querySelector(".check").hidden = fresh.querySelector(".check").hidden;
    row.querySelector("[type=hidden]").value = fresh.querySelector("[type=hidden]").value;
    return;
  }
  const hadFocus = row.contains(document.activeElement);
  row.dataset.state = "saving";
  if (hadFocus) focusBeside(row, 1);
  const stranded = row.contains(document.activeElement);
  row.replaceWith(fresh);
  news.textContent = fresh.querySelector(".slip-next")?.textContent ?? "";
  if (stranded) (boxes(list)[0] ?? document.getElementById("to-desk")).focus();
}

list.addEventListener("keydown", (event) => {
  const box = event.target;
  const row = box.closest(".slip");
  if (!box.matches("input") || !["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Enter" && !isComplete(row, box)) {
    const next = boxes(row)[boxes(row).indexOf(box) + 1];
    next.select();
    next.focus();
    return;
  }
  if (event.key === "Enter") save(row);
  if (event.key === "Enter" && row === sought) askNumber();
  else focusBeside(row, event.key === "ArrowUp" ? -1 : 1);
});
finder.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = number.value.trim().replace(",", ".");
  const open = [...list.children].filter((row) => boxes(row).length);
  sought = open.find(({ dataset }) => dataset.slip === typed || dataset.slip.endsWith(`.${typed}`));
  news.textContent = sought ? "" : finder.dataset.none;
  if (sought) enter(sought);
  else number.select();
});
addEventListener("keydown", ({ key }) => key === "Escape" && askNumber());
list.addEventListener("input", ({ target }) => (target.closest(".slip").dataset.state = "typed"));
list.addEventListener("focusout", ({ target, relatedTarget }) => {
  const row = target.closest(".slip");
  if (relatedTarget && !row.contains(relatedTarget) && row.dataset.state === "typed") save(row);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  [...list.children].forEach(save);
});
addEventListener("beforeunload", (event) => {
  if (boxes(list).some(filled)) event.preventDefault();
});
finder.hidden = false;
boxes(list)[0]?.focus();
