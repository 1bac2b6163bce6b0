// A lesson, whose cells can be changed and run.

import { fetchAsset } from "../assets";
import { course } from "../course";
import { button, h, link } from "../dom";
import { Cell, type Code } from "../parts/cell";
import { fromHtml } from "../parts/prose";
import { Session } from "../python/session";
import * as work from "../work";

type Lessons = Record<string, ({ html: string } | Code)[]>;

export async function lessonPage(name: string, signal: AbortSignal): Promise<HTMLElement> {
  const lessons: Lessons = await (await fetchAsset("lessons.json")).json();
  const lesson = new Lesson(signal);
  const parts = (lessons[name] ?? []).map((part) =>
    "html" in part ? fromHtml(part.html, {}) : lesson.add(`${work.CELLS}${name}/${part.id}`, part),
  );
  const next = course.lessons[course.lessons.findIndex((each) => each.name === name) + 1];
  const stage = course.stages.find((each) => each.lessons.includes(name));
  const how =
    "Press Run under a cell, or Shift+Enter in it. Cells above it that are new or changed run first.";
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
  /** How many cells, from the top, have run in order and have not changed since. */
  private upToDate = 0;
  private session: Session | null = null;
  private queue: Promise<void> = Promise.resolve();
  private stops = 0;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => this.stop());
  }

  add(key: string, code: Code): HTMLElement {
    const position = this.cells.length;
    const controls = {
      run: () => this.run(position),
      stop: () => this.stop(),
      moveOn: () => this.cells[position + 1]?.focus(),
      changed: () => {
        this.upToDate = Math.min(this.upToDate, position);
        for (const later of this.cells.slice(position + 1)) later.dropVerdict();
      },
      texts: () => this.cells.slice(0, position).map((cell) => cell.text),
    };
    const cell = new Cell(key, code, `Cell ${position + 1}`, controls, this.signal);
    this.cells.push(cell);
    return cell.element;
  }

  stop(): void {
    this.stops++;
    this.session?.close();
    for (const cell of this.cells) cell.abandon();
  }

  private run(wanted: number): void {
    const { stops } = this;
    this.cells[wanted]?.setBusy(true);
    this.queue = this.queue.then(async () => {
      if (stops !== this.stops) return;
      if (!this.session?.isOpen) {
        this.session = new Session({ kind: "lesson", stage: null, files: work.everything() });
        this.upToDate = 0;
      }
      // The cells after this one may build on what it makes, so they count as not run.
      this.upToDate = Math.min(this.upToDate, wanted);
      while (this.session.isOpen && this.upToDate <= wanted) {
        const isWanted = this.upToDate === wanted;
        const cell = this.cells[this.upToDate++];
        if (isWanted || !cell?.runsOnlyOnRequest) await cell?.runIn(this.session, isWanted);
      }
      this.cells[wanted]?.setBusy(false);
    });
  }
}
