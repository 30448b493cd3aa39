// A player sits on one side only, and a long list can be narrowed by name.
const list = document.querySelector(".seats");
list.addEventListener("change", ({ target }) => {
  for (const box of target.closest("li").querySelectorAll("input")) box.checked &&= box === target;
});

const find = document.getElementById("find-seat");
if (find) {
  find.hidden = false;
  find.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  find.addEventListener("input", () => {
    const words = find.value.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().split(/[^\p{L}\p{N}]+/u);
    for (const row of list.children) row.hidden = !row.querySelector(":checked") && !words.every((word) => row.dataset.key.includes(word));
  });
}
