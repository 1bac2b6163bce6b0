// Takes a class through `grade`: the office reads it, each work runs apart, the office adds up.

import type { Job } from "../python/messages";
import { asTree, decoded, type Given, KINDS, type Kind, type Picked } from "./given";
import type { Image } from "./messages";
import { makeImage, runApart, startOffice } from "./pythons";
import { marksFile, type Offer, type Settings } from "./settings";
import type { Progress } from "./waiting";

export interface Graded {
  report: string;
  remarks: string[];
  files: string[];
  /** How many have a grade that stands, and how many of those are in the import file, if any. */
  ready: number;
  imported: number | null;
}

/** Each takes some 100 MB. Only Chromium's family says how many gigabytes there are. */
const IS_SHORT_OF_MEMORY = Reflect.get(navigator, "deviceMemory") <= 2;
const AT_ONCE = IS_SHORT_OF_MEMORY ? 1 : Math.min(navigator.hardwareConcurrency || 1, 2);
/** The commands' options and the files' keys, as this page has them. */
const OPTIONS = new Map(
  Object.entries({
    "--roster": "the roster",
    "--column": "“Gradebook column”",
    "--folder": "“Assignment’s folder”",
    "--course": "“Your own course”",
    "--marks": "“Marks file”",
    "--adjust": "“Earlier decisions”",
    "--keep-existing": "“Keep grades”",
    days_late: "“Days late”",
    late: "“Extension”",
    due: "“Due”",
    total: "“Set the whole grade”",
  }),
);

export function inThePagesWords(text: string): string {
  const named = /`?(--[a-z-]+)`?|`(\w+)`/g;
  return text.replace(named, (all, option, key) => OPTIONS.get(option ?? key) ?? all);
}

export class Office {
  private python = startOffice();
  private held = new Map<Kind, Picked>();
  private model: { course: Picked; stages: string; image: Promise<Image> } | null = null;

  async describe(given: Given): Promise<Offer> {
    await this.hold(given, ["marks", "course"]);
    return this.ask({ job: "describe" });
  }

  async sample(): Promise<Blob[]> {
    return (await this.ask<string[]>({ job: "sample" })).map(decoded);
  }

  async setUp(given: Given, settings: Settings): Promise<void> {
    const offer = await this.describe(given);
    await this.hold(given, KINDS);
    const stages = await this.ask<string[]>({
      job: "set_up",
      marks: offer.assignments ? null : marksFile(settings, offer),
      assignment: offer.assignments ? settings.assignment : settings.name.trim(),
      column: settings.column.trim(),
      folder: settings.folder.trim(),
      keep_existing: settings.keepExisting,
    });
    if (this.model?.course === given.course && this.model.stages === String(stages)) return;
    await this.ask({ job: "forget_results" });
    const image = makeImage(await asTree("course", given.course), stages);
    this.model = { course: given.course, stages: String(stages), image };
    image.catch(() => {}); // it is met when the image is needed
  }

  /** `decisions` is the desk's adjustments file; null for those that the teacher gave. */
  async grade(decisions: string | null, progress: Progress): Promise<Graded> {
    if (decisions === null) await this.runWorks(decisions, progress);
    for (;;) {
      progress.show("Writing the report");
      const graded = await this.ask<Graded | null>({ job: "grade", decisions });
      if (graded) return graded;
      await this.runWorks(decisions, progress);
    }
  }

  async makeSheets(progress: Progress): Promise<void> {
    const students = await this.ask<string[]>({ job: "list_sheets" });
    await this.runEach("Making the questions", students, progress, async (image, student) => {
      const job = await this.ask<Job>({ job: "sheet_job", student });
      const outcome = await runApart(image, job, progress.cancelled);
      await this.ask({ job: "record_sheet", student, ...outcome });
    });
    await this.ask({ job: "write_sheets" });
  }

  async file(name: string): Promise<Blob> {
    return decoded(await this.ask({ job: "file", name }));
  }

  private async runWorks(decisions: string | null, progress: Progress): Promise<void> {
    progress.show("Reading the download");
    const digests = await this.ask<string[]>({ job: "list_works", decisions });
    await this.runEach(
      "Checking each different piece of work",
      digests,
      progress,
      async (image, digest) => {
        const job = await this.ask<Job>({ job: "grading_job", digest });
        const outcome = await runApart(image, job, progress.cancelled);
        await this.ask({ job: "record", digest, ...outcome });
      },
    );
  }

  private async runEach(
    doing: string,
    keys: string[],
    progress: Progress,
    run: (image: Image, key: string) => Promise<void>,
  ): Promise<void> {
    progress.show("Preparing the sandbox");
    const image = await this.model?.image.catch((error) => {
      this.model = null;
      throw error;
    });
    if (!image) throw new Error("Go back to the settings, and start again.");
    const waiting = keys.values();
    let done = 0;
    progress.show(doing, done, keys.length);
    const lane = async () => {
      for (const key of waiting) {
        await run(image, key);
        progress.show(doing, ++done, keys.length);
      }
    };
    const lanes = Array.from({ length: AT_ONCE }, lane);
    await Promise.allSettled(lanes);
    await Promise.all(lanes);
  }

  private async hold(given: Given, kinds: readonly Kind[]): Promise<void> {
    if (!this.python.isFit) {
      this.python = startOffice();
      this.held.clear();
    }
    for (const kind of kinds) {
      if (this.held.get(kind) === given[kind]) continue;
      await this.ask({ job: "hold", kind, files: await asTree(kind, given[kind]) });
      this.held.set(kind, given[kind]);
    }
  }

  private ask<Value>(job: Job): Promise<Value> {
    return this.python.run<Value>(job).catch((error: Error) => {
      throw new Error(inThePagesWords(error.message));
    });
  }
}
