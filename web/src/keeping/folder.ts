// Keeps a zip of the work up to date in a folder that the student has chosen.
// It is a folder and not a file, because a browser empties a file when it is chosen for saving.

import { attempt } from "../dom";
import * as storage from "../storage";
import { makeZip, onUncopied, uncopiedParts } from "./copies";
import { loadZip } from "./loading";
import { isInAFrame } from "./own-tab";

export const ZIP_NAME = "oopdeck-work.zip";
/** The digest of the zip as this browser last wrote it. */
const WRITTEN = "folder-zip";
const PAUSE_MS = 1500;
const TO_WRITE = { mode: "readwrite" } as const;

/** "locked": the browser wants leave again. "foreign": the zip was written from somewhere else. */
export type State = "none" | "saving" | "locked" | "foreign" | "failed";

export const isPossible = "showDirectoryPicker" in window && !isInAFrame;
export const changes = new EventTarget();
let folder: FileSystemDirectoryHandle | undefined;
let state: State = "none";
let timer = 0;

export function status(): { state: State; name: string } {
  return { state, name: folder?.name ?? "" };
}

export async function start(): Promise<void> {
  if (!isPossible) return;
  onUncopied(saveSoon);
  storage.watch(WRITTEN, () => void recall()); // another tab may have chosen or dropped the folder
  await recall();
  saveSoon();
}

export async function choose(): Promise<void> {
  const chosen = await showDirectoryPicker({ id: "oopdeck", ...TO_WRITE }).catch(() => null);
  if (!chosen) return;
  folder = chosen;
  await inDatabase((store) => store.put(chosen, storage.SITE_PATH));
  await resume();
}

export async function stop(): Promise<void> {
  await inDatabase((store) => store.delete(storage.SITE_PATH));
  storage.write(WRITTEN, null);
}

/** A zip from elsewhere is offered for loading, and is kept under another name either way. */
export async function resume(): Promise<void> {
  if (!folder || (await folder.requestPermission(TO_WRITE)) !== "granted") return;
  const foreign = await foreignZip(folder);
  if (foreign) {
    const content = await foreign.arrayBuffer();
    const date = new Date(foreign.lastModified).toISOString().slice(0, 19).replace(/[T:]/g, "-");
    await write(folder, ZIP_NAME.replace(".zip", `-${date}.zip`), content);
    await attempt(() => loadZip(foreign));
    storage.write(WRITTEN, await digest(content));
  }
  await save();
}

async function recall(): Promise<void> {
  folder = await inDatabase((store) => store.get(storage.SITE_PATH)).catch(() => undefined);
  if (!folder) setState("none");
  else if ((await folder.queryPermission(TO_WRITE)) !== "granted") setState("locked");
  else setState((await foreignZip(folder).catch(() => null)) ? "foreign" : "saving");
}

function saveSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(() => state === "saving" && uncopiedParts().length && save(), PAUSE_MS);
}

async function save(): Promise<void> {
  const target = folder;
  if (!target) return;
  try {
    await navigator.locks.request(ZIP_NAME, async () => {
      const zip = await makeZip();
      if (await foreignZip(target)) return setState("foreign");
      const content = await zip.content.arrayBuffer();
      await write(target, ZIP_NAME, content);
      storage.write(WRITTEN, await digest(content));
      zip.noteAsCopied();
      setState("saving");
    });
  } catch {
    setState("failed");
  }
}

/** The zip in the folder, unless this browser wrote it. */
async function foreignZip(target: FileSystemDirectoryHandle): Promise<File | null> {
  const handle = await target.getFileHandle(ZIP_NAME).catch((error: DOMException) => {
    if (error.name !== "NotFoundError") throw error;
  });
  const file = await handle?.getFile();
  if (!file?.size) return null;
  return (await digest(await file.arrayBuffer())) === storage.read(WRITTEN) ? null : file;
}

/** The browser writes to a temporary file, so the old one stays whole until the new one is. */
async function write(target: FileSystemDirectoryHandle, name: string, content: ArrayBuffer) {
  const stream = await (await target.getFileHandle(name, { create: true })).createWritable();
  await stream.write(content);
  await stream.close();
}

async function digest(content: ArrayBuffer): Promise<string> {
  return btoa(
    String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content))),
  );
}

function setState(next: State): void {
  state = next;
  changes.dispatchEvent(new Event("change"));
}

/** A folder's handle is no text, so it needs IndexedDB. */
function inDatabase<Value>(act: (store: IDBObjectStore) => IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("oopdeck");
    opening.onupgradeneeded = () => opening.result.createObjectStore("folders");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("folders", "readwrite");
      const request = act(transaction.objectStore("folders"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
