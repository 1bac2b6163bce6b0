"""Grades a set of single mistakes, and says how often the tutor finds the very line.

    python -m tests.benchmarks.tutor_accuracy tests/kit/tutor/sets/C --sheet sheet.md

Whether a diagnosis is right takes a reader: the sheet has each one beside the true cause.
"""

import argparse
import tempfile
import textwrap
import time
from pathlib import Path

from oopdeck.engine.local import LocalGrader
from oopdeck.grader import Grader

from ..kit.support import COURSE
from ..kit.tutor.fresh import read_mistakes

HOW_TO_JUDGE = """# Diagnoses to judge

Give each one verdict. *right*: it names the true cause, or the faulty line and the kind of fault.
*wrong*: it says something false, or sends the student to mend what is not at fault.
*neither*: there is no diagnosis, or it is true and tells only the symptom.
"""


def entry(mistake, told):
    def block(text):
        return textwrap.indent(text or "(nothing)", "    ")

    place = f"{told.where} ({'the very line' if mistake.is_at(told.where) else 'another line'})"
    parts = [
        f"## {mistake.id}: {mistake.file}, lines {mistake.lines}",
        f"Cause: {mistake.cause}",
        *("Correct:", block(mistake.old), "Written:", block(mistake.new)),
        *(f"Shown, at {place}:", block(told.message)),
        *(f"Diagnosis ({told.name}):", block(told.diagnosis), "Verdict:"),
    ]
    return "\n\n".join(parts)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("set", type=Path, help="a folder that holds mistakes.toml")
    parser.add_argument("--sheet", type=Path, help="where to write the sheet for judging")
    parser.add_argument("--local", action="store_true", help="grade in this process, and time it")
    options = parser.parse_args()
    mistakes, began = list(read_mistakes().values()), time.process_time()
    with (LocalGrader if options.local else Grader)(COURSE) as grader:
        with tempfile.TemporaryDirectory() as scratch:
            results = [(each, each.told(grader, Path(scratch, each.id))) for each in mistakes]
    caught = [(mistake, told) for mistake, told in results if told.tasks_lost or told.diagnosis]
    missed = [mistake.id for mistake, told in results if (mistake, told) not in caught]
    print(f"{len(results)} mistakes, of which the checks miss {len(missed)}", *missed)
    for label, count in {
        "a diagnosis, right or not": sum(bool(told.diagnosis) for _, told in caught),
        "the very line": sum(mistake.is_at(told.where) for mistake, told in caught),
        "exactly one task lost": sum(told.tasks_lost == 1 for _, told in caught),
    }.items():
        print(f"{label:<28}{count:>4} of {len(caught)}  {count / len(caught):.1%}")
    if options.local:
        print(
            f"{1000 * (time.process_time() - began) / len(results):.0f} ms of processor time each"
        )
    if options.sheet:
        text = "\n\n".join([HOW_TO_JUDGE, *(entry(*each) for each in caught)])
        options.sheet.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
