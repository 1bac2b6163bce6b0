// The first page: the games, the map of the course, and the lessons.

import { addressOf } from "../assets";
import { course, hasSolution, type Stage } from "../course";
import { h, link, refill } from "../dom";
import { downloadButton } from "../keeping/download";
import { ideaList, RECORD, storedRecord } from "../practice/record";
import * as progress from "../progress";
import { finishedCourse } from "../stage/finished";
import * as storage from "../storage";
import * as work from "../work";

const GAMES_ON_FIRST_PAGE = 4;

export function homePage(signal: AbortSignal): HTMLElement {
  const [start, finished, map] = [h("p", { class: "row" }), h("div"), h("div")];
  const draw = () => {
    refill(start, ...waysIn());
    refill(finished, progress.isCourseFinished() && finishedCourse());
    refill(map, courseMap());
  };
  draw();
  for (const keys of [progress.MARKS, work.FILES, RECORD]) storage.watch(keys, draw, signal);
  void updateScores(signal);
  const games = gameTiles();
  return h(
    "div",
    { class: "page home" },
    h(
      "div",
      { class: "hero" },
      h("h1", {}, "Learn object-oriented Python by building games"),
      h(
        "p",
        {},
        "Write real Python here in your browser. It is checked as you go, and each mistake is explained. There is nothing to install, and no account.",
      ),
      finished,
      start,
    ),
    games.length > 0 && h("h2", {}, "Play what you will build"),
    games.length > 0 && h("ul", { class: "tiles games" }, ...games.slice(0, GAMES_ON_FIRST_PAGE)),
    games.length > GAMES_ON_FIRST_PAGE && h("p", {}, link(`All ${games.length} games`, "games")),
    map,
    course.lessons.length > 0 && h("h2", {}, "Lessons"),
    course.lessons.length > 0 && lessonList(),
    h(
      "p",
      { class: "small" },
      "Your work lives in this browser only. To keep a copy, or to hand it in, go to ",
      link("My work", "work"),
      ". This site is built on ",
      h("a", { href: addressOf("licences.txt") }, "free software"),
      ". ",
      h("a", { href: "teachers.html" }, "For teachers"),
      ": grade a class here.",
    ),
  );
}

export function gamesPage(): HTMLElement {
  const about = "These are finished. In the course, you build each of them yourself.";
  const tiles = h("ul", { class: "tiles games" }, ...gameTiles());
  return h("div", { class: "page" }, h("h1", {}, "Games"), h("p", {}, about), tiles);
}

export function lessonsPage(): HTMLElement {
  const about = "Each lesson teaches one idea on small examples that you can change and run.";
  return h("div", { class: "page" }, h("h1", {}, "Lessons"), h("p", {}, about), lessonList());
}

async function updateScores(signal: AbortSignal): Promise<void> {
  for (const stage of course.stages) {
    // The last score stays if there is no newer one. The stage's own page says what is wrong.
    if (!signal.aborted) await progress.currentMark(stage).catch(() => {});
  }
}

/** The next stage to work on and, if that may be left out, the one to skip to. */
function waysIn(): HTMLElement[] {
  const furthest = course.stages.findLast(work.isBegun);
  const open = course.stages.filter((stage) => !progress.lastMark(stage)?.passed);
  const next = open.find((stage) => stage.number >= (furthest?.number ?? 0)) ?? open[0];
  if (!next || progress.isCourseFinished()) return [downloadButton()];
  const after =
    next.optional && open.find((stage) => !stage.optional && stage.number > next.number);
  return [
    link(`${furthest ? "Go on" : "Start"}: ${next.title}`, `stage/${next.id}`, {
      class: "button primary",
      "data-key": "next",
    }),
    ...(after
      ? [link(`or skip to stage ${after.number}`, `stage/${after.id}`, { "data-key": "skip" })]
      : []),
  ];
}

function gameTiles(): HTMLElement[] {
  const games = course.stages.flatMap((stage) =>
    stage.game && hasSolution(stage) ? [{ id: stage.id, ...stage.game }] : [],
  );
  games.sort((a, b) => a.position - b.position);
  return games.map(({ id, icon, title, blurb }) => {
    const tile = link(h("span", { class: "emblem", "aria-hidden": "true" }, icon), `play/${id}`);
    tile.append(h("strong", {}, title), h("span", {}, blurb));
    return h("li", {}, tile);
  });
}

function courseMap(): HTMLElement {
  const required = course.stages.filter((stage) => !stage.optional);
  const sum = (points: (stage: Stage) => number) =>
    required.reduce((total, stage) => total + points(stage), 0);
  const total = `${sum((stage) => progress.lastMark(stage)?.score ?? 0)} of ${sum((stage) => stage.points)} points`;
  return h(
    "div",
    {},
    h("h2", {}, "The course ", h("span", { class: "total" }, total)),
    h("ol", { class: "tiles map" }, ...course.stages.map(stageTile)),
    understanding(),
  );
}

/** Nothing, until there is something to ask about. */
function understanding(): HTMLElement | null {
  const latest = course.stages.findLast((stage) => progress.lastMark(stage)?.passed);
  if (!latest && !storedRecord()) return null;
  const route = `stage/${latest?.id}/${latest?.tasks[0]?.id}/quiz`;
  return h(
    "div",
    {},
    h("h2", {}, "What your quiz answers have shown"),
    ideaList(),
    latest && h("p", {}, link(`Take a quiz on your code for stage ${latest.number}`, route)),
  );
}

function stageTile(stage: Stage): HTMLElement {
  const mark = progress.lastMark(stage);
  const points = `${mark?.score ?? 0} of ${stage.points} points`;
  const state = [
    mark?.passed ? "done" : work.isBegun(stage) ? points : "not started",
    stage.optional && "optional",
    progress.borrowed().includes(stage.id) && "borrowed",
  ];
  const tile = link(null, `stage/${stage.id}`, {
    class: mark?.passed ? "passed" : "",
    "data-key": stage.id,
  });
  tile.append(
    h("span", { class: "number" }, String(stage.number)),
    h("strong", {}, stage.title),
    h("span", {}, state.filter(Boolean).join(" · ")),
    h("progress", {
      max: String(stage.points),
      value: String(mark?.score ?? 0),
      "aria-hidden": "true",
    }),
  );
  return h("li", {}, tile);
}

function lessonList(): HTMLElement {
  const tiles = course.lessons.map(({ name, title }) =>
    h("li", {}, link(h("strong", {}, title), `lesson/${name}`)),
  );
  return h("ol", { class: "tiles" }, ...tiles);
}
