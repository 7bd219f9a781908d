"use strict";

// Unknown values stay last in both directions.
function sortBy(table, head) {
  const first = head.dataset.first ?? (head.classList.contains("number") ? "descending" : "ascending");
  const order = { ascending: "descending", descending: "ascending" }[head.getAttribute("aria-sort")] ?? first;
  const sign = order === "ascending" ? 1 : -1;
  const body = table.tBodies[0];
  const keyed = [...body.rows].map((row) => {
    const cell = row.cells[head.cellIndex];
    return { row, value: cell.dataset.value, text: cell.textContent };
  });
  keyed.sort((a, b) =>
    a.value === undefined
      ? sign * a.text.localeCompare(b.text, "en", { numeric: true })
      : (a.value === "") - (b.value === "") || sign * (a.value - b.value),
  );
  for (const { row } of keyed) body.append(row);
  for (const other of head.parentElement.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", order);
}

for (const table of document.querySelectorAll("table[data-sortable]")) {
  for (const head of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener("click", () => sortBy(table, head));
  }
}

const filters = document.querySelector(".filters");
if (filters) {
  const rows = [...document.querySelectorAll("#episodes tbody tr")];
  const apply = () => {
    const words = filters.querySelector("input").value.trim().toLowerCase().split(/\s+/);
    const chosen = [...filters.querySelectorAll("select")].filter((select) => select.value);
    for (const row of rows) {
      const task = row.cells[0].textContent.toLowerCase();
      row.hidden = !(words.every((w) => task.includes(w)) && chosen.every((s) => row.dataset[s.name] === s.value));
    }
    filters.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  filters.addEventListener("input", apply);
  addEventListener("pageshow", apply); // Going back restores the filters.
}
