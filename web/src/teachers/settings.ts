// What the form asks for, and the marks file that it stands for.

export interface Settings {
  /** Of the marks file, if there is one. */
  assignment: string;
  name: string;
  stages: string[] | null;
  credit: string;
  late: "" | "percent" | "percent_per_day";
  percent: string;
  due: string;
  criteria: { name: string; points: string }[];
  column: string;
  folder: string;
  keepExisting: boolean;
}

export interface Offer {
  stages: { id: string; title: string; points: number; optional: boolean }[];
  /** Null if there is no marks file. */
  assignments: string[] | null;
}

export function usualSettings(): Settings {
  return {
    assignment: "",
    name: "",
    stages: null,
    credit: "tasks",
    late: "",
    percent: "10",
    due: "",
    criteria: [],
    column: "",
    folder: "",
    keepExisting: false,
  };
}

export function chosenStages({ stages }: Settings, offer: Offer): string[] {
  const chosen = offer.stages.filter(({ id, optional }) => stages?.includes(id) ?? !optional);
  return chosen.map(({ id }) => id);
}

/** Python reads this as it reads any marks file, and finds its faults. */
export function marksFile(settings: Settings, offer: Offer): string {
  const text = JSON.stringify;
  const name = settings.name.trim();
  const table = name && `assignments.${text(name)}`;
  const lines = [
    "format = 1",
    table && `\n[${table}]`,
    `stages = ${text(chosenStages(settings, offer))}`,
    `credit = ${text(settings.credit)}`,
    settings.late && `late.${settings.late} = ${Number(settings.percent)}`,
    settings.late && settings.due && `late.due = ${text(settings.due)}`,
    ...settings.criteria.flatMap((criterion) => [
      `\n[[${table && `${table}.`}criteria]]`,
      `name = ${text(criterion.name)}`,
      `points = ${Number(criterion.points)}`,
    ]),
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
