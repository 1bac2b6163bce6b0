// The zip of all the work, and which parts have changed since one last left this browser.

import { RECORD, storedRecord } from "../practice/record";
import { sparePython } from "../python/sandbox";
import * as storage from "../storage";
import * as work from "../work";
import { storedAuthor } from "./author";
import { fromBase64 } from "./loading";
import { currentRecords } from "./records";

export const COPIED = "copied";

interface Copied {
  time: number;
  hashes: Record<string, string>;
}

/** Zips are made and read by a Python that has run no code of the student's. */
export async function makeZip(author = storedAuthor()) {
  const hashes = currentHashes();
  const changed = { ...work.current(), records: currentRecords() };
  const job = { job: "pack", files: work.everything(), changed, ...author };
  const { name, zip } = await sparePython().run<{ name: string; zip: string }>(job);
  return {
    name,
    content: new Blob([fromBase64(zip)], { type: "application/zip" }),
    noteAsCopied: () => storage.write(COPIED, JSON.stringify({ time: Date.now(), hashes })),
  };
}

/** Calls `listener` when `uncopiedParts` may have changed. */
export function onUncopied(listener: () => void, signal?: AbortSignal): void {
  work.onChange(listener, signal);
  for (const key of [RECORD, COPIED]) storage.watch(key, listener, signal);
}

export function lastCopyTime(): number | undefined {
  return storage.readJson<Copied>(COPIED)?.time;
}

/** The parts, as `work.partsOf` names them, that exist in this browser only. */
export function uncopiedParts(): string[] {
  const copied = storage.readJson<Copied>(COPIED)?.hashes ?? {};
  const hashes = currentHashes();
  return Object.keys(hashes).filter((part) => hashes[part] !== copied[part]);
}

function currentHashes(): Record<string, string> {
  const all = work.current();
  const textsOf = (part: string) => (part === work.LESSONS ? all.cells : work.changedIn([part]));
  const hashes = work
    .partsOf(all)
    .map((part) => [part, work.hashOf(JSON.stringify(textsOf(part)))]);
  const answered = storedRecord()?.progress.answered;
  if (answered?.length) hashes.push(["the quizzes", work.hashOf(String(answered))]);
  return Object.fromEntries(hashes);
}
