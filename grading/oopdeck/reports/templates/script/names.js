// Marking with names hidden. Each student becomes a number, which says nothing of the alphabet.

import { byStem, data } from "./data.js";
import { all, fill, h, one } from "./dom.js";
import { keep, recall } from "./storage.js";

/** @typedef {import("./data.js").Student} Student */

const shuffled = data.students.toSorted((a, b) => (a.token < b.token ? -1 : 1));
const numbers = new Map(shuffled.map((student, position) => [student, position + 1]));
/** @type {Map<Text, string>} */
const undisguised = new Map();

export const names = { areHidden: Boolean(recall("hide names")) };

/** @param {Student} student */
export function numberOf(student) {
  return numbers.get(student) ?? 0;
}

/** @param {Student} student */
export function nameOf(student) {
  return names.areHidden ? `Student ${numberOf(student)}` : student.name;
}

/** @param {Student} student */
export function named(student) {
  const hasId = !names.areHidden && student.id && student.id !== student.name;
  return [h("bdi", {}, nameOf(student)), " ", hasId && h("small", {}, student.id)];
}

/** @param {Student} student */
export function addressOf(student) {
  return names.areHidden ? `#number-${numberOf(student)}` : `#student-${student.stem}`;
}

/** @param {string} address without its # */
export function studentAt(address) {
  const [, kind, rest = ""] = address.match(/^(student|number)-(.*)$/s) ?? [];
  return kind === "number" ? shuffled[Number(rest) - 1] : byStem.get(rest);
}

/**
 * Students put their names in comments and in the names of files.
 * @param {Node} root
 * @param {Student[]} students
 */
export function disguise(root, students) {
  if (!names.areHidden) return;
  const words = students.flatMap(({ name, id, aliases = [] }) => {
    const parts = name.match(/[\p{L}\p{M}\p{N}]{2,}/gu) ?? [];
    return [...aliases, id, parts.join(""), ...parts].filter((word) => word.length > 1);
  });
  if (!words.length) return;
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${escaped.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    const masked = node.data.replace(pattern, "•••");
    if (masked === node.data || node.parentElement?.closest("textarea, bdi")) continue;
    if (node.parentElement?.closest("main")) undisguised.set(node, node.data);
    node.data = masked;
  }
}

/** @param {ParentNode} root */
export function renameLinks(root) {
  for (const link of all("a[data-stem]", root)) {
    const student = byStem.get(link.dataset.stem ?? "");
    if (!student) continue;
    link.setAttribute("href", addressOf(student));
    fill(link, ...named(student));
  }
}

/** @param {ParentNode} root */
export function studentsIn(root) {
  return all("a[data-stem]", root).flatMap((link) => byStem.get(link.dataset.stem ?? "") ?? []);
}

function showNames() {
  for (const [node, text] of undisguised) node.data = text;
  undisguised.clear();
  renameLinks(one("main", HTMLElement));
  for (const row of all(".list tr")) disguise(row, studentsIn(row));
}

/** @param {() => void} afterwards */
export function startNames(afterwards) {
  const boxes = all(".hide-names").filter((box) => box instanceof HTMLInputElement);
  for (const box of boxes) {
    box.checked = names.areHidden;
    box.addEventListener("change", () => {
      names.areHidden = box.checked;
      for (const other of boxes) other.checked = box.checked;
      keep("hide names", box.checked || null);
      showNames();
      afterwards();
    });
  }
  if (names.areHidden) showNames();
}
