// A Python editor.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  type KeyBinding,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Task } from "../course";
import { button, h } from "../dom";
import { hangOf } from "./colour";
import { completing } from "./completing";
import { pythonIndenting } from "./indenting";
import { markingTask, startOf } from "./task-place";

export interface Remark {
  line: number;
  severity: Diagnostic["severity"];
  message: string;
}

interface Options {
  /** A prompt has no line numbers, and Tab leaves it. */
  kind: "file" | "cell" | "prompt";
  label: string;
  text: string;
  /** Without it, the text cannot be changed. */
  onEdit?: (text: string, before: string) => void;
  /** Other texts, whose names are completed too. */
  related?: () => string[];
  keys?: KeyBinding[];
}

const LEAVING_MS = 10_000;

/** The rest of a long line goes on further in. At the margin, it would look like a new statement. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  const looks = (text: string) => ({ attributes: { style: `--hang: ${hangOf(text)}ch` } });
  return Decoration.set(lines.map(({ text, from }) => Decoration.line(looks(text)).range(from)));
});

/** Esc and then Tab leaves the editor, even if that Esc has closed a list of completions. */
const escapeAlways = EditorView.domEventObservers({
  keydown: ({ key }, view) => key === "Escape" && view.setTabFocusMode(LEAVING_MS),
});

/** An editor that does not have the keyboard scrolls only itself, and not the page round it. */
const scrollingAlone = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (view.hasFocus) return false;
  const [{ top, bottom }, box] = [view.lineBlockAt(head), view.scrollDOM];
  const isInView = top >= box.scrollTop && bottom <= box.scrollTop + box.clientHeight;
  if (y === "center" || !isInView) box.scrollTop = top - box.clientHeight / 2;
  return true;
});

export class Editor {
  private readonly view: EditorView;
  private readonly taskMarks = new Compartment();

  constructor({ kind, label, text, onEdit, related = () => [], keys = [] }: Options) {
    const extensions: Extension[] = [
      keymap.of([...keys, ...closeBracketsKeymap, ...defaultKeymap]),
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      hangingIndent,
      escapeAlways,
      scrollingAlone,
      this.taskMarks.of([]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorState.readOnly.of(!onEdit),
    ];
    if (kind !== "prompt") {
      extensions.push(lineNumbers(), keymap.of([indentWithTab]), highlightActiveLineGutter());
    }
    if (kind === "file") {
      extensions.push(lintGutter(), search({ top: true }), keymap.of(searchKeymap));
    }
    if (onEdit) {
      extensions.push(
        // Mod-s is a habit, and would offer to save the web page. Every edit is stored anyway.
        keymap.of([...historyKeymap, { key: "Mod-s", run: () => true }]),
        history(),
        indentUnit.of("    "),
        pythonIndenting,
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        completing(related),
        EditorView.updateListener.of(({ docChanged, transactions, state, startState }) => {
          if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) {
            onEdit(state.doc.toString(), startState.doc.toString());
          }
        }),
      );
    }
    this.view = new EditorView({ doc: text, extensions });
    if (kind === "file") new ResizeObserver(() => this.keepCursorInView()).observe(this.element);
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Takes over a change that was made elsewhere. The cursor stays, and Undo passes over it. */
  set text(text: string) {
    const old = this.text;
    if (text === old) return;
    const most = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < most && old[from] === text[from]) from++;
    while (from + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
      annotations: [
        Transaction.remote.of(true),
        Transaction.addToHistory.of(false),
        isolateHistory.of("before"), // or one Undo would join the typing on both sides of it
      ],
    });
  }

  /** Replaces all the text, and puts the cursor after it. */
  begin(text: string): void {
    this.text = text;
    this.view.dispatch({ selection: { anchor: this.view.state.doc.length } });
  }

  insert(text: string): void {
    if (!this.view.state.readOnly) this.view.dispatch(this.view.state.replaceSelection(text));
    this.view.focus();
  }

  mark(remarks: Remark[]): void {
    const diagnostics = remarks.map((remark) => ({ ...remark, ...this.span(remark.line) }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  markTask(task: Task | null): void {
    this.view.dispatch({ effects: this.taskMarks.reconfigure(task ? markingTask(task) : []) });
  }

  goToTask(task: Task): void {
    this.select(startOf(task, this.view.state));
  }

  /** With line 0, the cursor stays where it was. */
  focus(line = 0): void {
    if (line) this.select({ anchor: this.span(line).from });
    this.view.focus();
  }

  find(): void {
    openSearchPanel(this.view);
  }

  destroy(): void {
    this.view.destroy();
  }

  private keepCursorInView(): void {
    const { head } = this.view.state.selection.main;
    this.view.dispatch({ effects: EditorView.scrollIntoView(head, { yMargin: 30 }) });
  }

  private select(selection: { anchor: number; head?: number }): void {
    const effects = EditorView.scrollIntoView(selection.anchor, { y: "center" });
    this.view.dispatch({ selection, effects });
  }

  private span(number: number): { from: number; to: number } {
    const { doc } = this.view.state;
    const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
    return { from: line.to - line.text.trimStart().length, to: line.to };
  }
}

/** Few keyboards have these. */
export function suitKeys(insert: (suit: string) => void): HTMLElement {
  const suits = { "♥": "heart", "♣": "club", "♦": "diamond", "♠": "spade" };
  const keys = Object.entries(suits).map(([suit, name]) =>
    button(`${suit}\ufe0e`, () => insert(suit), { "aria-label": `Type a ${name}`, class: "quiet" }),
  );
  return h("span", { class: "suits" }, ...keys);
}
