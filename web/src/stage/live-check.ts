// Checks a stage whenever the student pauses: the verdict first, then the slower diagnosis.

import type { Stage } from "../course";
import { button, fill, h, reasonOf } from "../dom";
import { grade } from "../progress";
import { checker, startAfresh } from "../python/checker";
import type { Result } from "../python/messages";
import * as storage from "../storage";
import { FILES } from "../work";

const PAUSE_MS = 700;

export class LiveCheck {
  readonly element: HTMLElement;
  private readonly status = h("span", { role: "status" });
  private readonly meter = h("progress", { "aria-label": "Points", value: "0" });
  private edits = 0;
  private timer = 0;
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly stage: Stage,
    private readonly show: (result: Result) => void,
    private readonly signal: AbortSignal,
  ) {
    const again = () => {
      startAfresh();
      this.schedule(0);
    };
    this.element = h(
      "div",
      { class: "row score" },
      this.meter,
      this.status,
      button("Check", again, { class: "quiet" }),
    );
    checker.onStall = () => this.say("busy", "Your code does not end. Looking for the line…");
    storage.watch(FILES, () => this.schedule(PAUSE_MS), signal);
    this.schedule(0);
    this.say("busy", "Python is starting…");
  }

  schedule(delay: number): void {
    const edit = ++this.edits;
    this.element.dataset.state = "busy";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.running = this.running.then(() => this.check(edit));
    }, delay);
  }

  private async check(edit: number): Promise<void> {
    const isStale = () => edit !== this.edits || this.signal.aborted;
    try {
      for (const quick of [true, false]) {
        if (isStale()) return;
        const start = performance.now();
        const result = await grade(this.stage, quick);
        if (isStale()) return;
        const isFinal =
          !quick || result.tasks.every((task) => ["passed", "todo"].includes(task.status));
        this.show(result);
        Object.assign(this.meter, { max: result.max_score, value: result.score });
        this.say(isFinal ? "settled" : "busy", `${result.score} of ${result.max_score} points`);
        performance.measure(quick ? "verdict" : "diagnosis", { start });
        if (isFinal) return;
      }
    } catch (error) {
      this.say("failed", `Your code could not be checked. ${reasonOf(error)}`);
    }
  }

  private say(state: string, text: string): void {
    this.element.dataset.state = state;
    if (this.status.textContent !== text) fill(this.status, text);
  }
}
