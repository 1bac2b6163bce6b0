// The files that go back to the LMS.

import { button, type Child, folded, h } from "../dom";
import { type Graded, inThePagesWords, type Office } from "./office";
import { whileWaiting } from "./waiting";

const FILES = new Map(
  Object.entries({
    "import.csv": ["Import file", "The roster with the grades filled in. Import it in your LMS."],
    "unmatched.csv": ["Who has no grade", "Everybody who is not in the import file, and why."],
    "feedback-groups.zip": ["Feedback for groups", "Upload this one to Moodle first."],
    "feedback.zip": ["Feedback", "A page for each student. Upload it to your LMS as it is."],
    "sheets.html": ["Question sheets", "Questions on each student’s own code, to print."],
    "sheets-key.html": ["The sheets’ key", "The answers, for staff only."],
    "grades.csv": ["Grades", "Each stage, mark and note, for a spreadsheet."],
    "matches.csv": ["Shared code", "What submissions have in common, for staff only."],
    "adjustments.csv": ["Your decisions", "To go on at another computer, or with another marker."],
    "graded.zip": ["Everything", "The whole output folder, with the report, to keep."],
  }),
);

const FOR_THE_LMS = /^(import|unmatched|feedback)/;
const SHEETS = ["sheets.html", "sheets-key.html"];

/** `tally` is the report's own count of the class. */
export function handBackList(office: Office, graded: Graded, tally: string): Child[] {
  const { files, remarks, ready, imported } = graded;
  const save = async (name: string) => {
    const file = await whileWaiting(async (progress) => {
      if (SHEETS.includes(name)) await office.makeSheets(progress);
      progress.show("Making the file");
      return office.file(name);
    });
    if (file) h("a", { href: URL.createObjectURL(file), download: name }).click();
  };
  const offered = [...FILES].filter(([name]) => [...files, ...SHEETS, "graded.zip"].includes(name));
  const list = (isForTheLms: boolean) => {
    const wanted = offered.filter(([name]) => FOR_THE_LMS.test(name) === isForTheLms);
    const items = wanted.map(([name, [label, about]]) => [
      button(label, () => save(name)),
      h("span", {}, about),
    ]);
    return h("ul", { class: "hand-back" }, ...items.map((item) => h("li", {}, ...item)));
  };
  const said = remarks.map((remark) => h("p", {}, byTheirButtons(inThePagesWords(remark))));
  return [
    h("p", { class: "notice note" }, h("strong", {}, tally), " ", whoIsImported(ready, imported)),
    list(true),
    folded("Read this before you import", said, { class: "small", open: true }),
    list(false),
  ];
}

function whoIsImported(ready: number, imported: number | null): string {
  const only = "Only those who are ready get a grade and feedback.";
  if (imported === null) {
    return `${only} For a file to import, add your LMS’s gradebook export as the roster.`;
  }
  if (!ready) return `${only} Nobody is ready yet.`;
  if (imported === ready) return `${only} The import file has those ${ready}.`;
  return `${only} The import file has ${imported} of those ${ready}: “Who has no grade” says why.`;
}

function byTheirButtons(remark: string): string {
  return remark.replaceAll("`", "").replace(/[\w-]+\.\w+/g, (name) => {
    const [label] = FILES.get(name) ?? [];
    return label ? `“${label}”` : name;
  });
}
