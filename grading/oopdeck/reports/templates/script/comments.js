// Writing a comment, reusing one, and sending one to all who share a misconception.

import { data, holdersOf, titleOf } from "./data.js";
import { decide, decideEach, decision, decisionsOf } from "./decisions.js";
import { button, counted, fill, h, one } from "./dom.js";
import { plainWords } from "./search.js";
import { keep, recall } from "./storage.js";

const MOST_OFFERED = 5;

/** @param {string} text */
function paragraphs(text) {
  return text.split(/\n\s*\n/).flatMap((each) => each.trim() || []);
}

/**
 * What has been said elsewhere in the class, the most used first.
 * @param {import("./data.js").Student} student
 * @param {string} field
 */
function commentsSoFar(student, field) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  const kind = field.split(":")[0];
  for (const other of data.students) {
    for (const each of decisionsOf(other)) {
      const itsKind = each.field.split(":")[0] ?? "";
      if (!["comment", "line"].includes(itsKind)) continue;
      if (other === student && each.field === field) continue;
      for (const text of paragraphs(each.value)) {
        uses.set(text, (uses.get(text) ?? 0) + (itsKind === kind ? 1 : 0.01));
      }
    }
  }
  return [...uses].sort((a, b) => b[1] - a[1]).map(([text]) => text);
}

/**
 * A box whose text is kept as it is typed. Under it are earlier comments that have the words of
 * the paragraph being typed.
 * @param {import("./data.js").Student} student
 * @param {string} field
 * @param {string} label
 */
export function commentBox(student, field, label) {
  const box = h("textarea", { rows: "2", "data-field": field }, decision(student, field));
  const offers = h("div", { class: "offers" });
  /** @type {string[]} */
  let earlier = [];

  const offer = () => {
    const written = box.value.split(/\n\s*\n/);
    const typed = written.pop() ?? "";
    if (earlier.includes(typed.trim())) written.push(typed);
    const words = written.includes(typed) ? [] : plainWords(typed);
    const fitting = earlier.filter((text) => {
      const plain = plainWords(text).join(" ");
      return !paragraphs(box.value).includes(text) && words.every((word) => plain.includes(word));
    });
    const reuse = (/** @type {string} */ text) => {
      box.value = [...written, text].join("\n\n");
      decide(student, field, box.value);
      box.focus();
      offer();
    };
    const choices = fitting.slice(0, MOST_OFFERED).map((text) => button(text, () => reuse(text)));
    fill(offers, choices.length > 0 && h("small", {}, "Use again (Tab, then Enter)"), ...choices);
  };
  box.addEventListener("focus", () => {
    earlier = commentsSoFar(student, field);
    offer();
  });
  box.addEventListener("input", () => {
    decide(student, field, box.value);
    offer();
  });
  // A click on an offer must not take the focus first, which would close the box round it.
  offers.addEventListener("mousedown", (event) => event.preventDefault());
  return h("div", { class: "comment-box" }, h("label", {}, label, box), offers);
}

/**
 * Asks for a remark, and adds it to the comment of each. Asked again, it rewrites that remark.
 * @param {string} misconception
 * @param {() => void} afterwards
 */
export function writeToAll(misconception, afterwards = () => {}) {
  const dialog = one("#remark", HTMLDialogElement);
  const box = one("textarea", HTMLTextAreaElement, dialog);
  const holders = holdersOf(misconception);
  const before = String(recall(`remark ${misconception}`) ?? "");
  one("h2", HTMLElement, dialog).textContent = titleOf(misconception);
  one("[value=send]", HTMLElement, dialog).textContent =
    `Give it to ${counted(holders.length, "student")}`;
  box.value = before;
  one("form", HTMLFormElement, dialog).onsubmit = ({ submitter }) => {
    if (submitter?.getAttribute("value") !== "send") return;
    const replaced = [...paragraphs(before), ...paragraphs(box.value)];
    decideEach(holders, "comment", (comment) => {
      const others = paragraphs(comment).filter((text) => !replaced.includes(text));
      return [...others, ...paragraphs(box.value)].join("\n\n");
    });
    keep(`remark ${misconception}`, box.value.trim() || null);
    afterwards();
  };
  dialog.showModal();
}
