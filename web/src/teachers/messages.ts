// What the teachers' page gives each of its Pythons. oopdeck/site/teachers/ is their Python side.

import type { Boot } from "../python/messages";

/** Files by their path. A folder has no content. */
export type Tree = [path: string, content: Uint8Array | null][];

/** A Python that is ready to grade, and has run nobody's code. */
export interface Image<Memory = Blob> {
  /** As a blob, it is not copied on its way to each worker. */
  memory: Memory;
  files: Tree;
  slowness: number;
}

export type Role =
  { role: "office" | "model"; teachers: ArrayBuffer } | { role: "submission"; image: Image };

export type TeachersBoot = Boot & Role;
