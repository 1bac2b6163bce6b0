// The files that the teacher gives the page: how they are picked up, and told apart.

import type { Tree } from "./messages";

export const KINDS = ["download", "roster", "marks", "course", "decisions"] as const;
export type Kind = (typeof KINDS)[number];
export type Picked = { path: string; file: Blob }[];
export type Given = Record<Kind, Picked>;

export const MOST_MEGABYTES = 200;
const MOST_FILES = 20_000;
/** `grade` does not open these either. */
const NEVER_OPENED = /(^|\/)(\.git|\.venv|venv|node_modules|__pycache__|site-packages)(\/|$)/;
const OF_A_COURSE = /^[^/]+\/(course\.toml|marks\.toml|tests\/private\/|grading\/rubrics\/)/;

export function nothingGiven(): Given {
  return { download: [], roster: [], marks: [], course: [], decisions: [] };
}

export function fromInput(files: FileList | null): Picked {
  const picked = [...(files ?? [])].map((file) => ({
    path: file.webkitRelativePath || file.name,
    file,
  }));
  return picked.filter(({ path }) => !NEVER_OPENED.test(path));
}

/** One list for each thing that was dropped. */
export function fromDrop(dropped: DataTransfer): Promise<Picked[]> {
  const lists = [...dropped.items].flatMap((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return [walk(entry, [])];
    return file ? [Promise.resolve([{ path: file.name, file }])] : [];
  });
  return Promise.all(lists);
}

async function walk(entry: FileSystemEntry, found: Picked): Promise<Picked> {
  const path = entry.fullPath.slice(1);
  if (NEVER_OPENED.test(path) || found.length > MOST_FILES) return found;
  if (entry.isFile) {
    const file = new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    found.push({ path, file: await file });
    return found;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) =>
      reader.readEntries(done, fail),
    );
    if (!some.length) return found;
    for (const child of some) await walk(child, found);
  }
}

export async function kindOf(picked: Picked): Promise<Kind> {
  const [first] = picked;
  if (!first || first.path.includes("/")) {
    const isCourse = picked.some(({ path }) => OF_A_COURSE.test(path));
    return isCourse && !picked.some(({ path }) => path.endsWith(".zip")) ? "course" : "download";
  }
  if (/\.toml(\.txt)?$/i.test(first.path)) return "marks";
  if (!/\.(csv|tsv|txt|xlsx?)$/i.test(first.path)) return "download";
  const heading = (await first.file.slice(0, 2000).text()).split("\n")[0] ?? "";
  const isDecisions = /adjust|decision/i.test(first.path) || /same_as|days_late/.test(heading);
  return isDecisions ? "decisions" : "roster";
}

/** Before any of it is read. */
export function refuseIfTooLarge(picked: Picked): void {
  const megabytes = picked.reduce((sum, { file }) => sum + file.size, 0) / 1e6;
  const advice = "Download the class in parts, or grade it with `oopdeck grade`.";
  if (megabytes > MOST_MEGABYTES) {
    const size = `That is ${Math.ceil(megabytes)} MB`;
    throw new Error(`${size}, and this page takes ${MOST_MEGABYTES} MB at most. ${advice}`);
  }
  if (picked.length > MOST_FILES) {
    throw new Error(`That is more than the ${MOST_FILES} files that this page takes. ${advice}`);
  }
}

/** The things that were chosen: a folder counts as one. */
export function namesOf(picked: Picked): string[] {
  return [...new Set(picked.map(({ path }) => path.split("/")[0] ?? path))];
}

/** Two markers' files may well have the same name. */
export function withDistinctNames(picked: Picked): Picked {
  const seen = new Set<string>();
  return picked.map(({ path, file }, position) => {
    const name = seen.has(path) ? `${position + 1}-${path}` : path;
    seen.add(name);
    return { path: name, file };
  });
}

export async function asTree(kind: Kind, picked: Picked): Promise<Tree> {
  const tree: Tree = [];
  for (const { path, file } of picked) {
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(`${path} has changed or moved since you chose it. Choose it again.`);
    });
    tree.push([`/given/${kind}/${path}`, new Uint8Array(content)]);
  }
  return tree;
}

export function decoded(base64: string): Blob {
  return new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
}
