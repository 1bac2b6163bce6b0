// The editor, on one file at a time. The others are in its menu.

import { course, fileName, findStage, isSupplied, placeOf, type Stage, type Task } from "../course";
import { ask, button, fill, h, menu, refill } from "../dom";
import { Editor, type Remark, suitKeys } from "../editor/editor";
import * as storage from "../storage";
import * as work from "../work";

export type Marking = Omit<Remark, "line"> & { where: string };

/** The code whose names a stage can use. */
export function relatedTexts({ id, foundations }: Stage): string[] {
  const texts = Object.entries(work.everything()).filter(
    ([path]) => [id, ...foundations].includes(findStage(path)?.id ?? "") && !isSupplied(path),
  );
  return texts.map(([, text]) => text);
}

export class FilesPane {
  private readonly bar = h("div", { class: "row bar" });
  private readonly panel = h("div", { class: "panel" });
  readonly element = h("section", { class: "files", "aria-label": "Your code" });
  private readonly editors = new Map<string, Editor>();
  private path = "";
  private task: Task | null = null;
  private markings: Marking[] = [];
  private described = "";

  constructor(
    private readonly stage: Stage,
    private readonly run: (path: string) => void,
    signal: AbortSignal,
  ) {
    const leaving = h("p", { class: "leaving" }, "To leave the editor, press Esc and then Tab.");
    fill(this.element, this.bar, this.panel, leaving);
    storage.watch(work.FILES, () => this.refresh(), signal);
    signal.addEventListener("abort", () => {
      for (const editor of this.editors.values()) editor.destroy();
    });
  }

  /** Shows the file and line that `where` names, if there is such a file, with the keyboard there. */
  open(where = this.path): void {
    const { path, line } = placeOf(where);
    if (work.read(path) !== null) this.select(path).focus(line);
  }

  /** Marks the task's lines, and puts the cursor in them. The keyboard stays where it is. */
  showTask(task: Task): void {
    this.task = task;
    const editor = this.select(task.file);
    for (const each of this.editors.values()) each.markTask(each === editor ? task : null);
    editor.goToTask(task);
  }

  mark(markings: Marking[]): void {
    this.markings = markings;
    for (const [path, editor] of this.editors) editor.mark(this.remarksOn(path));
  }

  private remarksOn(path: string): Remark[] {
    const placed = this.markings.map((marking) => ({ ...marking, ...placeOf(marking.where) }));
    return placed.filter((marking) => marking.path === path && marking.line);
  }

  private select(path: string): Editor {
    this.path = path;
    const editor = this.editor(path);
    if (this.panel.firstChild !== editor.element) fill(this.panel, editor.element);
    this.describe();
    return editor;
  }

  private refresh(): void {
    for (const [path, editor] of this.editors) editor.text = work.read(path) ?? "";
    if (work.read(this.path) === null && this.task) this.select(this.task.file);
    this.describe();
  }

  private label(path: string): string {
    return findStage(path) === this.stage ? fileName(path) : path;
  }

  private describe(): void {
    const { path, stage } = this;
    const own = [...new Set([...stage.files, ...Object.keys(work.changedIn([stage.id]))])];
    const home = this.task?.file ?? path;
    const facts = String([path, home, ...own]);
    if (facts === this.described) return;
    this.described = facts;
    const quiet = { class: "quiet" };
    const files = menu(
      "Files",
      ...own.map((each) => button(this.label(each), () => this.open(each), { class: "name" })),
      button("Other files…", () => this.chooseFile()),
      button("New file…", () => this.addFile()),
      !(path in course.starting) && button("Delete this file…", () => this.deleteFile()),
    );
    refill(
      this.bar,
      h("strong", { class: "name" }, this.label(path)),
      isSupplied(path) && h("span", { class: "small" }, "Supplied: you can only read it."),
      path !== home && button(`Back to ${this.label(home)}`, () => this.open(home), quiet),
      h("span", { class: "grow" }),
      suitKeys((suit) => this.editor(path).insert(suit)),
      button("Find", () => this.editor(path).find(), quiet),
      path.endsWith(".py") && button("Run this file", () => this.run(path), quiet),
      files,
    );
  }

  private editor(path: string): Editor {
    const known = this.editors.get(path);
    if (known) return known;
    const editor = new Editor({
      kind: "file",
      label: path,
      text: work.read(path) ?? "",
      onEdit: isSupplied(path) ? undefined : (text, before) => work.edit(path, text, before),
      related: () => {
        const named = this.stage.readme.match(/\bself\.\w+/g) ?? [];
        const text = work.read(path);
        return [...relatedTexts(this.stage).filter((each) => each !== text), ...named];
      },
    });
    this.editors.set(path, editor);
    editor.mark(this.remarksOn(path));
    return editor;
  }

  private async chooseFile(): Promise<void> {
    const { id, foundations } = this.stage;
    const paths = Object.keys(work.everything()).filter(
      (path) => !/(__init__|run_button)\.py$/.test(path),
    );
    const group = (label: string, owners: (string | undefined)[], supplied: boolean) => {
      const found = paths.filter(
        (path) => owners.includes(findStage(path)?.id) && isSupplied(path) === supplied,
      );
      const options = found.map((path) => h("option", {}, path));
      return options.length > 0 && h("optgroup", { label }, ...options);
    };
    const choices = h(
      "select",
      { "aria-label": "File", size: "14" },
      group("Earlier stages", [...foundations, undefined], false),
      group("Supplied by the course", [id, ...foundations, undefined], true),
    );
    choices.addEventListener("dblclick", () => choices.closest("dialog")?.close("yes"));
    if (await ask("Open a file", [choices], "Open")) this.open(choices.value);
  }

  private async addFile(): Promise<void> {
    const name = h("input", {
      required: true,
      pattern: "[A-Za-z][A-Za-z0-9_]{0,50}(\\.(py|txt|csv|json|md))?",
    });
    const rule = "A name such as helpers.py, with letters, digits and _ only:";
    if (!(await ask("New file", [h("label", {}, rule, name)], "Make it"))) return;
    const wanted = `${this.stage.id}/${name.value.replace(/^\w+$/, "$&.py")}`;
    // To Windows and macOS, names that differ only in their capitals are the same.
    const twin = Object.keys(work.everything()).find(
      (path) => path.toLowerCase() === wanted.toLowerCase(),
    );
    if (!twin) work.edit(wanted, "", "");
    this.open(twin ?? wanted);
  }

  private async deleteFile(): Promise<void> {
    const { path } = this;
    const about = h("p", {}, "A backup of it is kept on the page “My work”.");
    if (await ask(`Delete ${fileName(path)}?`, [about], "Delete")) {
      work.replace([path], {}, "Before a file was deleted");
    }
  }
}
