// A Python editor, and Python in colour outside one.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { button, fill, h } from "../dom";

export interface Remark {
  line: number;
  severity: Diagnostic["severity"];
  message: string;
}

interface Options {
  label: string;
  text: string;
  /** Without it, the text cannot be changed. */
  onEdit?: (text: string, before: string) => void;
  /** As in a notebook, Shift+Enter goes on to the next cell, and Ctrl+Enter stays. */
  onRun?: (goesOn: boolean) => void;
}

const notTyped = Annotation.define<boolean>();

/** The rest of a long line goes on further in. At the margin, it would look like a new statement. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  const looks = (text: string) => ({ attributes: { style: `--hang: ${hangOf(text)}ch` } });
  return Decoration.set(lines.map(({ text, from }) => Decoration.line(looks(text)).range(from)));
});

export class Editor {
  private readonly view: EditorView;

  constructor({ label, text, onEdit, onRun }: Options) {
    const run = (goesOn: boolean) => () => {
      onRun?.(goesOn);
      return Boolean(onRun);
    };
    const extensions: Extension[] = [
      keymap.of([
        { key: "Shift-Enter", run: run(true) },
        { key: "Mod-Enter", run: run(false) },
        ...defaultKeymap,
      ]),
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorState.readOnly.of(!onEdit),
    ];
    if (onEdit) {
      extensions.push(
        // Mod-s is a habit, and would offer to save the web page. Every edit is stored anyway.
        keymap.of([...historyKeymap, indentWithTab, { key: "Mod-s", run: () => true }]),
        history(),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        highlightActiveLineGutter(),
        onRun ? [] : lintGutter(),
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((t) => t.annotation(notTyped))) {
            onEdit(update.state.doc.toString(), update.startState.doc.toString());
          }
        }),
      );
    }
    this.view = new EditorView({ doc: text, extensions });
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Takes over a change that was made elsewhere. */
  set text(text: string) {
    if (text === this.text) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: notTyped.of(true) });
  }

  insert(text: string): void {
    if (!this.view.state.readOnly) this.view.dispatch(this.view.state.replaceSelection(text));
    this.view.focus();
  }

  mark(remarks: Remark[]): void {
    const diagnostics = remarks.map((remark) => ({ ...remark, ...this.span(remark.line) }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  /** With line 0, the cursor stays where it was. */
  goTo(line: number): void {
    if (!line) return;
    const anchor = this.span(line).from;
    const effects = EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 80 });
    this.view.dispatch({ selection: { anchor }, effects });
  }

  focus(line = 0): void {
    this.goTo(line);
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  private span(number: number): { from: number; to: number } {
    const { doc } = this.view.state;
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    return { from: line.to - line.text.trimStart().length, to: line.to };
  }
}

/** How many columns in the rest of this row goes on, if it is too long. */
function hangOf(row: string): number {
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

/** Few keyboards have these. */
export function suitKeys(insert: (suit: string) => void): HTMLElement {
  const suits = { "♥": "heart", "♣": "club", "♦": "diamond", "♠": "spade" };
  const keys = Object.entries(suits).map(([suit, name]) =>
    button(`${suit}\ufe0e`, () => insert(suit), { "aria-label": `Type a ${name}`, class: "quiet" }),
  );
  return h("span", { class: "suits" }, ...keys);
}
