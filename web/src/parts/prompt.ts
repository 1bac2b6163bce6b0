// A Python prompt, with a stage's names loaded.

import type { Stage } from "../course";
import { button, h } from "../dom";
import { Session } from "../python/session";
import * as work from "../work";
import { suitKeys } from "./editor";
import { Table } from "./table";

export class Prompt {
  readonly element: HTMLElement;
  private readonly table = new Table("What Python answered");
  private readonly sign = h("span", { "aria-hidden": "true" }, ">>>");
  private readonly field = h("textarea", {
    rows: "1",
    "aria-label": "A line of Python",
    autocapitalize: "off",
    spellcheck: "false",
  });
  private readonly history: string[] = [];
  private recalled = 0;
  private session: Session | null = null;
  private code = "";
  private busy: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly stage: Stage,
    /** Whether the checks use the course's earlier stages, so that the prompt must too. */
    private readonly isOnLoan: () => boolean,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => this.session?.close());
    this.field.addEventListener("keydown", (event) => this.onKey(event));
    const suits = suitKeys((suit) => {
      this.field.setRangeText(suit, this.field.selectionStart, this.field.selectionEnd, "end");
      this.field.focus();
    });
    this.element = h(
      "div",
      { class: "repl" },
      this.table.element,
      h("div", { class: "row typing" }, this.sign, this.field),
      h(
        "div",
        { class: "row toolbar" },
        suits,
        button("Run", () => this.send()),
        button("Start again", () => this.restart()),
      ),
    );
  }

  open(): void {
    this.field.focus();
    this.enter([]);
  }

  /** Runs the lines in turn, after any that are still running. */
  enter(lines: string[]): void {
    this.busy = this.busy.then(async () => {
      const session = await this.current();
      for (const text of lines) {
        if (!session.isOpen) break;
        this.say(
          "typed",
          /^\s*(>>>|\.\.\.)/.test(text) ? text : `${this.sign.textContent} ${text}`,
        );
        const reply = await session.enter<{ more: boolean }>({ text }, this.table);
        const wasAsked = this.table.element.contains(document.activeElement);
        await this.table.finish();
        this.sign.textContent = reply?.more ? "..." : ">>>";
        if (wasAsked) this.field.focus();
      }
      const last = lines.at(-1) ?? "";
      // Tab leaves this field, so it cannot indent.
      if (this.sign.textContent === "..." && !this.field.value) {
        this.field.value = " ".repeat(last.search(/\S|$/) + (/:\s*$/.test(last) ? 4 : 0));
      }
    });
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
    const waiting = this.say("note", "Starting Python…");
    await session.enter({ text: null, lent: this.isOnLoan() }, this.table);
    await this.table.finish();
    waiting.remove();
    return session;
  }

  private restart(): void {
    this.session?.close();
    this.table.abandon();
    this.open();
  }

  private say(kind: string, text: string): HTMLElement {
    const { log } = this.table;
    const line = log.appendChild(h("div", { class: kind }, text));
    log.scrollTo(0, log.scrollHeight);
    return line;
  }

  private send(): void {
    const text = this.field.value.replace(/^ +$/, "");
    this.field.value = "";
    if (text.trim()) this.history.push(text);
    this.recalled = this.history.length;
    this.enter(text.split("\n"));
  }

  private onKey(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      this.send();
    } else if (step && !this.field.value.includes("\n")) {
      event.preventDefault();
      this.recalled = Math.max(0, Math.min(this.recalled + step, this.history.length));
      this.field.value = this.history[this.recalled] ?? "";
    }
  }
}
