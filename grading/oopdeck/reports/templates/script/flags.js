// What a student is flagged for, with each way to settle it and what that does to the grade.

import { byToken, data, host, NO_WORK } from "./data.js";
import {
  authorOf,
  conflictsOf,
  decision,
  decisionsOf,
  partnerOf,
  settleConflict,
  settleOutdated,
  sharers,
} from "./decisions.js";
import { button, counted, fill, h, withCode } from "./dom.js";
import { choiceField, live, pointsField, tickField } from "./fields.js";
import { effectOf, flagsOf, gradeOf } from "./grades.js";
import { nameOf, names } from "./names.js";
import { studentsInOrder } from "./table.js";

/** @typedef {import("./data.js").Student} Student */

const FIELD_WORDS = new Map(
  Object.entries({
    total: "Grade set to",
    add: "Points added:",
    days_late: "Days late:",
    accept: "Accepted:",
    use: "File chosen:",
    comment: "Comment:",
    late: "Extension:",
    same_as: "Partner:",
    staff_note: "Note for staff:",
  }),
);

/** Only the site can do that from here. */
export function gradeAgainButton() {
  const ask = () => frameElement?.dispatchEvent(new Event("grade-again"));
  return host && button("Update the grades", ask, { class: "primary" });
}

/** @param {Student} student */
export function gradeAgainNotice(student) {
  const how = host ? "" : " Save your decisions, and grade again with that file.";
  const words = `The checks have yet to be run on the work that you chose.${how}`;
  return live(h("div", {}, h("p", {}, words), gradeAgainButton()), (notice) => {
    notice.hidden = gradeOf(student).standing !== "grade again";
  });
}

/**
 * @param {Student} student
 * @returns {HTMLElement[]}
 */
export function lateFields(student) {
  if (!Object.keys(data.byDays).length || authorOf(student).raw === null) return [];
  /** @type {(field: string, value: string, words: string) => [string, () => string]} */
  const choice = (field, value, words) => [
    value,
    () => {
      const { percent } = gradeOf(student, { [field]: value });
      if (percent === null) return field === "late" ? words : "Choose how many";
      const cost = percent ? `${percent}% off` : "no penalty";
      return `${words}: ${cost}, ${effectOf(student, { [field]: value })}`;
    },
  ];
  const inDays = (/** @type {string} */ days) => counted(Number(days), "day");
  const lateness = Object.keys(data.byDays)
    .sort((a, b) => Number(a) - Number(b))
    .map((days) => choice("days_late", days, days === "0" ? "On time" : `${inDays(days)} late`));
  const extensions = data.extensions.map((days) => {
    const words = days === "excused" ? "Excused" : inDays(days);
    return choice("late", days, days ? words : "None");
  });
  const asGiven = choice(
    "days_late",
    "",
    authorOf(student).late ? "As in the download" : "Not late",
  );
  return [
    choiceField(student, "days_late", "Days late", [asGiven, ...lateness]),
    choiceField(student, "late", "Extension", extensions),
  ];
}

/** @param {Student} student */
export function partnerField(student) {
  const others = studentsInOrder().filter(
    (other) =>
      other === partnerOf(student) ||
      (!sharers(other).includes(student) && authorOf(other).work !== NO_WORK),
  );
  /** @type {[string, () => string][]} */
  const choices = others.map((other) => {
    const id = names.areHidden || other.id === other.name ? "" : ` (${other.id})`;
    const words = `${nameOf(other)}${id}: ${effectOf(other, {})}`;
    return [other.token, () => words];
  });
  const label = "Give them a partner’s work and grade";
  return choiceField(student, "same_as", label, [["", () => "No partner"], ...choices]);
}

/** @param {Student} student */
export function totalField(student) {
  const label = "Set the whole grade";
  const suffix = `/ ${data.maximum}`;
  return pointsField(student, "total", { label, least: 0, most: 2 * data.maximum, suffix });
}

/** @param {Student} student */
export function rivalFields(student) {
  return (authorOf(student).rivals ?? []).map((paths, n) =>
    h(
      "fieldset",
      {},
      h("legend", {}, "Choose the file to grade"),
      ...paths.map((path) => tickField(student, `use:${n}`, path, () => path)),
      h("small", {}, "How they differ is above the code."),
    ),
  );
}

/** @param {Student} student */
export function acceptField(student) {
  const words = () => `Accept it as it is: ${effectOf(student, { accept: "yes" })}`;
  // It is not offered once another choice has settled every flag.
  return live(h("div", {}, tickField(student, "accept", "yes", words)), (field) => {
    const { open, standing } = gradeOf(student, { accept: "", total: "" });
    field.hidden = !(decision(student, "accept") || open.length || standing === "review");
  });
}

/**
 * @param {Student} student
 * @param {HTMLElement[]} choices
 */
export function flagCard(student, choices) {
  const flags = flagsOf(student);
  const { work, raw } = authorOf(student);
  const texts = work === NO_WORK ? ["They handed nothing in."] : flags.map(({ text }) => text);
  const heading = h("h2");
  const reasons = texts.map((text) => h("p", {}, ...withCode(text)));
  const canWait = raw === null && work !== NO_WORK;
  const advice = canWait && h("small", {}, "Or leave it, and grade again once they hand in anew.");
  return live(h("section", { class: "flag" }, heading, ...reasons, ...choices, advice), (card) => {
    const { standing, open } = gradeOf(student);
    const isOpen =
      standing === "nothing handed in" || (open.length > 0 && standing !== "set aside");
    const waits = standing === "grade again";
    card.classList.toggle("settled", !isOpen && !waits);
    if (advice) advice.hidden = !isOpen;
    const decided = waits ? "Decided, and still to be graded" : "Settled";
    heading.textContent = isOpen ? "No grade goes out until you decide" : decided;
  });
}

/** @param {string} field */
function fieldWords(field) {
  const [, kind = "", detail = ""] = field.match(/^([^:]*):?(.*)$/s) ?? [];
  return FIELD_WORDS.get(kind) ?? `${detail}:`;
}

/**
 * @param {Student} student
 * @param {() => void} redraw
 */
export function conflictCards(student, redraw) {
  return conflictsOf(student).map(({ place, field, mine, theirs }) => {
    /** @type {(words: string, value: string) => HTMLElement} */
    const choice = (words, value) => {
      const partner = byToken.get(value);
      return button(`${words} ${partner ? nameOf(partner) : value || "nothing"}`, () => {
        settleConflict(student, place, value);
        redraw();
      });
    };
    const isText = /^(comment|line:|staff_note)/.test(field);
    return h(
      "section",
      { class: "flag" },
      h("h2", {}, "The decisions file says otherwise"),
      h("p", {}, fieldWords(field)),
      h(
        "div",
        { class: "row" },
        choice("Keep mine:", mine),
        choice("Take the file’s:", theirs),
        isText && choice("Keep both:", `${theirs}\n\n${mine}`),
      ),
    );
  });
}

/** @param {Student} student */
export function outdatedCard(student) {
  return live(h("section", { class: "flag" }), (card) => {
    const earlier = decisionsOf(student).filter(({ isOutdated }) => isOutdated);
    card.hidden = !earlier.length;
    const items = earlier.map(({ field, value }) => h("li", {}, `${fieldWords(field)} ${value}`));
    const settle = (/** @type {boolean} */ shouldKeep) => () => {
      card.parentElement?.focus();
      settleOutdated(student, shouldKeep);
    };
    fill(
      card,
      h("h2", {}, "The work has changed since you decided"),
      h("ul", {}, ...items),
      h(
        "div",
        { class: "row" },
        button("Drop these, and mark it afresh", settle(false)),
        button("Keep them for this work", settle(true)),
      ),
    );
  });
}
