// What a program shows, drawn: text, cards, strength bars, and the pictures of a lesson.

import "oopdeck/trace/viewer.js";
import "oopdeck/trace/viewer.css";
import DOMPurify from "dompurify";
import { h } from "../dom";
import type { Part, Shown } from "../python/messages";

const MOST_ENTRIES = 600;
const SUITS: Record<string, string> = {
  "♥": "hearts",
  "♣": "clubs",
  "♦": "diamonds",
  "♠": "spades",
};
const SYMBOLS: Record<string, string> = { J: "jack", Q: "queen", K: "king", A: "ace" };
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

/** Adds `event` to the end of `log`. */
export function draw(log: HTMLElement, event: Shown): void {
  if (event.kind === "error") log.append(h("pre", { class: "error" }, String(event.text)));
  if (event.kind === "html") {
    log.append(h("div", { class: "picture" }, DOMPurify.sanitize(event.html, HARMLESS)));
  }
  if (event.kind === "trace") log.append(traceViewer(event.trace));
  if (event.kind === "show") for (const part of event.parts) add(log, part);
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

function add(log: HTMLElement, part: Part): void {
  if (part.kind === "heading") log.append(h("p", { class: "heading" }, String(part.text)));
  else if (part.kind === "cards") {
    // Cards that are turned one by one lie in one row.
    const kind = `cards${part.small ? " small" : ""}${part.cards.length === 1 ? " turned" : ""}`;
    const row =
      part.cards.length === 1 ? lastOrNew(log, kind) : log.appendChild(h("div", { class: kind }));
    row.append(...part.cards.map(card));
  } else {
    const text = lastOrNew(log, "text");
    text.append(part.kind === "bar" ? bar(part.full, part.size) : String(part.text));
  }
}

function lastOrNew(log: HTMLElement, kind: string): Element {
  const last = log.lastElementChild;
  const hasRoom = last?.className === kind && last.childNodes.length < 100;
  return hasRoom ? last : log.appendChild(h("div", { class: kind }));
}

function card(face: { symbol: string; suit: string } | null): HTMLElement {
  if (!face)
    return h("span", { class: "card back", role: "img", "aria-label": "a card, face down" });
  const { symbol, suit } = face;
  return h(
    "span",
    {
      class: suit === "♥" || suit === "♦" ? "card red" : "card",
      role: "img",
      "aria-label": `${SYMBOLS[symbol] ?? symbol} of ${SUITS[suit] ?? suit}`,
    },
    h("span", { class: "symbol" }, String(symbol)),
    h("span", { class: "suit" }, `${suit}\ufe0e`), // or some systems draw an emoji
  );
}

function bar(full: number, size: number): HTMLElement {
  const filling = h("span", { class: full * 4 <= size ? "low" : "" });
  filling.style.width = `${(100 * full) / size}%`;
  return h(
    "span",
    { class: "bar", role: "img", "aria-label": `a bar: ${full} of ${size}` },
    filling,
  );
}
