// One task's part of the README, with what leads up to it, and its hints.

import type { Stage, Task } from "../course";
import { type Child, fill, folded, h } from "../dom";
import { type Context, fromHtml, fromText } from "../parts/prose";
import { hintsShown } from "../progress";

interface Section {
  level: number;
  title: string;
  task?: Task;
  content: Element[];
}

export class TaskText {
  readonly element = h("div", { class: "task-text", tabindex: "0" });
  private readonly hints = h("div");
  private readonly sections: Section[];

  constructor(
    stage: Stage,
    private readonly context: Context,
  ) {
    this.sections = sectionsOf(fromHtml(stage.readme, context), stage);
  }

  show(task: Task): void {
    const position = this.sections.findIndex((section) => section.task === task);
    const own = this.sections[position];
    // A README that has no heading for the task is shown whole.
    const text = own?.content ?? this.sections.flatMap(inFull);
    const [before, after] = own ? this.around(position) : [[], []];
    const isNew = !this.sections[position - 1]?.task;
    fill(
      this.element,
      h("h2", { tabindex: "-1" }, `Task ${task.id}: ${task.title}`),
      isNew && background("Read first", before),
      h("div", { class: "prose" }, ...text),
      this.hints,
      background("See also", isNew ? after : [...before, ...after]),
    ).scrollTo(0, 0);
    this.showHints(task);
  }

  showHints(task: Task): void {
    const shown = task.hints.slice(0, hintsShown(task.id)).map((hint, position) => {
      const heading = h("h3", {}, `Hint ${position + 1} of ${task.hints.length}`);
      const looks = { class: "hint", tabindex: "-1" };
      return h("section", looks, heading, ...fromText(hint, this.context));
    });
    fill(this.hints, ...shown);
  }

  focusLastHint(): void {
    const last = this.hints.lastElementChild as HTMLElement | null;
    last?.focus({ preventScroll: true });
    last?.scrollIntoView({ block: "nearest" });
  }

  /** The nearest sections before a task that are no tasks, and those that close its part. */
  private around(position: number): [Section[], Section[]] {
    const { sections } = this;
    const end = sections.findLastIndex((section, at) => at < position && !section.task) + 1;
    const start = sections.findLastIndex((section, at) => at < end && section.task) + 1;
    const next = sections.findIndex((section, at) => at > position && section.task);
    const following = sections.slice(position + 1, next < 0 ? undefined : next);
    const leading = sections.slice(start, end);
    return [
      start ? leading.slice(closingCount(leading)) : leading,
      next < 0 ? following : following.slice(0, closingCount(following)),
    ];
  }
}

/** How many of these sections come before the heading that opens a new part. */
function closingCount(sections: Section[]): number {
  const top = Math.min(...sections.map(({ level }) => level));
  return sections.findIndex(({ level }) => level === top);
}

function sectionsOf(readme: HTMLElement, stage: Stage): Section[] {
  let current: Section = { level: 1, title: "About this stage", content: [] };
  const sections = [current];
  for (const element of [...readme.children].filter((each) => each.tagName !== "H1")) {
    const level = Number(element.tagName.match(/^H(\d)$/)?.[1]);
    const title = element.textContent;
    const id = title.match(/^Task (\d+(?:\.\d+)+)/)?.[1];
    const task = stage.tasks.find((each) => each.id === id);
    if (level && (task || level <= Math.max(current.level, 2))) {
      current = { level, title, task, content: [] };
      sections.push(current);
    } else current.content.push(element);
  }
  return sections.filter(({ task, content }) => task || content.length);
}

function inFull({ level, title, content }: Section): Element[] {
  return level > 1 ? [h("h3", {}, title), ...content] : content;
}

function background(label: string, sections: Section[]): Child {
  const parts = sections.map(({ title, content }) =>
    folded(title, [h("div", { class: "prose" }, ...content)]),
  );
  return parts.length > 0 && h("div", { class: "background" }, h("h3", {}, label), ...parts);
}
