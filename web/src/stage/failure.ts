// A check that went wrong: its cause, and under that the transcript.

import { fileName, findStage } from "../course";
import { button, type Child, h } from "../dom";
import { preRow, transcriptRow } from "../editor/colour";
import { statementsOf } from "../parts/examples";
import { type Context, fromText, tryButton } from "../parts/prose";
import type { Check, Row } from "../python/messages";

const LABEL_WIDTH = 10;

export function failure(check: Check, context: Context): HTMLElement {
  const { diagnosis, text, output } = check;
  // The link and the mark in the editor say where to look.
  const rows = check.rows.filter((row) => row.kind !== "look at");
  return h(
    "div",
    { class: "failure" },
    (diagnosis || text) && h("div", { class: "cause" }, ...fromText(diagnosis || text, context)),
    h("p", { class: "small" }, `The check: ${check.title}`),
    rows.length > 0 && h("pre", { class: "transcript" }, ...rows.flatMap(rowLines)),
    ...(diagnosis ? fromText(text, context) : []),
    output.trim() && h("div", {}, h("p", {}, "Your code printed:"), h("pre", {}, output)),
  );
}

/** The buttons for a closer look at a failure. */
export function tools(check: Check, context: Context, trace: (id: string) => void): Child[] {
  const typed = statementsOf(check.calls.join("\n"));
  return [
    button("Step through", () => trace(check.id), { "data-key": check.id }),
    typed.length > 0 && tryButton(typed, [], context),
  ];
}

function rowLines({ kind, text }: Row): HTMLElement[] {
  const lines = text.split("\n");
  if (kind === "call") return lines.map(transcriptRow);
  return lines.map((line, position) =>
    preRow((position ? "" : kind).padEnd(LABEL_WIDTH) + line, kind, LABEL_WIDTH),
  );
}

/** Such as "card.py, line 12". */
export function placeInWords(where: string, { stage }: Context): string {
  return (findStage(where) === stage ? fileName(where) : where).replace(/:(\d+)$/, ", line $1");
}

export function placeLink(where: string | null, context: Context): Child {
  if (!where?.includes(".py")) return null;
  const looks = { class: "link place", "data-key": where };
  return button(placeInWords(where, context), () => context.open?.(where), looks);
}
