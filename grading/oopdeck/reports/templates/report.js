"use strict";
const body = document.querySelector("#heat-map tbody");
const rows = [...body.rows];
const headings = [...document.getElementById("headings").cells];
const search = document.getElementById("search");
const dialog = document.getElementById("student");
const work = document.getElementById("work");

// ---- Search

const ALPHABET = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];
const sameLetter = new Intl.Collator("en", { sensitivity: "base" });
const plainLetters = new Map(Object.entries({ ı: "i", þ: "th", ð: "d", ς: "σ" }));
// How these are written where the keyboard lacks them.
const SPELT_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" };

// Unicode does not take ø, ł or ß apart as it does é, but it sorts each with its plain letter.
function plainLetter(letter) {
  if (!plainLetters.has(letter)) {
    const plain = ALPHABET.find((candidate) => sameLetter.compare(candidate, letter) === 0);
    plainLetters.set(letter, plain ?? letter);
  }
  return plainLetters.get(letter);
}

// The query and the rows both go through here, so they cannot disagree.
function plainWords(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\p{Mn}\p{Cf}'’ʼʻ`]/gu, "");
  return bare.replace(/[^\0-\x7f]/gu, plainLetter).match(/\d+(?:\.\d+)+|[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

function searchText(row) {
  const name = row.querySelector("bdi").textContent.normalize().toLowerCase();
  const speltOut = name.replace(/./gu, (letter) => SPELT_OUT[letter] ?? letter);
  const joined = plainWords(name).join("");
  return plainWords(`${row.cells[0].textContent} ${speltOut} ${joined} ${row.dataset.search}`).join(" ");
}

// Thousands of rows take seconds to lay out, so the later ones wait until scrolling nears them.
const ROWS_AT_ONCE = Number(body.dataset.atOnce);
let laidOut = ROWS_AT_ONCE;
let searchTexts;

function filter() {
  const words = plainWords(search.value);
  if (words.length) searchTexts ??= new Map(rows.map((row) => [row, searchText(row)]));
  let shown = 0;
  for (const row of [...body.rows]) {
    row.hidden = !words.every((word) => searchTexts.get(row).includes(word));
    if (!row.hidden) shown += 1;
    row.classList.toggle("later", shown > laidOut);
  }
  document.getElementById("shown").textContent = `${shown} of ${rows.length}`;
}

body.closest(".scroll").addEventListener("scroll", ({ target: box }) => {
  if (laidOut >= rows.length || box.scrollTop + 3 * box.clientHeight < box.scrollHeight) return;
  laidOut += ROWS_AT_ONCE;
  filter();
});
search.addEventListener("input", () => {
  laidOut = ROWS_AT_ONCE;
  filter();
  rememberView();
});
search.addEventListener("keydown", (event) => {
  const first = body.querySelector("tr:not([hidden]) a");
  if (!first || event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Enter") first.click();
  else first.focus();
});

// ---- Sorting

const WORST_FIRST = ["crashed", "timeout", "failed", "blocked", "todo", ""];
let order = { column: 0, descending: false };

function sortValue(row, position, column) {
  if (column === 0) return position; // the page lists them by name
  if (column === 1) return Number(row.cells[1].textContent || -Number.MAX_VALUE);
  return WORST_FIRST.indexOf(row.cells[column]?.className); // -1 if not graded
}

function sortBy(column, descending) {
  order = { column, descending };
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
  const keyed = rows.map((row, position) => [sortValue(row, position, column), row]);
  keyed.sort(([a], [b]) => (descending ? b - a : a - b));
  body.replaceChildren(); // moving rows one by one within a large table is slow
  body.append(...keyed.map(([, row]) => row));
  filter();
}

// The headings are one stop for Tab, and the arrow keys move among them.
function focusHeading(column) {
  const buttons = headings.map((heading) => heading.querySelector("button"));
  buttons.forEach((button, position) => (button.tabIndex = position === column ? 0 : -1));
  buttons[column].focus();
}

headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    sortBy(column, order.column === column && !order.descending);
    focusHeading(column);
    rememberView();
  });
  heading.addEventListener("keydown", (event) => {
    const moves = { ArrowLeft: column - 1, ArrowRight: column + 1, Home: 0, End: headings.length - 1 };
    if (event.altKey || event.metaKey || !headings[moves[event.key]]) return;
    event.preventDefault();
    focusHeading(moves[event.key]);
  });
});

// ---- Back brings the search and the order back, whatever the browser keeps of a page

function rememberView() {
  history.replaceState({ query: search.value, ...order }, "");
}

function restoreView() {
  const { query = "", column = 0, descending = false } = history.state ?? {};
  search.value ||= query;
  if (headings[column] && (column || descending)) sortBy(column, descending);
  filter();
}

// ---- The dialog. The address names what is open, so that Back closes it and a link reopens it.

let unpacked = {};
async function piece(key) {
  const bundle = document.querySelector(`script[data-keys~="${CSS.escape(key)}"]`);
  if (!bundle) return null;
  if (unpacked.bundle !== bundle) {
    const bytes = Uint8Array.from(atob(bundle.textContent), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    unpacked = { bundle, ...(await new Response(stream).json()) };
  }
  return unpacked.pieces[key].map((number) => unpacked.lines[number]).join("\n");
}

let opener; // the link to go back to
async function showAddress() {
  const address = location.hash;
  const key = new URLSearchParams(`key=${address.slice(1)}`).get("key");
  const html = await piece(key);
  if (address !== location.hash) return;
  if (html === null) return dialog.close();
  work.innerHTML = html;
  work.querySelector("h1").id = "work-title";
  const feedback = document.getElementById("feedback");
  feedback.hidden = !key.startsWith("student-");
  feedback.href = `feedback/${encodeURIComponent(key.replace("student-", ""))}.html`;
  if (dialog.open) dialog.querySelector("button").focus();
  else dialog.showModal();
  dialog.scrollTop = 0;
  if (!work.querySelector(".notice")) {
    work.querySelector(".failure")?.closest("section").scrollIntoView({ block: "nearest" });
  }
}

document.querySelector("main").addEventListener("click", (event) => {
  const link = event.target.closest("a");
  opener = link ?? event.target.closest("#heat-map tbody tr")?.querySelector("a");
  if (opener && !link && getSelection().isCollapsed) location.hash = opener.hash;
});

// A selection that is dragged past the dialog's edge ends in a click on the dialog, too.
function isOutside({ target, clientX: x, clientY: y }) {
  const box = dialog.getBoundingClientRect();
  return target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom);
}
let pressedOutside = false;
dialog.addEventListener("pointerdown", (event) => (pressedOutside = isOutside(event)));
dialog.addEventListener("click", (event) => pressedOutside && isOutside(event) && dialog.close());
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  if (/^#(student|match)-/.test(location.hash)) history.replaceState(history.state, "", "#-");
  opener?.focus({ preventScroll: true });
});

// ---- Printing. Not every browser lets a style sheet open what is folded away.

let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded.push(...document.querySelectorAll("details:not([open])"));
  for (const details of unfolded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of unfolded) details.open = false;
  unfolded = [];
});

addEventListener("hashchange", () => {
  rememberView();
  showAddress();
});
addEventListener("pageshow", filter);
restoreView();
showAddress();
