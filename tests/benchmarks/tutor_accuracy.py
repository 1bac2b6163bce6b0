"""Grades faulty programs, and writes a sheet on which a reader can judge each diagnosis.

    python -m tests.benchmarks.tutor_accuracy refactory path/to/data --sample 50 --sheet sheet.md
    python -m tests.benchmarks.tutor_accuracy drafts tests/data/drafts --sheet sheet.md
    python -m tests.benchmarks.tutor_accuracy mistakes --sample 200

`refactory` takes the folder of `question_N` folders from data.zip of the Refactory data set
(Hu, Ahmed, Mechtaev, Leong and Roychoudhury, ASE 2019; github.com/githubhuyang/refactory).
Each exception inside the tutor is printed.
"""

import argparse
import random
import statistics
import tempfile
import textwrap
import time
from pathlib import Path

from oopdeck.errors import GraderFault
from oopdeck.grader import Grader

from ..kit.support import COURSE
from ..kit.tutor.fresh import read_mistakes
from ..kit.tutor.programs import course_of, read_question, rounds_of

HOW_TO_JUDGE = """# Diagnoses to judge

Each entry has a faulty program, and the first thing that its student is shown. Give one verdict.

- *right*: the diagnosis names a true cause of the failure that is shown, or the faulty line and
  what is wrong with it. With several faults behind the failure, one is enough.
- *symptom*: it is true, but says only what went wrong, and not where or why.
- *nothing*: there is no diagnosis, or it says that the cause was not found.
- *misleading*: it says something false, or sends the student to change what is not at fault.

Say also whether it is *enough*: whether a beginner who has only this message, the task's
description and their code could fix the fault that it is about.
"""


class TimedGrader(Grader):
    def __init__(self, course):
        super().__init__(course)
        self.is_strict = True
        self.seconds, self.crashes = [], []

    def grade(self, *arguments, **options):
        began = time.perf_counter()
        try:
            result = super().grade(*arguments, **options)
        except GraderFault as crash:
            self.crashes.append(crash)
            self.is_strict = False
            result = super().grade(*arguments, **options)
            self.is_strict = True
        self.seconds.append(time.perf_counter() - began)
        return result

    def close(self):
        super().close()
        print(*self.crashes, f"exceptions inside the tutor: {len(self.crashes)}", sep="\n")
        median, mean = statistics.median(self.seconds or [0]), statistics.mean(self.seconds or [0])
        print(f"time for each: median {median * 1000:.0f} ms, mean {mean * 1000:.0f} ms")


def block(text):
    return textwrap.indent(text.rstrip() or "(nothing)", "    ")


def numbered(text):
    lines = enumerate(text.split("\n"), start=1)
    return block("\n".join(f"{number:>3}  {line}" for number, line in lines if line.strip()))


def as_shown(shown):
    failure = block(f"{shown.title}   {shown.where}\n{shown.message}")
    return f"Shown:\n\n{failure}\n\nDiagnosis:\n\n{block(shown.diagnosis or '')}"


def sampled(items, options):
    size = min(options.sample or len(items), len(items))
    return sorted(random.Random(options.seed).sample(items, size), key=str)


def share(label, count, total):
    print(f"{label:<44}{count:>4} of {total}  {count / total:.1%}")


def refactory(options, scratch):
    questions = {
        folder: read_question(folder) for folder in sorted(options.path.glob("question_*"))
    }
    results = []
    with TimedGrader(
        course_of(questions.values(), scratch / "course", options.reference)
    ) as grader:
        for folder, exercise in questions.items():
            cases = "\n".join(f"{call} gives {answer}" for call, answer in exercise.cases)
            yield f"# {folder.name}\n\n{(folder / 'description.txt').read_text('utf-8')}"
            yield f"A correct program:\n\n{block(exercise.reference)}\n\nChecks:\n\n{block(cases)}"
            for file in sampled(sorted((folder / "code" / "wrong").glob("*.py")), options):
                program = file.read_text(encoding="utf-8")
                if shown := exercise.shown(grader, scratch / "code", program):
                    results.append(shown)
                    code = numbered(exercise.preamble + program)
                    yield f"## {file.stem}\n\n{code}\n\n{as_shown(shown)}"
    share("a cause is named, rightly or not", sum(bool(s.name) for s in results), len(results))


def drafts(options, scratch):
    results = {}
    with TimedGrader(COURSE) as grader:
        for draft in sampled(sorted(options.path.glob("*.json")), options):
            name = draft.stem
            results[name] = list(
                rounds_of(grader, draft, options.path / "programs", scratch / name)
            )
            for number, each in enumerate(results[name], start=1):
                parts = [f"## {name}, round {number}"]
                named = {edit["file"] for fault in each.faults for edit in fault["edits"]}
                named.add((each.shown.where or "").partition(":")[0])
                parts += [f"{n}:\n\n{numbered(t)}" for n, t in each.files.items() if n in named]
                faults = (f"- {f['what']} ({', '.join(f['lines'])})" for f in each.faults)
                yield "\n\n".join(
                    [*parts, "Known faults:", "\n".join(faults), as_shown(each.shown)]
                )
    found = [[bool(each.found) for each in rounds] for rounds in results.values()]
    share("rounds with a diagnosis on a faulty line", sum(map(sum, found)), sum(map(len, found)))
    share("drafts in which every round has one", sum(map(all, found)), len(found))


def mistakes(options, scratch):
    at_the_line = []
    with TimedGrader(COURSE) as grader:
        for id in sampled(list(read_mistakes()), options):
            mistake = read_mistakes()[id]
            if shown := mistake.shown(grader, scratch / id):
                at_the_line.append(bool(shown.diagnosis) and mistake.is_at(shown.where))
                yield "\n\n".join(
                    [
                        f"## {id}: {'at' if at_the_line[-1] else 'not at'} lines {mistake.lines}",
                        f"Cause: {mistake.cause}",
                        f"Correct:\n\n{block(mistake.old)}\n\nWritten:\n\n{block(mistake.new)}",
                        as_shown(shown),
                    ]
                )
    share("a diagnosis at the very line", sum(at_the_line), len(at_the_line))


def main():
    kinds = {"refactory": refactory, "drafts": drafts, "mistakes": mistakes}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("path", type=Path, nargs="?", help="for refactory and drafts")
    parser.add_argument("--sample", type=int, help="how many to take; of each question")
    parser.add_argument(
        "--reference",
        choices=["shown", "withheld", "absent"],
        default="shown",
        help="for refactory: withheld is as under `grade`, and absent as in a student's workspace",
    )
    parser.add_argument("--seed", type=int, default=0, help="another seed takes another sample")
    parser.add_argument("--sheet", type=Path, help="where to write the sheet for judging")
    options = parser.parse_args()
    if options.path is None and options.kind != "mistakes":
        parser.error(f"{options.kind} needs a path")
    with tempfile.TemporaryDirectory() as scratch:
        entries = list(kinds[options.kind](options, Path(scratch)))
    if options.sheet:
        options.sheet.write_text("\n\n".join([HOW_TO_JUDGE, *entries]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
