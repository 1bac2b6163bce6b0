// The quiz and the puzzle, as oopdeck/site/browser/practice.py gives them.

export interface Question {
  kind: string;
  stage: string;
  code: { path: string; lines: [number, string][] }[];
  notes: string[];
  program: string[];
  text: string;
  form: "choice" | "order" | "line" | "value";
  choices: string[];
  how_to_answer: string;
  trace: string;
  /** Why it is asked, if it comes back to something. */
  reminder: string;
}

export interface Standing {
  idea: string;
  is_shown: boolean;
  words: string;
}

/** What the answers so far have shown. Only Python reads the rest of `progress`. */
export interface QuizRecord {
  progress: { answered: string[] };
  standings: Standing[];
}

export interface Verdict {
  is_right: boolean;
  explanation: string;
  answer: string;
  record: QuizRecord;
}

/** A line's position in `pieces`, and how far it is indented. */
export type Placed = [piece: number, depth: number];

export interface Part {
  module: string;
  name: string;
  header: string;
  pieces: string[];
  /** What the student's own attempt has right. */
  kept: Placed[];
  solution: Placed[];
}

export interface Puzzle {
  parts: Part[];
  additions: string[];
  note: string;
}
