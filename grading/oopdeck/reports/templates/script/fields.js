// The controls of the marking panel. Each keeps its decision as soon as it is changed.

import { decide, decision } from "./decisions.js";
import { h } from "./dom.js";
import { rounded } from "./grades.js";

/** @typedef {import("./data.js").Student} Student */

const NUMBER = /^[-+]?(\d{1,6}([.,]\d{0,2})?|[.,]\d{1,2})$/;
/** @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();

/**
 * Has `refresh` run now, and after each decision for as long as the element is in the panel.
 * @template {HTMLElement} Kind
 * @param {Kind} element
 * @param {(element: Kind) => void} refresh
 */
export function live(element, refresh) {
  refreshers.set(element, () => refresh(element));
  refresh(element);
  return element;
}

/** @param {HTMLElement} root */
export function refreshWithin(root) {
  for (const element of root.querySelectorAll("*")) refreshers.get(element)?.();
}

/**
 * What cannot be read takes the decision back, so that half of a typed number never counts.
 * @param {Student} student
 * @param {string} field
 * @param {{label: string, least: number, most: number, suffix?: string}} about
 */
export function pointsField(student, field, { label, least, most, suffix = "" }) {
  const complaint = h("small", { class: "complaint", role: "alert" });
  const box = h("input", {
    inputmode: least < 0 ? "text" : "decimal",
    autocomplete: "off",
    "data-field": field,
  });
  box.addEventListener("input", () => {
    const typed = box.value.normalize("NFKC").trim().replace("−", "-");
    const points = NUMBER.test(typed) ? rounded(Number(typed.replace(",", "."))) : Number.NaN;
    const isRight = points >= least && points <= most;
    const isWrong = !isRight && typed !== "";
    box.ariaInvalid = String(isWrong);
    complaint.textContent = isWrong ? `Not counted. Give a number from ${least} to ${most}.` : "";
    decide(student, field, isRight ? String(points) : "");
  });
  box.addEventListener("focus", () => box.select());
  live(box, () => {
    const isTheirs = box === document.activeElement || box.ariaInvalid === "true";
    if (!isTheirs) box.value = decision(student, field);
  });
  const row = h("label", {}, h("span", {}, label), box, h("span", { class: "quiet" }, suffix));
  return h("div", { class: "points" }, row, complaint);
}

/**
 * @param {Student} student
 * @param {string} field
 * @param {string} label
 * @param {[string, () => string][]} choices each value, and its words
 */
export function choiceField(student, field, label, choices) {
  const options = choices.map(([value, words]) =>
    live(new Option("", value), (option) => {
      if (option.textContent !== words()) option.textContent = words();
    }),
  );
  const list = h("select", { "data-field": field }, ...options);
  list.addEventListener("change", () => decide(student, field, list.value));
  live(list, () => {
    list.value = decision(student, field);
  });
  return h("label", { class: "stacked" }, label, list);
}

/**
 * @param {Student} student
 * @param {string} field
 * @param {string} value what a tick decides
 * @param {() => string} words
 */
export function tickField(student, field, value, words) {
  const box = h("input", { type: "checkbox", "data-field": field });
  box.addEventListener("change", () => decide(student, field, box.checked ? value : ""));
  const text = live(h("span"), (span) => {
    span.textContent = words();
    box.checked = decision(student, field) === value;
  });
  return h("label", { class: "tick" }, box, text);
}
