// Runs a game, or one file, at a table.

import type { Files } from "../course";
import { button, fill, h } from "../dom";
import { Session } from "../python/session";
import { Table } from "./table";

/** `path` is a file to run. Without it, the stage's game is played. */
export interface Program {
  stage: string;
  path?: string;
  /** What would follow the command in a terminal. */
  words?: string;
  files: Files;
  note?: string;
}

export class Game {
  readonly element = h("div", { class: "game" });
  private stop = () => {};
  private outdated = h("p");

  constructor(signal: AbortSignal) {
    signal.addEventListener("abort", () => this.stop());
  }

  /** Says that what is on the table came from older code. */
  outdate(): void {
    this.outdated.hidden = false;
  }

  /** `program` is called for each start, so that it can give the newest code. */
  async start(program: () => Program): Promise<void> {
    this.stop();
    const { stage, path, words, files, note } = program();
    const session = new Session({ kind: path ? "file" : "game", stage, files });
    const table = new Table(path ? "What the file shows" : "The game");
    const status = h("span", { role: "status" }, "Starting Python…");
    const again = button("Start again", () => this.start(program));
    const stop = button("Stop", () => this.stop());
    this.stop = () => {
      session.close();
      table.abandon();
    };
    const hadFocus = this.element.contains(document.activeElement);
    const toolbar = h("div", { class: "row toolbar" }, status, stop, again);
    const advice = "Your code has changed since this ran. “Start again” runs the new code.";
    this.outdated = h("p", { class: "notice", hidden: true }, advice);
    fill(this.element, toolbar, this.outdated, table.element);
    if (hadFocus) again.focus();

    session.started.then(() => fill(status, note ?? ""));
    await session.enter({ text: path ?? words ?? "" }, table);
    session.close();
    await table.finish();
    const isInside = [document.body, stop].includes(document.activeElement as HTMLElement);
    stop.remove();
    const ending = path ? "The file has finished." : "The game has ended.";
    fill(status, table.hasFailed ? "It could not go on." : ending);
    if (isInside) again.focus();
  }
}
