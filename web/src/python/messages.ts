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

export type Part =
  | { kind: "text" | "heading"; text: string }
  | { kind: "cards"; cards: ({ symbol: string; suit: string } | null)[]; small: boolean }
  | { kind: "bar"; full: number; size: number };

export interface Question {
  kind: "ask";
  prompt: string;
  timeout: number | null;
  replies: { label: string; text: string }[];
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

export interface Check {
  id: string;
  title: string;
  status: string;
  message: string;
  diagnosis: string | null;
  where: string | null;
  output: string;
}

export interface Task {
  id: string;
  title: string;
  score: number;
  max_score: number;
  status: string;
  summary: string;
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
  tasks: Task[];
}
