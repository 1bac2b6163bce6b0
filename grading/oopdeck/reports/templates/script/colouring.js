// Colours Python's comments, strings and keywords. The code need not parse.

import { fill, h } from "./dom.js";

const KEYWORDS =
  "and as assert async await break class continue def del elif else except finally for from " +
  "global if import in is lambda nonlocal not or pass raise return try while with yield " +
  "True False None";
const TOKEN = new RegExp(
  [
    /(?<aside>#.*)/.source,
    /(?<string>"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/.source,
    /(?<=\b(?:def|class) )(?<defined>\w+)/.source,
    `\\b(?<keyword>${KEYWORDS.replaceAll(" ", "|")})\\b`,
    /\w+|\s+|[\s\S]/.source,
  ].join("|"),
  "g",
);

/** @param {HTMLElement[]} lines of one file, each ending in its line break */
export function colour(lines) {
  /** @type {(Node | string)[][]} */
  const parts = [[]];
  const text = lines.map((line) => line.textContent).join("");
  for (const token of text.matchAll(TOKEN)) {
    const [kind] = Object.entries(token.groups ?? {}).find(([, found]) => found) ?? [];
    for (const part of token[0].split(/(?<=\n)/)) {
      parts.at(-1)?.push(kind ? h("i", { class: kind }, part) : part);
      if (part.endsWith("\n")) parts.push([]);
    }
  }
  for (const [n, line] of lines.entries()) {
    fill(line, ...(parts[n] ?? []));
    line.normalize();
  }
}
