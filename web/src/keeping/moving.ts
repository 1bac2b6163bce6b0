// Work that this course left at another path of the same host.

import { course, findStage } from "../course";
import * as storage from "../storage";
import * as work from "../work";
import type { Found } from "./loading";

const COURSE = "course";
const EDITED = "edited";
const SEEN = "seen";
const PATIENCE_MS = 3000;

export interface OtherSite {
  path: string;
  work: Found;
  /** When its work was last changed, or 0 if that is not known. */
  edited: number;
  stored: Record<string, string>;
}

/** So that the site can know this work as its own after a move. */
export function noteEdit(): void {
  storage.write(COURSE, stageIds().join(" "));
  storage.write(EDITED, String(Date.now()));
}

/** The one that was worked on last comes first. */
export function otherSites(): OtherSite[] {
  const sites = [...storage.otherSites()].map(([path, stored]) => ({
    path,
    stored,
    edited: Number(stored[EDITED]) || 0,
    work: { files: under(work.FILES, stored), cells: under(work.CELLS, stored), records: stored },
  }));
  return sites
    .filter((site) => work.partsOf(site.work).length > 0 && isThisCourse(site))
    .filter((site) => !work.holds([], site.work.files, site.work.cells))
    .sort((a, b) => b.edited - a.edited);
}

/** One whose work is newer than the work here, and that the student has not yet said yes or no to. */
export function siteToOffer(): OtherSite | undefined {
  const edited = Number(storage.read(EDITED)) || 0;
  const isEmpty = !work.partsOf(work.current()).length;
  return otherSites().find(
    (site) =>
      (isEmpty || site.edited > edited) && storage.read(SEEN + site.path) !== `${site.edited}`,
  );
}

export function stopOffering(site: OtherSite): void {
  storage.write(SEEN + site.path, String(site.edited));
}

/** On a first visit, copies all that is stored under the one path from which the site has gone. */
export async function followMove(): Promise<void> {
  const isNew = () => ![work.FILES, work.CELLS, work.BACKUPS].some((k) => storage.list(k).length);
  if (!isNew() || storage.read(EDITED)) return;
  const sites = otherSites();
  const areGone = await Promise.all(sites.map(isGone));
  const [site, ...others] = sites.filter((_, position) => areGone[position]);
  if (!site || others.length || !isNew()) return;
  for (const [key, text] of Object.entries(site.stored)) storage.write(key, text);
  stopOffering(site);
}

/** Two sites that are both there may be two classes' courses, however alike they are. */
async function isGone({ path }: OtherSite): Promise<boolean> {
  const record = (at: string) => new URL(`${location.origin}${at}oopdeck-site.json`).href;
  const options = { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) } as const;
  const response = await fetch(record(path), options).catch(() => null);
  if (!response) return false;
  return [404, 410].includes(response.status) || response.url === record(storage.SITE_PATH);
}

/** A course may have gained stages since. Older stored work does not name its course. */
function isThisCourse(site: OtherSite): boolean {
  const named = site.stored[COURSE]?.split(" ") ?? [];
  const inFolders = Object.keys(site.work.files).filter((path) => path.includes("/"));
  return named.every((id) => stageIds().includes(id)) && inFolders.every(findStage);
}

function stageIds(): string[] {
  return course.stages.map((stage) => stage.id);
}

function under(start: string, stored: Record<string, string>): Record<string, string> {
  const entries = Object.entries(stored).filter(([key]) => key.startsWith(start));
  return Object.fromEntries(entries.map(([key, text]) => [key.slice(start.length), text]));
}
