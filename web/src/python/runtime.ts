// Runs jobs on a loaded Pyodide, within limits of time and memory. It needs no browser.

import type { PyodideAPI } from "pyodide";
import type { PyCallable } from "pyodide/ffi";
import { unpack } from "../unpack";
import { makeEndlessLoopsStoppable } from "./endless";
import type { Answer, Job } from "./messages";

const MB = 2 ** 20;
const MOST_MEMORY = 320 * MB;
/** Memory is never given back, so a Python that has grown this far is replaced. */
const WORN_MEMORY = 200 * MB;
const MOST_IN_A_FILE = 10 * MB;
/**
 * Chromium's own stack runs out, and takes Python with it, at as little as 170 kB of Python's. That
 * is for an `__eq__` that uses `!=`, the worst of some twenty ways to recurse.
 */
const STACK_BYTES = 125_000;
const HEARTBEAT_MS = 250;
const SIGNAL_EVERY_MS = 50;
/** Code that outlasts its time by this much gets no more heartbeats, so the page ends it. */
const GRACE_MS = 2000;
const USUAL_START_MS = 3000;
const MOST_SLOWNESS = 6;
const ALIVE = '{"kind": "alive"}';
const SIGUSR1 = 10;

/** Puts oopdeck, the course and the libraries where Python finds them. */
export async function install(pyodide: PyodideAPI, course: ArrayBuffer, libraries: ArrayBuffer) {
  pyodide.unpackArchive(await unpack(course).arrayBuffer(), "zip", { extractDir: "/site" });
  pyodide.FS.writeFile("/libraries.zip", new Uint8Array(await unpack(libraries).arrayBuffer()));
  pyodide.runPython("import sys; sys.path += ['/site', '/libraries.zip']");
  pyodide.runPython("from oopdeck.site.browser import clock; clock.install(); del clock");
}

export function slownessSoFar(): number {
  return Math.min(Math.max(performance.now() / USUAL_START_MS, 1), MOST_SLOWNESS);
}

export class Runtime {
  private handle!: PyCallable;
  /** A computer that took long to start Python is given more time for everything. */
  private slowness = 1;
  private memory = 0;
  private deadline = Number.POSITIVE_INFINITY;
  private lastBeat = 0;
  private lastSignal = 0;
  private answered: (answer: string) => void = () => {};

  /** Every message is JSON text. */
  constructor(private readonly send: (message: string) => void) {}

  async start(pyodide: PyodideAPI, course: ArrayBuffer, libraries: ArrayBuffer): Promise<void> {
    await install(pyodide, course, libraries);
    this.begin(pyodide, "oopdeck.site.browser.jobs", slownessSoFar);
  }

  /** `jobs` is the module whose `start()` gives what handles them. */
  begin(pyodide: PyodideAPI, jobs: string, slowness: () => number): void {
    pyodide.registerJsModule("page", {
      send: this.send,
      nextAnswer: () => this.nextAnswer(),
      slowness: () => this.slowness,
      limitStack: () => limitStack(pyodide),
      allow: (seconds?: number) => {
        this.deadline =
          performance.now() + (seconds ?? Number.POSITIVE_INFINITY) * 1000 * this.slowness;
      },
    });
    this.handle = pyodide.pyimport(jobs).start();
    this.limitMemory();
    limitFiles(pyodide);
    this.beat();
    makeEndlessLoopsStoppable(pyodide, () => this.lastBeat);
    // Python reads this every few steps. A plain object will do, so no shared memory is needed.
    const signals = Object.defineProperty({}, 0, { get: () => this.signal(), set: () => {} });
    pyodide.setInterruptBuffer(signals as Int32Array);
    this.slowness = slowness();
    this.send(JSON.stringify({ kind: "done", value: this.slowness, worn: false }));
  }

  async run(job: Job): Promise<void> {
    let reply = await this.call(job);
    while (reply.kind === "waiting") {
      reply = await this.call({ job: "resume", answer: JSON.parse(await this.nextAnswer()) });
    }
    this.send(JSON.stringify({ ...reply, worn: this.memory > WORN_MEMORY }));
  }

  /** Tells the page that Python is still at work. */
  beat(): void {
    this.lastBeat = performance.now();
    this.send(ALIVE);
  }

  answer(answer: Answer): void {
    this.beat();
    this.answered(JSON.stringify(answer));
  }

  /** With JavaScript Promise Integration, Python can wait for an answer in the middle of a call. */
  private async call(job: Job): Promise<{ kind: string }> {
    this.beat();
    const request = JSON.stringify(job);
    const mayWait = job.job === "enter" && "Suspending" in WebAssembly;
    return JSON.parse(mayWait ? await this.handle.callPromising(request) : this.handle(request));
  }

  private nextAnswer(): Promise<string> {
    return new Promise((resolve) => {
      this.answered = resolve;
    });
  }

  private signal(): number {
    const now = performance.now();
    if (now - this.lastBeat > HEARTBEAT_MS && now < this.deadline + GRACE_MS * this.slowness) {
      this.beat();
    }
    if (now < this.deadline || now - this.lastSignal < SIGNAL_EVERY_MS) return 0;
    this.lastSignal = now;
    return SIGUSR1;
  }

  /** A refusal reaches Python as MemoryError, on the line that asked for more. */
  private limitMemory(): void {
    const { grow } = WebAssembly.Memory.prototype;
    const admit = (bytes: number) => {
      this.memory = bytes;
      this.beat();
      if (bytes > MOST_MEMORY) throw new RangeError("over the memory limit");
    };
    WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
      admit(this.buffer.byteLength + pages * 65536);
      return grow.call(this, pages);
    };
  }
}

/** Files live in the browser's memory too. */
function limitFiles({ FS, ERRNO_CODES }: PyodideAPI): void {
  const { write } = FS;
  FS.write = (...[stream, buffer, offset, length, ...rest]: Parameters<typeof write>) => {
    const end = Math.max(stream.position, stream.node.usedBytes ?? 0) + length;
    if (end > MOST_IN_A_FILE) throw new FS.ErrnoError(ERRNO_CODES.EFBIG);
    return write(stream, buffer, offset, length, ...rest);
  };
}

/** So that a `__str__` which calls itself gets a RecursionError. It holds for the current call. */
function limitStack(pyodide: PyodideAPI): void {
  const c = Reflect.get(pyodide, "_module");
  const end = c._emscripten_stack_get_current() - STACK_BYTES;
  c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), end, STACK_BYTES);
}
