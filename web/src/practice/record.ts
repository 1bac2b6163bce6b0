// What the student has shown in quizzes, and the mistakes that a later quiz will come back to.

import { course, type Stage } from "../course";
import { h } from "../dom";
import type { Result } from "../python/messages";
import * as storage from "../storage";
import type { QuizRecord } from "./messages";

export const RECORD = "quiz";
export const MISTAKES = "mistake/";

export function storedRecord(): QuizRecord | null {
  return asRecord(storage.read(RECORD) ?? "");
}

/** Null if it is damaged. */
export function asRecord(text: string): QuizRecord | null {
  try {
    const record: QuizRecord = JSON.parse(text);
    const isWhole = record.standings.every(({ idea }) => idea) && record.progress.answered;
    return isWhole ? record : null;
  } catch {
    return null;
  }
}

export function storeRecord(record: QuizRecord): void {
  storage.write(RECORD, JSON.stringify(record));
}

/** The first that the tutor names in each task. */
export function noteMistakes(stage: Stage, result: Result): void {
  for (const task of result.tasks) {
    const named = task.failures.find((check) => check.misconception);
    if (named && storage.read(MISTAKES + task.id) === null) {
      const mistake = { stage: stage.id, task: task.id, diagnosis: named.diagnosis ?? "" };
      storage.write(MISTAKES + task.id, JSON.stringify(mistake));
    }
  }
}

export function notedMistakes(): { task: string }[] {
  return storage.list(MISTAKES).flatMap((task) => storage.readJson(MISTAKES + task) ?? []);
}

export function forgetMistakes(mistakes: { task: string }[]): void {
  for (const { task } of mistakes) storage.write(MISTAKES + task, null);
}

export function ideaList(): HTMLElement {
  const rows = (storedRecord()?.standings ?? course.ideas).map(({ idea, is_shown, words }) =>
    h(
      "li",
      { class: is_shown && "shown" },
      h("strong", {}, h("span", { "aria-hidden": "true" }, is_shown ? "✓ " : "○ "), idea),
      h("span", {}, words),
    ),
  );
  return h("ul", { class: "ideas" }, ...rows);
}
