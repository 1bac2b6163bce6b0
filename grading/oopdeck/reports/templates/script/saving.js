// The decisions as the adjustments file that `grade` reads.

import { byToken, data, host } from "./data.js";
import { conflictsOf, decisionsOf, noteSaved, onDecision, pendingCounts } from "./decisions.js";
import { all, counted, fill, h, withCode } from "./dom.js";
import { storage } from "./storage.js";

const TEXTS = ["student", "same_as", "use", "comment", "line", "staff_note"];
const COLUMNS = [
  "student",
  ...data.criteria.map(({ name }) => name),
  ...["total", "add", "late", "days_late", "same_as", "accept", "use"],
  ...["comment", "line", "staff_note", "work"],
];
const FILE_NAME = `adjustments${data.assignment && "-"}${data.assignment}.csv`;

/**
 * One row for each work that was decided on. A second paragraph, file or line needs another.
 * @param {import("./data.js").Student} student
 */
function rowsOf(student) {
  /** @type {Map<string, string>[]} */
  const rows = [];
  /** @type {(work: string, cells: Record<string, string>) => void} */
  const put = (work, cells) => {
    const hasRoom = (/** @type {Map<string, string>} */ row) =>
      (!work || row.get("work") === work) && Object.keys(cells).every((key) => !row.has(key));
    const row = rows.find(hasRoom) ?? new Map(Object.entries({ student: student.key, work }));
    if (!rows.includes(row)) rows.push(row);
    for (const [column, value] of Object.entries(cells)) row.set(column, value);
  };
  const isOnALine = (/** @type {{field: string}} */ each) => Number(each.field.startsWith("line:"));
  const decisions = decisionsOf(student).sort(
    (a, b) => Number(!a.work) - Number(!b.work) || isOnALine(a) - isOnALine(b),
  );
  for (const { work, field, value } of decisions) {
    const [, kind = "", detail = ""] = field.match(/^([^:]*):?(.*)$/s) ?? [];
    // Paragraph by paragraph, so that what two markers' files have in common counts once.
    for (const text of value.split(/\n\s*\n/)) {
      if (kind === "line") put(work, { line: detail, comment: text });
      else if (kind === "mark") put(work, { [detail]: text });
      else if (kind === "same_as") put(work, { same_as: byToken.get(text)?.key ?? "" });
      else put(work, { [kind]: text });
    }
  }
  return rows;
}

/**
 * @param {string} column
 * @param {string} text
 */
function csvCell(column, text) {
  const inert = TEXTS.includes(column) && /^[-+=@]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function adjustmentsCsv() {
  const rows = [new Map(COLUMNS.map((title) => [title, title])), ...data.students.flatMap(rowsOf)];
  const lines = rows.map((row) => COLUMNS.map((title) => csvCell(title, row.get(title) ?? "")));
  return `\ufeff${lines.map((cells) => cells.join(",")).join("\r\n")}\r\n`;
}

/** Until a conflict is settled, neither side may be written down as the decision. */
export function obstacle() {
  const count = data.students.filter((student) => conflictsOf(student).length).length;
  const who = counted(count, "student");
  return count ? `For ${who}, the decisions file and this browser differ. Settle the flags.` : "";
}

function saveFile() {
  if (obstacle()) return alert(obstacle());
  const href = URL.createObjectURL(new Blob([adjustmentsCsv()], { type: "text/csv" }));
  h("a", { href, download: FILE_NAME }).click();
  noteSaved();
}

function savingStatus() {
  const { unsaved, unapplied } = pendingCounts();
  if (!storage.works) return "This browser keeps nothing. Save your decisions before you leave.";
  if (host) return "";
  if (unsaved) return `${counted(unsaved, "change")} kept in this browser, and not yet saved.`;
  return unapplied ? "Saved. Now grade again, with `--adjust` and the file just downloaded." : "";
}

function showSaving() {
  for (const status of all(".saving")) fill(status, ...withCode(savingStatus()));
}

export function startSaving() {
  for (const control of all(".save")) {
    control.hidden = Boolean(host);
    control.addEventListener("click", saveFile);
  }
  onDecision(showSaving);
  showSaving();
  addEventListener("beforeunload", (event) => {
    if (!host && !storage.works && pendingCounts().unsaved) event.preventDefault();
  });
}
