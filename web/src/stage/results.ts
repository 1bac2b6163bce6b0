// One task's result, and under it the one thing to do next.

import { findStage, hasSolution, placeOf, type Stage, type Task } from "../course";
import { button, type Child, folded, h, link, refill } from "../dom";
import { type Context, fromText } from "../parts/prose";
import { hintsShown, rememberedStates } from "../progress";
import {
  type Check,
  isWrong,
  type Problem,
  type Result,
  type TaskResult,
  wentWrong,
} from "../python/messages";
import { failure, placeInWords, placeLink, tools } from "./failure";
import type { Marking } from "./files";
import { celebration, finishedStage } from "./finished";

/** What is said, and the buttons under it. The first button is the next thing to do. */
type View = { kind: string; content: Child[]; actions: Child[] };

export class Results {
  private readonly body = h("div", { class: "body", tabindex: "0" });
  private readonly actions = h("div", { class: "row next" });
  private readonly spoken = h("p", { class: "unseen", role: "status" });
  readonly element = h("div", { class: "results" }, this.body, this.actions, this.spoken);
  private shown = "";

  constructor(
    private readonly stage: Stage,
    private readonly context: Context,
    private readonly trace: (checkId: string) => void,
  ) {}

  get needsRoom(): boolean {
    return ["wrong", "finished"].includes(this.element.dataset.state ?? "");
  }

  show(task: Task, result: Result | null): void {
    const own = result?.tasks.find((each) => each.id === task.id);
    const { kind, content, actions } =
      result && own ? this.view(task, own, result) : this.notChecked(task);
    const all = [...content, ...(result && own ? this.remarks(task, own, result) : [])];
    const fresh = h("div", {}, ...all);
    refill(this.actions, ...actions);
    // The reader keeps their place, and what they have unfolded.
    if (fresh.innerHTML === this.shown) return;
    this.shown = fresh.innerHTML;
    this.element.dataset.state = kind;
    refill(this.body, fresh);
    this.body.scrollTo(0, 0);
    this.spoken.textContent = fresh.querySelector("h2")?.textContent ?? "";
  }

  private view(task: Task, own: TaskResult, result: Result): View {
    const [first] = own.failures;
    const [problem] = result.problems;
    if (result.passed) {
      const [message, actions] = finishedStage(this.stage, this.context);
      return { kind: "finished", content: [message], actions };
    }
    // A problem in another task's file waits until this task has nothing left to say.
    if (problem && (!first || first.status === "blocked" || problem.where.includes(task.file))) {
      const content = result.problems.map((each) => this.problem(each));
      if (own.status === "passed" && !problem.where.includes(task.file)) {
        return this.passed(task, own, result, content);
      }
      return { kind: "wrong", content, actions: [this.goTo(problem.where)] };
    }
    if (!first) return this.passed(task, own, result, []);
    if (first.waits_for && first.waits_for !== task.id && !wentWrong(first)) {
      const heading = verdict("○", `This needs task ${first.waits_for} first`);
      const actions = [taskLink(`Go to task ${first.waits_for}`, first.waits_for)];
      return { kind: "todo", content: [heading, ...fromText(first.text, this.context)], actions };
    }
    if (first.status === "todo") return this.notBegun(task, own.failures);
    return this.failed(task, own, first);
  }

  private notChecked(task: Task): View {
    const state = rememberedStates(this.stage)[task.id] ?? "todo";
    if (state === "todo") return this.notBegun(task, []);
    const [sign, words] = state === "passed" ? ["✓", "passed"] : ["✗", "was not right yet"];
    const again = h("span", {}, "It is checked again when Python has started.");
    const content = [verdict(sign, `Last time, task ${task.id} ${words}`, again)];
    return { kind: "todo", content, actions: this.help(task) };
  }

  private notBegun(task: Task, checks: Check[]): View {
    const how = "Write your code above. It is checked whenever you stop typing.";
    const [first] = checks;
    // Line 1 stands for a whole file that is not begun.
    const isPlaced = first?.where && placeOf(first.where).line > 1;
    const next = isPlaced ? fromText(first.text, this.context) : [];
    next.at(-1)?.append(" ", placeLink(first?.where ?? null, this.context) || "");
    const list = h("ul", {}, ...checks.map((check) => h("li", {}, check.title)));
    return {
      kind: "todo",
      content: [
        verdict("✎", "Your turn", h("span", {}, how)),
        ...next,
        checks.length > 0 && folded(`What is checked (${checks.length})`, [list]),
      ],
      actions: [this.action("Show me where to write", "write", "primary"), ...this.help(task)],
    };
  }

  private passed(task: Task, own: TaskResult, result: Result, more: Child[]): View {
    const open = result.tasks.filter((each) => each.status !== "passed");
    const position = result.tasks.indexOf(own);
    const broken = open.find((each) => result.tasks.indexOf(each) < position && isWrong(each));
    const next = broken ?? open.find((each) => result.tasks.indexOf(each) > position) ?? open[0];
    const points = h("p", {}, `Points for this task: ${own.score}`);
    const verb = next && result.tasks.indexOf(next) < position ? "Back to" : "Next:";
    return {
      kind: "passed",
      content: [celebration("✓", `Task ${task.id} passes!`, points), ...more],
      actions: [
        next
          ? taskLink(`${verb} task ${next.id}, ${next.title}`, next.id)
          : this.goTo(result.problems[0]?.where ?? null),
      ],
    };
  }

  private failed(task: Task, own: TaskResult, first: Check): View {
    const more = own.failures.slice(1).filter(wentWrong);
    const title = first.status === "timeout" ? "Your code does not end" : "Not right yet";
    const cause = first.hint_task;
    const help = cause ? [taskLink(`Hints in task ${cause}`, cause, "")] : this.help(task);
    const toolsFor = (check: Check) => tools(check, this.context, this.trace);
    const others = more.map((check) =>
      h("div", {}, failure(check, this.context), h("p", { class: "row" }, ...toolsFor(check))),
    );
    return {
      kind: "wrong",
      content: [
        verdict("✗", title, placeLink(first.where, this.context)),
        failure(first, this.context),
        more.length > 0 && folded(`Other checks that fail (${more.length})`, others),
      ],
      actions: [this.goTo(first.where), ...help, ...toolsFor(first)],
    };
  }

  private problem({ where, message }: Problem): HTMLElement {
    return h(
      "div",
      { class: "problem" },
      verdict("✗", "Fix this first", placeLink(where, this.context)),
      h("div", { class: "cause" }, ...fromText(message, this.context)),
    );
  }

  private remarks(task: Task, own: TaskResult, { mend, advice, passed }: Result): Child[] {
    const once = "So a mistake costs you points only once.";
    const note = (text: string) => h("p", { class: "notice" }, text);
    const tips = advice.filter(({ where }) => passed || where.includes(task.file));
    const printed = own.printing.map((check) =>
      h("div", {}, h("h3", {}, check.title), h("pre", {}, check.output)),
    );
    return [
      own.carried && note(`This task was checked as if task ${own.carried} were right. ${once}`),
      mend &&
        note(
          `These checks used the course's own earlier stages. ${once} To play your own game, fix ${mend}.`,
        ),
      printed.length > 0 && folded("What your code printed in checks that pass", printed),
      ...tips.map(({ where, message }) =>
        h(
          "div",
          { class: "advice" },
          h("h3", {}, "A tip. It does not change your points. ", placeLink(where, this.context)),
          ...fromText(message, this.context),
        ),
      ),
    ];
  }

  private goTo(where: string | null): HTMLElement {
    if (!where?.includes(".py")) return this.action("Go to my code", "write", "primary");
    const looks = { class: "primary", "data-key": "next" };
    const label = `Go to ${placeInWords(where, this.context)}`;
    return button(label, () => this.context.open?.(where), looks);
  }

  private help(task: Task): Child[] {
    const shown = hintsShown(task.id);
    if (shown < task.hints.length) {
      return [this.action(shown ? "Another hint" : "Give me a hint", "hint")];
    }
    if (!hasSolution(this.stage)) return [];
    const solution = () => this.context.act?.("solution", "task");
    return [
      this.action("Do it as a puzzle", "puzzle"),
      button("See the solution", solution, { "data-key": "solution" }),
    ];
  }

  private action(label: string, command: string, looks = ""): HTMLElement {
    return button(label, () => this.context.act?.(command), { "data-key": command, class: looks });
  }
}

/** The lines to mark in the editor. Another task's failure would only distract. */
export function markingsOf(task: Task, result: Result | null): Marking[] {
  const { problems = [], advice = [], tasks = [] } = result ?? {};
  const failures = tasks.find((each) => each.id === task.id)?.failures ?? [];
  const isGuess = (check: Check) => check.diagnosis && !check.misconception;
  const wrong = failures.slice(0, 1).filter((check) => wentWrong(check) && !isGuess(check));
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

function verdict(sign: string, title: string, place?: Child): HTMLElement {
  const mark = h("span", { class: "sign", "aria-hidden": "true" }, sign);
  return h("div", { class: "row verdict" }, mark, h("h2", {}, title), place);
}

function taskLink(label: string, id: string, looks = "primary"): HTMLElement {
  const route = `stage/${findStage(id.split(".")[0] ?? "")?.id}/${id}`;
  return link(label, route, { class: `button ${looks}`, "data-key": looks && "next" });
}
