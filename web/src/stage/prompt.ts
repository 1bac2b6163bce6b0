// A Python prompt, with a stage's names loaded.

import type { Stage } from "../course";
import { button, h } from "../dom";
import { transcriptRow } from "../editor/colour";
import { Editor, suitKeys } from "../editor/editor";
import { type Screen, Session } from "../python/session";
import { Table } from "../table/table";
import * as work from "../work";
import { relatedTexts } from "./files";

const UNSEEN: Screen = { show: () => {}, ask: async () => ({ text: "", seconds: 0 }) };

export class Prompt {
  readonly element: HTMLElement;
  private readonly table = new Table("What Python answered");
  private readonly sign = h("span", { class: "sign", "aria-hidden": "true" }, ">>>");
  private readonly stopper = button("Stop", () => this.stop(), { disabled: true });
  private readonly field: Editor;
  private readonly history: string[] = [];
  private recalled = 0;
  private session: Session | null = null;
  private code = "";
  private busy: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private stops = 0;

  constructor(
    private readonly stage: Stage,
    /** Whether the checks use the course's earlier stages, so that the prompt must too. */
    private readonly isOnLoan: () => boolean,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.session?.close());
    this.field = new Editor({
      kind: "prompt",
      label: "A line of Python",
      text: "",
      onEdit: () => {},
      related: () => [...relatedTexts(stage), ...this.history],
      keys: [
        { key: "Enter", run: () => this.send() },
        { key: "ArrowUp", run: () => this.recall(-1) },
        { key: "ArrowDown", run: () => this.recall(1) },
      ],
    });
    const restart = () => {
      this.stop();
      this.open();
    };
    this.element = h(
      "div",
      { class: "repl" },
      this.table.element,
      h(
        "div",
        { class: "row typing" },
        this.sign,
        this.field.element,
        suitKeys((suit) => this.field.insert(suit)),
        button("Run", () => this.send()),
        this.stopper,
        button("Start again", restart, { class: "quiet" }),
      ),
    );
  }

  open(): void {
    this.field.focus();
    this.enter([]);
  }

  /** `earlier` are statements that these depend on. What they show is left out. */
  tryOut(statements: string[][], earlier: string[][]): void {
    if (this.sign.textContent === "...") this.enter([""]);
    if (earlier.length) this.enter(earlier.flat(), true);
    this.enter(statements.flat());
  }

  /** Runs the lines in turn, after any that are still running. */
  private enter(lines: string[], isEarlier = false): void {
    const { stops } = this;
    this.countWaiting(1);
    const run = async () => {
      if (stops !== this.stops) return;
      const session = await this.current();
      if (isEarlier) this.say("note", "First, these lines from earlier examples:");
      for (const text of lines) {
        if (session.isOpen) await this.type(text, session, isEarlier);
      }
      const last = lines.at(-1) ?? "";
      // Tab leaves this field, so it cannot indent.
      if (this.sign.textContent === "..." && !this.field.text) {
        this.field.begin(" ".repeat(last.search(/\S|$/) + (/:\s*$/.test(last) ? 4 : 0)));
      }
    };
    this.busy = this.busy.then(run).finally(() => this.countWaiting(-1));
  }

  private async type(text: string, session: Session, isEarlier: boolean): Promise<void> {
    const row = /^\s*(>>>|\.\.\.)/.test(text) ? text : `${this.sign.textContent} ${text}`;
    this.say(isEarlier ? "typed earlier" : "typed", transcriptRow(row));
    const reply = await session.enter<{ more: boolean }>({ text }, isEarlier ? UNSEEN : this.table);
    const wasAsked = this.table.element.contains(document.activeElement);
    await this.table.finish();
    this.sign.textContent = reply?.more ? "..." : ">>>";
    if (wasAsked) this.field.focus();
  }

  private countWaiting(change: number): void {
    this.waiting += change;
    this.stopper.disabled = this.waiting === 0;
  }

  private async current(): Promise<Session> {
    const files = work.everything();
    if (this.session?.isOpen && this.code === JSON.stringify(files)) return this.session;
    if (this.session) {
      const why = this.session.isOpen ? "Your code has changed, so Python" : "Python";
      this.say("note", `${why} starts again, without the names that you made here.`);
    }
    this.session?.close();
    this.code = JSON.stringify(files);
    this.sign.textContent = ">>>";
    const session = new Session({ kind: "prompt", stage: this.stage.id, files });
    this.session = session;
    const starting = this.say("note", "Starting Python…");
    await session.enter({ text: null, lent: this.isOnLoan() }, this.table);
    await this.table.finish();
    starting.remove();
    return session;
  }

  private stop(): void {
    if (this.waiting) this.say("note", "Stopped.");
    this.stops++;
    this.session?.close();
    this.table.abandon();
    this.field.focus();
  }

  private say(kind: string, content: string | HTMLElement): HTMLElement {
    const { log } = this.table;
    const line = log.appendChild(h("div", { class: kind }, content));
    log.scrollTo(0, log.scrollHeight);
    return line;
  }

  private send(): true {
    const text = this.field.text.replace(/^ +$/, "");
    this.field.begin("");
    if (text.trim()) this.history.push(text);
    this.recalled = this.history.length;
    this.enter(text.split("\n"));
    return true;
  }

  private recall(step: number): boolean {
    if (this.field.text.includes("\n")) return false;
    this.recalled = Math.max(0, Math.min(this.recalled + step, this.history.length));
    this.field.begin(this.history[this.recalled] ?? "");
    return true;
  }
}
