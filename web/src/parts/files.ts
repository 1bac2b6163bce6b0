// A stage's files: a tab and an editor for each.

import { course, fileName, findStage, isSupplied, placeOf, type Stage } from "../course";
import { ask, button, h } from "../dom";
import * as shelf from "../shelf";
import * as work from "../work";
import { Editor, type Remark, suitKeys } from "./editor";
import { Tabs } from "./tabs";

export type Marking = Omit<Remark, "line"> & { where: string };

export class FilesPane {
  readonly element: HTMLElement;
  private readonly tabs = new Tabs("Files");
  private readonly editors = new Map<string, Editor>();
  /** Files of other stages, and supplied ones, that have been opened here. */
  private readonly visitors = new Set<string>();
  private readonly state = h("span", { class: "state" });
  private readonly remove = button("Delete file", () => this.deleteFile(), { class: "quiet" });
  private markings: Marking[] = [];
  private listed = "";

  constructor(
    private readonly stage: Stage,
    run: (path: string) => void,
    signal: AbortSignal,
  ) {
    this.element = h(
      "section",
      { class: "files", "aria-label": "Your code" },
      h("div", { class: "row strip" }, this.tabs.list, this.allFiles()),
      this.tabs.panel,
      h(
        "div",
        { class: "row toolbar" },
        suitKeys((suit) => this.editor(this.tabs.current).insert(suit)),
        this.state,
        this.remove,
        button("New file", () => this.addFile(), { class: "quiet" }),
        button("Run this file", () => run(this.tabs.current), { class: "quiet" }),
      ),
    );
    this.refresh();
    shelf.watch(work.FILES, () => this.refresh(), signal);
    signal.addEventListener("abort", () => {
      for (const editor of this.editors.values()) editor.destroy();
    });
  }

  /** Shows the file and line that `where` names, if there is such a file. */
  open(where = this.tabs.current): void {
    const { path, line } = placeOf(where);
    if (work.read(path) === null) return;
    this.visitors.add(path);
    this.refresh();
    this.tabs.select(path);
    this.editor(path).focus(line);
  }

  /** Like `open`, for one of the stage's own files. The keyboard stays where it is. */
  turnTo(where: string): void {
    const { path, line } = placeOf(where);
    if (!this.stage.files.includes(path)) return;
    this.tabs.select(path);
    this.editor(path).goTo(line);
  }

  mark(markings: Marking[]): void {
    this.markings = markings;
    for (const [path, editor] of this.editors) editor.mark(this.remarksOn(path));
  }

  private remarksOn(path: string): Remark[] {
    const placed = this.markings.map((marking) => ({ ...marking, ...placeOf(marking.where) }));
    return placed.filter((marking) => marking.path === path && marking.line);
  }

  private refresh(): void {
    for (const [path, editor] of this.editors) editor.text = work.read(path) ?? "";
    const own = [...this.stage.files, ...Object.keys(work.changedIn([this.stage.id]))];
    const paths = [...new Set([...own, ...this.visitors])].filter(
      (path) => work.read(path) !== null,
    );
    if (this.listed !== String(paths)) {
      this.listed = String(paths);
      this.tabs.set(
        paths.map((path) => ({
          key: path,
          label: this.label(path),
          content: () => this.show(path),
        })),
      );
    }
    this.describe(this.tabs.current);
  }

  private label(path: string): string {
    return findStage(path) === this.stage ? fileName(path) : path;
  }

  private show(path: string): HTMLElement {
    this.describe(path);
    return this.editor(path).element;
  }

  private describe(path: string): void {
    const isStored = !shelf.currentTrouble();
    const kept = isStored ? "Saved in this browser." : "Not saved!";
    this.state.textContent = isSupplied(path)
      ? "The course supplies this file: read it only."
      : `${kept} Esc, then Tab, leaves the editor.`;
    this.remove.hidden = path in course.starting;
  }

  private editor(path: string): Editor {
    const known = this.editors.get(path);
    if (known) return known;
    const onEdit = (text: string, before: string) => work.edit(path, text, before);
    const text = work.read(path) ?? "";
    const editor = new Editor({ label: path, text, onEdit: isSupplied(path) ? undefined : onEdit });
    this.editors.set(path, editor);
    editor.mark(this.remarksOn(path));
    return editor;
  }

  private allFiles(): HTMLElement {
    const { id, foundations } = this.stage;
    const choose = async () => {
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
        group("This stage", [id], false),
        group("Earlier stages", [...foundations, undefined], false),
        group("Supplied by the course", [id, ...foundations, undefined], true),
      );
      choices.value = this.tabs.current;
      choices.addEventListener("dblclick", () => choices.closest("dialog")?.close("yes"));
      if (await ask("Open a file", [choices], "Open")) this.open(choices.value);
    };
    return button("All files…", choose, { class: "quiet" });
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
    const path = this.tabs.current;
    const about = h("p", {}, "A backup of it is kept on the page “My work”.");
    if (await ask(`Delete ${fileName(path)}?`, [about], "Delete")) {
      work.replace([path], {}, "Before a file was deleted");
    }
  }
}
