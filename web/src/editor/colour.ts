// Python in colour, outside an editor.

import { pythonLanguage } from "@codemirror/lang-python";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { fill, h } from "../dom";

/** How many columns in the rest of this row goes on, if it is too long. */
export function hangOf(row: string): number {
  return Math.min(row.search(/[^ ]|$/), 16) + 2;
}

/** One row of a `pre`. */
export function preRow(text: string, kind = "", hang = hangOf(text)): HTMLElement {
  return h("span", { class: `line ${kind}`, style: `--hang: ${hang}ch` }, `${text}\n`);
}

/** The rows of a `pre`. */
export function inColour(code: string): HTMLElement[] {
  const pieces: (Node | string)[][] = [[]];
  highlightCode(
    code,
    pythonLanguage.parser.parse(code),
    classHighlighter,
    (text, classes) => pieces.at(-1)?.push(classes ? h("span", { class: classes }, text) : text),
    () => pieces.push([]),
  );
  const rows = code.trimEnd().split("\n");
  return rows.map((row, index) => fill(preRow(row), ...(pieces[index] ?? []), "\n"));
}

/** A row of what was typed at a prompt, or of what Python answered. */
export function transcriptRow(row: string): HTMLElement {
  const [, sign, code = ""] = row.match(/^(>>> |\.\.\. )(.*)/) ?? [];
  if (!sign) return preRow(row);
  const coloured = inColour(code)[0]?.childNodes ?? [];
  return fill(preRow(row, "", hangOf(code) + 4), h("span", { class: "sign" }, sign), ...coloured);
}
