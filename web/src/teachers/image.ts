// A copy of a Python that is ready to grade, and a new Python from that copy.
// Its large parts are blobs, which are not copied on their way to each worker.

import type { PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Image, Tree } from "./messages";

const PART_BYTES = 2 ** 20;

/** Of its memory, and of the files at `paths`. */
export function takeImage(pyodide: PyodideAPI, paths: string[]) {
  const c = Reflect.get(pyodide, "_module");
  const snapshot = Reflect.get(pyodide, "makeMemorySnapshot")() as Uint8Array<ArrayBuffer>;
  const start = snapshot.length - c.HEAP8.length;
  const heap = new Blob([snapshot.subarray(start, start + c._sbrk(0))]);
  const tree = paths.flatMap((path) => readTree(pyodide, path));
  const contents = new Blob(tree.flatMap(([, content]) => (content as BlobPart) ?? []));
  const sizes: Image["sizes"] = tree.map(([path, content]) => [path, content?.length ?? null]);
  return { header: snapshot.slice(0, start), heap, contents, sizes };
}

/** Settings for `loadPyodide`. It would want a whole snapshot at once, which doubles its size. */
export function fromImage({ header, heap }: Image) {
  type Module = { HEAPU8: Uint8Array; _sbrk(bytes: number): number };
  const create: (settings: object) => Promise<Module> = createPyodideModule;
  const createFilled = async (settings: object) => {
    const module = await create(settings);
    if (module.HEAPU8.length < heap.size) module._sbrk(heap.size - module._sbrk(0));
    await pour(heap, module.HEAPU8).catch(async () => {
      module.HEAPU8.set(new Uint8Array(await heap.arrayBuffer())); // WebKit has no such reader
    });
    return module;
  };
  return { createPyodideModule: createFilled as typeof createPyodideModule, _loadSnapshot: header };
}

/** Through one small buffer, since a short-lived worker never collects its garbage. */
async function pour(blob: Blob, target: Uint8Array): Promise<void> {
  const reader = blob.stream().getReader({ mode: "byob" });
  let buffer = new ArrayBuffer(PART_BYTES);
  for (let filled = 0; filled < blob.size; ) {
    const { value, done } = await reader.read(new Uint8Array(buffer));
    if (done) throw new Error("The image is cut short.");
    target.set(value, filled);
    filled += value.length;
    buffer = value.buffer;
  }
}

export async function filesOf({ contents, sizes }: Image): Promise<Tree> {
  const all = new Uint8Array(await contents.arrayBuffer());
  let end = 0;
  return sizes.map(([path, size]) => {
    end += size ?? 0;
    return [path, size === null ? null : all.subarray(end - size, end)];
  });
}

export function writeTree({ FS }: PyodideAPI, tree: Tree): void {
  for (const [path, content] of tree) {
    FS.mkdirTree(content ? path.slice(0, path.lastIndexOf("/")) : path);
    if (content) FS.writeFile(path, content, { canOwn: true });
  }
}

function readTree(pyodide: PyodideAPI, path: string): Tree {
  const { FS } = pyodide;
  if (!FS.analyzePath(path).exists) return [];
  if (!FS.isDir(FS.stat(path).mode)) return [[path, FS.readFile(path)]];
  const names = FS.readdir(path).filter((name: string) => name !== "." && name !== "..");
  return [[path, null], ...names.flatMap((name: string) => readTree(pyodide, `${path}/${name}`))];
}
