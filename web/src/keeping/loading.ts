// Takes in work from outside: a zip, another tab, or another address of the site.

import { course, isSupplied } from "../course";
import { ask, paragraphs } from "../dom";
import { sparePython } from "../python/sandbox";
import * as work from "../work";
import { addRecords, type Records } from "./records";

const MOST_ZIP_MB = 60;

export type Found = work.Work & { records?: Records };

/** Asks first. Gives what was loaded, in words, or null if the student says no. */
export async function load(source: string, found: Found, leftOut: string[] = []) {
  // A zip holds every stage. One that was never begun there must not wipe the work that is here.
  const files = Object.fromEntries(
    Object.entries(found.files).filter(
      ([path, text]) => !isSupplied(path) && text !== course.starting[path],
    ),
  );
  const parts = work.partsOf({ files, cells: found.cells });
  if (!parts.length) throw new Error("It holds no work: its files are all as they began.");
  const here = work.partsOf(work.current()).filter((part) => parts.includes(part));
  const about = paragraphs(
    `It holds work on ${work.inWords(parts)}.`,
    here.length > 0 &&
      `That takes the place of your work here on ${work.inWords(here)}. Yours goes into a backup first.`,
    leftOut.length > 0 && `These cannot be used here, and are left out: ${leftOut.join(", ")}`,
  );
  if (!(await ask(`Load ${source}?`, about, "Load it"))) return null;
  work.replace(parts, files, `Before loading ${source}`, found.cells);
  addRecords(found.records ?? {});
  return `Loaded your work on ${work.inWords(parts)}.`;
}

export async function loadZip(file: File): Promise<string | null> {
  if (file.size > MOST_ZIP_MB * 1e6) {
    throw new Error(
      `That file is over ${MOST_ZIP_MB} MB. Zip only your folder “stages”, and load that.`,
    );
  }
  const job = { job: "unpack", zip: await toBase64(file) };
  const found = await sparePython().run<Found & { left_out: string[] }>(job);
  return load(file.name, found, found.left_out);
}

export function toBase64(content: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(content);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
  });
}

export function fromBase64(text: string): ArrayBuffer {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;
}
