// The reader's choice of colours and text size.

import { button, fill, h, menu } from "./dom";
import * as storage from "./storage";

const SIZES = [85, 100, 115, 130, 150, 175];
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function isDark(): boolean {
  const chosen = storage.read("theme");
  return chosen ? chosen === "dark" : prefersDark.matches;
}

function size(): number {
  return SIZES.find((each) => each === Number(storage.read("text-size"))) ?? 100;
}

export function settingsMenu(): HTMLElement {
  const step = (by: number) => () =>
    storage.write("text-size", String(SIZES[SIZES.indexOf(size()) + by] ?? size()));
  const theme = button(null, () => storage.write("theme", isDark() ? "light" : "dark"));
  const percent = h("span", { role: "status" });
  const follow = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    document.documentElement.style.fontSize = `${size()}%`;
    fill(theme, isDark() ? "Light colours" : "Dark colours");
    fill(percent, `Text ${size()}%`);
  };
  follow();
  for (const key of ["theme", "text-size"]) storage.watch(key, follow);
  prefersDark.addEventListener("change", follow);
  const sizes = h(
    "div",
    { class: "row sizes", "data-stays": true },
    button("A−", step(-1), { "aria-label": "Smaller text" }),
    percent,
    button("A+", step(1), { "aria-label": "Larger text" }),
  );
  return menu("Display", sizes, theme);
}
