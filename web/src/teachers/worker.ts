// The worker of each Python on the teachers' page. There are three kinds:
//   office      holds the class and the grades, and runs no student's code
//   model       is made ready on the reference, and hands the page an image of itself
//   submission  starts from that image, and runs one student's code

import "../python/sealed";
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Job } from "../python/messages";
import { install, Runtime, slownessSoFar } from "../python/runtime";
import { files } from "../python/sealed";
import { unpack } from "../unpack";
import { filesOf, fromImage, takeImage, writeTree } from "./image";
import type { Image, TeachersBoot, Tree } from "./messages";

const GIVEN = "/given";
/** The office is never taken for stuck: a large class keeps it silent for minutes. */
const ENDLESS_PATIENCE = 1e9;

type Handler = (job: Job) => unknown;
type Send = (message: string | object) => void;

addEventListener("message", ({ ports: [port] }) => port && serve(port), { once: true });

function serve(port: MessagePort): void {
  const send: Send = (message) => port.postMessage(message);
  let handle: Handler = () => {};
  port.onmessage = async ({ data }: MessageEvent<Job | { boot: TeachersBoot }>) => {
    try {
      if ("job" in data) await handle(data);
      else handle = await boot(data.boot, send);
    } catch (error) {
      send({ kind: "crashed", reason: String(error) });
    }
  };
}

async function boot(given: TeachersBoot, send: Send): Promise<Handler> {
  if (given.role === "submission") return submission(given.image, send);
  files.set("pyodide.asm.wasm", given.wasm).set("python_stdlib.zip", given.standardLibrary);
  const pyodide = await load({ createPyodideModule, _makeSnapshot: given.role === "model" });
  await install(pyodide, given.course, given.libraries);
  const teachers = await unpack(given.teachers).arrayBuffer();
  pyodide.unpackArchive(teachers, "zip", { extractDir: "/site" });
  send({ kind: "done", value: ENDLESS_PATIENCE, worn: false });
  return given.role === "office" ? office(pyodide, send) : model(pyodide, given.wasm, send);
}

async function load(settings: object): Promise<PyodideAPI> {
  const pyodide = await loadPyodide({
    indexURL: "file:///pyodide/",
    lockFileContents: JSON.stringify({ info, packages: {} }),
    jsglobals: Object.create(null),
    ...settings,
  });
  files.clear();
  return pyodide;
}

async function submission(image: Image, send: Send): Promise<Handler> {
  // The standard library is among the image's files.
  files.set("pyodide.asm.wasm", image.wasm).set("python_stdlib.zip", new Blob());
  const [pyodide, tree] = await Promise.all([load(fromImage(image)), filesOf(image)]);
  writeTree(pyodide, tree);
  const runtime = new Runtime(send);
  runtime.begin(pyodide, "oopdeck.site.teachers.sandbox", () => image.slowness);
  return (job) => runtime.run(job);
}

function office(pyodide: PyodideAPI, send: Send): Handler {
  const handle = pyodide.pyimport("oopdeck.site.teachers.office").start();
  return (job) => {
    if (job.job !== "hold") return send(handle(JSON.stringify(job)));
    pyodide.pyimport("shutil").rmtree(`${GIVEN}/${job.kind}`, true);
    writeTree(pyodide, job.files as Tree);
    send({ kind: "done", value: null, worn: false });
  };
}

function model(pyodide: PyodideAPI, packedWasm: ArrayBuffer, send: Send): Handler {
  return async ({ course, stages }) => {
    writeTree(pyodide, course as Tree);
    pyodide.runPython("from oopdeck.site.teachers.sandbox import prepare");
    const slowness = slownessSoFar();
    const reason: string = pyodide.runPython(`prepare(${JSON.stringify(stages)})`);
    if (reason) return send({ kind: "refused", reason });
    const taken = takeImage(pyodide, ["/lib", "/site", "/tmp", "/libraries.zip", GIVEN]);
    const image: Image = { ...taken, wasm: await unpack(packedWasm).blob(), slowness };
    // This worker is about to be ended. A blob that can be read has left it.
    for (const blob of [image.heap, image.contents]) await blob.slice(-1).arrayBuffer();
    send({ kind: "done", value: image, worn: true });
  };
}
