// The student's files, their lessons' cells, and the backups. Only a text that differs from the
// course's is stored, so a newer build renews the others. Nothing is replaced until a backup holds it.

import { course, type Files, findStage, isSupplied, type Stage } from "./course";
import { listed } from "./dom";
import * as storage from "./storage";

/** What the student has changed or added. A cell's key is "LESSON/ID". */
export interface Work {
  files: Files;
  cells: Record<string, string>;
}

export interface Backup {
  id: string;
  time: number;
  reason: string;
  /** The folders, or the one file, that it is a copy of. */
  covers: string[];
  files: Files;
  cells?: Work["cells"];
  /** The points that it earns, by stage, once they have been worked out. */
  scores?: Record<string, number>;
}

export const FILES = "file/";
export const CELLS = "cell/";
export const BACKUPS = "backup/";
export const LESSONS = "lessons";

export function read(path: string): string | null {
  return (isSupplied(path) ? null : storage.read(FILES + path)) ?? course.starting[path] ?? null;
}

/** Every file of the workspace. */
export function everything(): Files {
  const paths = [...Object.keys(course.starting), ...storage.list(FILES)];
  return Object.fromEntries(paths.map((path) => [path, read(path) ?? ""]));
}

export function current(): Work {
  return { files: storage.readAll(FILES), cells: storage.readAll(CELLS) };
}

/** The files that the student has changed or added, in these folders. */
export function changedIn(covers: string[]): Files {
  const paths = storage.list(FILES).filter((path) => isCovered(path, covers));
  return Object.fromEntries(paths.map((path) => [path, storage.read(FILES + path) ?? ""]));
}

export function isBegun(stage: Stage): boolean {
  return Object.keys(changedIn([stage.id])).length > 0;
}

export function onChange(listener: () => void, signal?: AbortSignal): void {
  for (const keys of [FILES, CELLS]) storage.watch(keys, listener, signal);
}

/** Stores an edit of the text `before`. If another tab has changed that since, both are kept. */
export function edit(path: string, text: string, before: string): void {
  if ((read(path) ?? before) !== before) keep("Another tab changed this file", [path], []);
  store(path, text);
}

/** Whether `replace` would change nothing. */
export function holds(covers: string[], files: Files, cells: Work["cells"] = {}): boolean {
  const paths = [...Object.keys(changedIn(covers)), ...Object.keys(files)];
  return (
    paths.every((path) => read(path) === (files[path] ?? course.starting[path])) &&
    Object.entries(cells).every(([key, text]) => storage.read(CELLS + key) === text)
  );
}

/** Puts `files` in place of all that is in the folders `covers`, after a backup. */
export function replace(covers: string[], files: Files, reason: string, cells: Work["cells"] = {}) {
  if (holds(covers, files, cells)) return;
  const backup = keep(reason, covers, Object.keys(cells));
  if (backup && storage.hasUnstored(BACKUPS + backup.id) && storage.currentTrouble() === "full") {
    forget(backup);
    throw new Error(
      "There is no room in this browser for a backup, so nothing was changed. " +
        "On the page “My work”, download your work, then delete some old backups.",
    );
  }
  for (const path of Object.keys(changedIn(covers))) {
    if (!(path in files)) storage.write(FILES + path, null);
  }
  for (const [path, text] of Object.entries(files)) store(path, text);
  for (const [key, text] of Object.entries(cells)) storage.write(CELLS + key, text);
}

export function restore(backup: Backup): void {
  replace(backup.covers, backup.files, "Before a backup was restored", backup.cells);
}

/** Every file of the workspace, as restoring the backup would leave it. */
export function asIfRestored({ covers, files }: Backup): Files {
  const kept = Object.entries(everything()).filter(([path]) => !isCovered(path, covers));
  return { ...course.starting, ...Object.fromEntries(kept), ...files };
}

/** The newest first. */
export function backups(): Backup[] {
  const found = storage.list(BACKUPS).map((id) => storage.readJson<Backup>(BACKUPS + id));
  const whole = found.filter((each): each is Backup => Boolean(each?.files && each.covers));
  return whole.sort((a, b) => b.time - a.time);
}

export function storeBackup(backup: Backup): void {
  storage.write(BACKUPS + backup.id, JSON.stringify(backup));
}

export function forget(backup: Backup): void {
  storage.write(BACKUPS + backup.id, null);
}

/** The stages' ids, any files outside the stages, and LESSONS: whichever `work` has texts in. */
export function partsOf({ files, cells = {} }: Pick<Backup, "files" | "cells">): string[] {
  const parts = Object.keys(files).map((path) => findStage(path)?.id ?? path);
  if (Object.keys(cells).length) parts.push(LESSONS);
  return [...new Set(parts)];
}

/** Such as "stages 1 and 2, and the lessons". */
export function inWords(parts: string[]): string {
  const numbers = course.stages.filter(({ id }) => parts.includes(id)).map((s) => `${s.number}`);
  const words = parts.filter((part) => part !== LESSONS && findStage(part)?.id !== part);
  if (numbers.length) words.unshift(`stage${numbers.length > 1 ? "s" : ""} ${listed(numbers)}`);
  if (parts.includes(LESSONS)) words.push("the lessons");
  return words.join(numbers.length > 1 ? ", and " : " and ");
}

export function hashOf(text: string): string {
  let hash = 0;
  for (const letter of text) hash = (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0;
  return String(hash);
}

function store(path: string, text: string): void {
  storage.write(FILES + path, text === course.starting[path] ? null : text);
}

function keep(reason: string, covers: string[], cellKeys: string[]): Backup | null {
  const files = changedIn(covers);
  const cells = Object.fromEntries(
    Object.entries(storage.readAll(CELLS)).filter(([key]) => cellKeys.includes(key)),
  );
  if (!partsOf({ files, cells }).length) return null;
  const time = Date.now();
  const id = `${time}-${Math.random().toString(36).slice(2, 8)}`;
  // Restoring it must not wipe a stage of which it holds nothing.
  const held = covers.filter((cover) => Object.keys(changedIn([cover])).length > 0);
  const backup = { id, time, reason, covers: held, files, cells };
  storeBackup(backup);
  return backup;
}

function isCovered(path: string, covers: string[]): boolean {
  return covers.some((cover) => path === cover || path.startsWith(`${cover}/`));
}
