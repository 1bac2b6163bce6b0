// What stays in this browser. The class's files are kept only if the teacher asks.

import type { Given } from "./given";
import type { Settings } from "./settings";

const PLACE = `oopdeck-teachers-1 ${location.pathname}`;
/** The report's script keeps the decisions under this. */
const DECISIONS = `oopdeck-desk-1 ${location.pathname} `;

async function withStore<Value>(act: (store: IDBObjectStore) => IDBRequest<Value>) {
  const opening = indexedDB.open(PLACE);
  opening.onupgradeneeded = () => opening.result.createObjectStore("class");
  await new Promise((done, fail) => Object.assign(opening, { onsuccess: done, onerror: fail }));
  const transaction = opening.result.transaction("class", "readwrite");
  const request = act(transaction.objectStore("class"));
  await new Promise((done, fail) =>
    Object.assign(transaction, { oncomplete: done, onabort: fail }),
  );
  opening.result.close();
  return request.result;
}

export function keptClass(): Promise<Given | undefined> {
  return withStore<Given | undefined>((store) => store.get("given")).catch(() => undefined);
}

/** Null forgets it. A copy is kept, since the teacher's own files may move. */
export async function keepClass(given: Given | null): Promise<void> {
  if (!given) return withStore((store) => store.clear()).catch(() => {});
  const copy = structuredClone(given);
  for (const each of Object.values(copy).flat()) {
    each.file = new Blob([await each.file.arrayBuffer()]);
  }
  await withStore((store) => store.put(copy, "given")).catch(() => {
    throw new Error("This browser will not keep the files. Untick that box, and try again.");
  });
}

export function keptSettings(): Partial<Settings> {
  try {
    return JSON.parse(localStorage.getItem(PLACE) ?? "{}");
  } catch {
    return {};
  }
}

export function keepSettings(settings: Settings): void {
  try {
    localStorage.setItem(PLACE, JSON.stringify(settings));
  } catch {
    // The desk says that this browser keeps nothing.
  }
}

export async function forgetEverything(): Promise<void> {
  await keepClass(null);
  for (const key of Object.keys(localStorage)) {
    if (key === PLACE || key.startsWith(DECISIONS)) localStorage.removeItem(key);
  }
}
