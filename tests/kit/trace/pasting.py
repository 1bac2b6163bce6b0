"""Pastes each failure of the corpus into the prompt: `python -m tests.kit.trace.pasting [WORD]`.

The tests do a sample of this.
"""

import io
import re
import sys
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from oopdeck.engine.prompt import open_prompt
from oopdeck.grader import Grader

from ..corpus.test_corpus import MISTAKES
from ..support import COURSE, copy_reference

GOT = re.compile(r"^got {7}(.*(?:\n {10}.*)*)", re.MULTILINE)
CUT = " ... (cut)"
INTERNALS = re.compile(r" at 0x|<locals>|<lambda>|\bexpect\w*\(|\bexplore\(|\bstudent\.|\bgraded\.")


def answer_to(lines, code, stage, on_the_reference=False):
    """What the prompt prints for the last statement, when the lines are pasted as shown."""
    last = max(number for number, line in enumerate(lines) if line.startswith(">>> "))
    printed = io.StringIO()
    with open_prompt(COURSE, code, stage, on_the_reference) as prompt:
        with redirect_stdout(io.StringIO()):
            for line in [*lines[:last], ""]:
                prompt.push(f"      {line}")
        with redirect_stdout(printed):
            for line in lines[last:]:
                prompt.push(f"      {line}")
            prompt.finish()
    return printed.getvalue().strip()


def gives(answer, got):
    if got == "no error":
        return not re.search(r"^\w*(Error|Exception)(:|$)", answer, re.MULTILINE)
    if answer and got.startswith(f"{answer}. "):  # and then a remark on it
        return True
    if "\n" in got or got.endswith(CUT):  # part of a long answer
        return got.removesuffix(CUT) in answer
    last = answer.rpartition("\n")[2]
    if got.startswith(("RecursionError", "MemoryError", "an endless loop")):
        return last.partition(":")[0] == got.partition(":")[0]
    return answer.endswith(got) or (last != "" and f"{last} (" in got) or f"({last})" in got


def faults_in(program, code, grader):
    """One line for each failure that does not paste, or that shows the suite's internals."""
    (stage,) = grader.grade(program.apply(code), [program.stage]).stages
    carried = {task.id for task in stage.tasks if task.carried}
    for check in stage.checks:
        if found := INTERNALS.search(f"{check.message}\n{check.diagnosis}"):
            yield f"{check.id} shows {found[0]!r}"
        told = next((part for part in check.message.split("\n\n") if part[:4] == ">>> "), "")
        got = GOT.search(told)
        if got and check.status in ("failed", "timeout") and check.task not in carried:
            wanted = got[1].replace("\n" + " " * 10, "\n").strip()
            lines = re.split(r"\n(?=[a-z])", told)[0].split("\n")
            paste = partial(answer_to, lines, code, program.stage, stage.foundation == "reference")
            answer = paste()
            # Dice that the mistake has left unloaded give another answer each time.
            if not gives(answer, wanted) and all(paste() == answer for _ in range(20)):
                yield f"{check.id}\n{told}\npasted    {answer[-400:]}"


def main():
    chosen = [p for p in MISTAKES if all(word in repr(p) for word in sys.argv[1:])]
    faulty = 0
    with Grader(COURSE) as grader:
        for program in chosen:
            with tempfile.TemporaryDirectory() as folder:
                faults = list(faults_in(program, copy_reference(Path(folder, "stages")), grader))
            faulty += bool(faults)
            print(*(f"== {program}: {fault}\n" for fault in faults), sep="", end="", flush=True)
    print(f"{len(chosen)} programs, {faulty} with a failure that does not paste")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main())
