// Keeps the class's page up to date with the decisions, and says what is left to do.

import { writeToAll } from "./comments.js";
import { byStem, data, holdersOf } from "./data.js";
import { onDecision } from "./decisions.js";
import { beginRound } from "./desk.js";
import { all, button, counted, fill, h, one } from "./dom.js";
import { gradeAgainButton } from "./flags.js";
import { gradeOf } from "./grades.js";
import { tableRows } from "./table.js";
import { standingInWords, tallyOf } from "./tally.js";

/**
 * @param {Element | null | undefined} element
 * @param {string} text
 */
function setText(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

function showStandings() {
  const grades = new Map(data.students.map((student) => [student, gradeOf(student)]));
  for (const { row, student } of tableRows) {
    const grade = grades.get(student) ?? gradeOf(student);
    setText(row.cells[1], String(grade.total ?? ""));
    const words = standingInWords(grade);
    const tag = row.querySelector(".standing");
    setText(tag, ["ready", "nothing handed in"].includes(words) ? "" : words);
    tag?.classList.toggle("waiting", words === "not marked");
  }
  for (const tag of all(".list .standing")) {
    const student = byStem.get(tag.closest("tr")?.querySelector("a")?.dataset.stem ?? "");
    const grade = student && grades.get(student);
    const words = grade ? standingInWords(grade) : "";
    const isSettled = ["ready", "not marked", "set aside"].includes(words);
    setText(tag, isSettled ? "settled" : words);
    tag.classList.toggle("done", isSettled);
  }
  showToDo([...grades.values()]);
}

/** @param {ReturnType<typeof gradeOf>[]} grades */
function showToDo(grades) {
  const flagged = grades.filter((grade) => grade.needsDecision).length;
  const unmarked = grades.filter((grade) => grade.unmarked.length).length;
  const ready = grades.filter((grade) => standingInWords(grade) === "ready").length;
  const expected = grades.filter(
    ({ standing }) => !["nothing handed in", "set aside"].includes(standing),
  ).length;
  /** @type {(label: string, kind: string, isFirst: boolean) => HTMLElement} */
  const begin = (label, kind, isFirst) =>
    button(label, () => beginRound(kind), { class: isFirst && "primary" });
  one("#ready", HTMLElement).textContent = `${ready} of ${counted(expected, "grade")} ready`;
  one("#tally", HTMLElement).textContent = tallyOf(grades);
  Object.assign(one("#to-do progress", HTMLProgressElement), { max: expected || 1, value: ready });
  fill(
    one("#rounds", HTMLElement),
    flagged > 0 && begin(`Settle ${counted(flagged, "flag")}`, "flagged", true),
    unmarked > 0 && begin(`Mark ${counted(unmarked, "student")}`, "unmarked", !flagged),
    begin("Read everybody’s work", "everybody", false),
    grades.some(({ standing }) => standing === "grade again") && gradeAgainButton(),
  );
}

/** Not every browser lets a style sheet open what is folded away. */
function unfoldForPrinting() {
  const folded = all("details:not([open])");
  for (const details of folded) details.setAttribute("open", "");
  const refold = () => {
    for (const details of folded) details.removeAttribute("open");
  };
  addEventListener("afterprint", refold, { once: true });
}

export function startOverview() {
  // While the desk covers the class, a large one is not worked through for each key.
  const desk = one("#student", HTMLDialogElement);
  onDecision(() => desk.open || showStandings());
  desk.addEventListener("close", showStandings);
  showStandings();
  for (const item of all("[data-misconception]")) {
    const name = item.dataset.misconception ?? "";
    if (holdersOf(name).length < 2) continue;
    const write = () => writeToAll(name);
    item.append(h("p", { class: "on-screen" }, button("Write to all of them", write)));
  }
  addEventListener("beforeprint", unfoldForPrinting);
}
