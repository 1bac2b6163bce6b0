// One stage: its README, its files, and beside them the results, the game and the prompt.

import { findStage, type Stage } from "../course";
import { ask, attempt, button, type Child, fill, h, reasonOf, refill } from "../dom";
import { FilesPane } from "../parts/files";
import { Game, type Program } from "../parts/game";
import { LiveCheck } from "../parts/live-check";
import { Prompt } from "../parts/prompt";
import { type Context, fromHtml } from "../parts/prose";
import { Results, wentWrong } from "../parts/results";
import { Tabs } from "../parts/tabs";
import { diagramView, solutionView, traceView } from "../parts/views";
import * as progress from "../progress";
import type { Check } from "../python/messages";
import * as shelf from "../shelf";
import * as work from "../work";

const RESET = "Before a reset";

export class StagePage {
  readonly element: HTMLElement;
  private readonly actions = h("div", { class: "row actions" });
  private readonly desk: HTMLElement;
  private readonly overlay = h("section", { class: "overlay", tabindex: "-1", hidden: true });
  private readonly side = new Tabs("Results, game and prompt");
  private readonly files: FilesPane;
  private readonly results: Results;
  private readonly live: LiveCheck;
  private readonly game: Game;
  private readonly prompt: Prompt;

  constructor(
    private readonly stage: Stage,
    signal: AbortSignal,
  ) {
    const context: Context = {
      stage,
      act: (command, words) => void attempt(() => this.act(command, words)),
      open: (where) => this.backToCode(where),
      tryOut: (lines) => {
        this.side.choose("try");
        this.prompt.enter(lines);
      },
    };
    this.files = new FilesPane(stage, (path) => this.play({ path }), signal);
    this.results = new Results(
      stage,
      context,
      (check) => this.trace(check),
      (task) => this.readAbout(task),
      (where) => this.files.turnTo(where),
    );
    this.game = new Game(signal);
    this.prompt = new Prompt(stage, () => this.results.isOnLoan, signal);
    this.live = new LiveCheck(
      stage,
      (result) => {
        this.results.show(result);
        this.files.mark(this.results.markings());
      },
      signal,
    );

    const readme = fromHtml(stage.readme, context);
    readme.querySelector("h1")?.remove();
    const reading = h(
      "section",
      { class: "readme", tabindex: "0", "aria-label": "Instructions" },
      readme,
    );
    // The skeletons send the reader to the README by that name.
    const named = h("div", { class: "reading" }, h("p", { class: "strip" }, "README.md"), reading);
    this.desk = h("div", { class: "desk" }, named, this.files.element);
    this.overlay.addEventListener(
      "keydown",
      (event) => event.key === "Escape" && this.backToCode(),
    );
    const idle = h(
      "p",
      { class: "idle" },
      stage.playable
        ? "Play runs the game on your own code."
        : "“Run this file” shows here what a file prints.",
    );
    this.game.element.append(idle);
    this.side.set([
      { key: "check", label: "Results", content: () => this.results.element },
      { key: "play", label: stage.playable ? "Game" : "Output", content: () => this.game.element },
      {
        key: "try",
        label: "Prompt",
        content: () => this.prompt.element,
        onChoose: () => this.prompt.open(),
      },
    ]);
    if (stage.playable)
      idle.append(
        " ",
        button("Play", () => this.play(), { class: "primary" }),
      );
    this.element = h(
      "div",
      { class: "stage" },
      h(
        "div",
        { class: "row head" },
        h("h1", {}, `Stage ${stage.number}: ${stage.title}`),
        this.actions,
      ),
      this.desk,
      this.overlay,
      h(
        "section",
        { class: "side", "aria-label": "Results" },
        this.side.list,
        this.live.element,
        this.side.panel,
      ),
    );
    this.showActions();
    for (const keys of [progress.LOANS, work.BACKUPS])
      shelf.watch(keys, () => this.showActions(), signal);
    shelf.watch(work.FILES, () => this.game.outdate(), signal);
    this.resume();
  }

  /** A student who comes back finds the task that was next, and its file. */
  private resume(): void {
    const next = progress.lastMark(this.stage)?.next;
    if (!next) return;
    // Nothing can be scrolled until it is in the page.
    requestAnimationFrame(() => {
      this.files.turnTo(next.where);
      this.readAbout(next.task);
    });
  }

  /** Does what the terminal's command of this name does. */
  private act(command: string, words?: string): unknown {
    const failure = this.results.task?.failures.find(wentWrong);
    const commands: Record<string, () => unknown> = {
      play: () => this.play({ words }),
      try: () => this.side.choose("try"),
      diagram: () => this.cover("Your classes", diagramView(this.stage)),
      solution: () => this.showSolution(),
      borrow: () => this.borrow(),
      reset: () => this.reset(),
      trace: () =>
        failure
          ? this.trace(failure)
          : ask("Nothing to step through", [
              h("p", {}, "This shows a failing check line by line, and none fails in this task."),
            ]),
      hint: () => {
        this.side.select("check");
        this.results.nextHint();
      },
    };
    const check = () => {
      this.side.select("check");
      this.live.schedule(0);
    };
    return (commands[command] ?? check)();
  }

  private readAbout(task: string): void {
    const headings = [...this.desk.querySelectorAll<HTMLElement>(".readme :is(h2, h3)")];
    const heading = headings.find((each) => each.textContent.startsWith(`Task ${task}:`));
    heading?.closest(".readme")?.scrollTo(0, heading.offsetTop - 12);
  }

  private showActions(): void {
    const action = (label: string, key: string, act = () => this.act(key)) =>
      button(label, act, { "data-key": key, class: key === "play" ? "primary" : "" });
    const backup = work.backups().find((each) => String(each.covers) === this.stage.id);
    refill(
      this.actions,
      action("Diagram", "diagram"),
      action("Solution", "solution"),
      progress.borrowed().includes(this.stage.id)
        ? action("Borrowed: give it back", "borrow", () => progress.giveBack(this.stage))
        : action("Borrow", "borrow"),
      action("Reset", "reset"),
      backup?.reason === RESET && action("Undo the reset", "undo", () => this.undoReset(backup)),
      this.stage.playable && action("Play", "play"),
    );
  }

  private play({ path, words }: Partial<Program> = {}): void {
    this.side.select("play");
    this.game.element.scrollIntoView({ block: "nearest" });
    void this.game.start(() => ({ ...this.program(path), words }));
  }

  private program(path?: string): Program {
    const needed = [...this.stage.foundations, this.stage.id];
    const lent = progress
      .borrowed()
      .filter((id) => !path && needed.includes(id))
      .flatMap((id) => findStage(id) ?? []);
    const files = Object.assign(work.everything(), ...lent.map((stage) => stage.solution));
    const numbers = lent.map((stage) => stage.number).join(", ");
    const note = lent.length
      ? `Borrowed from the course: stage ${numbers}`
      : "Running on your code";
    return { stage: this.stage.id, path, files, note };
  }

  private trace(check: Check): Promise<void> {
    return this.cover(`Step by step: ${check.title}`, traceView(this.stage, check));
  }

  private async cover(title: string, content: Promise<Child[]>): Promise<void> {
    const body = h(
      "div",
      { class: "body", tabindex: "0" },
      h("p", { role: "status" }, "Working on it…"),
    );
    const back = button("Back to my code", () => this.backToCode());
    fill(this.overlay, h("div", { class: "row toolbar" }, h("h2", {}, title), back), body);
    this.overlay.setAttribute("aria-label", title);
    this.overlay.hidden = false;
    this.desk.inert = true;
    this.overlay.focus();
    fill(body, ...(await content.catch((error) => [h("p", { class: "notice" }, reasonOf(error))])));
  }

  private backToCode(where?: string): void {
    this.overlay.hidden = true;
    this.desk.inert = false;
    this.files.open(where);
  }

  private async showSolution(): Promise<void> {
    const warning = h(
      "p",
      {},
      "This stage does not pass yet, and you will learn more by finishing it. A hint gives a smaller step.",
    );
    if (
      progress.lastMark(this.stage)?.passed ||
      (await ask("See the whole solution?", [warning], "Show it"))
    ) {
      await this.cover("Your code and the course's", solutionView(this.stage));
    }
  }

  private async borrow(): Promise<void> {
    const about = [
      "Games and lessons then use the course's own version of this stage, and of any unfinished stage that it builds on. So you can go on, and come back later.",
      "Your files stay as they are, and only your own code earns points.",
    ];
    if (
      await ask(
        "Borrow this stage?",
        about.map((text) => h("p", {}, text)),
        "Borrow it",
      )
    ) {
      await progress.borrow(this.stage);
    }
  }

  private async reset(): Promise<void> {
    const { id, files, hints } = this.stage;
    const about = h(
      "p",
      {},
      "Its files go back to how they began, and files that you added stay. Your work is kept in a backup, so you can undo this.",
    );
    if (!(await ask("Start this stage again?", [about], "Reset"))) return;
    const added = Object.entries(work.changedIn([id])).filter(([path]) => !files.includes(path));
    work.replace([id], Object.fromEntries(added), RESET);
    for (const task of Object.keys(hints)) progress.setHintsShown(task, 0);
  }

  private undoReset(backup: work.Backup): void {
    work.restore(backup);
    if (shelf.currentTrouble() !== "full") work.forget(backup);
    this.backToCode();
  }
}
