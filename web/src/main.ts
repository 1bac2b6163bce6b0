// The frame round every page, and the choice of page by the address after "#/".

import "./styles/base.css";
import "./styles/code.css";
import "./styles/pages.css";
import "./styles/stage.css";
import "./styles/results.css";
import "./styles/output.css";
import "./styles/table.css";
import "./styles/practice.css";
import { course, findStage, hasSolution, loadCourse } from "./course";
import { attempt, button, closeMenusOutside, fill, h, link, pause, reasonOf } from "./dom";
import * as folder from "./keeping/folder";
import { followMove, noteEdit } from "./keeping/moving";
import { myWorkLink, notices } from "./keeping/notices";
import { CARRIED, loadCarried } from "./keeping/own-tab";
import { gamesPage, homePage, lessonsPage } from "./pages/home";
import { lessonPage } from "./pages/lesson";
import { myWorkPage } from "./pages/my-work";
import { playPage } from "./pages/play";
import { StagePage } from "./pages/stage";
import { download, warmUp } from "./python/sandbox";
import { settingsMenu } from "./settings";
import * as storage from "./storage";
import * as work from "./work";

const main = h("main", { tabindex: "-1" });
const skipLinks = h("div", { class: "skip-links", tabindex: "-1" });
/** How far down each page was, so that Back returns to that place. */
const scrolled = new Map<string, number>();
let visit = new AbortController();
let stagePage: StagePage | null = null;

function pageFor(kind: string, name: string, signal: AbortSignal) {
  const stage = findStage(name);
  if (kind === "") return homePage(signal);
  if (kind === "work") return myWorkPage(signal);
  if (kind === "games") return gamesPage();
  if (kind === "lessons") return lessonsPage();
  if (kind === "stage" && stage) {
    stagePage = new StagePage(stage, signal);
    return stagePage.element;
  }
  if (kind === "play" && stage?.playable && hasSolution(stage)) return playPage(stage, signal);
  if (kind === "lesson" && course.lessons.some((lesson) => lesson.name === name)) {
    return lessonPage(name, signal);
  }
  return apology("There is no such page", "Choose one from the top of this page.");
}

function apology(title: string, text: string): HTMLElement {
  return h("div", { class: "page" }, h("h1", {}, title), h("p", {}, text));
}

async function showPage(): Promise<void> {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const route = location.hash.slice(2);
  if (route.startsWith(CARRIED)) {
    history.replaceState(null, "", "#/");
    await showPage();
    return attempt(() => loadCarried(route.slice(CARRIED.length)));
  }
  const [kind = "", name = "", ...rest] = route.split("/").map(decoded);
  if (stagePage && kind === "stage" && findStage(name) === stagePage.stage) {
    return stagePage.show(rest);
  }
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  stagePage = null;
  let page: HTMLElement;
  try {
    page = await pageFor(kind, name, signal);
  } catch (error) {
    page = apology("This page could not be opened", reasonOf(error));
  }
  if (signal.aborted) return;
  fill(main, page).scrollTo(0, history.state ? (scrolled.get(route) ?? 0) : 0);
  history.replaceState({ isVisited: true }, "");
  main.addEventListener("scroll", () => scrolled.set(route, main.scrollTop), { signal });
  document.title = `${page.querySelector("h1")?.textContent} · oopdeck`;
  for (const each of document.querySelectorAll(".top nav a")) {
    each.ariaCurrent = each.getAttribute("href") === `#/${kind}` ? "page" : null;
  }
  const shown = stagePage as StagePage | null;
  fill(skipLinks, ...(shown?.skipLinks ?? [button("Skip to the page", () => main.focus())]));
  // The first Tab on a stage reaches its skip links, which lie before the page.
  (shown ? skipLinks : main).focus({ preventScroll: true });
  shown?.show(rest);
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function header(): HTMLElement {
  const pages = [
    link("Course", ""),
    course.stages.some((stage) => stage.game && hasSolution(stage)) && link("Games", "games"),
    course.lessons.length > 0 && link("Lessons", "lessons"),
    myWorkLink(),
  ];
  const top = h(
    "div",
    { class: "row top" },
    link("oopdeck", "", { class: "brand" }),
    h("nav", { class: "row", "aria-label": "The site" }, ...pages),
    settingsMenu(),
  );
  return h("header", {}, skipLinks, top, notices());
}

function guardTheWork(): void {
  let hasAsked = false;
  work.onChange(() => {
    if (!hasAsked) void navigator.storage?.persist?.().catch(() => {});
    hasAsked = true;
    noteEdit();
  });
  addEventListener("beforeunload", (event) => {
    if (storage.hasUnstored(work.FILES) || storage.hasUnstored(work.CELLS)) event.preventDefault();
  });
  void folder.start();
}

async function start(): Promise<void> {
  try {
    await loadCourse();
  } catch (error) {
    fill(document.body, fill(main, apology("This page could not be opened", reasonOf(error))));
    return;
  }
  await followMove();
  guardTheWork();
  fill(document.body, header(), main);
  addEventListener("hashchange", showPage);
  for (const kind of ["pointerdown", "focusin"]) {
    addEventListener(kind, (event) => closeMenusOutside(event.target));
  }
  void showPage();

  await pause(0); // a page that needs Python has asked for it by then
  warmUp();
  // Only now, so that the offline copy is made from what has just been fetched.
  await download();
  await navigator.serviceWorker?.register("offline.js");
}

start().catch(() => {}); // whatever needs Python says what is wrong; offline use is a bonus
