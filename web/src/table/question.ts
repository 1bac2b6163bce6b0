// A game's question, with a button for each move, its countdown, and a text box if it wants text.

import { button, fill, h, pause } from "../dom";
import type { Question } from "../python/messages";
import { withCards } from "./cards";

/** After a reply was cut off, the rest of it must not land in the next question. */
const LATE_TYPING_MS = 1000;
/** After an ending, nothing is taken until the player has stopped tapping for this long. */
const CALM_MS = 900;

export class QuestionBox {
  readonly element = h("div", { class: "question", tabindex: "-1", hidden: true });
  private readonly prompt = h("p", { class: "prompt", "aria-live": "polite" });
  private readonly countdown = h("div", { class: "countdown", hidden: true });
  private readonly buttons = h("div", { class: "row replies" });
  private readonly field = h("input", { autocomplete: "off", autocapitalize: "off" });
  private readonly sender = button("Send", () => this.reply?.(this.field.value));
  private readonly typing = h("div", { class: "row writing-box" }, this.field, this.sender);
  private readonly opener = button("Type a reply", () => this.showField(), { class: "quiet" });
  private replies: Question["replies"] = [];
  private reply: ((text: string) => void) | null = null;
  private asked = "";
  private lastTouch = 0;

  constructor() {
    fill(this.element, this.countdown, this.prompt, this.typing, this.buttons);
    this.element.addEventListener("keydown", (event) => this.onKey(event));
  }

  noteTouch(): void {
    this.lastTouch = performance.now();
  }

  /** The text is null if the time ran out. */
  async ask(question: Question, isAfterAnEnding: boolean) {
    let isOpen = !isAfterAnEnding;
    let isAbandoned = false;
    const answered = new Promise<string>((resolve) => {
      this.reply = (text) => isOpen && resolve(text);
      this.abandon = () => {
        isAbandoned = true;
        this.element.hidden = true;
        resolve("");
      };
    });
    this.offer(question);
    if (!isOpen) {
      this.element.classList.add("waiting");
      this.noteTouch();
      while (!isAbandoned && performance.now() - this.lastTouch < CALM_MS) await pause(50);
      this.element.classList.remove("waiting");
      this.field.value = "";
      isOpen = true;
    }
    const started = performance.now();
    const limit = question.timeout ?? Number.POSITIVE_INFINITY;
    const text = await (question.timeout === null
      ? answered
      : Promise.race([answered, this.count(limit)]));
    const seconds = (performance.now() - started) / 1000;
    this.reply = null;
    this.countdown.hidden = true;
    this.element.classList.add("answered");
    const isLate = text === null || seconds > limit;
    if (isLate && this.field.value) await pause(LATE_TYPING_MS);
    this.field.value = "";
    return isLate ? { text: null, seconds: Math.max(seconds, limit) } : { text, seconds };
  }

  abandon = () => {
    this.element.hidden = true;
  };

  private offer({ prompt, replies, timeout, typed }: Question): void {
    const isElsewhere = document.activeElement?.closest(".cm-editor") && !this.element.hidden;
    this.replies = replies.map(({ label, text }) => ({ label: String(label), text: String(text) }));
    const isList = this.replies.some(({ text }) => text.endsWith(" "));
    this.asked = String(prompt);
    const isAtAGame = this.element.closest(".felt:not(.plain)");
    fill(this.prompt, ...withCards(isAtAGame && !typed ? withoutKeys(this.asked) : this.asked));
    this.field.value = "";
    this.field.setAttribute("aria-label", String(prompt) || "Your reply");
    this.typing.hidden = !typed && !isList;
    this.opener.hidden = !this.typing.hidden;
    this.sender.className = isList ? "primary" : "";
    this.element.className = timeout === null ? "question" : "question timed";
    this.element.hidden = false;
    const buttons = this.replies.map(({ label, text }) => {
      const looks = { class: text.endsWith(" ") ? "" : "primary" };
      return fill(
        button(null, () => this.choose(text), looks),
        ...withCards(label),
      );
    });
    fill(this.buttons, ...buttons, this.opener);
    // On a phone, the focus would bring up the keyboard over the cards.
    const wouldCover = matchMedia("(pointer: coarse)").matches && buttons.length > 0;
    const target = this.typing.hidden || wouldCover ? this.element : this.field;
    if (!isElsewhere) target.focus({ preventScroll: Boolean(this.element.closest(".game")) });
  }

  private showField(): void {
    fill(this.prompt, this.asked);
    this.typing.hidden = false;
    this.opener.hidden = true;
    this.field.focus();
  }

  /** A text that ends in a space is one of several, which the player sends together. */
  private choose(text: string): void {
    if (text.endsWith(" ")) this.field.value = `${this.field.value.trim()} ${text}`.trimStart();
    else this.reply?.(text);
  }

  /** A move's first letter makes it, if no other begins so. Enter makes the move that says so. */
  private onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (target === this.field) {
      if (key === "Enter") this.reply?.(this.field.value);
      return;
    }
    const isEnter = key === "Enter" && target === this.element;
    const starting = this.replies.filter(({ text }) =>
      isEnter ? text === "" : text.toLowerCase().startsWith(key.toLowerCase()),
    );
    const [only, ...others] = starting;
    if (!only || others.length) return;
    event.preventDefault();
    this.choose(only.text);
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

/** The buttons say what can be done, so the question need not say which keys to press. */
function withoutKeys(prompt: string): string {
  return prompt
    .replace(/\((\w)\)(?=\w)/g, "$1")
    .replace(/ ?\((\w+(\/\w+)*|such as [\d ]+|Press Enter[^)]*)\)|, or type \d to .*(?=\.)/g, "")
    .replace(/press enter to /i, "")
    .replace(/(^|[.?!] )([a-z])/g, (start) => start.toUpperCase());
}
