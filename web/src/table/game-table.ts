// A table for a game: its rules, its board and its ending, beside the log. It knows no game.

import { button, type Child, fill, h } from "../dom";
import type { Answer, Ending, Question, Rules, Shown } from "../python/messages";
import { Board, isDuel } from "./board";
import { withCards } from "./cards";
import { draw } from "./output";
import { Table } from "./table";

const ENDINGS = { won: "🏆", lost: "💥", tied: "🤝" };
const SAYS_A_MATCH = /snap|match|win/i;

export class GameTable extends Table {
  private readonly board = new Board();
  private readonly ending = h("div", { class: "ending", role: "alert" });
  private readonly cover = h("div", { class: "rules", hidden: true });
  /** What was said since the last reply. */
  private said = "";
  private begin = () => {};

  /** `onRules` gives whether the player has to read them first. */
  constructor(
    label: string,
    private readonly onRules: (rules: Rules) => boolean,
  ) {
    super(label);
    const { board, log, ending, question, skip, cover } = this;
    fill(this.element, ending, board.element, log, question.element, skip, cover);
    this.element.classList.add("felt");
    for (const kind of ["pointerdown", "keydown"]) {
      this.element.addEventListener(kind, () => question.noteTouch());
    }
  }

  override abandon(): void {
    super.abandon();
    this.begin();
  }

  override async finish(): Promise<void> {
    await super.finish();
    this.guessEnding();
  }

  protected override async add(event: Shown): Promise<void> {
    if (event.kind === "error") this.element.classList.add("failed");
    if (event.kind !== "show") return super.add(event);
    for (const part of event.parts) {
      if (part.kind === "fighters") this.element.classList.toggle("fighting", isDuel(part));
      if (part.kind === "rules") await this.showRules(part);
      else if (part.kind === "ending") this.end(part);
      else if (!this.board.take(part)) {
        if (part.kind === "heading") this.clear();
        if (part.kind === "text") this.said = (this.said + part.text).slice(-500);
        if (part.kind === "text" && SAYS_A_MATCH.test(part.text)) this.board.markPair();
        await super.add({ kind: "show", parts: [part] });
      }
    }
    this.scroll();
  }

  protected override draw(event: Shown): void {
    draw(this.log, event, withCards);
  }

  protected override async put(question: Question): Promise<Answer> {
    const isAgain = /\bagain\?/i.test(question.prompt);
    if (isAgain) this.guessEnding();
    if (/match!/i.test(question.prompt)) this.board.markPair();
    const isOver = isAgain || this.element.matches(".ended");
    if (!isOver) this.element.classList.remove("fighting");
    const { abandoned } = this;
    const answer = await super.put(question, isOver && question.timeout === null);
    this.said = "";
    if (isOver && abandoned === this.abandoned) this.clear();
    return answer;
  }

  protected override echo(question: Question, text: string): HTMLElement {
    const label = question.replies.find((reply) => reply.text === text)?.label;
    if (!label || this.element.matches(".plain")) return super.echo(question, text);
    return h("p", { class: "echo" }, "▸ ", h("b", {}, ...withCards(String(label))));
  }

  private clear(): void {
    this.board.clear();
    this.element.classList.remove("ended", "fighting");
    fill(this.ending);
  }

  private end({ outcome, text }: Omit<Ending, "kind">): void {
    const known = outcome in ENDINGS ? outcome : "tied";
    const [headline = "", ...rest] = String(text).split("\n");
    this.board.markPair();
    this.element.classList.add("ended");
    this.ending.className = `ending ${known}`;
    const icon = h("span", { class: "icon", "aria-hidden": "true" }, ENDINGS[known]);
    const details = rest.map((line) => h("p", {}, ...withCards(line)));
    fill(this.ending, icon, h("div", {}, h("h2", {}, headline), ...details));
  }

  /** A game of the student's own tells its ending in words only. */
  private guessEnding(): void {
    const found = [...this.said.matchAll(/\byou (?:have )?(?:(win|won)|lose|lost)\b(?!')/gi)].pop();
    if (!found || this.element.matches(".ended, .failed")) return;
    const hasWon = Boolean(found[1]);
    this.end(
      hasWon ? { outcome: "won", text: "You win!" } : { outcome: "lost", text: "You lose." },
    );
  }

  private async showRules(rules: Rules): Promise<void> {
    if (!this.onRules(rules) || this.abandoned) return;
    const start = button("Start", () => this.begin(), { class: "primary" });
    const text = h("div", { tabindex: "0" }, h("h2", {}, "How to play"), ...rulesText(rules));
    fill(this.cover, text, start).hidden = false;
    start.focus({ preventScroll: true });
    await new Promise<void>((resolve) => {
      this.begin = resolve;
    });
    this.cover.hidden = true;
  }
}

export function rulesText({ goal, rules }: Rules): Child[] {
  const items = rules.map((rule) => h("li", {}, ...withCards(String(rule))));
  return [h("p", { class: "goal" }, ...withCards(String(goal))), h("ul", {}, ...items)];
}
