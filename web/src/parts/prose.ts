// The course's texts, with their links and their terminal commands made to work on the site.

import DOMPurify from "dompurify";
import { course, findStage, type Stage } from "../course";
import { button, fill, h, link } from "../dom";
import { inColour, transcriptRow } from "../editor/colour";
import { neededBy, statementsOf } from "./examples";

/** What the page that shows the text can do. */
export interface Context {
  stage?: Stage;
  /** Does what this `oopdeck` command does. */
  act?: (command: string, words?: string) => void;
  open?: (path: string) => void;
  tryOut?: (statements: string[][], earlier: string[][]) => void;
}

/** What stands on the site for each command. */
const COMMANDS: Record<string, string> = {
  check: "Check",
  watch: "Check",
  hint: "Hint",
  play: "Play",
  try: "Prompt",
  trace: "Step through",
  diagram: "Diagram",
  quiz: "Quiz",
  puzzle: "Puzzle",
  solution: "Solution",
  borrow: "Borrow",
  reset: "Reset",
};

/** A README, or a part of a lesson. */
export function fromHtml(html: string, context: Context): HTMLElement {
  const root = h(
    "div",
    { class: "prose" },
    DOMPurify.sanitize(html, { RETURN_DOM_FRAGMENT: true }),
  );
  for (const anchor of root.querySelectorAll("a")) relink(anchor, context);
  for (const code of root.querySelectorAll(":not(pre, a) > code")) {
    code.replaceWith(inlineCode(code.textContent, context));
  }
  const earlier: string[][] = [];
  for (const code of root.querySelectorAll("pre > code[class^=language-py]")) {
    const typed = statementsOf(code.textContent);
    const rows = code.textContent.trimEnd().split("\n");
    fill(code, ...(typed.length ? rows.map(transcriptRow) : inColour(code.textContent)));
    if (typed.length && context.tryOut) {
      code.parentElement?.after(tryButton(typed, neededBy(typed, earlier), context));
    }
    earlier.push(...typed);
  }
  for (const code of root.querySelectorAll("pre > code.language-text")) {
    const isDrawing = /[─│]/.test(code.textContent); // which wrapping would ruin
    if (!isDrawing) fill(code, ...code.textContent.trimEnd().split("\n").map(transcriptRow));
  }
  for (const wide of root.querySelectorAll<HTMLElement>("pre, table")) wide.tabIndex = 0;
  return root;
}

/** A message or a hint. It may quote the student, so it is only ever text. */
export function fromText(text: string, context: Context): HTMLElement[] {
  const paragraphs = text.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
  return paragraphs.flatMap((paragraph) => {
    if (paragraph.startsWith(">>> ")) return listing(paragraph);
    // Indented lines are code.
    const runs = paragraph.match(/(?:^ .*\n?)+|(?:^[^ \n].*\n?)+/gm) ?? [];
    return runs.map((run) => (run.startsWith(" ") ? listing(run) : sentences(run, context)));
  });
}

function listing(text: string): HTMLElement {
  const rows = text.trimEnd().split("\n");
  const margin = Math.min(...rows.map((row) => row.search(/\S|$/)));
  return h("pre", {}, ...rows.map((row) => transcriptRow(row.slice(margin))));
}

function sentences(text: string, context: Context): HTMLElement {
  const pieces = text.split(/`([^`\n]+)`|notebooks\/([\w-]+)\.ipynb/).map((piece, position) => {
    if (!piece || position % 3 === 0) return piece;
    return position % 3 === 1 ? inlineCode(piece, context) : lessonLink(piece);
  });
  return h("p", {}, ...pieces);
}

export function tryButton(statements: string[][], earlier: string[][], context: Context) {
  const tryOut = () => context.tryOut?.(statements, earlier);
  return button("Try it at the prompt", tryOut, { class: "try" });
}

function lessonLink(name: string): Node | string {
  const lesson = course.lessons.find((each) => each.name === name);
  return lesson ? link(`the lesson “${lesson.title}”`, `lesson/${name}`) : name;
}

function inlineCode(text: string, context: Context): HTMLElement {
  const found = text.match(/^oopdeck (\w+)(?: (\d+)\S*)?((?: \w+)*)/) ?? [];
  const [, command = "", name = "", words = ""] = found;
  const stage = name ? findStage(name) : context.stage;
  const label = COMMANDS[command];
  const looks = { class: "command" };
  if (command === "submit") return link("Download my work", "work", looks);
  if (command === "notebook") return link("Lessons", "lessons", looks);
  if (label && stage && text.includes("--reference")) return link(label, `play/${stage.id}`, looks);
  if (label && stage && stage === context.stage) {
    return button(label + words.replace(" ", ": "), () => context.act?.(command, words), looks);
  }
  if (label && stage) return link(`${label} in stage ${stage.number}`, `stage/${stage.id}`, looks);
  const [code, path] = [h("code", {}, text), `${context.stage?.id}/${text}`];
  if (!context.open || !(path in course.starting)) return code;
  return button(code, () => context.open?.(path), { class: "link" });
}

/** The course's links lead to files of a workspace. Those that the site lacks become plain text. */
function relink(anchor: HTMLAnchorElement, context: Context): void {
  const target = anchor.getAttribute("href") ?? "";
  if (/^https?:/.test(target)) {
    Object.assign(anchor, { target: "_blank", rel: "noreferrer" });
    return;
  }
  const from = context.stage ? `stages/${context.stage.id}/` : "notebooks/";
  const path = new URL(target, `file:///${from}`).pathname;
  const lesson = path.match(/^\/notebooks\/(.+)\.ipynb$/)?.[1];
  const file = path.replace(/^\/stages\//, "");
  const stage = findStage(file);
  if (lesson) anchor.href = `#/lesson/${lesson}`;
  else if (file in course.starting && context.open) {
    const open = button(null, () => context.open?.(file), { class: "link" });
    anchor.replaceWith(fill(open, ...anchor.childNodes));
  } else if (stage && !target.startsWith("#")) anchor.href = `#/stage/${stage.id}`;
  else anchor.replaceWith(...anchor.childNodes);
}
