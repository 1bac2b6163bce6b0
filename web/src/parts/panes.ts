// Panes that the reader can resize and fold. Their sizes are remembered.

import { button, h } from "../dom";
import * as storage from "../storage";

const [LEAST, MOST, STEP] = [15, 80, 5];
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Pane {
  /** Goes between the pane and its neighbour. */
  readonly handle: HTMLElement;
  readonly foldButton = button(null, () => this.fold(!this.isFolded), { class: "quiet fold" });
  private isFolded = false;

  /** `percent` is of its parent. `side` is the end of the parent at which it lies. */
  constructor(
    private readonly element: HTMLElement,
    private readonly name: string,
    private percent: number,
    private readonly side: "start" | "end",
  ) {
    this.handle = h("div", {
      class: "handle",
      role: "separator",
      tabindex: "0",
      "aria-label": `Size of the ${name}`,
    });
    this.handle.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      this.handle.setPointerCapture(event.pointerId);
    });
    this.handle.addEventListener("pointermove", (event) => {
      if (this.handle.hasPointerCapture(event.pointerId)) this.keep(this.percentAt(event));
    });
    this.handle.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (step) this.keep(this.percent + STEP * (side === "start" ? step : -step));
    });
    this.suggest(percent);
    this.fold(false);
  }

  /** A size that the reader has chosen comes first. */
  suggest(percent: number): void {
    this.resize(Number(storage.read(`pane/${this.name}`)) || percent);
  }

  fold(isFolded: boolean): void {
    this.isFolded = isFolded;
    this.element.classList.toggle("folded", isFolded);
    this.handle.hidden = isFolded;
    this.foldButton.textContent = isFolded ? `Show the ${this.name}` : "Hide";
    this.foldButton.setAttribute("aria-label", `${isFolded ? "Show" : "Hide"} the ${this.name}`);
  }

  private percentAt({ clientX, clientY }: PointerEvent): number {
    const whole = (this.element.parentElement ?? this.element).getBoundingClientRect();
    const isUpright = this.handle.offsetHeight > this.handle.offsetWidth;
    const part = isUpright ? (clientX - whole.x) / whole.width : (clientY - whole.y) / whole.height;
    return 100 * (this.side === "start" ? part : 1 - part);
  }

  private keep(percent: number): void {
    this.resize(percent);
    storage.write(`pane/${this.name}`, String(this.percent));
  }

  private resize(percent: number): void {
    this.percent = Math.round(Math.max(LEAST, Math.min(percent, MOST)));
    this.element.style.setProperty("--size", `${this.percent}%`);
    this.handle.setAttribute("aria-valuenow", String(this.percent));
  }
}
