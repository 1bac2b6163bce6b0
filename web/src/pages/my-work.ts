// Where the work is kept: the download, the folder, loading a zip, and the backups.

import { attempt, button, type Child, fill, h, paragraphs, refill } from "../dom";
import { AUTHOR, askForAuthor, storedAuthor } from "../keeping/author";
import { backupList } from "../keeping/backups";
import { lastCopyTime, makeZip, onUncopied, uncopiedParts } from "../keeping/copies";
import { downloadButton } from "../keeping/download";
import * as folder from "../keeping/folder";
import { load, loadZip } from "../keeping/loading";
import { otherSites } from "../keeping/moving";
import * as storage from "../storage";
import * as work from "../work";

export function myWorkPage(signal: AbortSignal): HTMLElement {
  const [state, saving, author] = [h("p", { role: "status" }), h("div"), h("p", { class: "row" })];
  const draw = () => {
    const parts = uncopiedParts();
    state.className = parts.length ? "notice note" : "notice good";
    fill(state, parts.length ? `Not yet downloaded: ${work.inWords(parts)}.` : allIsCopied());
    refill(saving, ...folderControls());
    refill(author, ...authorControls());
  };
  draw();
  onUncopied(draw, signal);
  storage.watch(AUTHOR, draw, signal);
  folder.changes.addEventListener("change", draw, { signal });
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, "My work"),
    ...paragraphs(
      "Your work is kept in this browser, and is not sent anywhere. A browser can lose it: a school may clear its computers, and Safari clears a site that you have not used for some days. So keep a copy.",
    ),
    state,
    box(
      "Download it, or hand it in",
      ...paragraphs(
        "You get one zip, with all your files, your work in the lessons, your quiz results and the hints that you opened. To hand in, give that zip to your teacher as it is. Backups stay in this browser.",
      ),
      h("p", { class: "row" }, downloadButton()),
      author,
    ),
    folder.isPossible && box("Keep a copy as you type", saving),
    box("Go on from a copy", ...loadingControls()),
    h("h2", {}, "Backups"),
    ...paragraphs("One is made whenever something would replace your work."),
    backupList(signal),
  );
}

function box(title: string, ...content: Child[]): HTMLElement {
  return h("section", { class: "box" }, h("h2", {}, title), ...content);
}

function allIsCopied(): string {
  const time = lastCopyTime();
  if (!time) return "You have not written anything yet.";
  return `All your work is in the copy that was made on ${new Date(time).toLocaleString()}.`;
}

function authorControls(): Child[] {
  const author = storedAuthor();
  if (!author) return [];
  const named = [author.name, author.email].filter(Boolean).join(", ");
  return [
    named ? `The zip says that it is from: ${named}` : "The zip does not say who it is from.",
    button("Change…", () => askForAuthor(makeZip, "Keep"), { "data-key": "author" }),
  ];
}

function folderControls(): Child[] {
  const { state, name } = folder.status();
  if (state === "none") {
    const about =
      "Choose a folder once, such as a new one in your cloud drive or on a USB stick. The site keeps a zip of your work there. On another computer, choose the same folder to go on.";
    const choose = button("Choose a folder…", folder.choose, { "data-key": "folder" });
    return [...paragraphs(about), h("p", {}, choose)];
  }
  const verb = state === "saving" ? "is kept" : "should be kept";
  return [
    ...paragraphs(`Your work ${verb} as ${folder.ZIP_NAME}, in the folder “${name}”.`),
    h("p", {}, button("Stop using this folder", folder.stop, { "data-key": "folder" })),
  ];
}

function loadingControls(): Child[] {
  const status = h("p", { role: "status" });
  const report = async (loading: () => Promise<string | null>) => {
    let outcome: string | null = null;
    await attempt(async () => {
      outcome = await loading();
    });
    fill(status, outcome ?? "Nothing was changed.");
  };
  const chooser = h("input", { type: "file", accept: ".zip" });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    fill(status, "Reading the zip…");
    await report(() => loadZip(file));
    chooser.value = "";
  });
  const elsewhere = otherSites().map((site) =>
    h(
      "p",
      { class: "row" },
      `This browser also has work on this course at ${site.path}`,
      button("Copy it here", () => report(() => load(`the work from ${site.path}`, site.work))),
    ),
  );
  return [
    ...paragraphs("Load a zip that you downloaded here, or a zip of your course folder."),
    h("label", {}, "The zip: ", chooser),
    ...elsewhere,
    status,
  ];
}
