// The class report in a frame, under a bar that grades again and hands back.

import { ask, attempt, button, fill, h } from "../dom";
import type { Picked } from "./given";
import { handBackList } from "./hand-back";
import type { Graded, Office } from "./office";
import { whileWaiting } from "./waiting";

/** What the report's script offers to the page round it, in hosting.js. */
interface Desk {
  adjustmentsCsv(): string;
  /** Why the decisions cannot be used yet, if so. */
  obstacle(): string;
  tallyOf(): string;
  /** Where the next report is to open. */
  currentPlace(): string;
  decided(): object[];
  wayToAdopt(earlier: object[]): (() => void) | null;
}

export interface Opening {
  graded: Graded;
  title: string;
  download: Picked;
}

/** What was decided when the teacher last went back to the settings. */
let left: { download: Picked; title: string; decided: object[] } | undefined;

export function deskPage(office: Office, opening: Opening, back: () => void) {
  const { title, download } = opening;
  const [offer, holder] = [h("div"), h("main", { class: "desk" })];
  let { graded } = opening;
  let gradedWith: string | null = null;
  let address = "";

  const showReport = (place: string): Promise<Desk> => {
    URL.revokeObjectURL(address);
    address = URL.createObjectURL(new Blob([graded.report], { type: "text/html" }));
    const frame = h("iframe", { title: "The class report", "data-desk": place, src: address });
    frame.addEventListener("grade-again", () => attempt(update));
    fill(holder, h("h1", { class: "unseen" }, title), frame);
    return new Promise((loaded) => {
      frame.addEventListener("load", () => loaded(Reflect.get(frame.contentWindow ?? {}, "desk")));
    });
  };
  let shown = showReport("{}");

  const earlier = left?.download === download ? left : undefined;
  shown.then((desk) => {
    if (!earlier || !desk.wayToAdopt(earlier.decided)) return;
    const adopt = async () => {
      (await shown).wayToAdopt(earlier.decided)?.();
      fill(offer);
    };
    const words = `Another name or other stages make another assignment. Your decisions are still with the earlier “${earlier.title}”.`;
    const choices = [button("Copy them here", adopt), button("Start afresh", () => fill(offer))];
    fill(offer, h("div", { class: "row banner note", role: "status" }, words, ...choices));
  });
  const leave = async () => {
    left = { download, title, decided: (await shown).decided() };
    back();
  };

  /** False if it is cancelled. */
  const update = async () => {
    const desk = await shown;
    if (desk.obstacle()) throw new Error(desk.obstacle());
    const decisions = desk.adjustmentsCsv();
    if (decisions === gradedWith) return true;
    gradedWith = null; // if this is cut short, the office's files are of neither
    const again = await whileWaiting((progress) => office.grade(decisions, progress));
    if (!again) return false;
    [graded, gradedWith] = [again, decisions];
    shown = showReport(desk.currentPlace());
    return true;
  };
  const handBack = async () => {
    if (!(await update())) return;
    await ask("Hand back", handBackList(office, graded, (await shown).tallyOf()));
  };
  const bar = h(
    "header",
    { class: "top row" },
    button("← Files and settings", leave, { class: "quiet" }),
    h("strong", { class: "title" }, title),
    h("span", { class: "small" }, "Your decisions are kept as you make them."),
    button("Update the grades", update),
    button("Hand back…", handBack, { class: "primary" }),
  );
  return [bar, offer, holder];
}
