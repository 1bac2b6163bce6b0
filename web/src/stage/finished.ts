// What a finished stage says, and a finished course.

import { course, hasSolution, type Stage } from "../course";
import { button, type Child, h, link } from "../dom";
import { uncopiedParts } from "../keeping/copies";
import { downloadButton } from "../keeping/download";
import type { Context } from "../parts/prose";
import { isCourseFinished, lastMark, requiredStages } from "../progress";

export function celebration(icon: string, title: string, ...content: Child[]): HTMLElement {
  const badge = h("span", { class: "icon", "aria-hidden": "true" }, icon);
  return h("div", { class: "celebration" }, badge, h("div", {}, h("h2", {}, title), ...content));
}

export function finishedCourse(): HTMLElement {
  const points = requiredStages().reduce((sum, stage) => sum + stage.points, 0);
  const how = `You have all ${points} points. To hand in, press “Download my work”, and give that zip to your teacher as it is. Nothing is handed in until you do.`;
  return celebration("🏆", "You have finished the course!", h("p", {}, how));
}

/** The message, and the buttons that go under it. */
export function finishedStage(stage: Stage, context: Context): [HTMLElement, Child[]] {
  const open = course.stages.filter((each) => each !== stage && !lastMark(each)?.passed);
  const later = open.filter((each) => each.number > stage.number);
  const required = (each: Stage) => !each.optional;
  const next = later.find(required) ?? open.find(required) ?? later[0];
  const isLast = isCourseFinished() && !(stage.optional && next);
  const action = (label: string, command: string) =>
    button(label, () => context.act?.(command), { "data-key": command });
  const advice = uncopiedParts().length
    ? "Only this browser has your work, so download a copy now."
    : "You have a copy of all your work.";
  const points = h("p", {}, `All ${stage.points} points. ${advice}`);
  const looks = { class: isLast ? "button" : "button primary", "data-key": "next" };
  const onwards = next && link(`Next: ${next.title}`, `stage/${next.id}`, looks);
  return [
    isLast ? finishedCourse() : celebration("🎉", `Stage ${stage.number} is finished!`, points),
    [
      ...(isLast ? [downloadButton(), onwards] : [onwards, downloadButton(next ? "" : "primary")]),
      action("Quiz me on my code", "quiz"),
      stage.playable && action("Play it", "play"),
      hasSolution(stage) && action("Compare with the solution", "solution"),
    ],
  ];
}
