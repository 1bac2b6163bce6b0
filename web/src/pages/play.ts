// A finished game, on the course's own code.

import { course, type Stage } from "../course";
import { h, link } from "../dom";
import { Game } from "../table/game";

export function playPage(stage: Stage, signal: AbortSignal): HTMLElement {
  const game = new Game(signal);
  const files = Object.assign({}, course.starting, ...course.stages.map((each) => each.solution));
  void game.start(() => ({ stage: stage.id, files }));
  const build = link(`Build it yourself in stage ${stage.number}`, `stage/${stage.id}`);
  const head = h(
    "div",
    { class: "row head" },
    h("h1", {}, stage.game?.title ?? stage.title),
    build,
  );
  return h("div", { class: "arcade" }, head, game.element);
}
