// The worker has no network, so Pyodide's requests are answered from what the page handed over.

import { unpack } from "../unpack";

/** A buffer is compressed, and a blob is not. */
export const files = new Map<string, ArrayBuffer | Blob>();

Object.assign(globalThis, {
  importScripts: undefined, // Pyodide refuses a worker that has it, and needs none
  fetch: async (address: URL) => {
    const content = files.get(String(address).split("/").pop() ?? "");
    if (!content) throw new TypeError("There is no network here.");
    const options = { headers: { "Content-Type": "application/wasm" } };
    return content instanceof Blob ? new Response(content, options) : unpack(content, options);
  },
});
