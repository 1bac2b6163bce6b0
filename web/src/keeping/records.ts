// What is remembered beside the code, and travels with it: quizzes, mistakes, hints and loans.

import { asRecord, MISTAKES, RECORD, storedRecord } from "../practice/record";
import { HINTS, LOANS } from "../progress";
import * as storage from "../storage";

/** Stored texts, by their keys. */
export type Records = Record<string, string>;

const STARTS = [RECORD, MISTAKES, HINTS, LOANS];

function isRecord(key: string): boolean {
  return STARTS.some((start) => key.startsWith(start));
}

export function currentRecords(): Records {
  return Object.fromEntries(Object.entries(storage.readAll("")).filter(([key]) => isRecord(key)));
}

/** No backup holds these, so one that is here gives way only to one that has got further. */
export function addRecords(records: Records): void {
  for (const [key, text] of Object.entries(records)) {
    if (isRecord(key) && isFurther(key, text)) storage.write(key, text);
  }
}

function isFurther(key: string, text: string): boolean {
  if (key.startsWith(HINTS)) return Number(text) > Number(storage.read(key));
  if (key !== RECORD) return storage.read(key) === null;
  const [theirs, ours] = [asRecord(text), storedRecord()];
  return (theirs?.progress.answered.length ?? -1) > (ours?.progress.answered.length ?? -1);
}
