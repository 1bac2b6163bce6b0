// The browser's Console: a log of what was shown, and below it the question.

import { button, h } from "../dom";
import type { Answer, Question, Shown } from "../python/messages";
import type { Screen } from "../python/session";
import { draw } from "./output";
import { QuestionBox } from "./question";

export class Table implements Screen {
  readonly log: HTMLElement;
  readonly element: HTMLElement;
  hasFailed = false;
  protected readonly question = new QuestionBox();
  protected readonly skip = button("Skip ahead", () => this.hurry(), {
    hidden: true,
    class: "skip",
  });
  protected abandoned = 0;
  private shown: Promise<unknown> = Promise.resolve();
  private isHurried = false;
  /** Whether a text has been shown since the last reply. */
  private hasSpoken = false;
  private wake = () => {};

  constructor(label: string) {
    this.log = h("div", { class: "log", role: "log", tabindex: "0", "aria-label": label });
    this.element = h("div", { class: "table" }, this.log, this.skip, this.question.element);
    new ResizeObserver(() => this.scroll()).observe(this.log);
  }

  show(event: Shown): void {
    if (event.kind === "error") this.hurry();
    this.inTurn(() => (event.kind === "pause" ? this.wait(event.seconds) : this.add(event)));
  }

  ask(question: Question): Promise<Answer> {
    const { abandoned } = this;
    const unanswered = { text: "", seconds: 0 };
    return this.inTurn(() => (abandoned === this.abandoned ? this.put(question) : unanswered));
  }

  /** Resolves when all that the program showed is on the screen. */
  finish(): Promise<void> {
    return this.inTurn(() => {
      this.question.element.hidden = true;
      this.isHurried = false;
    });
  }

  /** Drops the open question and any pauses, because the program has been ended. */
  abandon(): void {
    this.abandoned++;
    this.hurry();
    this.question.abandon();
  }

  protected add(event: Shown): void | Promise<void> {
    this.hasFailed ||= event.kind === "error";
    this.hasSpoken ||= event.kind === "show" && event.parts.some((part) => part.kind === "text");
    this.draw(event);
    this.scroll();
  }

  protected draw(event: Shown): void {
    draw(this.log, event);
  }

  protected async put(question: Question, isAfterAnEnding = false): Promise<Answer> {
    this.isHurried = false;
    this.scroll();
    const { text, seconds } = await this.question.ask(question, isAfterAnEnding);
    // Without the question, what comes next would seem to belong to the text above it.
    if (text !== null && (text || this.hasSpoken)) {
      this.log.append(this.echo(question, text));
    }
    this.hasSpoken = false;
    return { text: text ?? "", seconds };
  }

  protected echo({ prompt }: Question, text: string): HTMLElement {
    return h("p", { class: "echo" }, `${prompt} `, h("b", {}, text));
  }

  private inTurn<Value>(act: () => Value | Promise<Value>): Promise<Value> {
    const done = this.shown.then(act);
    this.shown = done.catch(() => {});
    return done;
  }

  protected scroll(): void {
    requestAnimationFrame(() => this.log.scrollTo(0, this.log.scrollHeight));
  }

  private hurry(): void {
    this.isHurried = true;
    this.wake();
  }

  private async wait(seconds: number): Promise<void> {
    if (this.isHurried) return;
    this.skip.hidden = false;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, seconds * 1000);
    });
    this.skip.hidden = true;
  }
}
