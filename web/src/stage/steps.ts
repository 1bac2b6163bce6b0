// The row of a stage's tasks, each with its state.

import type { Stage, Task } from "../course";
import { h, link } from "../dom";
import { rememberedStates, statesOf } from "../progress";
import type { Result } from "../python/messages";

const WORDS = { passed: "passed", wrong: "not right yet", todo: "to do" };

export function steps(stage: Stage, current: Task, result: Result | null): HTMLElement {
  const states = result ? statesOf(result) : rememberedStates(stage);
  const items = stage.tasks.map((task, position) => {
    const state = states[task.id] ?? "todo";
    const label = `Task ${task.id}: ${task.title}, ${WORDS[state]}`;
    const sign = { passed: "✓", wrong: "✗", todo: String(position + 1) }[state];
    const step = link(sign, `stage/${stage.id}/${task.id}`, {
      class: state,
      title: label,
      "aria-label": label,
      "aria-current": task === current && "step",
      tabindex: task === current ? "0" : "-1",
      "data-key": task.id,
    });
    return h("li", {}, step);
  });
  const list = h("ol", {}, ...items);
  list.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const links = [...list.querySelectorAll("a")];
    if (by) links[links.indexOf(event.target as HTMLAnchorElement) + by]?.focus();
  });
  return list;
}
