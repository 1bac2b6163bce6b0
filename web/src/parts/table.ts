// The browser's Console: a log of what was shown, and below it the question, its buttons and its
// countdown. It knows no rule of any game.

import { button, fill, h, pause } from "../dom";
import type { Answer, Question, Shown } from "../python/messages";
import type { Screen } from "../python/session";
import { draw } from "./output";

/** After a reply was cut off, the rest of it must not land in the next question. */
const LATE_TYPING_MS = 1000;

export class Table implements Screen {
  readonly log: HTMLElement;
  readonly element: HTMLElement;
  hasFailed = false;
  private readonly prompt = h("span", { class: "prompt" });
  private readonly countdown = h("div", { class: "countdown", hidden: true });
  private readonly replies = h("div", { class: "row replies" });
  private readonly field = h("input", { autocomplete: "off", autocapitalize: "off" });
  private readonly form: HTMLFormElement;
  private readonly skip = button("Skip ahead", () => this.hurry(), { hidden: true, class: "skip" });
  private shown: Promise<unknown> = Promise.resolve();
  private abandoned = 0;
  private isHurried = false;
  /** Whether a text has been shown since the last reply. */
  private hasSpoken = false;
  private wake = () => {};
  private reply: ((text: string) => void) | null = null;

  constructor(label: string) {
    this.log = h("div", { class: "log", role: "log", tabindex: "0", "aria-label": label });
    const typing = h("span", { class: "row" }, this.field, h("button", {}, "Send"));
    const question = h("label", { "aria-live": "polite" }, this.prompt, typing);
    this.form = h(
      "form",
      { class: "question", hidden: true },
      this.countdown,
      question,
      this.replies,
    );
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.reply?.(this.field.value);
    });
    this.element = h("div", { class: "table" }, this.log, this.skip, this.form);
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
      this.form.hidden = true;
      this.isHurried = false;
    });
  }

  /** Drops the open question and any pauses, because the program has been ended. */
  abandon(): void {
    this.abandoned++;
    this.hurry();
    this.reply?.("");
    this.form.hidden = true;
  }

  private inTurn<Value>(act: () => Value | Promise<Value>): Promise<Value> {
    const done = this.shown.then(act);
    this.shown = done.catch(() => {});
    return done;
  }

  private add(event: Shown): void {
    this.hasFailed ||= event.kind === "error";
    this.hasSpoken ||= event.kind === "show" && event.parts.some((part) => part.kind === "text");
    draw(this.log, event);
    this.scroll();
  }

  private scroll(): void {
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

  private async put({ prompt, timeout, replies }: Question): Promise<Answer> {
    const answered = new Promise<string>((resolve) => {
      this.reply = resolve;
    });
    this.offer(String(prompt), replies, timeout !== null);
    const started = performance.now();
    const limit = timeout === null ? Number.POSITIVE_INFINITY : timeout;
    const text = await (timeout === null
      ? answered
      : Promise.race([answered, this.count(timeout)]));
    const seconds = (performance.now() - started) / 1000;
    this.reply = null;
    this.countdown.hidden = true;
    this.form.classList.add("answered");
    const isLate = text === null || seconds > limit;
    if (isLate && this.field.value) await pause(LATE_TYPING_MS);
    this.field.value = "";
    if (isLate) return { text: "", seconds: Math.max(seconds, limit) };
    // Without the question, the next card would seem to belong to the text above it.
    if (text || this.hasSpoken) {
      this.log.append(h("p", { class: "echo" }, `${prompt} `, h("b", {}, text)));
    }
    this.hasSpoken = false;
    return { text, seconds };
  }

  private offer(prompt: string, replies: Question["replies"], isTimed: boolean): void {
    const pressed = this.replies.contains(document.activeElement);
    const isElsewhere = document.activeElement?.closest(".cm-editor") && !this.form.hidden;
    this.isHurried = false;
    this.prompt.textContent = prompt;
    this.field.value = "";
    this.form.className = isTimed ? "question timed" : "question";
    this.form.hidden = false;
    const buttons = replies.map(({ label, text }) => this.replyButton(String(label), String(text)));
    fill(this.replies, ...buttons);
    // On a phone, the focus would bring up the keyboard over the cards.
    const wouldCover = matchMedia("(pointer: coarse)").matches && buttons.length > 0;
    if (!wouldCover && (pressed || !isElsewhere)) this.field.focus();
    this.scroll();
  }

  /** A text that ends in a space is one of several, which the player sends together. */
  private replyButton(label: string, text: string): HTMLElement {
    if (!text.endsWith(" ")) return button(label, () => this.reply?.(text), { class: "primary" });
    return button(label, () => {
      this.field.value = `${this.field.value.trim()} ${text}`.trimStart();
    });
  }

  private async count(seconds: number): Promise<null> {
    const [left, words] = [h("span", { class: "left" }), h("span", { role: "timer" })];
    fill(this.countdown, left, words).hidden = false;
    const end = performance.now() + seconds * 1000;
    for (let rest = seconds * 1000; rest > 0 && left.isConnected; rest = end - performance.now()) {
      left.style.width = `${rest / seconds / 10}%`;
      words.textContent = `${(rest / 1000).toFixed(1)} s`;
      await pause(Math.min(rest, 30));
    }
    return null;
  }
}
