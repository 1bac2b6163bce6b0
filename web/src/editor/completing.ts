// Completes the student's own names, and those that the stage gives them.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { localCompletionSource } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";

const MEMBERS = /^ +def (\w+)|\bself\.(\w+)/gm;
const GLOBALS = /^(?:class|def) (\w+)|^(\w+)(?=(?::.*)? = )/gm;

/** `related` gives other texts whose names are of use here. */
export function completing(related: () => string[]): Extension {
  const fromTheStage = (context: CompletionContext) => {
    const word = context.matchBefore(/\.?[A-Za-z_]\w*|(?<=[A-Za-z_)\]]\d*)\./);
    const { name } = syntaxTree(context.state).resolveInner(context.pos, -1);
    if (!word || /String|Comment/.test(name)) return null;
    const isMember = word.text.startsWith(".");
    const own = context.state.sliceDoc(0, word.from) + context.state.sliceDoc(word.to);
    const found = [own, ...related()].join("\n").matchAll(isMember ? MEMBERS : GLOBALS);
    const names = new Set([...found].map((match) => match[1] ?? match[2] ?? ""));
    const options = [...names].map((label) => ({ label, boost: label.startsWith("__") ? -9 : 0 }));
    return { from: isMember ? word.from + 1 : word.from, options, validFor: /^\w*$/ };
  };
  // Nothing is chosen at first, so Enter still ends the line. Tab takes the best match.
  const take = (view: EditorView) =>
    Boolean(selectedCompletion(view.state) || moveCompletionSelection(true)(view)) &&
    acceptCompletion(view);
  return [
    autocompletion({
      override: [localCompletionSource, fromTheStage],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
    }),
    Prec.high(keymap.of([{ key: "Tab", run: take }])),
  ];
}
