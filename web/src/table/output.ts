// What a program shows, drawn: text, cards, strength bars, and the pictures of a lesson.

import "oopdeck/trace/viewer.js";
import "oopdeck/trace/viewer.css";
import DOMPurify from "dompurify";
import { type Child, h } from "../dom";
import type { Part, Shown } from "../python/messages";
import { card } from "./cards";

const MOST_ENTRIES = 600;
/** Enough for the lessons' pictures. Nothing here runs, leads anywhere or takes input. */
const HARMLESS = {
  ALLOWED_TAGS:
    "b br code details div em i img p pre span strong summary table tbody td th thead tr".split(
      " ",
    ),
  ALLOWED_ATTR: ["alt", "src", "style", "width"],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
  RETURN_DOM_FRAGMENT: true as const,
};

type Writing = (text: string) => Child[];

/** Adds `event` to the end of `log`. */
export function draw(log: HTMLElement, event: Shown, write: Writing = (text) => [text]): void {
  if (event.kind === "error") log.append(h("pre", { class: "error" }, String(event.text)));
  if (event.kind === "html") {
    log.append(h("div", { class: "picture" }, DOMPurify.sanitize(event.html, HARMLESS)));
  }
  if (event.kind === "trace") log.append(traceViewer(event.trace));
  if (event.kind === "show") for (const part of event.parts) add(log, part, write);
  while (log.childElementCount > MOST_ENTRIES) log.firstElementChild?.remove();
}

export function traceViewer(trace: object, takesFocus = false): HTMLElement {
  const viewer = h("div", { class: "viewer" });
  // It measures its boxes to draw the arrows, so it has to be in the page first.
  requestAnimationFrame(() => {
    OopdeckTrace.mount(viewer, trace);
    if (takesFocus) viewer.querySelector<HTMLElement>(".oopdeck-trace")?.focus();
  });
  return viewer;
}

function add(log: HTMLElement, part: Part, write: Writing): void {
  const say = (...content: Child[]) => {
    for (const each of content) if (each) lastOrNew(log, "text").append(each);
  };
  if (part.kind === "text") say(...write(String(part.text)));
  if (part.kind === "bar") say(bar(part.full, part.size));
  if (part.kind === "heading") log.append(h("p", { class: "heading" }, String(part.text)));
  if (part.kind === "rules") say(`${[part.goal, ...part.rules].join("\n")}\n`);
  if (part.kind === "ending") say(`${part.text}\n`);
  if (part.kind === "seat") say(`${part.label}\n`);
  if (part.kind === "turned") lastOrNew(log, "cards turned").append(card(part.card));
  if (part.kind === "cards" || part.kind === "seat") {
    const kind = "small" in part && part.small ? "cards small" : "cards";
    log.append(h("div", { class: kind }, ...part.cards.map((face) => card(face))));
  }
}

function lastOrNew(log: HTMLElement, kind: string): Element {
  const last = log.lastElementChild;
  const hasRoom = last?.className === kind && last.childNodes.length < 100;
  return hasRoom ? last : log.appendChild(h("div", { class: kind }));
}

export function bar(full: number, size: number): HTMLElement {
  const filling = h("span", { class: full * 4 <= size ? "low" : "" });
  filling.style.width = `${(100 * full) / size}%`;
  return h(
    "span",
    { class: "meter", role: "img", "aria-label": `a bar: ${full} of ${size}` },
    filling,
  );
}
