// The table of students by task: searching it, and sorting it.

import { byStem } from "./data.js";
import { all, one } from "./dom.js";
import { names, numberOf } from "./names.js";
import { plainWords, searchEntry, searchRank } from "./search.js";

const WORST_FIRST = ["crashed", "timeout", "failed", "blocked", "todo", ""];
const tableBody = one("#heat-map tbody", HTMLTableSectionElement);
const headings = all("#headings th");
const search = one("#search", HTMLInputElement);
// Thousands of rows take seconds to lay out, so the later ones wait until scrolling nears them.
const ROWS_AT_ONCE = Number(tableBody.dataset.atOnce);

export const tableRows = [...tableBody.rows].flatMap((row, position) => {
  const student = byStem.get(one("a", HTMLElement, row).dataset.stem ?? "");
  return student ? [{ row, student, position }] : [];
});
/** @type {ReturnType<typeof searchEntry>[] | undefined} */
let searchEntries;
let laidOut = ROWS_AT_ONCE;
let order = { column: 0, descending: false };
let arranged = tableRows;

/** As the table has them, whatever is searched for. */
export function studentsInOrder() {
  return sortedRows().map(({ student }) => student);
}

export function searchResults() {
  return arranged.filter(({ row }) => !row.hidden).map(({ student }) => student);
}

/** @param {(typeof tableRows)[number]} entry */
function sortValue({ row, student, position }) {
  if (order.column === 0) return names.areHidden ? numberOf(student) : position;
  const cell = row.cells[order.column];
  if (order.column === 1) return Number(cell?.textContent || -Number.MAX_VALUE);
  return cell ? WORST_FIRST.indexOf(cell.className) : -1;
}

function sortedRows() {
  const values = tableRows.map((entry) => sortValue(entry) * (order.descending ? -1 : 1));
  return tableRows.toSorted((a, b) => (values[a.position] ?? 0) - (values[b.position] ?? 0));
}

export function arrange() {
  const words = plainWords(search.value);
  /** @type {number[]} */
  let ranks = [];
  if (words.length) {
    searchEntries ??= tableRows.map(({ row, student }) =>
      searchEntry(student, row.dataset.search ?? ""),
    );
    ranks = searchEntries.map((entry) => searchRank(entry, words));
  }
  const rankOf = (/** @type {{position: number}} */ entry) => ranks[entry.position] ?? 0;
  const sorted = sortedRows();
  const found = sorted.filter((entry) => Number.isFinite(rankOf(entry)));
  found.sort((a, b) => rankOf(a) - rankOf(b));
  for (const entry of tableRows) entry.row.hidden = !Number.isFinite(rankOf(entry));
  for (const [place, { row }] of found.entries()) row.classList.toggle("later", place >= laidOut);
  const standing = arranged.filter(({ row }) => !row.hidden);
  if (found.some((entry, place) => entry !== standing[place])) {
    arranged = [...found, ...sorted.filter(({ row }) => row.hidden)];
    tableBody.replaceChildren(); // moving rows one by one within a large table is slow
    tableBody.append(...arranged.map(({ row }) => row));
  }
  one("#shown", HTMLElement).textContent = `${found.length} of ${tableRows.length}`;
}

/**
 * @param {number} column
 * @param {boolean} descending
 */
function sortBy(column, descending) {
  order = { column, descending };
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column]?.setAttribute("aria-sort", descending ? "descending" : "ascending");
  arrange();
}

/**
 * The headings are one stop for Tab, and the arrow keys move among them.
 * @param {number} column
 */
function focusHeading(column) {
  const buttons = all("#headings button");
  for (const [position, each] of buttons.entries()) each.tabIndex = position === column ? 0 : -1;
  buttons[column]?.focus();
}

/** So that Back brings the search and the order back, whatever the browser keeps of a page. */
export function rememberView() {
  history.replaceState({ ...history.state, query: search.value, ...order }, "");
}

function listenToSearch() {
  const box = one("#students .scroll", HTMLElement);
  box.addEventListener("scroll", () => {
    if (laidOut >= tableRows.length || box.scrollTop + 3 * box.clientHeight < box.scrollHeight) {
      return;
    }
    laidOut += ROWS_AT_ONCE;
    arrange();
  });
  search.addEventListener("input", () => {
    laidOut = ROWS_AT_ONCE;
    arrange();
    rememberView();
  });
  search.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    const [first] = all("tr:not([hidden]) a", tableBody);
    event.preventDefault();
    if (event.key === "Enter") first?.click();
    else first?.focus();
  });
}

function listenToHeadings() {
  for (const [column, heading] of headings.entries()) {
    heading.addEventListener("click", () => {
      sortBy(column, order.column === column && !order.descending);
      focusHeading(column);
      rememberView();
    });
    const end = headings.length - 1;
    const moves = { ArrowLeft: column - 1, ArrowRight: column + 1, Home: 0, End: end };
    heading.addEventListener("keydown", (event) => {
      const target = new Map(Object.entries(moves)).get(event.key) ?? -1;
      if (event.altKey || event.metaKey || !headings[target]) return;
      event.preventDefault();
      focusHeading(target);
    });
  }
}

export function startTable() {
  listenToSearch();
  listenToHeadings();
  addEventListener("pageshow", arrange);
  const { query = "", column = 0, descending = false } = history.state ?? {};
  search.value ||= query;
  sortBy(headings[column] ? column : 0, descending);
}
