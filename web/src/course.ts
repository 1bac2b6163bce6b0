// The course, as oopdeck/site/content.py writes it.

import { fetchAsset } from "./assets";
import type { Standing } from "./practice/messages";

/** Texts by their path under `stages/`. */
export type Files = Record<string, string>;

export interface Task {
  id: string;
  title: string;
  points: number;
  /** The file that it is written in, and its functions, classes and `Class.method`s. */
  file: string;
  writes: string[];
  /** Its own part of the stage's solution. */
  solution: Files;
  hints: string[];
}

export interface Stage {
  id: string;
  number: number;
  title: string;
  optional: boolean;
  foundations: string[];
  files: string[];
  lessons: string[];
  readme: string;
  why: string;
  points: number;
  tasks: Task[];
  /** Empty if the course withholds it. */
  solution: Files;
  playable: boolean;
  game: { title: string; blurb: string; icon: string; position: number } | null;
}

export interface Course {
  stages: Stage[];
  lessons: { name: string; title: string }[];
  starting: Files;
  /** The five ideas, before any quiz. */
  ideas: Standing[];
}

export const course: Course = { stages: [], lessons: [], starting: {}, ideas: [] };

export async function loadCourse(): Promise<void> {
  Object.assign(course, await (await fetchAsset("course.json")).json());
}

/** The stage with this id or number, or the one that holds this path. */
export function findStage(name: string): Stage | undefined {
  const first = name.split("/")[0];
  return course.stages.find((stage) => stage.id === first || String(stage.number) === first);
}

/** Whether this is a file that students read, and do not change. */
export function isSupplied(path: string): boolean {
  return path in course.starting && !findStage(path)?.files.includes(path);
}

/** Whether the site has the course's own code for this stage, and for all that it builds on. */
export function hasSolution(stage: Stage): boolean {
  const needed = [stage, ...stage.foundations.map(findStage)];
  return needed.every((each) => Object.keys(each?.solution ?? {}).length > 0);
}

/** Splits "s9_pets/cat.py:12". */
export function placeOf(where: string): { path: string; line: number } {
  const [, path = where, line = "0"] = where.match(/^(.*):(\d+)$/) ?? [];
  return { path, line: Number(line) };
}

export function fileName(path: string): string {
  return path.slice(path.indexOf("/") + 1);
}
