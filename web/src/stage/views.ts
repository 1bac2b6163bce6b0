// What can take the place of the task and the editor. Each has an address, so Back closes it:
// #/stage/STAGE/TASK/VIEW/DETAIL

import { fileName, findStage, hasSolution, type Stage, type Task } from "../course";
import { type Child, folded, h } from "../dom";
import { inColour } from "../editor/colour";
import { type Context, fromHtml, fromText } from "../parts/prose";
import { puzzle } from "../practice/puzzle";
import { quiz } from "../practice/quiz";
import { borrowed } from "../progress";
import * as checker from "../python/checker";
import { Game, type Program } from "../table/game";
import { traceViewer } from "../table/output";
import * as work from "../work";

export interface Opening {
  stage: Stage;
  task: Task;
  detail: string;
  context: Context;
  /** Aborted when the view closes. */
  signal: AbortSignal;
}

interface View {
  title: string;
  make(opening: Opening): Child[] | Promise<Child[]>;
  /** Its entry in the menu “More”, if it has one. */
  label?: string;
  isOffered?(stage: Stage): boolean;
}

export const VIEWS: Record<string, View> = {
  readme: { title: "The whole README", make: readme },
  trace: { title: "Step by step", make: trace },
  play: { title: "Your game", make: play, isOffered: (stage) => stage.playable },
  diagram: { title: "Your classes", label: "Diagram", make: diagram },
  quiz: {
    title: "A quiz on your own code",
    label: "Quiz",
    make: ({ stage, detail }) => quiz(stage, detail),
  },
  puzzle: {
    title: "Put the lines in order",
    label: "Puzzle",
    make: ({ stage, task }) => puzzle(stage, task),
    isOffered: hasSolution,
  },
  solution: {
    title: "Your code and the course's",
    label: "Solution",
    make: solution,
    isOffered: hasSolution,
  },
};

function readme({ stage, context }: Opening): Child[] {
  const text = fromHtml(stage.readme, context);
  text.querySelector("h1")?.remove();
  return [text];
}

async function trace({ stage, detail }: Opening): Promise<Child[]> {
  return [traceViewer(await checker.trace(stage, work.everything(), detail), true)];
}

function play({ stage, detail, signal }: Opening): Child[] {
  const game = new Game(signal);
  void game.start(() => ({ ...ownGame(stage), words: detail }));
  return [game.element];
}

function ownGame(stage: Stage): Program {
  const needed = borrowed().filter((id) => [...stage.foundations, stage.id].includes(id));
  const lent = needed.flatMap((id) => findStage(id) ?? []);
  const files = Object.assign(work.everything(), ...lent.map((each) => each.solution));
  const numbers = lent.map((each) => each.number).join(", ");
  const note = lent.length ? `Borrowed from the course: stage ${numbers}` : "Running on your code";
  return { stage: stage.id, files, note };
}

async function diagram({ stage }: Opening): Promise<Child[]> {
  const { svg, text, remarks } = await checker.diagram(stage, work.everything());
  // As an image, an SVG can run nothing.
  const source = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const about =
    "Each box is one of your classes. An arrow leads from a class to the class that it extends.";
  return [
    ...remarks.map((remark) => h("p", { class: "notice" }, remark)),
    svg && h("p", {}, about),
    svg && h("img", { src: source, alt: "Your class diagram. The same follows as text." }),
    svg && folded("The same, as text", [h("pre", {}, text)]),
  ];
}

function solution({ stage, task, detail }: Opening): Child[] {
  const isWhole = detail !== "task";
  const listing = (title: string, code: string) =>
    h("div", {}, h("h3", {}, title), h("pre", {}, ...inColour(code)));
  const pairs = Object.entries(isWhole ? stage.solution : task.solution).map(([path, code]) =>
    h(
      "div",
      { class: "pair" },
      listing(`Your ${fileName(path)}`, work.read(path) ?? ""),
      listing(`The course's ${fileName(path)}`, code),
    ),
  );
  if (!isWhole) return pairs;
  return [
    stage.why && h("h3", {}, "Why it is built this way"),
    ...fromText(stage.why, {}),
    ...pairs,
  ];
}
