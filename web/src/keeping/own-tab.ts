// A page in another site's frame has storage of its own. So the work goes to a new tab inside the
// address, after the "#", which is never sent to a server.

import { ask, button, h, paragraphs } from "../dom";
import { unpack } from "../unpack";
import * as work from "../work";
import { type Found, fromBase64, load, toBase64 } from "./loading";
import { currentRecords } from "./records";

export const isInAFrame = window.top !== window;
export const CARRIED = "carried/";

export function ownTabButton(): HTMLElement {
  return button("Open it in its own tab", async () => {
    const address = await addressWithWork();
    const tab = window.open(address, "_blank");
    if (tab) {
      tab.opener = null;
      return;
    }
    const field = h("input", { readonly: true, value: address, "aria-label": "The address" });
    field.addEventListener("focus", () => field.select());
    const how =
      "No tab could be opened from here. Copy this address, and paste it into a new tab. Your work is inside it.";
    await ask("Open it in its own tab", [...paragraphs(how), field]);
  });
}

export async function loadCarried(packed: string): Promise<void> {
  let found: Found;
  try {
    const { files, cells, records = {} } = await unpack(fromBase64(packed)).json();
    found = { files: onlyTexts(files), cells: onlyTexts(cells), records: onlyTexts(records) };
  } catch {
    throw new Error("A part of the address is missing. Copy the whole of it, and try again.");
  }
  if (!work.holds([], found.files, found.cells)) await load("your work from the other page", found);
}

async function addressWithWork(): Promise<string> {
  const all = work.current();
  if (!work.partsOf(all).length) return location.href;
  const stream = new Blob([JSON.stringify({ ...all, records: currentRecords() })]).stream();
  const packed = await new Response(stream.pipeThrough(new CompressionStream("gzip"))).blob();
  return new URL(`#/${CARRIED}${await toBase64(packed)}`, location.href).href;
}

/** Anybody can write such an address. */
function onlyTexts(texts: object): Record<string, string> {
  const isPlain = (path: string) => path.split("/").every((part) => !/^\.{0,2}$/.test(part));
  return Object.fromEntries(
    Object.entries(texts).filter(([path, text]) => isPlain(path) && typeof text === "string"),
  );
}
