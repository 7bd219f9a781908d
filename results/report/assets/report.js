"use strict";

// The address holds the filters and each table's order, so a view survives a reload and can be shared.
const state = new URLSearchParams(location.search);

function remember(name, value) {
  if (value) state.set(name, value);
  else state.delete(name);
  history.replaceState(null, "", `${location.pathname}${state.size ? "?" : ""}${state}${location.hash}`);
  linkTabs();
}

function linkTabs() {
  for (const tab of document.querySelectorAll(".tabs a")) tab.search = state.toString();
}

// Unknown values stay last in both directions.
function sortBy(head, rows, descending) {
  const sign = descending ? -1 : 1;
  const keyed = rows.map((row) => {
    const cell = row.cells[head.cellIndex];
    return { row, value: cell.dataset.value, text: cell.textContent };
  });
  keyed.sort((a, b) =>
    a.value === undefined
      ? sign * a.text.localeCompare(b.text, "en", { numeric: true })
      : (a.value === "") - (b.value === "") || sign * (a.value - b.value),
  );
  for (const { row } of keyed) row.parentElement.append(row);
  for (const other of head.parentElement.cells) other.removeAttribute("aria-sort");
  head.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

for (const table of document.querySelectorAll("table[data-sortable]")) {
  const rows = [...table.tBodies[0].rows];
  for (const head of table.tHead.rows[0].cells) {
    const column = head.textContent.toLowerCase();
    const button = document.createElement("button");
    button.title = "Sort by this column";
    button.append(...head.childNodes);
    head.append(button);
    head.addEventListener("click", () => {
      const order = head.getAttribute("aria-sort");
      const descending = order ? order === "ascending" : head.classList.contains("number");
      sortBy(head, rows, descending);
      remember(table.id, descending ? `-${column}` : column);
    });
    const saved = state.get(table.id);
    if (saved === column || saved === `-${column}`) sortBy(head, rows, saved !== column);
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
      const fits = (select) => row.dataset[select.name].split(" ").includes(select.value);
      row.hidden = !(words.every((word) => task.includes(word)) && chosen.every(fits));
    }
    filters.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  };
  for (const field of filters.querySelectorAll("[name]")) {
    field.value = state.get(field.name) ?? "";
    field.value ||= ""; // A choice that this page lacks means all.
  }
  filters.addEventListener("input", ({ target }) => {
    apply();
    remember(target.name, target.value);
  });
  apply();
}

linkTabs();

// Both boards share an episode's page, which leads back to the one that it was opened from.
if (state.get("board") === "without-sketches") {
  for (const link of document.querySelectorAll("nav a")) {
    link.href = link.href.replace(/\.html$/, "-without-sketches.html");
  }
}

// A browser restores the page's place, but not that of a table which scrolls by itself.
const scrollers = [...document.querySelectorAll(".scroll")];
addEventListener("pagehide", () => {
  sessionStorage.setItem(location.href, JSON.stringify(scrollers.map((box) => [box.scrollLeft, box.scrollTop])));
});
JSON.parse(sessionStorage.getItem(location.href))?.forEach((place, index) => scrollers[index]?.scrollTo(...place));

// The names stay in place and their width varies. A browser may leave what has the focus behind them.
for (const box of scrollers) {
  box.addEventListener("focusin", ({ target }) => {
    const names = box.querySelector("th.pinned");
    if (!names || !target.matches("table :focus-visible") || target.closest(".pinned")) return;
    box.style.scrollPaddingLeft = `${names.offsetWidth + 8}px`;
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
