// The lines of a file that belong to one task, found anew as the file changes.

import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState, Extension, Line } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Task } from "../course";

const PARSING_MS = 200;
const PLACEHOLDER = /^\s*(raise NotImplementedError\b|pass\b|\.\.\.\s*(#|$))/;
const inTask = Decoration.line({ class: "in-task" });

export function markingTask(task: Task): Extension {
  return EditorView.decorations.compute(["doc"], (state) =>
    Decoration.set(linesOf(task, state).map((line) => inTask.range(line.from))),
  );
}

/** Where to begin: a line that waits to be replaced, the task's first lines, or the file's end. */
export function startOf(task: Task, state: EditorState): { anchor: number; head: number } {
  const lines = linesOf(task, state);
  const waiting = (lines.length ? lines : allLines(state)).find(({ text }) =>
    PLACEHOLDER.test(text),
  );
  if (waiting) return { anchor: waiting.to, head: waiting.from + waiting.text.search(/\S/) };
  const comment = lines.find(({ text }) => text.includes(`# Task ${task.id}:`));
  const end = (comment ?? lines.find((line, at) => lines[at + 1]?.number !== line.number + 1))?.to;
  return { anchor: end ?? state.doc.length, head: end ?? state.doc.length };
}

function allLines({ doc }: EditorState): Line[] {
  return Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
}

function linesOf(task: Task, state: EditorState): Line[] {
  const spans: { from: number; to: number }[] = [];
  const names: string[] = [];
  const isDefinition = (name: string) => ["ClassDefinition", "FunctionDefinition"].includes(name);
  (ensureSyntaxTree(state, state.doc.length, PARSING_MS) ?? syntaxTree(state)).iterate({
    enter({ name, node, from, to }) {
      if (!isDefinition(name)) return;
      const called = node.getChild("VariableName");
      names.push(called ? state.sliceDoc(called.from, called.to) : "");
      const end = from + state.sliceDoc(from, to).trimEnd().length;
      if (task.writes.includes(names.join("."))) spans.push({ from, to: end });
    },
    leave: ({ name }) => void (isDefinition(name) && names.pop()),
  });
  const label = `Task ${task.id}:`;
  return allLines(state).filter(
    (line) =>
      spans.some(({ from, to }) => line.to >= from && line.from < to) ||
      (line.text.includes(label) && /^\s*(#|raise )/.test(line.text)),
  );
}
