// What can take the place of the README and the editor: a trace, the diagram, the solution.

import { fileName, type Stage } from "../course";
import { type Child, h } from "../dom";
import * as checker from "../python/checker";
import type { Check } from "../python/messages";
import * as work from "../work";
import { inColour } from "./editor";
import { traceViewer } from "./output";
import { fromText } from "./prose";

export async function traceView(stage: Stage, check: Check): Promise<Child[]> {
  return [traceViewer(await checker.trace(stage, work.everything(), check.id), true)];
}

export async function diagramView(stage: Stage): Promise<Child[]> {
  const { svg, text, remarks } = await checker.diagram(stage, work.everything());
  // As an image, an SVG can run nothing.
  const source = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return [
    ...remarks.map((remark) => h("p", { class: "notice" }, remark)),
    svg &&
      h(
        "p",
        {},
        "Each box is one of your classes. An arrow leads from a class to the class that it extends.",
      ),
    svg && h("img", { src: source, alt: "Your class diagram. The same follows as text." }),
    svg && h("details", {}, h("summary", {}, "The same, as text"), h("pre", {}, text)),
  ];
}

export async function solutionView(stage: Stage): Promise<Child[]> {
  const listing = (title: string, code: string) =>
    h("div", {}, h("h3", {}, title), h("pre", {}, ...inColour(code)));
  const pairs = Object.entries(stage.solution).map(([path, code]) =>
    h(
      "div",
      { class: "pair" },
      listing(`Your ${fileName(path)}`, work.read(path) ?? ""),
      listing(`The course's ${fileName(path)}`, code),
    ),
  );
  return [
    stage.why && h("h3", {}, "Why it is built this way"),
    ...fromText(stage.why, {}),
    ...pairs,
  ];
}
