// Grading, one job at a time.
//
// The engine stops Python's own loops. A loop inside C code, such as sum(itertools.count()), can
// only be stopped by ending the worker. The job is then run again, reporting each line before it
// runs, to find the one that never ends; and once more, with that line failing as a timeout.

import type { Files, Stage } from "../course";
import type { Job, Result, Stall } from "./messages";
import { type Python, Stopped, takePython } from "./sandbox";

const MOST_STALLS = 6;

let python: Python | null = null;
let queue: Promise<unknown> = Promise.resolve();
let known = { code: "", stalls: [] as Stall[] };

export const checker = {
  /** Called when a job will take much longer than usual. */
  onStall: () => {},
};

export function check(stage: Stage, files: Files, quick: boolean): Promise<Result> {
  return enqueue({ job: "check", stage: stage.id, files, quick });
}

export function trace(stage: Stage, files: Files, checkId: string): Promise<object> {
  return enqueue({ job: "trace", stage: stage.id, files, check_id: checkId });
}

export function diagram(stage: Stage, files: Files) {
  return enqueue<{ svg: string; text: string; remarks: string[] }>({
    job: "diagram",
    stage: stage.id,
    files,
  });
}

/** One step of a quiz or a puzzle. With no `files`, it runs none of the student's code. */
export function practise<Value>(step: string, stage: Stage, files: Files | null, details: object) {
  return enqueue<Value>({ job: "practise", step, stage: stage.id, files, ...details });
}

/** The next job gets a new Python, with nothing left over from earlier code. */
export function startAfresh(): void {
  queue = queue.then(() => python?.end());
}

function enqueue<Value>(job: Job): Promise<Value> {
  const done = queue.then(() => runPastStalls<Value>(job));
  queue = done.catch(() => {});
  return done;
}

async function runPastStalls<Value>(job: Job): Promise<Value> {
  const code = JSON.stringify(job.files);
  if (known.code !== code) known = { code, stalls: [] };
  for (let careful = false; ; careful = true) {
    if (!python?.isFit) {
      python?.end();
      python = takePython();
    }
    try {
      return await python.run<Value>({ ...job, careful, stalls: known.stalls });
    } catch (error) {
      const isHopeless = careful && error instanceof Stopped && !error.stall;
      if (!(error instanceof Stopped) || isHopeless) throw error;
      if (known.stalls.length >= MOST_STALLS) {
        throw new Error(
          `Your code stopped Python again and again, first at ${known.stalls[0]?.where}.`,
        );
      }
      if (error.stall) known.stalls.push(error.stall);
      checker.onStall();
    }
  }
}
