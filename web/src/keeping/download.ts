// The button that downloads the work.

import { ask, button, fill, h, paragraphs } from "../dom";
import { askForAuthor, storedAuthor } from "./author";
import { makeZip } from "./copies";
import { isInAFrame, ownTabButton } from "./own-tab";

const LABEL = "Download my work";

export function downloadButton(looks = "primary"): HTMLElement {
  const download = async () => {
    if (element.textContent !== LABEL) return;
    fill(element, "Making the zip…");
    try {
      const zip = storedAuthor() ? await makeZip() : await askForAuthor(makeZip, "Download");
      if (!zip) return;
      h("a", { href: URL.createObjectURL(zip.content), download: zip.name }).click();
      // A frame may forbid downloads, and the page is not told.
      if (!isInAFrame || (await hasArrived(zip.name))) zip.noteAsCopied();
    } finally {
      fill(element, LABEL);
    }
  };
  const element = button(LABEL, download, { class: looks, "data-key": "download" });
  return element;
}

function hasArrived(name: string): Promise<boolean> {
  const about = paragraphs(
    "This page is inside another site, which may block downloads. If no file came, open the course in its own tab, and download there.",
  );
  return ask(`Did you get ${name}?`, [...about, h("p", {}, ownTabButton())], "Yes, I have it");
}
