// Where the class stands, with each student counted once.

import { data } from "./data.js";
import { counted } from "./dom.js";
import { gradeOf } from "./grades.js";

/** @typedef {ReturnType<typeof gradeOf>} Grade */

const STANDING_WORDS = {
  graded: "ready",
  review: "flagged",
  "not graded": "flagged",
  unmarked: "not marked",
  "grade again": "to grade again",
  "nothing handed in": "nothing handed in",
  "set aside": "set aside",
};

/**
 * Every part of the page uses these same words.
 * @param {Grade} grade
 */
export function standingInWords({ needsDecision, standing }) {
  return STANDING_WORDS[needsDecision ? "review" : standing];
}

/** @param {Grade[]} grades */
export function tallyOf(grades = data.students.map((student) => gradeOf(student))) {
  const parts = [...new Set(Object.values(STANDING_WORDS))].flatMap((words) => {
    const theirs = grades.filter((grade) => standingInWords(grade) === words);
    if (!theirs.length) return [];
    if (words === "nothing handed in") return [`${theirs.length} with ${words}`];
    const unmarked = theirs.filter((grade) => grade.unmarked.length).length;
    const also = unmarked && words !== "not marked" ? ` (${unmarked} also not marked)` : "";
    return [`${theirs.length} ${words}${also}`];
  });
  return `${counted(grades.length, "student")}: ${parts.join(", ")}.`;
}
