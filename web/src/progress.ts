// What is remembered beside the code: hints taken, stages borrowed, and the last scores.

import { addressOf } from "./assets";
import { course, findStage, type Stage } from "./course";
import { noteMistakes } from "./practice/record";
import { check } from "./python/checker";
import { isWrong, type Result, type TaskResult } from "./python/messages";
import * as storage from "./storage";
import * as work from "./work";

export type States = Record<string, "passed" | "wrong" | "todo">;

export interface Mark {
  score: number;
  passed: boolean;
  /** The first task that did not pass. */
  next?: { task: string };
  /** By task. An older mark has none. */
  states?: States;
  /** Of the code and the checks that gave it. */
  fingerprint: string;
}

export const MARKS = "mark/";
export const LOANS = "loan/";
export const HINTS = "hints/";

export function hintsShown(task: string): number {
  return Number(storage.read(HINTS + task)) || 0;
}

export function setHintsShown(task: string, count: number): void {
  storage.write(HINTS + task, count ? String(count) : null);
}

/** The last score, which may be of older code. */
export function lastMark(stage: Stage): Mark | null {
  return work.isBegun(stage) ? storage.readJson<Mark>(MARKS + stage.id) : null;
}

/** Until Python has started, how the tasks stood when this same code was last checked. */
export function rememberedStates(stage: Stage): States {
  const mark = lastMark(stage);
  return (mark?.fingerprint === fingerprintOf(stage) && mark.states) || {};
}

export function statesOf(result: Result): States {
  const stateOf = (task: TaskResult) =>
    task.status === "passed" ? "passed" : isWrong(task) ? "wrong" : "todo";
  return Object.fromEntries(result.tasks.map((task) => [task.id, stateOf(task)]));
}

/** Grades the stage as it is now, and remembers its score. */
export async function grade(stage: Stage, quick: boolean): Promise<Result> {
  const fingerprint = fingerprintOf(stage);
  const result = await check(stage, work.everything(), quick);
  if (!quick) noteMistakes(stage, result);
  const open = result.tasks.find((task) => task.status !== "passed");
  const next = open && { task: open.id };
  const { score, passed } = result;
  const mark: Mark = { score, passed, next, states: statesOf(result), fingerprint };
  storage.write(MARKS + stage.id, JSON.stringify(mark));
  return result;
}

export async function currentMark(stage: Stage): Promise<Mark | null> {
  if (work.isBegun(stage) && lastMark(stage)?.fingerprint !== fingerprintOf(stage)) {
    await grade(stage, true);
  }
  return lastMark(stage);
}

export function requiredStages(): Stage[] {
  return course.stages.filter((stage) => !stage.optional);
}

export function isCourseFinished(): boolean {
  const required = requiredStages();
  return required.length > 0 && required.every((stage) => lastMark(stage)?.passed);
}

/** The stages for which the course's version stands in, in games and lessons. */
export function borrowed(): string[] {
  const lent = storage.list(LOANS).flatMap((id) => [id, ...beneath(id)]);
  return course.stages.map((stage) => stage.id).filter((id) => lent.includes(id));
}

/** A stage cannot run without those that it builds on, so the unfinished ones come with it. */
export async function borrow(stage: Stage): Promise<void> {
  const unfinished = [];
  for (const earlier of stage.foundations.flatMap((id) => findStage(id) ?? [])) {
    if (!(await currentMark(earlier))?.passed) unfinished.push(earlier.id);
  }
  storage.write(LOANS + stage.id, unfinished.join(" "));
}

export function giveBack(stage: Stage): void {
  for (const id of storage.list(LOANS)) {
    const rest = beneath(id).filter((earlier) => earlier !== stage.id);
    storage.write(LOANS + id, id === stage.id ? null : rest.join(" "));
  }
}

function beneath(id: string): string[] {
  return (storage.read(LOANS + id) ?? "").split(" ");
}

function fingerprintOf(stage: Stage): string {
  const code = work.changedIn([...stage.foundations, stage.id]);
  return work.hashOf(addressOf("course.zip") + JSON.stringify(code));
}
