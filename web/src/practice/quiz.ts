// Questions about the student's own code, one at a time.

import type { Stage } from "../course";
import { button, type Child, fill, folded, h } from "../dom";
import { inColour, transcriptRow } from "../editor/colour";
import { fromText } from "../parts/prose";
import { practise } from "../python/checker";
import * as work from "../work";
import type { Question, QuizRecord, Verdict } from "./messages";
import { forgetMistakes, ideaList, notedMistakes, storedRecord, storeRecord } from "./record";

const LETTERS = "ABCDEFGH";

/** `detail` is a seed, by which a quiz can be repeated. */
export async function quiz(stage: Stage, detail = ""): Promise<Child[]> {
  const seed = /^\d{1,9}$/.test(detail) ? Number(detail) : Math.floor(Math.random() * 1e6);
  const mistakes = notedMistakes();
  const { questions, record } = await practise<{ questions: Question[]; record: QuizRecord }>(
    "quiz",
    stage,
    work.everything(),
    { seed, mistakes, progress: storedRecord()?.progress ?? null },
  );
  storeRecord(record);
  forgetMistakes(mistakes);
  return [new Quiz(stage, seed, questions).element];
}

class Quiz {
  readonly element = h("div", { class: "practice" });
  private readonly marks: boolean[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly seed: number,
    private readonly questions: Question[],
  ) {
    this.show();
  }

  private show(): void {
    const question = this.questions[this.marks.length];
    const title = question
      ? `Question ${this.marks.length + 1} of ${this.questions.length}`
      : `${this.marks.filter(Boolean).length} of ${this.marks.length} right`;
    const heading = h("h3", { tabindex: "-1" }, title);
    fill(this.element, heading, ...(question ? this.asking(question) : this.ending()));
    heading.focus();
  }

  private asking(question: Question): Child[] {
    const outcome = h("div", { role: "status" });
    const { fields, read } = answerFields(question);
    const send = async (reply: string | null) => {
      if (form.disabled) return;
      form.disabled = true;
      const verdict = await this.judge(question, reply).finally(() => {
        form.disabled = false;
      });
      if (!verdict) {
        fill(outcome, h("p", { class: "notice note" }, `No answer could be read. ${how}`));
        form.querySelector("input")?.focus();
        return;
      }
      form.disabled = true;
      buttons.remove();
      const next = button("Next", () => this.goOn(question, next), { class: "primary" });
      fill(outcome, ...told(question, verdict));
      outcome.after(h("p", {}, next));
      next.focus({ preventScroll: true });
      outcome.scrollIntoView({ block: "nearest" });
    };
    const how = question.form === "choice" ? "Choose one." : question.how_to_answer;
    const answer = button("Answer", () => send(read()), { class: "primary" });
    const buttons = h(
      "p",
      { class: "row" },
      answer,
      button("I do not know", () => send(null)),
    );
    const legend = h("legend", {}, ...(fromText(question.text, {})[0]?.childNodes ?? []));
    const form = h("fieldset", {}, legend, h("p", { class: "small" }, how), ...fields, buttons);
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      answer.click();
    });
    const program = h("pre", {}, ...question.program.map((line) => transcriptRow(`>>> ${line}`)));
    return [
      this.marks.length === 0 &&
        h("p", {}, "This costs no points. Work each answer out without running the code."),
      question.reminder && h("p", { class: "notice" }, question.reminder),
      h(
        "div",
        { class: "sides" },
        h("div", {}, ...question.code.flatMap(listing)),
        h(
          "div",
          { class: "asked" },
          ...question.notes.flatMap((note) => fromText(note, {})),
          program,
          form,
          outcome,
        ),
      ),
    ];
  }

  private async judge(question: Question, reply: string | null): Promise<Verdict | null> {
    const details = { question, reply, progress: storedRecord()?.progress ?? null };
    const verdict = await practise<Verdict | null>("answer", this.stage, null, details);
    if (verdict) {
      storeRecord(verdict.record);
      this.marks.push(verdict.is_right);
    }
    return verdict;
  }

  /** A missed question comes back once, in a new form. */
  private async goOn(last: Question, next: HTMLButtonElement): Promise<void> {
    next.disabled = true;
    try {
      if (this.marks.at(-1) || last.reminder) return;
      const details = { seed: this.seed, missed: last, asked: this.questions };
      const again = await practise<Question | null>(
        "another",
        this.stage,
        work.everything(),
        details,
      );
      if (again) this.questions.push(again);
    } finally {
      this.show();
    }
  }

  private ending(): Child[] {
    const again = async () => {
      fill(this.element, h("p", { role: "status" }, "Working on it…"));
      this.element.replaceWith(...((await quiz(this.stage)) as Node[]));
    };
    return [
      this.marks.includes(false) &&
        h("p", {}, "What you missed will come back in the quiz of a later stage."),
      h("h3", {}, "What your answers have shown"),
      ideaList(),
      h("p", {}, button("Another quiz", again)),
    ];
  }
}

function listing({ path, lines }: Question["code"][number]): Child[] {
  const rows = lines.map(([number, text]) =>
    h(
      "span",
      { class: "numbered" },
      h("span", { class: "line-number" }, `${number} `),
      ...inColour(text),
    ),
  );
  return [h("h4", {}, path), h("pre", {}, ...rows)];
}

function answerFields({ form, choices }: Question): { fields: Child[]; read: () => string } {
  const words = (choice: string) => fromText(choice, {})[0]?.childNodes ?? [];
  if (form === "choice") {
    const radios = choices.map((_, n) =>
      h("input", { type: "radio", name: "q", value: LETTERS[n] }),
    );
    return {
      fields: choices.map((choice, n) =>
        h(
          "label",
          { class: "choice" },
          radios[n],
          h("span", {}, `${LETTERS[n]}. `, ...words(choice)),
        ),
      ),
      read: () => radios.find((radio) => radio.checked)?.value ?? "",
    };
  }
  const field = h("input", {
    inputmode: form === "line" ? "numeric" : "text",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  const list = choices.map((choice) => h("li", {}, ...words(choice)));
  return {
    fields: [
      list.length > 0 && h("ol", { type: "A" }, ...list),
      h("label", { class: "row" }, "Your answer", field),
    ],
    read: () => field.value,
  };
}

function told(question: Question, { is_right, answer, explanation }: Verdict): Child[] {
  const [headline] = fromText(is_right ? "✓ Right." : `✗ The answer is ${answer}`, {});
  headline?.classList.add("notice", is_right ? "good" : "bad");
  const trace = h("pre", { class: "ran", tabindex: "0" }, question.trace);
  return [
    headline,
    ...fromText(explanation, {}),
    folded("What each line did", [trace], { open: !is_right }),
  ];
}
