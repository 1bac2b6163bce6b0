// What `grade` knows of the class. classroom/output/desk.py writes it.

import { one } from "./dom.js";

/**
 * @typedef {object} Flag
 * @property {string} text
 * @property {"late" | "file" | "other"} kind what settles it, besides accepting it
 *
 * @typedef {Record<string, (number | null)[]>} Penalties
 * Percentages by the days late, then by the extension. Null where the days must be given.
 *
 * @typedef {object} Student
 * @property {string} stem of their files, and of their address in this page
 * @property {string} key which means them in the adjustments file
 * @property {string} token which means them in the browser's storage, and names nobody
 * @property {string} name
 * @property {string} id
 * @property {string} work the code of what they handed in themselves; "none" for nothing
 * @property {number | null} raw the checks' score, of the work that counted for them
 * @property {number} timing their place in `timings`
 * @property {string} [late] how late they are, in words
 * @property {string[]} [aliases] logins and addresses
 * @property {string} [section]
 * @property {string[]} [twins] the tokens of other submissions that are this person's
 * @property {Flag[]} [flags] also those that a decision has settled
 * @property {string[][]} [rivals]
 * @property {string[]} [misconceptions]
 * @property {string} [note] for staff
 * @property {Record<string, string>} [decisions] in the adjustments, by work and field
 *
 * @typedef {object} ClassData
 * @property {string} assignment
 * @property {number} checkPoints
 * @property {number} maximum
 * @property {{name: string, points: number}[]} criteria
 * @property {string[]} extensions each that can be chosen, "" being none
 * @property {Penalties} byDays for each number of days late that can be chosen
 * @property {(number | null)[][]} timings penalties by the extension, going by the LMS's times
 * @property {Student[]} students
 */

/** @type {ClassData} */
export const data = JSON.parse(one("#class", HTMLScriptElement).text);
export const byStem = new Map(data.students.map((student) => [student.stem, student]));
export const byToken = new Map(data.students.map((student) => [student.token, student]));
export const NO_WORK = "none";

/** On the site, the page round this one grades again by itself, and hands out the files. */
export const host = frameElement?.hasAttribute("data-desk") ? parent : null;

/** @param {string} misconception */
export function holdersOf(misconception) {
  return data.students.filter((student) => student.misconceptions?.includes(misconception));
}

/** @param {string} misconception */
export function titleOf(misconception) {
  return misconception.charAt(0).toUpperCase() + misconception.slice(1).replaceAll("-", " ");
}
