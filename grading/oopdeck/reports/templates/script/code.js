// A student's code on the desk: the lines that the checks point at, and comments on lines.

import { colour } from "./colouring.js";
import { commentBox } from "./comments.js";
import { decide, decision, decisionsOf } from "./decisions.js";
import { all, button, fill, h, withCode, within } from "./dom.js";

/** @typedef {import("./data.js").Student} Student */

const STEPS = new Map(Object.entries({ ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 }));

/**
 * @param {HTMLElement} work their section
 * @param {Student} student
 */
export function setUpCode(work, student) {
  /** @type {Map<string, HTMLElement>} */
  const lines = new Map();
  for (const file of all("[data-path]", work)) {
    const own = all(".code > *", file);
    colour(own);
    for (const [n, line] of own.entries()) {
      line.dataset.place = `${file.dataset.path}:${n + 1}`;
      line.tabIndex = lines.size ? -1 : 0;
      lines.set(line.dataset.place, line);
    }
  }
  linkPlaces(work, lines);
  for (const { field, isOutdated } of decisionsOf(student)) {
    const line = lines.get(field.replace(/^line:/, ""));
    if (line && !isOutdated) showComment(line, student);
  }
  for (const pane of all(".files", work)) listenToLines(pane, [...lines.values()], student);
}

/**
 * A place that a check or a piece of advice names is marked, and leads to its line.
 * @param {HTMLElement} work
 * @param {Map<string, HTMLElement>} lines
 */
function linkPlaces(work, lines) {
  for (const place of all(".findings .place", work)) {
    const line = lines.get(place.textContent ?? "");
    if (!line) continue;
    line.classList.add(place.closest(".failure") ? "at-fault" : "advised");
    const goThere = () => {
      focusLine(line);
      line.scrollIntoView({ block: "center" });
    };
    fill(place, button(place.textContent, goThere, { class: "link" }));
  }
}

/**
 * The code is one stop for Tab, and the arrow keys move within it.
 * @param {HTMLElement} line
 */
export function focusLine(line) {
  for (const other of all("[data-place][tabindex='0']")) other.tabIndex = -1;
  line.tabIndex = 0;
  line.closest("details")?.setAttribute("open", "");
  line.focus();
}

/**
 * @param {HTMLElement} pane
 * @param {HTMLElement[]} lines
 * @param {Student} student
 */
function listenToLines(pane, lines, student) {
  pane.addEventListener("click", (event) => {
    const line = within(event, "[data-place]");
    if (line && getSelection()?.isCollapsed) editComment(line, student);
  });
  pane.addEventListener("keydown", (event) => {
    const line = within(event, "[data-place]");
    const step = STEPS.get(event.key);
    if (!line || event.altKey || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return editComment(line, student);
    const next = Math.min(Math.max(lines.indexOf(line) + step, 0), lines.length - 1);
    focusLine(lines[next] ?? line);
  });
}

/**
 * @param {HTMLElement} line
 * @param {HTMLElement | false} note
 */
function putUnder(line, note) {
  if (line.nextElementSibling?.matches(".line-note")) line.nextElementSibling.remove();
  if (note) line.after(note);
}

/**
 * @param {HTMLElement} line
 * @param {Student} student
 */
function showComment(line, student) {
  const text = decision(student, `line:${line.dataset.place}`).trim();
  const words = h("span", {}, ...withCode(text));
  const edit = button(words, () => editComment(line, student), { title: "Change this comment" });
  putUnder(line, text !== "" && h("div", { class: "line-note" }, edit));
}

/**
 * @param {HTMLElement} line
 * @param {Student} student
 */
function editComment(line, student) {
  const place = line.dataset.place ?? "";
  const finish = () => {
    showComment(line, student);
    focusLine(line);
  };
  const remove = () => {
    decide(student, `line:${place}`, "");
    finish();
  };
  const editor = h(
    "div",
    { class: "line-note editing" },
    commentBox(student, `line:${place}`, `Comment on line ${place.split(":").at(-1)}`),
    h(
      "div",
      { class: "row" },
      button("Done", finish, { class: "primary" }),
      button("Delete", remove),
      h("small", {}, "Enter when done; Shift+Enter for a new line"),
    ),
  );
  editor.addEventListener("keydown", (event) => {
    const isDone = event.key === "Enter" && !event.shiftKey && within(event, "textarea");
    if (event.isComposing || !(isDone || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    finish();
  });
  for (const other of all(".line-note.editing")) {
    const above = other.previousElementSibling;
    if (above instanceof HTMLElement) showComment(above, student);
  }
  putUnder(line, editor);
  const box = editor.querySelector("textarea");
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
  editor.scrollIntoView({ block: "nearest" });
}
