// Runs a game, or one file, at a table.

import type { Files } from "../course";
import { ask, button, fill, h } from "../dom";
import type { Rules } from "../python/messages";
import { Session } from "../python/session";
import { GameTable, rulesText } from "./game-table";

/** `path` is a file to run. Without it, the stage's game is played. */
export interface Program {
  stage: string;
  path?: string;
  /** The words after the game's name, such as "dice". */
  words?: string;
  files: Files;
  note?: string;
}

export class Game {
  readonly element = h("div", { class: "game" });
  private stop = () => {};
  private outdated = h("p");
  private readonly rulesRead = new Set<string>();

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
    let rules: Rules;
    const help = button("Rules", () => ask("How to play", rulesText(rules)), { hidden: true });
    const table = new GameTable(path ? "What the file shows" : "The game", (shown) => {
      rules = shown;
      help.hidden = false;
      const text = JSON.stringify(shown);
      return !this.rulesRead.has(text) && Boolean(this.rulesRead.add(text));
    });
    table.element.classList.toggle("plain", Boolean(path));
    const showText = () => {
      textSwitch.setAttribute("aria-pressed", String(table.element.classList.toggle("with-text")));
    };
    const textSwitch = button("Text", showText, { class: "text-switch", "aria-pressed": "false" });
    const status = h("span", { role: "status" }, "Starting Python…");
    const again = button("Start again", () => this.start(program));
    const stop = button("Stop", () => this.stop());
    this.stop = () => {
      session.close();
      table.abandon();
    };
    const hadFocus = this.element.contains(document.activeElement);
    const toolbar = h("div", { class: "row toolbar" }, status, textSwitch, help, stop, again);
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
