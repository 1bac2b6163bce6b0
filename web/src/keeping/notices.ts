// What the top of every page says about where the work is.

import { button, type Child, fill, h, link, refill } from "../dom";
import * as storage from "../storage";
import { onUncopied, uncopiedParts } from "./copies";
import { downloadButton } from "./download";
import * as folder from "./folder";
import { load } from "./loading";
import { type OtherSite, siteToOffer, stopOffering } from "./moving";
import { isInAFrame, ownTabButton } from "./own-tab";

const TROUBLES = {
  refused: "This browser does not let the site store anything.",
  full: "This browser has no room left for this site.",
  newer:
    "Your stored work is from a newer version of this site, and is safe. Reload the page while you are online to see it.",
};
const LOSS = "What you write now will be lost when this tab closes, unless you download it.";
const FOLDER_TROUBLES = {
  locked: ["The browser asks you to allow it again.", "Allow it"],
  foreign: ["The folder holds work that was saved from somewhere else.", "Look at it"],
  failed: ["The folder could not be written to.", "Try again"],
};

export function notices(): HTMLElement {
  const element = h("div");
  let offered = siteToOffer();
  let shown = "";
  const draw = () => {
    const facts = JSON.stringify([storage.currentTrouble(), folder.status(), offered?.path]);
    if (facts === shown) return;
    shown = facts;
    const answered = () => {
      offered = undefined;
      draw();
    };
    refill(
      element,
      storageTrouble(),
      folderTrouble(),
      inAFrame(),
      offered && offer(offered, answered),
    );
  };
  draw();
  storage.watch("", draw);
  folder.changes.addEventListener("change", draw);
  return element;
}

/** The link to “My work”, which says whether this browser has the only copy. */
export function myWorkLink(): HTMLElement {
  const badge = h("span", { class: "badge" });
  const draw = () => {
    const isSafe = !uncopiedParts().length;
    badge.classList.toggle("safe", isSafe);
    if (folder.status().state === "saving") fill(badge, isSafe ? "in your folder" : "copying…");
    else fill(badge, !isSafe && "not downloaded");
  };
  draw();
  onUncopied(draw);
  folder.changes.addEventListener("change", draw);
  return link(h("span", {}, "My work ", badge), "work");
}

function storageTrouble(): Child {
  const trouble = storage.currentTrouble();
  return trouble && banner("warning", `${TROUBLES[trouble]} ${LOSS}`, downloadButton());
}

function folderTrouble(): Child {
  const { state, name } = folder.status();
  if (state === "none" || state === "saving") return null;
  const [reason, remedy] = FOLDER_TROUBLES[state];
  const text = `Your work is not being copied to the folder “${name}”. ${reason}`;
  return banner("note", text, button(remedy, folder.resume));
}

function inAFrame(): Child {
  const text =
    "Inside this page, your work is stored apart, and may be lost when the browser closes. It comes with you to a tab of its own.";
  return isInAFrame && banner("note", text, ownTabButton());
}

function offer(site: OtherSite, answered: () => void): HTMLElement {
  const decline = () => {
    stopOffering(site);
    answered();
  };
  const accept = async () => (await load(`the work from ${site.path}`, site.work)) && decline();
  return banner(
    "note",
    `This browser also has work on this course at ${site.path}`,
    button("Copy it here", accept),
    button("No, keep them apart", decline),
  );
}

function banner(kind: string, text: string, ...actions: HTMLElement[]): HTMLElement {
  const role = kind === "warning" ? "alert" : "status";
  return h("div", { class: `row banner ${kind}`, role }, h("span", {}, text), ...actions);
}
