// What the teachers' page gives each of its Pythons. oopdeck/site/teachers/ is their Python side.

import type { Boot } from "../python/messages";

/** Files by their path. A folder has no content. */
export type Tree = [path: string, content: Uint8Array | null][];

/** A Python that is ready to grade, and has run nobody's code. */
export interface Image {
  wasm: Blob;
  /** Pyodide's snapshot, in its two parts. */
  header: Uint8Array;
  heap: Blob;
  /** Its files, one after another, and the size of each. A folder has none. */
  contents: Blob;
  sizes: [path: string, size: number | null][];
  slowness: number;
}

export type TeachersBoot =
  | (Boot & { role: "office" | "model"; teachers: ArrayBuffer })
  | { role: "submission"; image: Image };
