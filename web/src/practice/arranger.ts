// Two lists of lines: those on offer, and the function that is built from them.
// A line is moved by dragging its handle, by its buttons, or by the keyboard.

import { button, h, refill } from "../dom";
import { inColour } from "../editor/colour";
import type { Part, Placed } from "./messages";

const DEEPEST = 6;
const STEP_PIXELS = 28; // of one level of indentation
const KEYS =
  "With the keyboard: Enter moves a line in or out, ↑ and ↓ move it up and down, and ← and → indent it.";

export class Arranger {
  readonly element: HTMLElement;
  placed: Placed[];
  private readonly offered = h("ul", { class: "pieces offered", "aria-label": "Lines to use" });
  private readonly built = h("ol", { class: "pieces built", "aria-label": "Your function" });
  private readonly spoken = h("p", { class: "unseen", role: "status" });

  constructor(
    private readonly part: Part,
    private readonly onChange: () => void,
  ) {
    this.placed = [...part.kept];
    const header = h("pre", { class: "header" }, ...inColour(part.header));
    this.element = h(
      "div",
      {},
      h(
        "div",
        { class: "sides" },
        h("div", {}, h("h4", {}, "Lines to use"), this.offered),
        h("div", {}, h("h4", {}, "Your function"), header, this.built),
      ),
      h("p", { class: "small keys" }, KEYS),
      this.spoken,
    );
    this.draw();
  }

  /** Puts a line at a position in the function; or with null, takes it out. */
  move(piece: number, position: number | null, depth?: number): void {
    this.placed = this.placed.filter(([each]) => each !== piece);
    let said = "taken out";
    if (position !== null) {
      const at = Math.max(0, Math.min(position, this.placed.length));
      const level = Math.max(0, Math.min(depth ?? this.depthAfter(at - 1), DEEPEST));
      this.placed.splice(at, 0, [piece, level]);
      said = `line ${at + 1}, indented by ${level}`;
    }
    this.draw();
    this.spoken.textContent = `${this.part.pieces[piece]}: ${said}`;
    this.onChange();
  }

  /** As an editor would indent the next line. */
  private depthAfter(position: number): number {
    const [piece, depth] = this.placed[position] ?? [-1, 0];
    return this.part.pieces[piece]?.endsWith(":") ? depth + 1 : depth;
  }

  private draw(): void {
    const key = document.activeElement?.closest(".pieces [data-key]")?.getAttribute("data-key");
    const unused = [...this.part.pieces.keys()].filter((piece) => this.positionOf(piece) < 0);
    refill(this.offered, ...unused.map((piece) => this.row(piece, 0)));
    refill(this.built, ...this.placed.map(([piece, depth]) => this.row(piece, depth)));
    if (key) this.element.querySelector<HTMLElement>(`[data-key="${key}"]`)?.focus();
  }

  private positionOf(piece: number): number {
    return this.placed.findIndex(([each]) => each === piece);
  }

  private row(piece: number, depth: number): HTMLElement {
    const position = this.positionOf(piece);
    const isPlaced = position >= 0;
    const code = this.part.pieces[piece] ?? "";
    const toggle = () => this.move(piece, isPlaced ? null : this.placed.length);
    const moves: Record<string, [string, string, () => void]> = {
      ArrowLeft: ["←", "Indent less", () => this.move(piece, position, depth - 1)],
      ArrowRight: ["→", "Indent more", () => this.move(piece, position, depth + 1)],
      ArrowUp: ["↑", "Move up", () => this.move(piece, position - 1, depth)],
      ArrowDown: ["↓", "Move down", () => this.move(piece, position + 1, depth)],
    };
    const where = isPlaced ? `line ${position + 1}, indented by ${depth}` : "not used";
    const line = button(h("pre", {}, ...inColour(code)), toggle, {
      class: "piece",
      "data-key": `piece-${piece}`,
      "aria-label": `${code} (${where})`,
    });
    line.addEventListener("keydown", (event) => {
      const move = isPlaced && moves[event.key];
      if (!move) return;
      event.preventDefault();
      move[2]();
    });
    const tools = Object.entries(isPlaced ? moves : {}).map(([key, [sign, label, act]]) =>
      button(sign, act, { "aria-label": label, "data-key": `${key}-${piece}`, tabindex: "-1" }),
    );
    const handle = h("span", { class: "grip", "aria-hidden": "true" }, "⠿");
    const style = `margin-left: ${depth * STEP_PIXELS}px`;
    const row = h("li", { style }, handle, line, h("span", { class: "tools" }, ...tools));
    handle.addEventListener("pointerdown", (event) => this.drag(piece, row, event));
    // A finger on the line itself scrolls the page.
    line.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse" && event.button === 0) this.drag(piece, row, event);
    });
    return row;
  }

  private drag(piece: number, row: HTMLElement, start: PointerEvent): void {
    const ended = new AbortController();
    const { signal } = ended;
    let hasMoved = false;
    const follow = ({ clientX, clientY }: PointerEvent) => {
      const [x, y] = [clientX - start.clientX, clientY - start.clientY];
      hasMoved ||= Math.hypot(x, y) > 6;
      if (!hasMoved) return;
      row.classList.add("dragged");
      row.style.translate = `${x}px ${y}px`;
    };
    const drop = ({ clientX, clientY }: PointerEvent) => {
      ended.abort();
      if (!hasMoved) return;
      const area = this.built.getBoundingClientRect();
      const margin = 30;
      const isInside =
        clientX > area.left - margin &&
        clientY > area.top - margin &&
        clientY < area.bottom + margin;
      const others = [...this.built.children].filter((each) => each !== row);
      const above = others.filter((each) => {
        const { top, height } = each.getBoundingClientRect();
        return top + height / 2 < clientY;
      });
      const before = this.placed[this.positionOf(piece)];
      const depth = before && before[1] + Math.round((clientX - start.clientX) / STEP_PIXELS);
      this.move(piece, isInside ? above.length : null, depth);
    };
    const cancel = () => {
      ended.abort();
      this.draw();
    };
    addEventListener("pointermove", follow, { signal });
    addEventListener("pointerup", drop, { signal });
    addEventListener("pointercancel", cancel, { signal });
  }
}
