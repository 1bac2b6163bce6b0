// Indents as a Python programmer would. The language's own rule guesses from a tree that is
// broken while one types, so it is used only inside brackets and strings.

import { indentService, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

const STEP = 4;
const ENDS_A_BLOCK = /^\s*(return|raise|pass|break|continue)\b/;
const CLAUSE = /^\s*(else|elif|except|finally)\b/;
/** What each clause can follow. Few people want the `else` of a loop, so that comes last. */
const FOLLOWS: Record<string, RegExp[]> = {
  else: [/^\s*(if|elif|except)\b/, /^\s*(for|while)\b/],
  elif: [/^\s*(if|elif)\b/],
  except: [/^\s*(try|except)\b/],
  finally: [/^\s*(try|except|else)\b/],
};

export const pythonIndenting = indentService.of((context, position) => {
  const { state } = context;
  if (isInsideBrackets(state, position)) return undefined;
  const line = context.lineAt(position, 1);
  const above = statementsAbove(state, line.from);
  const isNewLine = context.simulatedBreak !== null;
  const clause = line.text.match(CLAUSE)?.[1];
  if (clause) return clauseDepth(clause, isNewLine ? Infinity : depthOf(line.text), above);
  if (!isNewLine) return undefined;
  const left = context.lineAt(position, -1).text;
  if (!left.trim()) return left.length;
  const [last = ""] = above;
  if (/:\s*(#.*)?$/.test(left) && !/^\s*#/.test(left)) return depthOf(last) + STEP;
  const isEnded = ENDS_A_BLOCK.test(last) && !/^\s*#/.test(left);
  return isEnded ? Math.max(0, depthOf(last) - STEP) : depthOf(/^\s*#/.test(left) ? left : last);
});

function depthOf(row: string): number {
  return row.search(/\S|$/);
}

/** The depth of the nearest open statement that the clause can belong to. */
function clauseDepth(clause: string, depth: number, above: string[]): number | null {
  const open: string[] = [];
  for (const row of above) {
    if (open.every((inner) => depthOf(row) < depthOf(inner))) open.push(row);
  }
  for (const start of FOLLOWS[clause] ?? []) {
    const found = open.find((row) => start.test(row) && depthOf(row) <= depth);
    if (found) return depthOf(found);
  }
  return null;
}

/** The first row of each statement before `end`, the nearest first. */
function statementsAbove(state: EditorState, end: number): string[] {
  const rows = [];
  for (let number = state.doc.lineAt(end).number; number > 0; number--) {
    const { from, text } = state.doc.line(number);
    const row = text.slice(0, end - from);
    if (/^\s*[^\s#]/.test(row) && !isInsideBrackets(state, from)) rows.push(row);
  }
  return rows;
}

function isInsideBrackets(state: EditorState, position: number): boolean {
  const innermost = syntaxTree(state).resolveInner(position);
  for (let node: typeof innermost | null = innermost; node; node = node.parent) {
    if (/String$/.test(node.name)) return true;
    const opening = node.getChild("(") ?? node.getChild("[") ?? node.getChild("{");
    const closing = node.getChild(")") ?? node.getChild("]") ?? node.getChild("}");
    if (opening && closing && opening.to <= position && position <= closing.from) return true;
  }
  return false;
}
