// The first page: the teacher's files, and what counts.

import { ask, attempt, button, fill, h, paragraphs, reasonOf } from "../dom";
import { FileSlots } from "./file-slots";
import { type Given, nothingGiven } from "./given";
import { forgetEverything, keepClass, keepSettings, keptSettings } from "./keeping";
import type { Office } from "./office";
import { chosenStages, type Offer, type Settings, usualSettings } from "./settings";
import { settingsFields, tickBox } from "./settings-form";

export interface Actions {
  grade(given: Given, settings: Settings): Promise<void>;
  trySample(): Promise<void>;
}

export function startPage(office: Office, kept: Given | undefined, actions: Actions) {
  const given = kept ?? nothingGiven();
  const settings = { ...usualSettings(), ...keptSettings() };
  const fields = h("div", { class: "settings" }, h("p", { role: "status" }, "Starting Python…"));
  let shouldKeep = Boolean(kept);
  let offered: Promise<Offer>;

  const showSettings = () => {
    const latest = office.describe(given);
    offered = latest;
    latest
      .then((offer) => settingsFields(settings, offer))
      .catch((error) => [h("p", { class: "notice bad", role: "alert" }, reasonOf(error))])
      .then((shown) => offered === latest && fill(fields, ...shown));
  };
  const files = new FileSlots(given, (kind) => {
    if (kind === "marks" || kind === "course") showSettings();
  });
  showSettings();

  const grade = async () => {
    if (!given.download.length) throw new Error("Give the students’ work first, in step 1.");
    const offer = await offered;
    if (!form.reportValidity()) return;
    if (!offer.assignments && !chosenStages(settings, offer).length) {
      throw new Error("Tick at least one stage, in step 2.");
    }
    keepSettings(settings);
    await keepClass(shouldKeep ? given : null);
    await actions.grade(given, settings);
  };
  const keepBox = tickBox("Keep this class’s files in this browser", shouldKeep, (isTicked) => {
    shouldKeep = isTicked;
    if (!isTicked) keepClass(null);
  });
  const { download, ...others } = files.slots;
  const form = h(
    "form",
    {},
    h(
      "section",
      {},
      h("h2", {}, "1. Give it the class"),
      download,
      h("p", { class: "small" }, "And, if you have them:"),
      h("div", { class: "slots" }, ...Object.values(others)),
    ),
    h("section", {}, h("h2", {}, "2. Say what counts"), fields),
    h("div", { class: "row go" }, button("Grade the class", grade, { class: "primary" })),
  );
  form.addEventListener("submit", (event) => event.preventDefault());

  const page = h(
    "main",
    { class: "start" },
    h(
      "div",
      { class: "sheet" },
      h("h1", {}, "Grade a class"),
      h(
        "p",
        { class: "lead" },
        "Check everybody’s work, mark it by hand, and take the grades and feedback back to your LMS. ",
        h("br"),
        h("strong", {}, "Nothing leaves this computer."),
      ),
      button("Try it on a sample class", actions.trySample),
      form,
      privacy(keepBox),
    ),
  );
  page.addEventListener("dragover", (event) => event.preventDefault());
  page.addEventListener("drop", (event) => {
    event.preventDefault();
    attempt(() => files.drop(event));
  });
  return page;
}

function privacy(keepBox: HTMLElement): HTMLElement {
  const forget = async () => {
    const what = "This removes your marks, comments and settings, and any class that you kept.";
    const advice = "Decisions that you have not saved to a file cannot be brought back.";
    if (!(await ask("Forget everything?", paragraphs(what, advice), "Forget"))) return;
    await forgetEverything();
    location.reload();
  };
  return h(
    "section",
    { class: "privacy" },
    h("h2", {}, "What stays in this browser"),
    ...paragraphs(
      "Students’ names and code are gone when you close the tab. Your settings, marks and comments " +
        "stay, without the names: give the same assignment’s download again, and they are back.",
    ),
    keepBox,
    h("p", { class: "small" }, "Tick that only on a computer that nobody else uses."),
    button("Forget everything", forget),
  );
}
