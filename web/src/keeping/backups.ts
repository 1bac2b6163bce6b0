// The list of backups, each with its stages, its points and its time.

import { findStage, type Stage } from "../course";
import { ask, button, fill, folded, h, paragraphs, refill } from "../dom";
import * as progress from "../progress";
import { check } from "../python/checker";
import * as storage from "../storage";
import * as work from "../work";

export function backupList(signal: AbortSignal): HTMLElement {
  const [list, status] = [h("ul", { class: "backups" }), h("p", { role: "status" })];
  const scores = new Map<string, work.Backup["scores"]>();
  const draw = () => {
    const rows = work.backups().map((backup) => {
      if (!backup.scores && !scores.has(backup.id)) {
        scores.set(backup.id, undefined);
        // Without its points, a backup can still be read and restored.
        score(backup, signal).then(
          (found) => scores.set(backup.id, found) && draw(),
          () => scores.set(backup.id, {}) && draw(),
        );
      }
      return row({ ...backup, scores: backup.scores ?? scores.get(backup.id) }, status);
    });
    const open = [...list.querySelectorAll("details[open]")].map((each) => each.id);
    refill(list, ...rows, !rows.length && h("li", {}, "There are none yet."));
    for (const each of list.querySelectorAll("details")) each.open = open.includes(each.id);
  };
  draw();
  storage.watch(work.BACKUPS, draw, signal);
  work.onChange(draw, signal);
  return h("div", {}, status, list);
}

let turn: Promise<unknown> = Promise.resolve();

/** One at a time, so that leaving the page ends the work. */
function score(backup: work.Backup, signal: AbortSignal): Promise<work.Backup["scores"]> {
  const done = turn.then(async () => {
    const scores: Record<string, number> = {};
    for (const stage of stagesOf(backup)) {
      signal.throwIfAborted();
      scores[stage.id] = (await check(stage, work.asIfRestored(backup), true)).score;
    }
    const isStillThere = work.backups().some((each) => each.id === backup.id);
    if (isStillThere && !storage.currentTrouble()) work.storeBackup({ ...backup, scores });
    return scores;
  });
  turn = done.catch(() => {});
  return done;
}

function stagesOf(backup: work.Backup): Stage[] {
  const stages = work.partsOf(backup).flatMap((part) => findStage(part) ?? []);
  return stages.sort((a, b) => a.number - b.number);
}

function pointsOf(backup: work.Backup, stage: Stage): string {
  const points = backup.scores?.[stage.id];
  if (points !== undefined) return `${points} of ${stage.points} points`;
  return backup.scores ? "points not known" : "counting the points…";
}

function timeOf({ time }: work.Backup): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

function row(backup: work.Backup, status: HTMLElement): HTMLElement {
  const titles = stagesOf(backup).map(
    (stage) => `Stage ${stage.number}, ${stage.title}: ${pointsOf(backup, stage)}`,
  );
  const others = work.partsOf(backup).filter((part) => !findStage(part));
  if (others.length) titles.push(`Work on ${work.inWords(others)}`);
  const texts = Object.entries({ ...backup.files, ...backup.cells }).flatMap(([name, text]) => [
    h("p", { class: "small" }, name),
    h("pre", {}, text),
  ]);
  const forget = async () => {
    const about = paragraphs(...titles, `From ${timeOf(backup)}. This cannot be undone.`);
    if (await ask("Delete this backup?", about, "Delete")) work.forget(backup);
  };
  const isCurrent = work.holds(backup.covers, backup.files, backup.cells);
  return h(
    "li",
    {},
    h(
      "div",
      {},
      ...titles.map((title) => h("h3", {}, title)),
      h("p", { class: "small" }, `${timeOf(backup)} · ${backup.reason}`),
    ),
    h(
      "div",
      { class: "row" },
      isCurrent
        ? h("strong", { class: "current" }, "✓ The same as your work now")
        : button("Restore…", () => restore(backup, status), { "data-key": backup.id }),
      button("Delete", forget, { class: "quiet", "data-key": `delete ${backup.id}` }),
    ),
    folded("See its code", texts, { id: `backup-${backup.id}` }),
  );
}

async function restore(backup: work.Backup, status: HTMLElement): Promise<void> {
  const names = work.inWords([
    ...backup.covers,
    ...(work.partsOf(backup).includes(work.LESSONS) ? [work.LESSONS] : []),
  ]);
  const compared = stagesOf(backup).map((stage) => {
    const now = progress.lastMark(stage)?.score ?? 0;
    return `Stage ${stage.number} had ${now} points when it was last checked. In the backup: ${pointsOf(backup, stage)}.`;
  });
  const about = paragraphs(
    `Your work on ${names} goes back to how it was on ${timeOf(backup)}.`,
    ...compared,
    "What is there now goes into a new backup first.",
  );
  if (!(await ask("Restore this backup?", about, "Restore it"))) return;
  work.restore(backup);
  fill(status, `Your work on ${names} is now as it was on ${timeOf(backup)}.`);
}
