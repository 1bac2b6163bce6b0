// The menu “More” of a stage: its views, borrowing it, and starting it again.

import { hasSolution, type Stage } from "../course";
import { ask, button, type Child, paragraphs } from "../dom";
import * as progress from "../progress";
import * as storage from "../storage";
import * as work from "../work";
import { VIEWS } from "./views";

const RESET = "Before a reset";

export function menuItems(stage: Stage, act: (command: string) => void): Child[] {
  const item = (label: string, command: string) => button(label, () => act(command));
  const views = Object.entries(VIEWS).map(
    ([name, { label, isOffered }]) => label && isOffered?.(stage) !== false && item(label, name),
  );
  const loan = progress.borrowed().includes(stage.id)
    ? button("Give back the borrowed stage", () => progress.giveBack(stage))
    : item("Borrow", "borrow");
  return [...views, hasSolution(stage) && loan, item("Reset", "reset")];
}

export function undoResetButton(stage: Stage): Child {
  const backup = work.backups().find((each) => String(each.covers) === stage.id);
  if (backup?.reason !== RESET) return null;
  const undo = () => {
    work.restore(backup);
    if (storage.currentTrouble() !== "full") work.forget(backup);
  };
  return button("Undo the reset", undo, { "data-key": "undo" });
}

export async function wantsSolution(stage: Stage): Promise<boolean> {
  const warning = paragraphs(
    "This stage does not pass yet, and you will learn more by finishing it. A hint or a puzzle gives a smaller step.",
  );
  return progress.lastMark(stage)?.passed || ask("See the solution?", warning, "Show it");
}

export async function borrow(stage: Stage): Promise<void> {
  const about = paragraphs(
    "Games and lessons then use the course's own version of this stage, and of any unfinished stage that it builds on. So you can go on, and come back later.",
    "Your files stay as they are, and only your own code earns points.",
  );
  if (await ask("Borrow this stage?", about, "Borrow it")) await progress.borrow(stage);
}

export async function reset(stage: Stage): Promise<void> {
  const about = paragraphs(
    "Its files go back to how they began, and files that you added stay. Your work is kept in a backup, so you can undo this.",
  );
  if (!(await ask("Start this stage again?", about, "Reset"))) return;
  const changed = Object.entries(work.changedIn([stage.id]));
  const added = changed.filter(([path]) => !stage.files.includes(path));
  for (const task of stage.tasks) progress.setHintsShown(task.id, 0);
  work.replace([stage.id], Object.fromEntries(added), RESET);
}
