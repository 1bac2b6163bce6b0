// "For teachers": `oopdeck grade` and its report, with no terminal.

import "../styles/base.css";
import "./teachers.css";
import { fill, h } from "../dom";
import { settingsMenu } from "../settings";
import { deskPage } from "./desk-page";
import { type Given, namesOf, nothingGiven } from "./given";
import { keptClass } from "./keeping";
import { Office } from "./office";
import { type Settings, usualSettings } from "./settings";
import { startPage } from "./start-page";
import { type Progress, whileWaiting } from "./waiting";

const office = new Office();
const top = h(
  "header",
  { class: "top row" },
  h("a", { class: "brand", href: "./" }, "oopdeck"),
  h("strong", { class: "title" }, "For teachers"),
  settingsMenu(),
);
const start = keptClass().then((kept) =>
  startPage(office, kept, {
    grade: (given, settings) => openDesk((progress) => grade(given, settings, progress)),
    trySample: () => openDesk(trySample),
  }),
);

async function showStart(): Promise<void> {
  fill(document.body, top, await start);
}

async function openDesk(work: typeof trySample): Promise<void> {
  const done = await whileWaiting(work);
  if (done) fill(document.body, ...deskPage(office, done, showStart));
}

async function grade(given: Given, settings: Settings, progress: Progress) {
  await office.setUp(given, settings);
  const graded = await office.grade(null, progress);
  const title = settings.assignment || settings.name || namesOf(given.download)[0];
  return { graded, title: title ?? "", download: given.download };
}

async function trySample(progress: Progress) {
  progress.show("Inventing a class");
  const [download = new Blob(), roster = new Blob()] = await office.sample();
  const given = nothingGiven();
  given.download = [{ path: "submissions.zip", file: download }];
  given.roster = [{ path: "roster.csv", file: roster }];
  return grade(given, { ...usualSettings(), name: "Sample class" }, progress);
}

showStart();
