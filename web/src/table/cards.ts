// Playing cards, drawn.

import { type Child, h } from "../dom";
import type { Face } from "../python/messages";

const SUITS: Record<string, string> = {
  "♥": "hearts",
  "♣": "clubs",
  "♦": "diamonds",
  "♠": "spades",
};
const SIGNS: Record<string, string> = { H: "♥", C: "♣", D: "♦", S: "♠" };
const SYMBOLS: Record<string, string> = { J: "jack", Q: "queen", K: "king", A: "ace" };
const CODE = /(?<!\w)(10|[2-9JQKA])([CDHS♣♦♥♠])(?!\w)/;

export function card(face: Face | null, kind = "card"): HTMLElement {
  if (!face) {
    return h("span", { class: "card back", role: "img", "aria-label": "a card, face down" });
  }
  const { symbol, suit } = face;
  return h(
    "span",
    {
      class: suit === "♥" || suit === "♦" ? `${kind} red` : kind,
      role: "img",
      "aria-label": `${SYMBOLS[symbol] ?? symbol} of ${SUITS[suit] ?? suit}`,
    },
    h("span", { class: "symbol" }, String(symbol)),
    h("span", { class: "suit" }, `${suit}\ufe0e`), // or some systems draw an emoji
  );
}

/** The text, with a small card in the place of each code such as 7S. */
export function withCards(text: string): Child[] {
  const pieces = text.split(CODE);
  return pieces.map((piece, position) => {
    const suit = pieces[position + 1] ?? "";
    if (position % 3 === 1) return card({ symbol: piece, suit: SIGNS[suit] ?? suit }, "chip");
    return position % 3 === 0 && piece;
  });
}
