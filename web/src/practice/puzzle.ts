// One task's lines, to put in order. The student's files are never changed.

import type { Stage, Task } from "../course";
import { button, type Child, fill, h } from "../dom";
import { inColour } from "../editor/colour";
import { fromText } from "../parts/prose";
import { practise } from "../python/checker";
import * as work from "../work";
import { Arranger } from "./arranger";
import type { Part, Puzzle } from "./messages";

export async function puzzle(stage: Stage, task: Task): Promise<Child[]> {
  const files = work.everything();
  const whole = await practise<Puzzle>("puzzle", stage, files, { task: task.id });
  const element = h("div", { class: "practice" });
  const solved: string[] = [];
  const given = (opening: string) => whole.additions.flatMap((a) => fromText(opening + a, {}));

  function show(): void {
    const part = whole.parts[solved.length];
    const count =
      whole.parts.length > 1 ? `, part ${solved.length + 1} of ${whole.parts.length}` : "";
    const title = part ? `Task ${task.id}${count}: ${part.name}` : "✓ Right: the checks pass";
    const heading = h("h3", { tabindex: "-1" }, title);
    fill(element, heading, ...(part ? arranging(part) : ending()));
    heading.focus();
  }

  function arranging(part: Part): Child[] {
    const outcome = h("div", { role: "status" });
    const arranger = new Arranger(part, () => fill(outcome));
    let isChecking = false;
    const check = async () => {
      if (isChecking) return;
      isChecking = true;
      const details = { puzzle: whole, part: solved.length, lines: arranger.placed };
      const checking = practise<{ fault: string; code: string }>("arrange", stage, files, details);
      const { fault, code } = await checking.finally(() => {
        isChecking = false;
      });
      if (fault) {
        fill(outcome, h("div", { class: "notice bad" }, ...fromText(fault, {})));
        outcome.scrollIntoView({ block: "nearest" });
      } else {
        solved.push(code);
        show();
      }
    };
    const placeOne = () => {
      const at = part.solution.findIndex((line, n) => String(line) !== String(arranger.placed[n]));
      const [right, extra] = [part.solution[at], arranger.placed[part.solution.length]];
      if (right) arranger.move(right[0], at, right[1]);
      else if (extra) arranger.move(extra[0], null);
    };
    const spare = part.pieces.length - part.solution.length;
    const about = [
      "Drag or tap the lines into the function, put them in order, and indent them.",
      spare > 0 && (spare === 1 ? "One line is wrong." : `${spare} lines are wrong.`),
      part.kept.length > 0 && "The lines that you already have right are there for you.",
    ];
    return [
      h("p", {}, about.filter(Boolean).join(" ")),
      whole.note && h("p", { class: "notice" }, whole.note),
      ...(solved.length ? [] : given("This is given. ")),
      arranger.element,
      h(
        "p",
        { class: "row" },
        button("Check this order", check, { class: "primary" }),
        button("Place one line for me", placeOne),
      ),
      outcome,
    ];
  }

  function ending(): Child[] {
    return [
      h("p", {}, "Your files are not changed. Now go back to your code, and write it yourself."),
      ...given(""),
      ...whole.parts.flatMap(({ name, module }, n) => [
        h("h4", {}, `${name}, in ${module.split(".").at(-1)}.py`),
        h("pre", {}, ...inColour(solved[n] ?? "")),
      ]),
    ];
  }

  show();
  return [element];
}
