// The student's files and their backups. Only a file that differs from the course's is stored,
// so a newer build of the site renews the others. Nothing is replaced until a backup holds it.

import { course, type Files, isSupplied, type Stage } from "./course";
import * as shelf from "./shelf";

export interface Backup {
  id: string;
  time: number;
  reason: string;
  /** The folders, or the one file, that it is a copy of. */
  covers: string[];
  files: Files;
}

export const FILES = "file/";
export const BACKUPS = "backup/";

export function read(path: string): string | null {
  return (isSupplied(path) ? null : shelf.read(FILES + path)) ?? course.starting[path] ?? null;
}

/** Every file of the workspace. */
export function everything(): Files {
  const paths = [...Object.keys(course.starting), ...shelf.list(FILES)];
  return Object.fromEntries(paths.map((path) => [path, read(path) ?? ""]));
}

/** The files that the student has changed or added, in these folders. */
export function changedIn(covers: string[]): Files {
  const paths = shelf.list(FILES).filter((path) => isCovered(path, covers));
  return Object.fromEntries(paths.map((path) => [path, shelf.read(FILES + path) ?? ""]));
}

export function isBegun(stage: Stage): boolean {
  return Object.keys(changedIn([stage.id])).length > 0;
}

/** Stores an edit of the text `before`. If another tab has changed that since, both are kept. */
export function edit(path: string, text: string, before: string): void {
  if ((read(path) ?? before) !== before) keep("Another tab changed this file", [path]);
  store(path, text);
}

/** Puts `files` in place of all that is in the folders `covers`, after a backup. */
export function replace(covers: string[], files: Files, reason: string): void {
  const backup = keep(reason, covers);
  if (backup && shelf.hasUnstored(BACKUPS + backup.id) && shelf.currentTrouble() === "full") {
    forget(backup);
    throw new Error(
      "There is no room in this browser for a backup, so nothing was changed. " +
        "On the page “My work”, download your work, then delete some old backups.",
    );
  }
  for (const path of Object.keys(changedIn(covers))) {
    if (!(path in files)) shelf.write(FILES + path, null);
  }
  for (const [path, text] of Object.entries(files)) store(path, text);
}

export function restore(backup: Backup): void {
  replace(backup.covers, backup.files, "Before a backup was brought back");
}

/** The newest first. */
export function backups(): Backup[] {
  const found = shelf.list(BACKUPS).map((id) => shelf.readJson<Backup>(BACKUPS + id));
  const whole = found.filter((each): each is Backup => Boolean(each?.files && each.covers));
  return whole.sort((a, b) => b.time - a.time);
}

export function forget(backup: Backup): void {
  shelf.write(BACKUPS + backup.id, null);
}

function store(path: string, text: string): void {
  shelf.write(FILES + path, text === course.starting[path] ? null : text);
}

function keep(reason: string, covers: string[]): Backup | null {
  const files = changedIn(covers);
  if (!Object.keys(files).length) return null;
  const time = Date.now();
  const id = `${time}-${Math.random().toString(36).slice(2, 8)}`;
  const backup = { id, time, reason, covers, files };
  shelf.write(BACKUPS + id, JSON.stringify(backup));
  return backup;
}

function isCovered(path: string, covers: string[]): boolean {
  return covers.some((cover) => path === cover || path.startsWith(`${cover}/`));
}
