// What the page and Python say to each other. oopdeck/site/browser/ is the other end.

export type Job = { job: string } & Record<string, unknown>;

export interface Answer {
  text: string;
  /** How long the player took. */
  seconds: number;
}

/** Each is compressed with gzip. */
export interface Boot {
  wasm: ArrayBuffer;
  standardLibrary: ArrayBuffer;
  course: ArrayBuffer;
  libraries: ArrayBuffer;
}

export type ToPython = { boot: Boot } | Job | { answer: Answer };

export interface Face {
  symbol: string;
  suit: string;
}

export interface Rules {
  kind: "rules";
  goal: string;
  rules: string[];
}

export interface Ending {
  kind: "ending";
  outcome: "won" | "lost" | "tied";
  text: string;
}

/** As given/arena.py describes one. */
export interface Fighter {
  icon: string;
  name: string;
  owner: string;
  strength: number;
  most: number;
  facts: string;
  move: string;
  dice: number[];
  damage: number;
  ability: string;
}

export interface Lane {
  icon: string;
  name: string;
  square: number;
  finish: number;
}

export type Part =
  | Rules
  | Ending
  | { kind: "text" | "heading"; text: string }
  | { kind: "turned"; card: Face }
  | { kind: "cards"; cards: (Face | null)[]; small: boolean }
  | { kind: "seat"; seat: string; label: string; cards: (Face | null)[] }
  | { kind: "fighters"; fighters: Fighter[]; caption: string }
  | { kind: "track"; lanes: Lane[] }
  | { kind: "bar"; full: number; size: number };

export interface Question {
  kind: "ask";
  prompt: string;
  timeout: number | null;
  replies: { label: string; text: string }[];
  /** Whether it wants a text that no button gives. */
  typed: boolean;
}

export type Shown =
  | { kind: "show"; parts: Part[] }
  | { kind: "pause"; seconds: number }
  | { kind: "html"; html: string }
  | { kind: "trace"; trace: object }
  | { kind: "error"; text: string };

/** A line that stopped Python, the how-manieth time that it ran, and what it did. */
export interface Stall {
  where: string;
  visit: number;
  crashed: boolean;
}

export type FromPython =
  | Shown
  | Question
  | { kind: "alive" }
  | { kind: "line"; where: string; visit: number }
  | { kind: "done"; value: unknown; worn: boolean }
  | { kind: "refused" | "crashed"; reason: string };

export interface Problem {
  where: string;
  message: string;
}

export interface Row {
  kind: string;
  text: string;
}

export interface Check {
  id: string;
  title: string;
  status: string;
  /** What the check is for, or why it did not run. */
  text: string;
  calls: string[];
  rows: Row[];
  waits_for: string | null;
  diagnosis: string | null;
  /** Null under a diagnosis that has not found the cause. */
  misconception: string | null;
  /** Another task, whose code holds the cause. */
  hint_task: string | null;
  where: string | null;
  output: string;
}

export interface TaskResult {
  id: string;
  title: string;
  score: number;
  max_score: number;
  status: string;
  carried: string | null;
  failures: Check[];
  /** The checks that passed, and printed something. */
  printing: Check[];
}

export interface Result {
  score: number;
  max_score: number;
  passed: boolean;
  mend: string | null;
  problems: Problem[];
  advice: Problem[];
  tasks: TaskResult[];
}

export function wentWrong(check: Check): boolean {
  return !["passed", "todo", "blocked"].includes(check.status);
}

export function isWrong(task: TaskResult): boolean {
  return task.failures.some(wentWrong);
}
