// The worker in which Python runs. Its first message brings the port to the page.

import "./sealed";
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Boot, ToPython } from "./messages";
import { Runtime } from "./runtime";
import { files } from "./sealed";

addEventListener("message", ({ ports: [port] }) => port && serve(port), { once: true });

function serve(port: MessagePort): void {
  const runtime = new Runtime((message) => port.postMessage(message));
  port.onmessage = async ({ data }: MessageEvent<ToPython>) => {
    try {
      if ("job" in data) await runtime.run(data);
      else if ("answer" in data) runtime.answer(data.answer);
      else await boot(runtime, data.boot);
    } catch (error) {
      port.postMessage(JSON.stringify({ kind: "crashed", reason: String(error) }));
    }
  };
}

async function boot(runtime: Runtime, { wasm, standardLibrary, course, libraries }: Boot) {
  files.set("pyodide.asm.wasm", wasm).set("python_stdlib.zip", standardLibrary);
  const pyodide = await loadPyodide({
    indexURL: "file:///pyodide/",
    createPyodideModule,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    jsglobals: Object.create(null),
  });
  files.clear();
  runtime.beat();
  await runtime.start(pyodide, course, libraries);
}
