// What a student's grade will be, once `grade` has their decisions. It decides nothing itself:
// the scores and the late penalties come from Python, and this only adds them up.

import { byToken, data, NO_WORK } from "./data.js";
import { authorOf, conflictsOf, decision, decisionsOf, sharers } from "./decisions.js";

/**
 * @typedef {import("./data.js").Student} Student
 * @typedef {Record<string, string>} Trial decisions to suppose, by field
 * @typedef {"graded" | "review" | "unmarked" | "not graded"} GradesStanding as in grades.csv
 * @typedef {GradesStanding | "nothing handed in" | "set aside" | "grade again"} Standing
 */

/** @param {number} points */
export function rounded(points) {
  return (Math.sign(points) * Math.round(Number((Math.abs(points) * 100).toFixed(7)))) / 100 || 0;
}

/**
 * Those of the work that counts for them. Their own were raised with the partner in the file.
 * @param {Student} student
 */
export function flagsOf(student) {
  const isAsFiled = decision(student, "same_as") === (student.decisions?.[" same_as"] ?? "");
  const raised = [authorOf(student), ...(isAsFiled ? [student] : [])];
  const flags = raised.flatMap((who) => who.flags ?? []);
  return [...new Map(flags.map((flag) => [flag.text, flag])).values()];
}

/**
 * @param {Student} student
 * @param {Trial} trial
 */
export function gradeOf(student, trial = {}) {
  const chain = sharers(student);
  const author = authorOf(student);
  /** @type {(who: Student, field: string) => string} */
  const own = (who, field) => (who === student ? trial[field] : undefined) ?? decision(who, field);
  /** @type {(field: string) => string} */
  const shared = (field) => chain.map((who) => own(who, field)).find(Boolean) ?? "";

  const penalties = data.byDays[shared("days_late")] ?? data.timings[author.timing] ?? [];
  const percent = penalties[data.extensions.indexOf(shared("late"))];
  const unmarked = data.criteria.filter(({ name }) => !shared(`mark:${name}`));
  const byHand = data.criteria.reduce((sum, { name }) => sum + Number(shared(`mark:${name}`)), 0);
  const earned = author.raw === null ? null : rounded(author.raw + byHand);
  const penalty = rounded(((earned ?? 0) * (percent ?? 0)) / 100);
  const setter = chain.findIndex((who) => own(who, "total"));
  const adders = setter < 0 ? chain : chain.slice(0, setter + 1);
  const added = adders.reduce((sum, who) => sum + Number(own(who, "add")), 0);
  const before = setter < 0 ? earned && rounded(earned - penalty) : Number(shared("total"));
  const points = before === null ? null : Math.max(0, rounded(before + added));

  const isReleased = setter >= 0 || Boolean(shared("accept") && earned !== null);
  const choices = (author.rivals ?? []).map((_, n) => shared(`use:${n}`));
  const open = flagsOf(student).filter(({ kind }) => {
    if (kind === "late") return !(isReleased || shared("days_late") || shared("late"));
    if (kind === "file") return !(isReleased || choices.every(Boolean));
    return !isReleased;
  });
  const isOutdated = chain.some((who) => decisionsOf(who).some((each) => each.isOutdated));
  const twins = (student.twins ?? []).flatMap((token) => byToken.get(token) ?? []);
  const isTwinChosen = twins.some((twin) => decision(twin, "accept") || decision(twin, "total"));
  const isInConflict = conflictsOf(student).length > 0;
  const lacksDays = percent === null && !isReleased;
  const isFlagged = open.length > 0 || isOutdated || lacksDays || isTwinChosen || isInConflict;
  // Other files than those that were run now count for them.
  const needsRun =
    setter < 0 &&
    (Boolean(author.decisions?.[" same_as"] && author.work !== NO_WORK) ||
      choices.some((path, n) => path !== (author.decisions?.[`${author.work} use:${n}`] ?? "")));

  /** @type {Standing} */
  let standing = "graded";
  if (author.work === NO_WORK && setter < 0) standing = "nothing handed in";
  else if (isTwinChosen && !isReleased) standing = "set aside";
  else if (needsRun) standing = "grade again";
  else if (points === null) standing = "not graded";
  else if (isFlagged) standing = "review";
  else if (unmarked.length && setter < 0) standing = "unmarked";
  const isKnown = !needsRun && !["nothing handed in", "set aside"].includes(standing);
  return {
    standing,
    /** With 0 for each criterion that is not marked. */
    points: isKnown ? points : null,
    total: isKnown && (setter >= 0 || !unmarked.length) ? points : null,
    needsDecision: ["review", "not graded"].includes(standing) || isOutdated || isInConflict,
    unmarked: setter < 0 && earned !== null && standing !== "set aside" ? unmarked : [],
    checks: author.raw,
    byHand: rounded(byHand),
    isSet: setter >= 0,
    setTo: shared("total"),
    percent,
    penalty,
    added: rounded(added),
    open,
  };
}

/**
 * The grade in a few words, for beside a choice.
 * @param {Student} student
 * @param {Trial} trial
 */
export function effectOf(student, trial) {
  const { standing, points, total, percent, isSet } = gradeOf(student, trial);
  if (standing === "grade again") return "score not known yet";
  if (points === null) return "no grade";
  const words = total === null ? `${points} plus marks` : `${total}/${data.maximum}`;
  return percent === null && !isSet ? `${words}, with no penalty` : words;
}
