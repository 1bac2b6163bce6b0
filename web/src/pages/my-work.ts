// Where the work is kept: the download, loading a zip, and the backups.

import { course, type Files, findStage, isSupplied } from "../course";
import { ask, attempt, button, fill, h, refill } from "../dom";
import { sparePython } from "../python/sandbox";
import * as shelf from "../shelf";
import * as work from "../work";

const MOST_ZIP_MB = 60;

/** Zips are made and read by a Python that has run no code of the student's. */
export function downloadButton(): HTMLElement {
  const download = async () => {
    fill(element, "Making the zip…");
    try {
      const zip = await sparePython().run<string>({ job: "pack", files: work.everything() });
      const bytes = Uint8Array.from(atob(zip), (letter) => letter.charCodeAt(0));
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
      h("a", { href, download: "submission.zip" }).click();
    } finally {
      fill(element, "Download my work");
    }
  };
  const element = button("Download my work", download, { class: "primary" });
  return element;
}

export function myWorkPage(signal: AbortSignal): HTMLElement {
  const status = h("p", { role: "status" });
  const chooser = h("input", { type: "file", accept: ".zip" });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    fill(status, "Reading the zip…");
    let outcome = "Nothing was changed.";
    await attempt(async () => {
      outcome = (await load(file)) ?? outcome;
    });
    fill(status, outcome);
    chooser.value = "";
  });
  const list = h("ul", { class: "backups" });
  const draw = () => {
    const rows = work.backups().map((backup) => backupRow(backup, status));
    refill(list, ...rows, !rows.length && h("li", {}, "There are none yet."));
  };
  draw();
  shelf.watch(work.BACKUPS, draw, signal);
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, "My work"),
    h(
      "p",
      {},
      h("strong", {}, "Your work lives in this browser only."),
      " Nothing is sent anywhere. It is lost if this browser's data is cleared, or when a private or guest window closes. So download it now and then.",
    ),
    h("h2", {}, "Keep a copy, or hand it in"),
    h(
      "p",
      {},
      "You get submission.zip, with your files for every stage. Hand in that file as it is.",
    ),
    h("p", {}, downloadButton()),
    h("h2", {}, "Load a zip"),
    h(
      "p",
      {},
      "Go on from another computer: load a submission.zip, or a zip of your course folder. What is here now goes into a backup first.",
    ),
    h("label", {}, "The zip: ", chooser),
    status,
    h("h2", {}, "Backups"),
    h("p", {}, "One is made whenever something would replace your code."),
    list,
  );
}

async function load(file: File): Promise<string | null> {
  if (file.size > MOST_ZIP_MB * 1e6) {
    throw new Error(
      `That file is over ${MOST_ZIP_MB} MB. Zip only your folder “stages”, and load that.`,
    );
  }
  const job = { job: "unpack", zip: await inBase64(file) };
  const found = await sparePython().run<{ files: Files; left_out: string[] }>(job);
  // A zip holds every stage. One that was never begun there must not wipe the work that is here.
  const files = Object.fromEntries(
    Object.entries(found.files).filter(
      ([path, text]) => !isSupplied(path) && text !== course.starting[path],
    ),
  );
  const covers = [...new Set(Object.keys(files).map((path) => findStage(path)?.id ?? path))];
  if (!covers.length) throw new Error("That zip holds no work: its files are all as they began.");
  const stages = covers.flatMap((id) => findStage(id)?.number ?? []).sort((a, b) => a - b);
  const named = `stage${stages.length > 1 ? "s" : ""} ${stages.join(", ")}`;
  const about = [
    h("p", {}, `Its files take the place of yours in ${named}. Yours go into a backup first.`),
    found.left_out.length > 0 &&
      h("p", {}, `These cannot be used here, and are left out: ${found.left_out.join(", ")}`),
  ];
  if (!(await ask(`Load ${file.name}?`, about, "Load it"))) return null;
  work.replace(covers, files, "Before a zip was loaded");
  return `Loaded your work on ${named}.`;
}

function inBase64(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
  });
}

function backupRow(backup: work.Backup, status: HTMLElement): HTMLElement {
  const restore = () => {
    work.restore(backup);
    fill(status, "The backup is your code again.");
  };
  const forget = async () => {
    const warning = h("p", {}, "This cannot be undone.");
    if (await ask("Delete this backup?", [warning], "Delete")) work.forget(backup);
  };
  const files = Object.entries(backup.files).flatMap(([path, text]) => [
    h("h3", {}, path),
    h("pre", {}, text),
  ]);
  const title = `${new Date(backup.time).toLocaleString()}: ${backup.reason}`;
  return h(
    "li",
    {},
    h(
      "details",
      {},
      h("summary", {}, title, h("span", { class: "small" }, Object.keys(backup.files).join(", "))),
      ...files,
    ),
    h(
      "div",
      { class: "row" },
      button("Bring it back", restore, { "data-key": backup.id }),
      button("Delete", forget, { class: "quiet" }),
    ),
  );
}
