// The progress bar.

import { fill, h } from "../dom";
import type { Progress } from "./office";

export async function whileWaiting<Value>(work: (progress: Progress) => Promise<Value>) {
  const words = h("h2", { id: "doing", role: "status" }, "Starting Python");
  const count = h("p", { class: "small" });
  const bar = h("progress", { "aria-labelledby": "doing" });
  const dialog = h("dialog", { class: "waiting", "aria-labelledby": "doing", closedby: "none" });
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  document.body.append(fill(dialog, words, bar, count));
  dialog.showModal();
  try {
    return await work((doing, done, total) => {
      if (words.textContent !== doing) fill(words, doing);
      fill(count, total ? `${done} of ${total}` : "On this computer. Keep this tab open.");
      if (total) Object.assign(bar, { max: total, value: done });
      else bar.removeAttribute("value");
    });
  } finally {
    dialog.close();
    dialog.remove();
  }
}
