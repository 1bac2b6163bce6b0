// The frame round every page, and the choice of page by the address after "#/".

import "./styles/base.css";
import "./styles/pages.css";
import "./styles/stage.css";
import "./styles/table.css";
import { course, findStage, loadCourse } from "./course";
import { button, fill, h, link, pause, reasonOf } from "./dom";
import { homePage, lessonsPage } from "./pages/home";
import { lessonPage } from "./pages/lesson";
import { downloadButton, myWorkPage } from "./pages/my-work";
import { playPage } from "./pages/play";
import { StagePage } from "./pages/stage";
import { download, warmUp } from "./python/sandbox";
import * as shelf from "./shelf";
import { FILES } from "./work";

const TROUBLES = {
  refused: "This browser does not let the site store anything.",
  full: "This browser has no room left for this site.",
  newer:
    "Your stored work is from a newer version of this site, and is safe. Reload the page while you are online to see it.",
};

const main = h("main", { tabindex: "-1" });
const warning = h("div", { class: "row warning", role: "alert", hidden: true });
let visit = new AbortController();

function pageFor(route: string, signal: AbortSignal): HTMLElement | Promise<HTMLElement> {
  const [kind = "", name = ""] = route.split("/");
  const stage = findStage(name);
  if (kind === "") return homePage(signal);
  if (kind === "work") return myWorkPage(signal);
  if (kind === "lessons") return lessonsPage();
  if (kind === "stage" && stage) return new StagePage(stage, signal).element;
  if (kind === "play" && stage?.playable) return playPage(stage, signal);
  if (kind === "lesson" && course.lessons.some((lesson) => lesson.name === name)) {
    return lessonPage(name, signal);
  }
  return apology("There is no such page", "Choose one from the top of this page.");
}

function apology(title: string, text: string): HTMLElement {
  return h("div", { class: "page" }, h("h1", {}, title), h("p", {}, text));
}

async function showPage(): Promise<void> {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  let page: HTMLElement;
  try {
    if (!course.stages.length) await loadCourse();
    page = await pageFor(decodeURIComponent(location.hash.slice(2)), signal);
  } catch (error) {
    page = apology("This page could not be opened", reasonOf(error));
  }
  if (signal.aborted) return;
  fill(main, page).scrollTo(0, 0);
  main.focus();
  document.title = `${page.querySelector("h1")?.textContent} · oopdeck`;
}

function showTrouble(): void {
  const trouble = shelf.currentTrouble();
  if (warning.dataset.trouble === String(trouble)) return;
  warning.dataset.trouble = String(trouble);
  warning.hidden = !trouble;
  const loss = "What you write now will be lost when this tab closes, unless you download it.";
  if (trouble) fill(warning, h("span", {}, `${TROUBLES[trouble]} ${loss}`), downloadButton());
}

function themeButton(): HTMLElement {
  const isDark = () => {
    const chosen = shelf.read("theme");
    return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  };
  const element = button(null, () => shelf.write("theme", isDark() ? "light" : "dark"), {
    class: "quiet",
  });
  const follow = () => {
    document.documentElement.style.colorScheme = shelf.read("theme") ?? "";
    fill(element, isDark() ? "Light" : "Dark");
  };
  follow();
  shelf.watch("theme", follow);
  return element;
}

async function start(): Promise<void> {
  const pages = [link("Course and games", ""), link("Lessons", "lessons"), link("My work", "work")];
  const header = h(
    "header",
    {},
    h(
      "div",
      { class: "row top" },
      link("oopdeck", "", { class: "brand" }),
      h("nav", { class: "row" }, ...pages),
      themeButton(),
    ),
    warning,
  );
  fill(document.body, header, main);
  showTrouble();
  shelf.watch("", showTrouble);
  addEventListener("hashchange", showPage);
  addEventListener("beforeunload", (event) => shelf.hasUnstored(FILES) && event.preventDefault());
  await showPage();

  await pause(0); // a page that needs Python has asked for it by then
  warmUp();
  // Only now, so that the offline copy is made from what has just been fetched.
  await download();
  await navigator.serviceWorker?.register("offline.js");
}

start().catch(() => {}); // whatever needs Python says what is wrong; offline use is a bonus
