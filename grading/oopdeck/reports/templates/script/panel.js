// The panel in which one student is marked.

import { commentBox, writeToAll } from "./comments.js";
import { data, holdersOf, NO_WORK, titleOf } from "./data.js";
import { authorOf, decide, decision, partnerOf, sharers } from "./decisions.js";
import { button, fill, h } from "./dom.js";
import { live, pointsField } from "./fields.js";
import {
  acceptField,
  conflictCards,
  flagCard,
  gradeAgainNotice,
  lateFields,
  outdatedCard,
  partnerField,
  rivalFields,
  totalField,
} from "./flags.js";
import { flagsOf, gradeOf } from "./grades.js";

/** @typedef {import("./data.js").Student} Student */

/**
 * @param {Student} student
 * @param {() => void} redraw
 */
export function markingPanel(student, redraw) {
  const flags = flagsOf(student);
  const { raw, work, late } = authorOf(student);
  const isAbout = (/** @type {string} */ kind) => flags.some((flag) => flag.kind === kind);
  const isFlagged = flags.length > 0 || work === NO_WORK;
  const most = data.maximum;
  const add = pointsField(student, "add", { label: "Add or take off", least: -most, most });

  // Each choice stands once: with the flag that it settles, or else among the other decisions.
  const group = () => h("div", { class: "choices" });
  const [settling, whoseWork, timing, others] = [group(), group(), group(), group()];
  const lateGroup = late ? timing : others;
  (isAbout("file") ? settling : whoseWork).append(...rivalFields(student));
  (isAbout("late") ? settling : lateGroup).append(...lateFields(student));
  if (isFlagged) settling.append(gradeAgainNotice(student));
  if (isFlagged && raw !== null) settling.append(acceptField(student));
  (isFlagged ? settling : others).append(totalField(student));
  const partnerGroup = partnerOf(student) ? whoseWork : others;
  (isFlagged && raw === null ? settling : partnerGroup).append(partnerField(student));
  others.append(add, staffNote(student));
  const isUsed = [...others.querySelectorAll("[data-field]")].some((control) =>
    decision(student, control.getAttribute("data-field") ?? ""),
  );
  return [
    ...conflictCards(student, redraw),
    outdatedCard(student),
    student.note && h("p", { class: "notice" }, student.note),
    whoseWork.hasChildNodes() && h("section", {}, h("h2", {}, "The work that counts"), whoseWork),
    isFlagged ? flagCard(student, [settling]) : gradeAgainNotice(student),
    raw !== null && data.criteria.length > 0 && criteriaFields(student),
    timing.hasChildNodes() && h("section", {}, h("h2", {}, "Late"), h("p", {}, late), timing),
    h("section", {}, sums(student)),
    h(
      "section",
      {},
      commentBox(student, "comment", "Comment for the student"),
      ...remarkButtons(student, redraw),
    ),
    h("details", { open: isUsed }, h("summary", {}, "Other decisions"), others),
  ];
}

/** @param {Student} student */
function criteriaFields(student) {
  const fields = data.criteria.map(({ name, points }) => {
    const about = { label: name, least: 0, most: points, suffix: `/ ${points}` };
    const field = pointsField(student, `mark:${name}`, about);
    const theirs = sharers(student).map((who) => decision(who, `mark:${name}`));
    field.querySelector("input")?.setAttribute("placeholder", theirs.slice(1).find(Boolean) ?? "");
    return field;
  });
  const advice = partnerOf(student)
    ? "Leave one empty to give the partner’s mark."
    : "Type a mark and press Enter for the next.";
  return h(
    "section",
    { class: "criteria" },
    h("h2", {}, "Marks"),
    ...fields,
    h("small", {}, advice),
  );
}

/** @param {Student} student */
function sums(student) {
  return live(h("table", { class: "sums", "aria-label": "The grade" }), (table) => {
    const grade = gradeOf(student);
    /** @type {(label: string, value: string) => HTMLElement} */
    const line = (label, value) =>
      h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, value));
    const signed = (/** @type {number} */ points) => (points > 0 ? `+${points}` : `${points}`);
    const counts = !grade.isSet && grade.points !== null;
    const byHand = `+${grade.byHand}${grade.unmarked.length ? " so far" : ""}`;
    let result = grade.total === null ? "none yet" : `${grade.total}/${data.maximum}`;
    if (grade.standing === "grade again") result = "not known yet";
    fill(
      table,
      counts && line("Checks", `${grade.checks}/${data.checkPoints}`),
      counts && data.criteria.length > 0 && line("Your marks", byHand),
      counts && grade.penalty > 0 && line(`Late, ${grade.percent}% off`, signed(-grade.penalty)),
      grade.isSet && line("Set by you, in place of all marks and penalties", grade.setTo),
      grade.points !== null && grade.added !== 0 && line("Added by you", signed(grade.added)),
      line(grade.standing === "review" ? "Grade, once settled" : "Grade", result),
    );
  });
}

/**
 * @param {Student} student
 * @param {() => void} redraw
 */
function remarkButtons(student, redraw) {
  const shared = (student.misconceptions ?? []).filter((name) => holdersOf(name).length > 1);
  return shared.map((name) => {
    const label = `Write to all ${holdersOf(name).length} with “${titleOf(name)}”`;
    return button(label, () => writeToAll(name, redraw), { class: "link" });
  });
}

/** @param {Student} student */
function staffNote(student) {
  const box = h("textarea", { "data-field": "staff_note" }, decision(student, "staff_note"));
  box.addEventListener("input", () => decide(student, "staff_note", box.value));
  return h("label", { class: "stacked" }, "Note for staff, which no student sees", box);
}
