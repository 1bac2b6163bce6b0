// Each student's decisions: those of the adjustments file, with the edits made here on top.
//
// A decision's place is "WORK FIELD". A field is a column of the file, or `mark:CRITERION`,
// `line:PATH:N` or `use:N`. WORK is empty for a decision that outlasts the work.

import { byToken, data, host } from "./data.js";
import { keep, onOtherTab, recall } from "./storage.js";

/**
 * @typedef {import("./data.js").Student} Student
 * @typedef {object} Edit
 * @property {string} value
 * @property {string} was what the adjustments had when the edit was made
 * @property {string} saved what was last saved to a file
 */

const LASTING = ["late", "same_as", "staff_note"];
/** @type {Map<Student, Record<string, Edit>>} */
const edits = new Map(data.students.map((student) => [student, storedEdits(student)]));
/** @type {(() => void)[]} */
const listeners = [];

/**
 * @param {Student} student
 * @param {string} place
 */
function filed(student, place) {
  return student.decisions?.[place] ?? "";
}

/**
 * An edit is done with once the file has it, or has been changed since the edit was saved to it.
 * On the site the file lasts only as long as the tab, so every edit is kept.
 * @param {Student} student
 */
function storedEdits(student) {
  /** @type {Record<string, Edit>} */
  const stored = recall(student.token) ?? {};
  const pending = Object.entries(stored).filter(([place, edit]) => {
    const isFiled = [edit.value.trim(), edit.saved].every((each) => each === filed(student, place));
    const isOvertaken = edit.value.trim() === edit.saved && filed(student, place) !== edit.was;
    return host || !(isFiled || isOvertaken);
  });
  if (pending.length < Object.keys(stored).length) store(student, Object.fromEntries(pending));
  return Object.fromEntries(pending);
}

/**
 * @param {Student} student
 * @param {Record<string, Edit>} theirs
 */
function store(student, theirs) {
  keep(student.token, Object.keys(theirs).length ? theirs : null);
}

/** @param {() => void} listener */
export function onDecision(listener) {
  listeners.push(listener);
}

function announce() {
  for (const listener of listeners) listener();
}

onOtherTab((token) => {
  const student = byToken.get(token);
  if (!student) return;
  edits.set(student, recall(token) ?? {});
  announce();
});

/** @param {Student} student */
export function partnerOf(student) {
  return byToken.get(decision(student, "same_as"));
}

/**
 * The student, their partner, and so on to whoever's work counts for them.
 * @param {Student} student
 */
export function sharers(student) {
  const chain = [student];
  for (let next = partnerOf(student); next && !chain.includes(next); next = partnerOf(next)) {
    chain.push(next);
  }
  return chain;
}

/** @param {Student} student */
export function authorOf(student) {
  return sharers(student).at(-1) ?? student;
}

/**
 * @param {Student} student
 * @param {string} field
 */
function placeOf(student, field) {
  return `${LASTING.includes(field) ? "" : authorOf(student).work} ${field}`;
}

/**
 * @param {Student} student
 * @param {string} field
 * @returns {string} empty if there is none
 */
export function decision(student, field) {
  const place = placeOf(student, field);
  return edits.get(student)?.[place]?.value ?? filed(student, place);
}

/**
 * All that stand, also those that were made on earlier work.
 * @param {Student} student
 */
export function decisionsOf(student) {
  const values = { ...student.decisions };
  for (const [place, edit] of Object.entries(edits.get(student) ?? {})) values[place] = edit.value;
  const current = authorOf(student).work;
  return Object.entries(values).flatMap(([place, value]) => {
    const [, work = "", field = ""] = place.match(/^(\S*) (.*)$/s) ?? [];
    const isOutdated = work !== "" && work !== current;
    return value.trim() ? [{ place, work, field, value: value.trim(), isOutdated }] : [];
  });
}

/**
 * @param {Student} student
 * @param {string} place
 * @param {string} value
 */
function edit(student, place, value) {
  const theirs = edits.get(student) ?? {};
  const was = filed(student, place);
  theirs[place] = { value, was, saved: theirs[place]?.saved ?? was };
  store(student, theirs);
}

/**
 * @param {Student} student
 * @param {string} field
 * @param {string} value empty, to take the decision back
 */
export function decide(student, field, value) {
  decideEach([student], field, () => value);
}

/**
 * @param {Student[]} students
 * @param {string} field
 * @param {(before: string) => string} change
 */
export function decideEach(students, field, change) {
  for (const student of students) {
    const before = decision(student, field);
    if (change(before) !== before) edit(student, placeOf(student, field), change(before));
  }
  announce();
}

/**
 * Drops the decisions that were made on earlier work, or moves them to this work.
 * @param {Student} student
 * @param {boolean} shouldKeep
 */
export function settleOutdated(student, shouldKeep) {
  for (const { place, field, value, isOutdated } of decisionsOf(student)) {
    if (!isOutdated) continue;
    if (shouldKeep && !decision(student, field)) edit(student, placeOf(student, field), value);
    edit(student, place, "");
  }
  announce();
}

/**
 * Where the adjustments have come to say one thing, and an edit here says another.
 * @param {Student} student
 */
export function conflictsOf(student) {
  return Object.entries(edits.get(student) ?? {}).flatMap(([place, { value, was, saved }]) => {
    const theirs = filed(student, place);
    const field = place.slice(place.indexOf(" ") + 1);
    const isKnown = ["", value.trim(), was, saved].includes(theirs);
    return isKnown ? [] : [{ place, field, mine: value, theirs }];
  });
}

/**
 * @param {Student} student
 * @param {string} place
 * @param {string} value
 */
export function settleConflict(student, place, value) {
  edit(student, place, value);
  announce();
}

/**
 * Those that were made elsewhere. One that was made here stays.
 * @param {[Student, string, string][]} made each with its place and its value
 */
export function adopt(made) {
  for (const [student, place, value] of made) {
    if (!(edits.get(student)?.[place]?.value ?? filed(student, place))) edit(student, place, value);
  }
  announce();
}

/** How many decisions are in no saved file, and how many `grade` has not yet been given. */
export function pendingCounts() {
  const counts = { unsaved: 0, unapplied: 0 };
  for (const [student, theirs] of edits) {
    for (const [place, { value, saved }] of Object.entries(theirs)) {
      if (value.trim() !== filed(student, place)) counts.unapplied += 1;
      if (value.trim() !== saved) counts.unsaved += 1;
    }
  }
  return counts;
}

export function noteSaved() {
  for (const [student, theirs] of edits) {
    for (const each of Object.values(theirs)) each.saved = each.value.trim();
    store(student, theirs);
  }
  announce();
}
