// The progress bar, with the time that is left and a way to cancel.

import { button, fill, h } from "../dom";

export interface Progress {
  /** With no counts, nobody knows how long it will take. It throws once the work is cancelled. */
  show(doing: string, done?: number, total?: number): void;
  cancelled: AbortSignal;
}

/** The first few say little of the rest. */
const ENOUGH_TO_ESTIMATE = 3;

/** Cancelled work may take a while to stop, and the next must not run beside it. */
let turn: Promise<unknown> = Promise.resolve();

/** Null if the teacher cancels it. */
export async function whileWaiting<Value>(work: (progress: Progress) => Promise<Value>) {
  const cancelling = new AbortController();
  const words = h("h2", { id: "doing", role: "status" }, "Starting Python");
  const count = h("p", { class: "small" });
  const bar = h("progress", { "aria-labelledby": "doing" });
  // The Enter that began the work must not cancel it, so the focus starts on the dialog.
  const dialog = h("dialog", { class: "waiting", "aria-labelledby": "doing", tabindex: "-1" });
  const cancel = h(
    "div",
    { class: "row end" },
    button("Cancel", () => dialog.close()),
  );
  const closed = new Promise<null>((resolve) => {
    dialog.addEventListener("close", () => resolve(null));
  });
  document.body.append(fill(dialog, words, bar, count, cancel));
  dialog.showModal();
  dialog.focus();
  let began = 0;
  const show: Progress["show"] = (doing, done = 0, total = 0) => {
    cancelling.signal.throwIfAborted();
    if (words.textContent !== doing) fill(words, doing);
    if (!done) began = performance.now();
    const seconds = ((performance.now() - began) / 1000 / done) * (total - done);
    const left = done >= ENOUGH_TO_ESTIMATE && done < total ? ` ${timeLeft(seconds)}` : "";
    fill(count, total ? `${done} of ${total}.${left}` : "On this computer. Keep this tab open.");
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  };
  const working = turn.then(() => work({ show, cancelled: cancelling.signal }));
  turn = working.catch(() => {});
  try {
    return await Promise.race([working, closed]);
  } finally {
    cancelling.abort();
    dialog.close();
    dialog.remove();
  }
}

function timeLeft(seconds: number): string {
  if (seconds > 90) return `About ${Math.round(seconds / 60)} minutes left.`;
  return `About ${10 * Math.max(1, Math.round(seconds / 10))} seconds left.`;
}
