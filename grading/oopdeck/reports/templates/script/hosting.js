// On the site, the page round the report grades again and shows a new report in its place.

import { byToken, data, host } from "./data.js";
import { adopt, decisionsOf } from "./decisions.js";
import { openToken } from "./desk.js";
import { addressOf } from "./names.js";
import { adjustmentsCsv, obstacle } from "./saving.js";
import { tallyOf } from "./tally.js";

/** An address can come to mean another student, once one who handed nothing in has a grade. */
function currentPlace() {
  return JSON.stringify({ state: history.state, token: openToken(), top: scrollY });
}

/** @typedef {{token: string, who: string, decisions: {place: string, value: string}[]}[]} Decided */

/** @returns {Decided} */
function decided() {
  return data.students.map((student) => {
    const { token, id, name, work } = student;
    return { token, who: `${id || name} ${work}`, decisions: decisionsOf(student) };
  });
}

/**
 * Another name or other stages make another assignment, in which each student has another token.
 * @param {Decided} earlier of the same download
 * @returns {(() => void) | null} what brings those decisions here, if they are not here already
 */
function wayToAdopt(earlier) {
  const tokens = new Map(decided().map(({ who, token }) => [who, token]));
  const now = new Map(earlier.map(({ who, token }) => [token, tokens.get(who) ?? ""]));
  /** @type {Parameters<typeof adopt>[0]} */
  const made = [];
  for (const { token, decisions } of earlier) {
    const student = byToken.get(now.get(token) ?? "");
    if (!student || student.token === token) continue;
    for (const { place, value } of decisions) {
      made.push([student, place, place === " same_as" ? (now.get(value) ?? "") : value]);
    }
  }
  return made.length ? () => adopt(made) : null;
}

/** Before the rest of the page starts, so that it starts where the last report was left. */
export function startHosting() {
  if (!host) return;
  const desk = { adjustmentsCsv, obstacle, tallyOf, currentPlace, decided, wayToAdopt };
  Object.assign(window, { desk });
  const { state, token, top } = JSON.parse(frameElement?.getAttribute("data-desk") || "{}");
  const student = byToken.get(token);
  history.replaceState(state, "", `${location.href}${student ? addressOf(student) : ""}`);
  addEventListener("load", () => scrollTo({ top }));
}
