// The statements of a transcript, and those of earlier transcripts that it depends on.

const NAME = /(?<![.\w])[A-Za-z_]\w*/g;
const DEFINITION = /^(?:class|def) (\w+)|^(?:from \S+ )?import (.*)|^([\w, ]+?) = /;

/** What follows each `>>>` and `...`. Each statement is the lines to type, in order. */
export function statementsOf(transcript: string): string[][] {
  const statements: string[][] = [];
  for (const row of transcript.split("\n")) {
    if (row.startsWith(">>> ")) statements.push([row.slice(4)]);
    // An empty line would end a class between two of its methods.
    else if (/^\.\.\. +\S/.test(row)) statements.at(-1)?.push(row.slice(4));
  }
  return statements.map((lines) => (lines.length > 1 ? [...lines, ""] : lines));
}

/** Those of `earlier` that make or may change something that `statements` use. */
export function neededBy(statements: string[][], earlier: string[][]): string[][] {
  const needed = new Set<string>();
  const need = (lines: string[]) => {
    const [made, used] = namesIn(lines);
    for (const name of made) needed.delete(name);
    for (const name of used) needed.add(name);
  };
  for (const lines of statements.toReversed()) need(lines);
  const assignments = earlier.filter(([first = ""]) => first.match(DEFINITION)?.[3]);
  const variables = assignments.flatMap((lines) => namesIn(lines)[0]);
  const kept = [];
  for (const lines of earlier.toReversed()) {
    const [made, used] = namesIn(lines);
    const touched = [...made, ...used.filter((name) => variables.includes(name))];
    if (touched.some((name) => needed.has(name))) {
      kept.unshift(lines);
      need(lines);
    }
  }
  return kept;
}

/** The names that a statement makes, and those that it uses. */
function namesIn(lines: string[]): [string[], string[]] {
  const text = lines.join("\n").replace(/"[^"\n]*"|'[^'\n]*'|#.*/g, "");
  const [whole = "", defined, imported, assigned] = text.match(DEFINITION) ?? [];
  const made = (defined ?? imported ?? assigned ?? "").match(NAME) ?? [];
  return [made, text.slice(whole.length).match(NAME) ?? []];
}
