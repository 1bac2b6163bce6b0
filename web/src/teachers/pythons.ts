// Starts the teachers' Pythons, each in a sandboxed frame of its own.

import { fetchAsset, fetchPacked } from "../assets";
import { reasonOf } from "../dom";
import type { Job, Stall } from "../python/messages";
import { download, Python, Stopped } from "../python/sandbox";
import type { Image, TeachersBoot, Tree } from "./messages";

const MOST_STALLS = 6;

const ownParts = Promise.all([
  fetchAsset("teachers-worker.js").then((response) => response.text()),
  fetchPacked("teachers.zip"),
]);

function start(role: "office" | "model" | Image): Python {
  return new Python(async () => {
    const [{ frame, boot }, [worker, teachers]] = await Promise.all([download(), ownParts]);
    const own: TeachersBoot =
      typeof role === "string" ? { ...boot, role, teachers } : { role: "submission", image: role };
    return { frame, worker, boot: own };
  });
}

export function startOffice(): Python {
  return start("office");
}

export async function makeImage(course: Tree, stages: string[]): Promise<Image> {
  const model = start("model");
  try {
    return await model.run<Image>({ job: "prepare", course, stages });
  } finally {
    model.end();
  }
}

/**
 * Runs one submission in a Python of its own. A line that hangs Python is found and failed as it
 * is for a student (python/checker.ts), by running the job again in another.
 */
export async function runApart(image: Image, job: Job, cancelled: AbortSignal) {
  const stalls: Stall[] = [];
  for (let careful = false; ; careful = true) {
    cancelled.throwIfAborted();
    const python = start(image);
    const end = () => python.end();
    cancelled.addEventListener("abort", end);
    try {
      return { result: await python.run({ ...job, careful, stalls }), fault: "" };
    } catch (error) {
      cancelled.throwIfAborted(); // which is no fault of the student's
      if (!(error instanceof Stopped)) return { result: null, fault: reasonOf(error) };
      if ((careful && !error.stall) || stalls.length >= MOST_STALLS) {
        return { result: null, fault: "Its code stopped Python again and again." };
      }
      if (error.stall) stalls.push(error.stall);
    } finally {
      cancelled.removeEventListener("abort", end);
      end();
    }
  }
}
