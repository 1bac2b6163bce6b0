// One task of a stage at a time: its text, its place in the file, and its result.

import type { Stage, Task } from "../course";
import { ask, attempt, button, fill, h, menu, paragraphs, reasonOf, refill } from "../dom";
import { COPIED } from "../keeping/copies";
import { Pane } from "../parts/panes";
import type { Context } from "../parts/prose";
import { type Tab, Tabs } from "../parts/tabs";
import * as progress from "../progress";
import { type Result, wentWrong } from "../python/messages";
import { FilesPane } from "../stage/files";
import { LiveCheck } from "../stage/live-check";
import { borrow, menuItems, reset, undoResetButton, wantsSolution } from "../stage/more";
import { Prompt } from "../stage/prompt";
import { markingsOf, Results } from "../stage/results";
import { steps } from "../stage/steps";
import { TaskText } from "../stage/task-text";
import { VIEWS } from "../stage/views";
import * as storage from "../storage";
import { Game } from "../table/game";
import * as work from "../work";

/** The result takes room from the editor only once it has more to say, and until the next task. */
const [SHORT_RESULT, TALL_RESULT] = [34, 52];

export class StagePage {
  readonly element: HTMLElement;
  readonly skipLinks = [
    button("Skip to my code", () => this.backToCode()),
    button("Skip to the task", () => this.skipTo(this.taskPane, this.text.element)),
    button("Skip to the result", () => this.showResult()),
  ];
  private readonly context: Context;
  private readonly steps = h("nav", { class: "steps", "aria-label": "Tasks" });
  private readonly actions = h("div", { class: "row actions" });
  private readonly position = h("span", { class: "grow" });
  private readonly desk = h("div", { class: "desk" });
  private readonly overlay = h("section", { class: "overlay", tabindex: "-1", hidden: true });
  private readonly dock = new Tabs("Result, prompt and output", () => this.openDock());
  private readonly taskPane: Pane;
  private readonly dockPane: Pane;
  private readonly text: TaskText;
  private readonly files: FilesPane;
  private readonly results: Results;
  private readonly live: LiveCheck;
  private readonly output: Game;
  private readonly prompt: Prompt;
  private task!: Task;
  private result: Result | null = null;
  private view = new AbortController();
  /** Whether the entry before this one in the history is the task under the view. */
  private isViewOnTask = false;

  constructor(
    readonly stage: Stage,
    signal: AbortSignal,
  ) {
    this.context = {
      stage,
      act: (command, words) => void attempt(() => this.act(command, words)),
      open: (where) => this.backToCode(where),
      tryOut: (statements, earlier) => {
        this.closeView();
        this.dock.choose("try");
        this.prompt.tryOut(statements, earlier);
      },
    };
    this.text = new TaskText(stage, this.context);
    this.files = new FilesPane(stage, (path) => this.run(path), signal);
    this.results = new Results(stage, this.context, (id) => this.openView("trace", id));
    this.output = new Game(signal);
    this.prompt = new Prompt(stage, () => Boolean(this.result?.mend), signal);
    this.live = new LiveCheck(stage, (result) => this.update(result), signal);

    const reading = h("section", { class: "pane reading", "aria-label": "The task" });
    const lower = h("section", { class: "pane dock", "aria-label": "The result" });
    this.taskPane = new Pane(reading, "task", 38, "start");
    this.dockPane = new Pane(lower, "result", SHORT_RESULT, "end");
    const readme = button("Whole README", () => this.openView("readme"), { class: "quiet" });
    fill(reading, bar(this.position, readme, this.taskPane.foldButton), this.text.element);
    fill(lower, bar(this.dock.list, this.live.element, this.dockPane.foldButton), this.dock.panel);
    const writing = h("div", { class: "writing" }, this.files.element, this.dockPane.handle, lower);
    fill(this.desk, reading, this.taskPane.handle, writing);
    const title = h("h1", {}, `Stage ${stage.number}: ${stage.title}`);
    const head = h("div", { class: "row head" }, title, this.steps, this.actions);
    this.element = h("div", { class: "stage" }, head, this.desk, this.overlay);

    this.setTabs(false);
    this.showActions();
    this.overlay.addEventListener("keydown", ({ key }) => key === "Escape" && this.backToCode());
    for (const keys of [progress.LOANS, work.BACKUPS]) {
      storage.watch(keys, () => this.showActions(), signal);
    }
    storage.watch(COPIED, () => this.update(this.result), signal);
    storage.watch(work.FILES, () => this.output.outdate(), signal);
    signal.addEventListener("abort", () => this.view.abort());
  }

  /** Follows the address. With no task in it, a student comes back to the one that was next. */
  show([id, view = "", detail = ""]: string[]): void {
    const { tasks } = this.stage;
    const wanted = id ?? progress.lastMark(this.stage)?.next?.task;
    const task = tasks.find((each) => each.id === wanted) ?? tasks[0];
    if (!task) return;
    const isNewTask = task !== this.task;
    const isFirst = !this.task;
    this.task = task;
    if (task.id !== id) history.replaceState(history.state, "", this.address());
    this.isViewOnTask &&= view !== "";
    void this.showView(view, detail);
    if (!isNewTask) return;
    fill(this.position, `Task ${tasks.indexOf(task) + 1} of ${tasks.length}`);
    this.text.show(task);
    this.files.showTask(task);
    this.dock.select("check");
    this.dockPane.suggest(SHORT_RESULT);
    this.update(this.result);
    if (!isFirst && !view) this.text.element.querySelector("h2")?.focus();
  }

  private update(result: Result | null): void {
    this.result = result;
    if (!this.task) return;
    refill(this.steps, steps(this.stage, this.task, result));
    this.results.show(this.task, result);
    if (this.results.needsRoom) this.dockPane.suggest(TALL_RESULT);
    this.files.mark(markingsOf(this.task, result));
  }

  private openDock(): void {
    this.dockPane.fold(false);
    if (this.dock.current !== "check") this.dockPane.suggest(TALL_RESULT);
  }

  private setTabs(hasOutput: boolean): void {
    const onChoose = () => this.prompt.open();
    const tabs: Tab[] = [
      { key: "check", label: "Result", content: () => this.results.element },
      { key: "try", label: "Prompt", content: () => this.prompt.element, onChoose },
    ];
    if (hasOutput) tabs.push({ key: "run", label: "Output", content: () => this.output.element });
    this.dock.set(tabs);
  }

  private showActions(): void {
    refill(
      this.actions,
      undoResetButton(this.stage),
      progress.borrowed().includes(this.stage.id) && h("span", { class: "badge" }, "borrowed"),
      this.stage.playable && button("Play", () => this.openView("play"), { "data-key": "play" }),
      menu("More", ...menuItems(this.stage, (command) => this.context.act?.(command))),
    );
  }

  /** Does what a text asks for by this command's name. */
  private async act(command: string, words = ""): Promise<void> {
    if (command === "solution" && !(await wantsSolution(this.stage))) return;
    if (command === "trace") return this.traceFailure();
    if (command in VIEWS) return this.openView(command, words.trim());
    if (command === "borrow") return borrow(this.stage);
    this.closeView();
    if (command === "reset") {
      await reset(this.stage);
      this.text.showHints(this.task);
    } else if (command === "hint") this.nextHint();
    else if (command === "try") this.dock.choose("try");
    else if (command === "write") {
      this.files.showTask(this.task);
      this.files.open();
    } else {
      this.dock.choose("check");
      this.live.schedule(0);
    }
  }

  private nextHint(): void {
    const { id, hints } = this.task;
    progress.setHintsShown(id, Math.min(progress.hintsShown(id) + 1, hints.length));
    this.update(this.result);
    this.taskPane.fold(false);
    this.text.showHints(this.task);
    this.text.focusLastHint();
  }

  private async traceFailure(): Promise<void> {
    const own = this.result?.tasks.find((each) => each.id === this.task.id);
    const check = own?.failures.find(wentWrong);
    if (check) return this.openView("trace", check.id);
    const why = "This shows a failing check line by line, and none fails in this task.";
    await ask("Nothing to step through", paragraphs(why));
  }

  private run(path: string): void {
    this.setTabs(true);
    this.dock.choose("run");
    void this.output.start(() => ({ stage: this.stage.id, path, files: work.everything() }));
  }

  private address(...rest: string[]): string {
    const parts = ["stage", this.stage.id, this.task.id, ...rest.filter(Boolean)];
    return `#/${parts.map(encodeURIComponent).join("/")}`;
  }

  private openView(name: string, detail = ""): void {
    this.isViewOnTask = this.overlay.hidden === true;
    location.hash = this.address(name, detail);
  }

  private closeView(): void {
    if (this.overlay.hidden) return;
    void this.showView("", "");
    if (this.isViewOnTask) history.back();
    else history.pushState(history.state, "", this.address());
  }

  private async showView(name: string, detail: string): Promise<void> {
    const found = Object.hasOwn(VIEWS, name) ? VIEWS[name] : undefined;
    const view = found?.isOffered?.(this.stage) === false ? undefined : found;
    const wasInView = this.overlay.contains(document.activeElement);
    this.view.abort();
    this.view = new AbortController();
    this.overlay.hidden = !view;
    this.desk.inert = Boolean(view);
    if (!view) {
      fill(this.overlay);
      if (wasInView) this.files.open();
      return;
    }
    const waiting = h("p", { role: "status" }, "Working on it…");
    const body = h("div", { class: `body view-${name}`, tabindex: "0" }, waiting);
    const back = button("← Back to my code", () => this.backToCode());
    fill(this.overlay, bar(back, h("h2", {}, view.title)), body);
    this.overlay.setAttribute("aria-label", view.title);
    this.overlay.focus();
    const { stage, task, context } = this;
    try {
      fill(body, ...(await view.make({ stage, task, detail, context, signal: this.view.signal })));
    } catch (error) {
      fill(body, h("p", { class: "notice" }, reasonOf(error)));
    }
  }

  private backToCode(where?: string): void {
    this.closeView();
    this.files.open(where);
  }

  private showResult(): void {
    this.dock.select("check");
    this.skipTo(this.dockPane, this.results.element.querySelector(".body"));
  }

  private skipTo(pane: Pane, target: HTMLElement | null): void {
    this.closeView();
    pane.fold(false);
    target?.focus();
  }
}

function bar(...content: HTMLElement[]): HTMLElement {
  return h("div", { class: "row bar" }, ...content);
}
