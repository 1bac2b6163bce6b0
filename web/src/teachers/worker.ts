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
  files.set("pyodide.asm.wasm", given.wasm).set("python_stdlib.zip", given.standardLibrary);
  const memory = given.role === "submission" && (await given.image.memory.arrayBuffer());
  const pyodide = await loadPyodide({
    indexURL: "file:///pyodide/",
    createPyodideModule: memory ? withRoomFor(memory.byteLength) : createPyodideModule,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    jsglobals: Object.create(null),
    ...(given.role === "model" && { _makeSnapshot: true }),
    ...(memory && { _loadSnapshot: memory }),
  });
  files.clear();
  if (memory) free(memory);
  if (given.role === "submission") {
    writeTree(pyodide, given.image.files);
    const runtime = new Runtime(send);
    runtime.begin(pyodide, "oopdeck.site.teachers.sandbox", () => given.image.slowness);
    return (job) => runtime.run(job);
  }
  await install(pyodide, given.course, given.libraries);
  const teachers = await unpack(given.teachers).arrayBuffer();
  pyodide.unpackArchive(teachers, "zip", { extractDir: "/site" });
  send({ kind: "done", value: ENDLESS_PATIENCE, worn: false });
  return given.role === "office" ? office(pyodide, send) : model(pyodide, send);
}

/** Pyodide copies a snapshot into memory of the size that it starts with, which may be too small. */
function withRoomFor(bytes: number) {
  type Module = { HEAP8: Int8Array; _sbrk(bytes: number): number };
  const create: (settings: object) => Promise<Module> = createPyodideModule;
  const createWithRoom = async (settings: object) => {
    const module = await create(settings);
    if (module.HEAP8.length < bytes) module._sbrk(bytes - module._sbrk(0));
    return module;
  };
  return createWithRoom as typeof createPyodideModule;
}

/** Pyodide holds on to its settings, and so would to this. */
function free(buffer: ArrayBuffer): void {
  Reflect.get(buffer, "transfer")?.call(buffer, 0);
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

function model(pyodide: PyodideAPI, send: Send): Handler {
  return ({ course, stages }) => {
    writeTree(pyodide, course as Tree);
    pyodide.runPython("from oopdeck.site.teachers.sandbox import prepare");
    const slowness = slownessSoFar();
    const reason: string = pyodide.runPython(`prepare(${JSON.stringify(stages)})`);
    if (reason) return send({ kind: "refused", reason });
    const c = Reflect.get(pyodide, "_module");
    const whole: Uint8Array = Reflect.get(pyodide, "makeMemorySnapshot")();
    const unused = c.HEAP8.length - c._sbrk(0);
    const memory = whole.slice(0, whole.length - unused).buffer;
    const folders = ["/site", "/tmp", "/libraries.zip", GIVEN];
    const tree = folders.flatMap((path) => readTree(pyodide, path));
    send({
      kind: "done",
      value: { memory, files: tree, slowness } satisfies Image<ArrayBuffer>,
      worn: true,
    });
  };
}

function readTree(pyodide: PyodideAPI, path: string): Tree {
  const { FS } = pyodide;
  if (!FS.analyzePath(path).exists) return [];
  if (!FS.isDir(FS.stat(path).mode)) return [[path, FS.readFile(path)]];
  const names = FS.readdir(path).filter((name: string) => name !== "." && name !== "..");
  return [[path, null], ...names.flatMap((name: string) => readTree(pyodide, `${path}/${name}`))];
}

function writeTree({ FS }: PyodideAPI, tree: Tree): void {
  for (const [path, content] of tree) {
    FS.mkdirTree(content ? path.slice(0, path.lastIndexOf("/")) : path);
    if (content) FS.writeFile(path, content, { canOwn: true });
  }
}
