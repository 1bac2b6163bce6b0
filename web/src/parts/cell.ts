// One cell of a lesson: its code, its buttons and what it shows.

import { button, fill, folded, h } from "../dom";
import { Editor } from "../editor/editor";
import { borrowed } from "../progress";
import type { Shown } from "../python/messages";
import type { Session } from "../python/session";
import * as storage from "../storage";
import { draw } from "../table/output";
import { Table } from "../table/table";
import * as work from "../work";

export interface Code {
  id: string;
  code: string;
  stored: Shown[];
  /** Such as "predict", "check", and "live" for one that asks for input or takes long. */
  tags: string[];
}

interface Controls {
  run(): void;
  stop(): void;
  moveOn(): void;
  changed(): void;
  /** The code of the cells above. */
  texts(): string[];
}

const RUNNING = "Running…";

export class Cell {
  readonly element = h("div", { class: "cell" });
  private readonly editor: Editor;
  private readonly output = h("div", { class: "output" });
  private readonly status = h("span", { role: "status" });
  private readonly runner: HTMLElement;
  private readonly stopper: HTMLElement;
  private readonly isCheck: boolean;
  private table: Table | null = null;

  constructor(
    key: string,
    private readonly code: Code,
    private readonly label: string,
    { run, stop, moveOn, changed, texts }: Controls,
    signal: AbortSignal,
  ) {
    this.isCheck = code.tags.includes("check");
    const isPrediction = code.tags.includes("predict");
    const runAnd = (then: () => void) => () => {
      run();
      then();
      return true;
    };
    this.editor = new Editor({
      kind: "cell",
      label,
      text: code.code,
      onEdit: (text) => storage.write(key, text === code.code ? null : text),
      related: texts,
      keys: [
        { key: "Shift-Enter", run: runAnd(moveOn) },
        { key: "Mod-Enter", run: runAnd(() => {}) },
      ],
    });
    this.runner = this.isCheck
      ? button("Check my answer", run, { class: "primary" })
      : button("Run", run, { "aria-label": `Run ${label.toLowerCase()}` });
    this.stopper = button("Stop", stop, { hidden: true });
    const revert = button("Undo my changes", () => storage.write(key, null), { class: "quiet" });
    let known = code.code;
    const follow = () => {
      const text = storage.read(key) ?? code.code;
      revert.hidden = text === code.code;
      if (text === known) return;
      this.editor.text = known = text;
      this.element.classList.add("changed");
      fill(this.status, "Changed, and not run yet.");
      changed();
    };
    fill(
      this.element,
      this.isCheck ? folded("The check's own code", [this.editor.element]) : this.editor.element,
      isPrediction && predictionBox(`${key}/prediction`, signal),
      h("div", { class: "row toolbar" }, this.runner, this.stopper, this.status, revert),
      this.output,
    );
    if (!this.isCheck) this.showStored();
    this.output.hidden = isPrediction;
    follow();
    storage.watch(key, follow, signal);
    signal.addEventListener("abort", () => this.editor.destroy());
  }

  get text(): string {
    return this.editor.text;
  }

  get runsOnlyOnRequest(): boolean {
    return this.isCheck || this.code.tags.includes("live");
  }

  focus(): void {
    if (this.isCheck) this.runner.focus();
    else this.editor.focus(1);
  }

  /** What a check said of earlier code is not true of the new. */
  dropVerdict(): void {
    if (!this.isCheck || !this.output.firstChild) return;
    fill(this.output);
    fill(this.status, "Your code has changed. Check it again.");
  }

  setBusy(isBusy: boolean): void {
    this.stopper.hidden = !isBusy;
    if (isBusy || this.status.textContent === RUNNING) fill(this.status, isBusy && RUNNING);
  }

  abandon(): void {
    this.table?.abandon();
    this.setBusy(false);
  }

  /** A prediction's answer stays hidden until the reader asks for it. */
  async runIn(session: Session, isWanted: boolean): Promise<void> {
    this.setBusy(true);
    this.element.classList.remove("changed");
    this.table = new Table(`What ${this.label.toLowerCase()} shows`);
    fill(this.output, this.table.element);
    if (isWanted || this.text !== this.code.code) this.output.hidden = false;
    const entry = { text: this.text, files: work.everything(), borrowed: borrowed() };
    const reply = await session.enter<{ lacks?: string }>(entry, this.table);
    await this.table.finish();
    const isUnchanged = this.status.textContent === RUNNING;
    this.setBusy(false);
    if (reply && isUnchanged && !this.output.hidden) fill(this.status, "Done.");
    if (reply?.lacks) {
      this.showStored();
      const words = [`This cell needs ${reply.lacks}, which this site does not have.`];
      if (this.code.stored.length) words.push("Below is what it showed when it was written.");
      this.output.prepend(h("p", { class: "notice" }, words.join(" ")));
    }
  }

  private showStored(): void {
    const log = h("div", { class: "log" });
    for (const event of this.code.stored) draw(log, event);
    fill(this.output, log);
  }
}

function predictionBox(key: string, signal: AbortSignal): HTMLElement {
  const field = h("textarea", { rows: "1", placeholder: "What will it show? Then press Run." });
  const follow = () => {
    if (field.value !== (storage.read(key) ?? "")) field.value = storage.read(key) ?? "";
  };
  follow();
  storage.watch(key, follow, signal);
  field.addEventListener("input", () => storage.write(key, field.value || null));
  return h("label", { class: "row prediction" }, "My prediction", field);
}
