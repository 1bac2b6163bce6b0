"use strict";
const body = document.querySelector("#heat-map tbody");
const rows = [...body.rows];
const headings = [...document.getElementById("headings").cells];
const search = document.getElementById("search");
const dialog = document.getElementById("student");
const WORST_FIRST = ["crashed", "timeout", "failed", "blocked", "todo", "passed"];

function filter() {
  const plain = search.value.toLowerCase().normalize("NFKD").replace(/\p{Mn}/gu, "");
  const words = plain.split(/[\s-]+/);
  let shown = 0;
  for (const row of rows) {
    const text = row.dataset.search.replace(/\p{Mn}/gu, "");
    row.hidden = !words.every((word) => text.includes(word));
    if (!row.hidden) shown += 1;
  }
  document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
}

function sortValue(row, position, column) {
  if (column === 0) return position; // the page lists them by name
  if (row.cells[1].textContent === "") return -1; // not graded
  const cell = row.cells[column];
  return column === 1 ? Number(cell.textContent) : WORST_FIRST.indexOf(cell.className);
}

function sortBy(column) {
  const descending = headings[column].getAttribute("aria-sort") === "ascending";
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
  const keyed = rows.map((row, position) => [sortValue(row, position, column), row]);
  keyed.sort(([a], [b]) => (descending ? b - a : a - b));
  body.replaceChildren(); // moving rows one by one within a large table is slow
  body.append(...keyed.map(([, row]) => row));
}

// The address names the open student, so that Back closes them and a link reopens them.
function showStudent() {
  const stem = decodeURIComponent(location.hash).replace(/^#student-/, "");
  const work = document.getElementById(`work-${stem}`);
  if (!work) return dialog.close();
  document.getElementById("work").innerHTML = work.textContent;
  document.getElementById("feedback").href = `feedback/${encodeURIComponent(stem)}.html`;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  dialog.querySelector(".failure")?.closest("section").scrollIntoView({ block: "nearest" });
}

search.addEventListener("input", filter);
headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
body.addEventListener("click", (event) => {
  const link = event.target.closest("tr")?.querySelector("a");
  if (link) location.hash = link.hash;
});
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
dialog.addEventListener("close", () => {
  if (!dialog.open && location.hash.startsWith("#student-")) history.replaceState(null, "", "#-");
});
addEventListener("hashchange", showStudent);
filter();
showStudent();
