// One Python, shut in a frame of its own. Whatever it says is treated as a stranger's words.

import { fetchAsset, fetchPacked } from "../assets";
import { h } from "../dom";
import type { Answer, Boot, FromPython, Job, Question, Shown, Stall } from "./messages";

// Silence is counted in ticks, which stand still while the laptop sleeps.
const TICK_MS = 250;
const SILENT_TICKS = 16;
const STARTING_TICKS = 720;
const SPARE_AFTER_MS = 10_000;
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";

/** Python stopped answering, or broke down. `stall` is known if the job reported its lines. */
export class Stopped extends Error {
  constructor(
    readonly reason: string | null,
    readonly stall: Stall | null,
  ) {
    super(`Python had to be stopped${reason ? ` (${reason})` : ""}. Your work is safe.`);
  }
}

export type Listener = (event: Shown | Question) => void;

/** The frame's script, the worker's, and what the worker starts from. */
type Parts = { frame: string; worker: string; boot: object };

export class Python {
  readonly ready: Promise<unknown>;
  /** Whether it can take another job. */
  isFit = true;
  private readonly frame = h("iframe", { sandbox: "allow-scripts", hidden: true });
  private readonly channel = new MessageChannel();
  private turn: Promise<unknown> = Promise.resolve();
  private patience = STARTING_TICKS;
  private isAsking = false;
  private abandon: (reason: string) => void = () => {};

  constructor(private readonly parts: () => Promise<Parts> = download) {
    this.ready = this.start();
    this.ready.catch(() => this.end());
  }

  run<Value>(job: Job, listener: Listener = () => {}): Promise<Value> {
    const done = this.turn.then(() => this.ready).then(() => this.exchange(job, listener));
    this.turn = done.catch(() => {});
    return done as Promise<Value>;
  }

  answer(answer: Answer): void {
    this.isAsking = false;
    this.channel.port1.postMessage({ answer });
  }

  end(): void {
    this.isFit = false;
    this.channel.port1.close();
    this.frame.remove();
    this.abandon("it was closed");
  }

  private async start(): Promise<void> {
    const { frame, worker, boot } = await this.parts();
    this.frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${frame}</script>`;
    await new Promise((loaded) => {
      this.frame.onload = this.abandon = loaded;
      if (this.isFit) document.documentElement.append(this.frame);
      else loaded(null);
    });
    this.frame.contentWindow?.postMessage(worker, "*", [this.channel.port2]);
    const slowness = await this.exchange({ boot }, () => {}).catch((error: Stopped) => {
      throw new Error(
        `Python could not start in this browser (${error.reason ?? "it did not answer"}). ` +
          "Reload the page. If that does not help, try an up-to-date Chrome or Firefox.",
      );
    });
    this.patience = SILENT_TICKS * Number(slowness);
  }

  private exchange(request: object, listener: Listener): Promise<unknown> {
    let silence = 0;
    let line: { where: string; visit: number } | null = null;
    let ticks: number;
    return new Promise((resolve, reject) => {
      const stop = (reason: string | null) => {
        reject(new Stopped(reason, line && { ...line, crashed: reason !== null }));
        this.abandon = () => {};
        this.end();
      };
      if (!this.isFit) return stop("it was closed");
      this.abandon = stop;
      ticks = setInterval(() => {
        if (!this.isAsking) silence++;
        if (silence > this.patience) stop(null);
        // A spare will probably be needed.
        else if (silence * 2 > this.patience && this.parts === download) sparePython();
      }, TICK_MS);
      this.channel.port1.onmessage = ({ data }) => {
        const message: FromPython = typeof data === "string" ? JSON.parse(data) : data;
        silence = 0;
        switch (message.kind) {
          case "alive":
            return;
          case "line":
            line = { where: String(message.where), visit: Number(message.visit) };
            return;
          case "done":
            this.isFit = !message.worn;
            return resolve(message.value);
          case "refused":
            return reject(new Error(message.reason));
          case "crashed":
            return stop(message.reason);
          default:
            this.isAsking ||= message.kind === "ask";
            listener(message);
        }
      };
      this.channel.port1.postMessage(request);
    }).finally(() => clearInterval(ticks));
  }
}

let spare: Python | null = null;

/** A Python that has run nobody's code. One is kept ready, since starting takes seconds. */
export function sparePython(): Python {
  if (spare?.isFit) return spare;
  spare?.end();
  spare = new Python();
  return spare;
}

/** The spare, for code of the student's. The next one starts once this one has had its turn. */
export function takePython(): Python {
  const taken = sparePython();
  spare = null;
  taken.ready.then(() => setTimeout(sparePython, SPARE_AFTER_MS)).catch(() => {});
  return taken;
}

/** Starts a Python before it is needed, unless the page has asked for one already. */
export function warmUp(): void {
  if (!downloaded) sparePython();
}

let downloaded: ReturnType<typeof fetchAll> | null = null;

/** Kept in memory, so that an open page goes on working when a newer build replaces the files. */
export function download() {
  downloaded ??= fetchAll();
  downloaded.catch(() => {
    downloaded = null;
  });
  return downloaded;
}

async function fetchAll() {
  const text = async (name: string) => (await fetchAsset(name)).text();
  const [frame, worker, wasm, standardLibrary, course, libraries] = await Promise.all([
    text("frame.js"),
    text("worker.js"),
    fetchPacked("pyodide.asm.wasm"),
    fetchPacked("python_stdlib.zip"),
    fetchPacked("course.zip"),
    fetchPacked("libraries.zip"),
  ]);
  return { frame, worker, boot: { wasm, standardLibrary, course, libraries } satisfies Boot };
}
