const form = document.querySelector(".setup");
let picked;

// A card picked while new suggestions were on their way stays picked.
form.addEventListener("click", ({ target }) => {
  if (target.name === "kind") picked = target.id;
});
form.addEventListener("htmx:afterSettle", () => {
  const card = document.getElementById(picked);
  if (!card) return;
  card.checked = true;
  card.closest("details")?.setAttribute("open", "");
});

// The figures follow a stage that is added or removed.
form.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "stages") form.dispatchEvent(new Event("input"));
});

// A browser cannot point at a mistake that is folded away.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), { capture: true });
