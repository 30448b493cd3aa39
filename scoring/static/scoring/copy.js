// Plain HTTP has no clipboard API, but copying a selection works everywhere.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const text = document.getElementById(button.dataset.copy);
  text.focus({ preventScroll: true });
  text.setSelectionRange(0, text.value.length);
  if (!document.execCommand("copy")) return; // it stays selected, to be copied by hand
  button.textContent = button.dataset.done;
  button.focus();
});
