// A lesson, whose cells can be changed and run.

import { fetchAsset } from "../assets";
import { course } from "../course";
import { button, fill, h, link } from "../dom";
import { Editor } from "../parts/editor";
import { draw } from "../parts/output";
import { fromHtml } from "../parts/prose";
import { Table } from "../parts/table";
import { borrowed } from "../progress";
import type { Shown } from "../python/messages";
import { Session } from "../python/session";
import * as shelf from "../shelf";
import * as work from "../work";

interface Code {
  id: string;
  code: string;
  stored: Shown[];
  /** It asks for input, or takes long, so it runs only when the reader asks for it. */
  live: boolean;
}

type Lessons = Record<string, ({ html: string } | Code)[]>;

export async function lessonPage(name: string, signal: AbortSignal): Promise<HTMLElement> {
  const lessons: Lessons = await (await fetchAsset("lessons.json")).json();
  const lesson = new Lesson(signal);
  const parts = (lessons[name] ?? []).map((part) =>
    "html" in part ? fromHtml(part.html, {}) : lesson.add(`cell/${name}/${part.id}`, part),
  );
  const next = course.lessons[course.lessons.findIndex((each) => each.name === name) + 1];
  const stage = course.stages.find((each) => each.lessons.includes(name));
  const how =
    "Press Run under a cell, or Shift+Enter in it. The cells above it run first, if they have not yet.";
  return h(
    "div",
    { class: "page lesson" },
    h(
      "div",
      { class: "row notice" },
      h("span", {}, how),
      button("Start Python again", () => lesson.stop()),
    ),
    ...parts,
    h(
      "p",
      { class: "row" },
      stage &&
        link(`Stage ${stage.number}: ${stage.title}`, `stage/${stage.id}`, {
          class: "button primary",
        }),
      next && link(`Next lesson: ${next.title}`, `lesson/${next.name}`, { class: "button" }),
    ),
  );
}

class Lesson {
  private readonly cells: Cell[] = [];
  private readonly done = new Set<Cell>();
  private session: Session | null = null;
  private queue: Promise<void> = Promise.resolve();
  private stops = 0;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => this.stop());
  }

  add(key: string, code: Code): HTMLElement {
    const label = `Cell ${this.cells.length + 1}`;
    const controls: Controls = {
      run: () => this.run(cell),
      stop: () => this.stop(),
      moveOn: () => this.cells[this.cells.indexOf(cell) + 1]?.editor.focus(1),
    };
    const cell = new Cell(key, code, label, controls, this.signal);
    this.cells.push(cell);
    return cell.element;
  }

  stop(): void {
    this.stops++;
    this.session?.close();
    for (const cell of this.cells) cell.abandon();
  }

  private run(wanted: Cell): void {
    const { stops } = this;
    wanted.setBusy(true);
    this.queue = this.queue.then(async () => {
      if (stops !== this.stops) return;
      if (!this.session?.isOpen) {
        this.session = new Session({ kind: "lesson", stage: null, files: work.everything() });
        this.done.clear();
      }
      const above = this.cells.slice(0, this.cells.indexOf(wanted));
      for (const cell of [
        ...above.filter((each) => !this.done.has(each) && !each.code.live),
        wanted,
      ]) {
        if (this.session.isOpen) await cell.runIn(this.session);
        this.done.add(cell);
      }
      wanted.setBusy(false);
    });
  }
}

type Controls = Record<"run" | "stop" | "moveOn", () => void>;

class Cell {
  readonly element: HTMLElement;
  readonly editor: Editor;
  private readonly output = h("div", { class: "output" });
  private readonly status = h("span", { role: "status" });
  private readonly stopper: HTMLElement;
  private table: Table | null = null;

  constructor(
    key: string,
    readonly code: Code,
    private readonly label: string,
    { run, stop, moveOn }: Controls,
    signal: AbortSignal,
  ) {
    const onEdit = (text: string) => shelf.write(key, text === code.code ? null : text);
    const onRun = (goesOn: boolean) => {
      run();
      if (goesOn) moveOn();
    };
    this.editor = new Editor({ label, text: code.code, onEdit, onRun });
    this.stopper = button("Stop", stop, { hidden: true });
    const revert = button("Undo my changes", () => shelf.write(key, null), { class: "quiet" });
    const follow = () => {
      this.editor.text = shelf.read(key) ?? code.code;
      revert.hidden = shelf.read(key) === null;
    };
    follow();
    shelf.watch(key, follow, signal);
    signal.addEventListener("abort", () => this.editor.destroy());
    const runner = button("Run", run, { "aria-label": `Run ${label.toLowerCase()}` });
    const tools = h("div", { class: "row toolbar" }, runner, this.stopper, this.status, revert);
    this.element = h("div", { class: "cell" }, this.editor.element, tools, this.output);
    this.showStored();
  }

  setBusy(isBusy: boolean): void {
    this.stopper.hidden = !isBusy;
    if (isBusy || this.status.textContent === "Running…")
      fill(this.status, isBusy ? "Running…" : "");
  }

  abandon(): void {
    this.table?.abandon();
    this.setBusy(false);
  }

  async runIn(session: Session): Promise<void> {
    this.setBusy(true);
    this.table = new Table(`What ${this.label.toLowerCase()} shows`);
    fill(this.output, this.table.element);
    const entry = { text: this.editor.text, files: work.everything(), borrowed: borrowed() };
    const reply = await session.enter<{ lacks?: string }>(entry, this.table);
    await this.table.finish();
    this.setBusy(false);
    if (reply) fill(this.status, "Done.");
    if (reply?.lacks) {
      this.showStored();
      const stored = this.code.stored.length
        ? " Below is what it showed when the lesson was written."
        : "";
      this.output.prepend(
        h(
          "p",
          { class: "notice" },
          `This cell needs ${reply.lacks}, which this site does not have.${stored}`,
        ),
      );
    }
  }

  private showStored(): void {
    const log = h("div", { class: "log" });
    for (const event of this.code.stored) draw(log, event);
    fill(this.output, log);
  }
}
