// The part of the form that says what counts.

import { button, type Child, fill, folded, h } from "../dom";
import { chosenStages, type Offer, type Settings } from "./settings";

type TextKey = "assignment" | "name" | "credit" | "late" | "percent" | "due" | "column" | "folder";
type Attributes = Record<string, string | boolean>;

function labelled(label: string, control: HTMLElement, help?: string): HTMLElement {
  return h("label", { class: "field" }, label, control, help && h("small", {}, help));
}

function bound<Control extends HTMLInputElement | HTMLSelectElement, Key extends string>(
  control: Control,
  holder: Record<Key, string>,
  key: Key,
): Control {
  control.value = holder[key];
  control.addEventListener("input", () => {
    holder[key] = control.value;
  });
  return control;
}

export function tickBox(label: string, isTicked: boolean, act: (isTicked: boolean) => void) {
  const box = h("input", { type: "checkbox", checked: isTicked });
  box.addEventListener("change", () => act(box.checked));
  return h("label", { class: "tick" }, box, label);
}

export function settingsFields(settings: Settings, offer: Offer): Child[] {
  const input = (key: TextKey, attributes: Attributes = {}) =>
    bound(h("input", attributes), settings, key);
  const select = (key: TextKey, choices: [string, string][]) => {
    const options = choices.map(([value, words]) => new Option(words, value));
    return bound(h("select", {}, ...options), settings, key);
  };
  const more = folded("More settings", [
    h(
      "div",
      { class: "fields" },
      labelled("Gradebook column", input("column"), "If it is not named as the assignment is."),
      labelled("Assignment’s folder", input("folder"), "If a Teams download holds several."),
    ),
    tickBox("Keep grades that the roster has already", settings.keepExisting, (isTicked) => {
      settings.keepExisting = isTicked;
    }),
  ]);
  more.open = Boolean(settings.column || settings.folder || settings.keepExisting);
  if (offer.assignments) {
    const names = offer.assignments;
    if (!names.includes(settings.assignment)) settings.assignment = "";
    const list = select("assignment", [
      ["", "Choose one"],
      ...names.map((n) => [n, n] as [string, string]),
    ]);
    list.required = true;
    const says = "The marks file gives the stages, the points and the late policy.";
    return [names.length ? labelled("Assignment", list, says) : h("p", {}, says), more];
  }
  const late = select("late", [
    ["", "Loses nothing"],
    ["percent", "Loses a percentage"],
    ["percent_per_day", "Loses a percentage for each day"],
  ]);
  const due = input("due", { type: "datetime-local" });
  const range = { type: "number", min: "0", max: "100", step: "any", required: true };
  const policy = h(
    "fieldset",
    { class: "fields" },
    labelled("Percentage", input("percent", range)),
    labelled("Due", due, "On your LMS’s clock."),
  );
  const follow = () => {
    policy.hidden = policy.disabled = !late.value;
    due.required = late.value === "percent_per_day";
  };
  late.addEventListener("input", follow);
  follow();
  const credit = select("credit", [
    ["tasks", "All its points, or none"],
    ["checks", "A share for each check that passes"],
  ]);
  const [stages, criteria] = [stageBoxes(settings, offer), criteriaFields(settings)];
  const maximum = h("p", { role: "status" });
  const addUp = () => fill(maximum, maximumInWords(settings, offer));
  for (const set of [stages, criteria]) {
    for (const event of ["input", "change", "click"]) set.addEventListener(event, addUp);
  }
  return [
    stages,
    h(
      "div",
      { class: "fields" },
      labelled("Assignment’s name", input("name"), "As in your gradebook, such as Week 1."),
      labelled("A task earns", credit),
      labelled("Late work", late),
    ),
    policy,
    criteria,
    addUp(),
    more,
  ];
}

function maximumInWords(settings: Settings, offer: Offer): string {
  const sum = (all: { points: string | number }[]) =>
    all.reduce((total, { points }) => total + Number(points), 0);
  const checks = sum(offer.stages.filter(({ id }) => chosenStages(settings, offer).includes(id)));
  const yours = sum(settings.criteria);
  const parts = yours ? `: ${checks} from the checks, and ${yours} from you` : "";
  return `A grade is out of ${checks + yours}${parts}. The import file scales it to your gradebook’s column.`;
}

function stageBoxes(settings: Settings, offer: Offer): HTMLElement {
  const boxes = offer.stages.map(({ id, title }) =>
    tickBox(title, chosenStages(settings, offer).includes(id), (isTicked) => {
      const others = chosenStages(settings, offer).filter((each) => each !== id);
      settings.stages = isTicked ? [...others, id] : others;
    }),
  );
  const legend = h("legend", {}, "Stages that count");
  return h("fieldset", {}, legend, h("div", { class: "stages" }, ...boxes));
}

function criteriaFields(settings: Settings): HTMLElement {
  const set = h("fieldset");
  const show = (): void => {
    const rows = settings.criteria.map((criterion) => {
      const points = h("input", { type: "number", min: "1", required: true });
      const remove = () => {
        settings.criteria = settings.criteria.filter((each) => each !== criterion);
        show();
        add.focus();
      };
      return h(
        "div",
        { class: "row criterion" },
        labelled("Criterion", bound(h("input", { required: true }), criterion, "name")),
        labelled("Points", bound(points, criterion, "points")),
        button("Remove", remove),
      );
    });
    const about = "For what the checks cannot judge, such as design. They add to the maximum.";
    const legend = h("legend", {}, "Marks that you give");
    fill(set, legend, h("p", { class: "small" }, about), ...rows, add);
  };
  const add = button("Add a criterion", () => {
    settings.criteria.push({ name: "", points: "5" });
    show();
    set.querySelector<HTMLElement>(".criterion:last-of-type input")?.focus();
  });
  show();
  return set;
}
