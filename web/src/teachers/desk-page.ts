// The class report in a frame, and the files that go back to the LMS.

import { ask, button, fill, folded, h } from "../dom";
import { type Graded, inThePagesWords, type Office } from "./office";
import { whileWaiting } from "./waiting";

/** What the report's script offers to the page round it. */
interface Desk {
  adjustmentsCsv(): string;
  /** Why the decisions cannot be used yet, if so. */
  obstacle(): string;
}

const FILES = new Map(
  Object.entries({
    "import.csv": ["Import file", "The roster with the grades filled in. Import it in your LMS."],
    "unmatched.csv": ["Who has no grade", "Everybody who is not in the import file, and why."],
    "feedback-groups.zip": ["Feedback for groups", "Upload this one to Moodle first."],
    "feedback.zip": ["Feedback", "A page for each student. Upload it to your LMS as it is."],
    "sheets.html": ["Question sheets", "Questions on each student’s own code, to print."],
    "sheets-key.html": ["The sheets’ key", "The answers, for staff only."],
    "grades.csv": ["Grades", "Each stage, mark and note, for a spreadsheet."],
    "adjustments.csv": ["Your decisions", "To go on at another computer, or with another marker."],
    "graded.zip": ["Everything", "The whole output folder, with the report, to keep."],
  }),
);

const SHEETS = ["sheets.html", "sheets-key.html"];

export function deskPage(office: Office, first: Graded, title: string, back: () => void) {
  const holder = h("main", { class: "desk" });
  let graded = first;
  let gradedWith: string | null = null;
  let frame: HTMLIFrameElement;

  const showReport = (address: string) => {
    if (frame) URL.revokeObjectURL(frame.src.split("#")[0] ?? "");
    const report = URL.createObjectURL(new Blob([graded.report], { type: "text/html" }));
    frame = h("iframe", { title: "The class report", "data-desk": true, src: report + address });
    fill(holder, h("h1", { class: "unseen" }, title), frame);
    return new Promise((loaded) => frame.addEventListener("load", loaded));
  };
  let shown = showReport("");

  const update = async () => {
    await shown;
    const desk: Desk = Reflect.get(frame.contentWindow ?? {}, "desk");
    if (desk.obstacle()) throw new Error(desk.obstacle());
    const decisions = desk.adjustmentsCsv();
    if (decisions === gradedWith) return;
    graded = await whileWaiting((progress) => office.grade(decisions, progress));
    gradedWith = decisions;
    shown = showReport(frame.contentWindow?.location.hash ?? "");
  };
  const handBack = async () => {
    await update();
    await ask("Hand back", handBackList(office, graded));
  };
  const bar = h(
    "header",
    { class: "top row" },
    button("← Files and settings", back, { class: "quiet" }),
    h("strong", { class: "title" }, title),
    h("span", { class: "small" }, "Your decisions are kept as you make them."),
    button("Update the grades", update),
    button("Hand back…", handBack, { class: "primary" }),
  );
  return [bar, holder];
}

function handBackList(office: Office, { files, remarks, waiting }: Graded) {
  const save = async (name: string) => {
    if (SHEETS.includes(name)) await whileWaiting((progress) => office.makeSheets(progress));
    h("a", { href: URL.createObjectURL(await office.file(name)), download: name }).click();
  };
  const items = [...FILES].map(
    ([name, [label, about]]) =>
      [...files, ...SHEETS, "graded.zip"].includes(name) &&
      h(
        "li",
        {},
        button(label, () => save(name)),
        h("span", {}, about),
      ),
  );
  const count = waiting === 1 ? "1 student is" : `${waiting} students are`;
  const held = `${count} flagged or not yet marked, so they get no grade and no feedback yet.`;
  const noRoster = "For a file to import, add your LMS’s gradebook export as the roster.";
  const said = remarks.map((remark) => h("p", {}, inThePagesWords(remark).replaceAll("`", "")));
  return [
    waiting > 0 && h("p", { class: "notice note" }, held),
    !files.includes("import.csv") && h("p", { class: "notice" }, noRoster),
    h("ul", { class: "hand-back" }, ...items),
    folded("What is in them", said, { class: "small", open: true }),
  ];
}
