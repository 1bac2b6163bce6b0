// A game, a prompt or a lesson: code that runs in a Python of its own, shows things, and asks.

import type { Answer, Job, Question, Shown } from "./messages";
import { type Python, Stopped, takePython } from "./sandbox";

export interface Screen {
  show(event: Shown): void;
  ask(question: Question): Promise<Answer>;
}

export class Session {
  /** Resolves when Python is running, or has failed to start: the first entry reports that. */
  readonly started: Promise<unknown>;
  private python: Python = takePython();
  private isClosed = false;
  private readonly opening: Job;
  private readonly entries: Job[] = [];
  private readonly answers: Answer[] = [];
  private queue: Promise<unknown>;

  /** `settings` are those of `open` in jobs.py. */
  constructor(settings: Record<string, unknown>) {
    this.opening = { job: "open", seed: Math.floor(Math.random() * 2 ** 31), ...settings };
    this.queue = this.python.run(this.opening);
    this.started = this.queue.catch(() => {});
  }

  get isOpen(): boolean {
    return !this.isClosed;
  }

  /** Runs a game, a line or a cell. Gives null if the session has ended. */
  enter<Value>(entry: Record<string, unknown>, screen: Screen): Promise<Value | null> {
    const job = { job: "enter", ...entry };
    const done = this.queue.then(() => this.run<Value>(job, screen));
    const explained = done.catch((error) => this.explain(error, screen));
    this.queue = explained;
    return explained;
  }

  close(): void {
    this.isClosed = true;
    this.python.end();
  }

  private async run<Value>(job: Job, screen: Screen): Promise<Value | null> {
    if (this.isClosed) return null;
    this.entries.push(job);
    const value = await this.python.run<Value>(job, async (event) => {
      if (event.kind !== "ask") return screen.show(event);
      const answer = await screen.ask(event);
      this.answers.push(answer);
      this.python.answer(answer);
    });
    if (!this.python.isFit) this.close();
    return value;
  }

  private async explain(error: Error, screen: Screen): Promise<null> {
    if (this.isClosed) return null;
    let text = error.message;
    if (error instanceof Stopped) {
      screen.show({ kind: "error", text: "Python had to be stopped. Looking for the line…" });
      const stall = await this.findStall();
      const fault = stall?.crashed
        ? "Python broke down there. Does a method call itself again and again?"
        : "That line ran for too long. Does it work on something endless, or on a huge number?";
      text = stall ? `It stopped at ${stall.where}. ${fault}` : "The line could not be found.";
    }
    if (!this.isClosed) screen.show({ kind: "error", text });
    this.close();
    return null;
  }

  /** The same seed and the same answers lead to the same line, which is reported this time. */
  private async findStall() {
    this.python = takePython();
    const answers = [...this.answers];
    const answer = (event: Shown | Question) =>
      event.kind === "ask" && this.python.answer(answers.shift() ?? { text: "", seconds: 0 });
    try {
      await this.python.run(this.opening);
      for (const entry of this.entries) {
        await this.python.run({ ...entry, careful: entry === this.entries.at(-1) }, answer);
      }
    } catch (error) {
      if (error instanceof Stopped) return error.stall;
    }
    return null;
  }
}
