// The places on the form that take files.

import { attempt, button, fill, h } from "../dom";
import {
  fromDrop,
  fromInput,
  type Given,
  KINDS,
  type Kind,
  kindOf,
  MOST_MEGABYTES,
  namesOf,
  type Picked,
  refuseIfTooLarge,
  withDistinctNames,
} from "./given";

const SLOTS: Record<Kind, { title: string; about: string }> = {
  download: {
    title: "The students’ work",
    about: `Drop the download from your LMS here, as it came: a zip or a folder, up to ${MOST_MEGABYTES} MB.`,
  },
  roster: {
    title: "Roster",
    about: "Your LMS’s gradebook export. With it, you get a file of grades to import.",
  },
  marks: { title: "Marks file", about: "A marks.toml, in place of the settings below." },
  course: { title: "Your own course", about: "Its folder, with your stages or private checks." },
  decisions: { title: "Earlier decisions", about: "Saved from here, by you or another marker." },
};

export class FileSlots {
  readonly slots: Record<Kind, HTMLElement> = {
    download: h("div"),
    roster: h("div"),
    marks: h("div"),
    course: h("div"),
    decisions: h("div"),
  };

  constructor(
    private readonly given: Given,
    private readonly onChange: (kind: Kind) => void,
  ) {
    for (const kind of KINDS) this.show(kind);
  }

  put(kind: Kind, picked: Picked): void {
    refuseIfTooLarge(picked);
    const isAdded = kind === "decisions" && picked.length > 0;
    this.given[kind] = isAdded ? withDistinctNames([...this.given[kind], ...picked]) : picked;
    this.show(kind);
    this.onChange(kind);
  }

  /** On a small slot, it is what that slot is for. Anywhere else, each thing finds its own. */
  async drop(event: DragEvent): Promise<void> {
    const target = event.target instanceof Element ? event.target : null;
    const slot = KINDS.find((kind) => kind !== "download" && this.slots[kind].contains(target));
    const things = event.dataTransfer ? await fromDrop(event.dataTransfer) : [];
    const sorted = new Map<Kind, Picked[]>();
    for (const thing of things) {
      const kind = (things.length === 1 && slot) || (await kindOf(thing));
      sorted.set(kind, [...(sorted.get(kind) ?? []), thing]);
    }
    for (const [kind, lists] of sorted) {
      if (lists.length > 1 && kind !== "download" && kind !== "decisions") {
        const names = namesOf(lists.flat()).join(" and ");
        throw new Error(
          `${names} each look like “${SLOTS[kind].title}”. Drop each on its own box.`,
        );
      }
      this.put(kind, lists.flat());
    }
  }

  private show(kind: Kind): void {
    const { title, about } = SLOTS[kind];
    const names = namesOf(this.given[kind]);
    const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
    const isFull = names.length > 0 && (kind === "roster" || kind === "marks");
    const hadFocus = this.slots[kind].contains(document.activeElement);
    this.slots[kind].className = `slot ${kind}${names.length ? " filled" : ""}`;
    fill(
      this.slots[kind],
      h("h3", {}, title),
      h(
        "p",
        {},
        names.length ? h("strong", {}, `✓ ${names.slice(0, 3).join(", ")}${more}`) : about,
      ),
      h(
        "div",
        { class: "row" },
        ...(kind === "course" || isFull ? [] : this.chooser(kind, "Choose a file", false)),
        ...(["course", "download"].includes(kind)
          ? this.chooser(kind, "Choose a folder", true)
          : []),
        names.length > 0 &&
          button("Remove", () => this.put(kind, []), { "aria-label": `Remove: ${title}` }),
      ),
    );
    if (hadFocus) this.slots[kind].querySelector("button")?.focus();
  }

  private chooser(kind: Kind, label: string, isFolder: boolean): HTMLElement[] {
    const input = h("input", {
      type: "file",
      hidden: true,
      webkitdirectory: isFolder,
      multiple: kind === "download" || kind === "decisions",
    });
    input.addEventListener("change", () => attempt(() => this.put(kind, fromInput(input.files))));
    const name = `${label}: ${SLOTS[kind].title}`;
    return [button(label, () => input.click(), { "aria-label": name }), input];
  }
}
