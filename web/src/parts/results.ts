// A stage's result: every task in a line, and one of them in full.

import { course, fileName, findStage, type Stage } from "../course";
import { button, type Child, h, link, refill } from "../dom";
import { hintsShown, setHintsShown } from "../progress";
import type { Check, Problem, Result, Task } from "../python/messages";
import type { Marking } from "./files";
import { type Context, fromText, tryButton, typedLines } from "./prose";

const MARKS: Record<string, string> = { passed: "✓", todo: "○", blocked: "○" };

export class Results {
  readonly element = h("div", { class: "results" });
  private best: number | null = null;
  private result: Result | null = null;
  /** The task that the student has opened, "" for none, or null to follow the next one to do. */
  private chosen: string | null = null;

  constructor(
    private readonly stage: Stage,
    private readonly context: Context,
    private readonly trace: (check: Check) => void,
    private readonly readAbout: (task: string) => void,
    private readonly showFile: (where: string) => void,
  ) {}

  show(result: Result): void {
    if (JSON.stringify(result) === JSON.stringify(this.result)) return;
    const scores = (each: Result | null) =>
      String(each?.tasks.map((task) => task.status === "passed"));
    const hasMovedOn = scores(result) !== scores(this.result);
    const before = this.task?.failures[0];
    if (hasMovedOn) this.chosen = null;
    this.result = result;
    // Not when a typing slip has been mended, which only brings points back.
    if (result.score > (this.best ?? result.score) && this.task) this.readAbout(this.task.id);
    this.best = Math.max(result.score, this.best ?? 0);
    this.render();
    const now = this.task?.failures[0];
    const isNews = hasMovedOn || now?.id !== before?.id || now?.status !== before?.status;
    if (isNews) this.reveal(result.problems.length ? ".problem" : ".task.open");
  }

  get isOnLoan(): boolean {
    return Boolean(this.result?.mend);
  }

  /** The task that is shown in full. */
  get task(): Task | undefined {
    const tasks = this.result?.tasks ?? [];
    const next = tasks.find((task) => task.status !== "passed");
    return this.chosen === null ? next : tasks.find((task) => task.id === this.chosen);
  }

  nextHint(): void {
    const { task } = this;
    if (!task) return;
    setHintsShown(task.id, Math.min(hintsShown(task.id) + 1, this.hintsOf(task).length));
    this.render();
    this.element.querySelector<HTMLElement>(".hint:last-of-type")?.focus();
  }

  /** The lines to mark in the editor. */
  markings(): Marking[] {
    const { problems = [], advice = [], tasks = [] } = this.result ?? {};
    const wrong = tasks.flatMap((task) => task.failures.slice(0, 1)).filter(wentWrong);
    return [
      ...problems.map((problem): Marking => ({ ...problem, severity: "error" })),
      ...wrong.map(
        (check): Marking => ({
          where: check.where ?? "",
          severity: "error",
          message: check.diagnosis ?? `This check fails: ${check.title}`,
        }),
      ),
      ...advice.map((remark): Marking => ({ ...remark, severity: "info" })),
    ];
  }

  private reveal(selector: string): void {
    const pane = this.element.parentElement;
    const target = this.element.querySelector<HTMLElement>(selector);
    pane?.scrollTo(0, Math.max(0, (target?.offsetTop ?? 0) - 110));
  }

  private render(): void {
    if (!this.result) return;
    const { passed, mend, problems, tasks, advice } = this.result;
    const standIn = `These marks were given with the course's own earlier stages, so that a mistake costs only once. To play your own game, mend ${mend}.`;
    refill(
      this.element,
      passed && this.congratulation(),
      ...problems.map((problem) => this.remark("problem", "Mend this first", problem)),
      mend && h("p", { class: "notice" }, standIn),
      h("ol", { class: "tasks" }, ...tasks.map((task) => this.row(task))),
      ...advice.map((remark) => this.remark("advice", "Advice, at no cost", remark)),
      !passed && h("p", { class: "small" }, "Your code is checked whenever you stop typing."),
    );
  }

  private congratulation(): HTMLElement {
    const next = course.stages[course.stages.indexOf(this.stage) + 1];
    return h(
      "div",
      { class: "done" },
      h("h2", {}, "Every check passes. Well done!"),
      h(
        "div",
        { class: "row" },
        this.stage.playable && this.action("Play it", "play"),
        this.action("Compare with the solution", "solution"),
        next && link(`Next: ${next.title}`, `stage/${next.id}`, { class: "button primary" }),
      ),
    );
  }

  private action(label: string, command: string): HTMLElement {
    return button(label, () => this.context.act?.(command), { "data-key": command });
  }

  private remark(kind: string, title: string, { where, message }: Problem): HTMLElement {
    const heading = h("h2", {}, `${title} `, this.place(where));
    return h("div", { class: kind }, heading, ...fromText(message, this.context));
  }

  private place(where: string | null): HTMLElement | null {
    if (!where?.includes(".py")) return null;
    const label = (findStage(where) === this.stage ? fileName(where) : where).replace(
      /:(\d+)$/,
      ", line $1",
    );
    return button(label, () => this.context.open?.(where), {
      class: "link place",
      "data-key": where,
    });
  }

  private row(task: Task): HTMLElement {
    const isOpen = task === this.task;
    const toggle = () => {
      this.chosen = isOpen ? "" : task.id;
      this.readAbout(task.id);
      if (!isOpen) this.showFile(task.failures[0]?.where ?? "");
      this.render();
    };
    const head = button(null, toggle, { "aria-expanded": String(isOpen), "data-key": task.id });
    head.append(
      h("span", { class: "mark", "aria-hidden": "true" }, MARKS[task.status] ?? "✗"),
      h("span", { class: "title" }, `${task.id} ${task.title}`),
      h("span", { class: "summary" }, task.summary),
    );
    const state = task.status in MARKS ? task.status : "wrong";
    return h(
      "li",
      { class: `task ${state}${isOpen ? " open" : ""}`, "data-status": task.status },
      h("h2", {}, head),
      isOpen && h("div", { class: "details" }, ...this.details(task)),
    );
  }

  private details(task: Task): Child[] {
    const [first, ...others] = task.failures;
    const more = others.filter(wentWrong);
    const carried = `This task was marked as if task ${task.carried} were right, so that a mistake costs only once.`;
    return [
      task.carried && h("p", { class: "notice" }, carried),
      first
        ? this.failure(first)
        : h("p", {}, `All its checks pass: ${task.score} of ${task.max_score} points.`),
      ...(first && first.status !== "blocked" ? this.hints(task) : []),
      more.length > 0 &&
        folded(
          `Other checks that fail: ${more.length}`,
          more.map((check) => this.failure(check)),
        ),
      task.printing.length > 0 &&
        folded(
          "What your code printed in checks that pass",
          task.printing.map((check) =>
            h("div", {}, h("h3", {}, check.title), h("pre", {}, check.output)),
          ),
        ),
    ];
  }

  private failure(check: Check): HTMLElement {
    if (check.status === "blocked") {
      return h(
        "p",
        {},
        "This cannot be checked until you mend ",
        this.place(check.where) ?? "the problem above",
        ".",
      );
    }
    if (check.status === "todo") return this.invitation(check);
    const typed = typedLines(check.message);
    const step = button("Step through", () => this.trace(check), { "data-key": check.id });
    return h(
      "div",
      { class: "failure" },
      h("h3", {}, check.title),
      h("p", {}, this.place(check.where)),
      ...this.explanation(check),
      h("div", { class: "row" }, step, typed.length > 0 && tryButton(typed, this.context)),
    );
  }

  /** The editor stays on the last task's file, so the way to the next one has to stand out. */
  private invitation(check: Check): HTMLElement {
    const place = this.place(check.where);
    place?.prepend("Go to ");
    place?.setAttribute("class", "primary");
    return h("div", { class: "failure" }, ...this.explanation(check), h("p", {}, place));
  }

  private explanation({ message, where, diagnosis, output }: Check): Child[] {
    // The link and the mark in the editor say where to look.
    const rows = message.split("\n").filter((row) => !row.startsWith(`look at   ${where} `));
    return [
      ...fromText(rows.join("\n"), this.context),
      diagnosis && h("div", { class: "diagnosis" }, ...fromText(diagnosis, this.context)),
      output.trim() && h("div", {}, h("p", {}, "Your code printed:"), h("pre", {}, output)),
    ];
  }

  private hintsOf(task: Task): string[] {
    return this.stage.hints[task.id] ?? [];
  }

  private hints(task: Task): Child[] {
    const hints = this.hintsOf(task);
    const shown = hints.slice(0, hintsShown(task.id)).map((hint, position) => {
      const heading = h("h3", {}, `Hint ${position + 1} of ${hints.length}`);
      const looks = { class: "hint", tabindex: "-1", "data-key": `hint ${position}` };
      return h("section", looks, heading, ...fromText(hint, this.context));
    });
    const onwards =
      shown.length < hints.length
        ? [this.action(shown.length ? "Another hint" : "Give me a hint", "hint")]
        : [
            "Still stuck?",
            this.action("Borrow this stage", "borrow"),
            this.action("See the solution", "solution"),
          ];
    return [...shown, h("div", { class: "row" }, ...onwards)];
  }
}

export function wentWrong(check: Check): boolean {
  return !(check.status in MARKS);
}

function folded(summary: string, content: HTMLElement[]): HTMLElement {
  return h("details", {}, h("summary", {}, summary), ...content);
}
