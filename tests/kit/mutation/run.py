"""Grades every mutant of the reference: `python -m tests.kit.mutation.run [STAGE...]`.

They are cosmic-ray's, and one for each attribute that is moved to its class. The run needs
`pip install cosmic-ray`. A mutant that keeps full marks must be explained in survivors.toml.
"""

import ast
import difflib
import sys
import tempfile
from pathlib import Path

import tomli
from cosmic_ray import plugins
from cosmic_ray.mutating import mutate_code

from oopdeck.grader import Grader

from ..support import COURSE, copy_reference
from .shared_state import shared_state_mutants

EXPLAINED = tomli.loads(Path(__file__).with_name("survivors.toml").read_text(encoding="utf-8"))


def without_annotations(text):
    tree = ast.parse(text)
    for node in ast.walk(tree):
        for field in ("annotation", "returns"):
            if getattr(node, field, None):
                setattr(node, field, ast.Constant(None))
    return ast.dump(tree)


def mutants(text):
    yield from shared_state_mutants(text)
    seen = {without_annotations(text)}
    for name in plugins.operator_names():
        kind = plugins.get_operator(name)
        for occurrence in range(0 if kind.arguments() else sys.maxsize):
            mutant = mutate_code(text, kind(), occurrence)
            if mutant is None:
                break
            try:
                shape = without_annotations(mutant)
            except SyntaxError:
                continue
            if shape not in seen:
                seen.add(shape)
                yield mutant


def change(text, mutant):
    """The original line, and what it became."""
    lines = list(difflib.ndiff(text.splitlines(), mutant.splitlines()))
    return [" ".join(line[2:].strip() for line in lines if line[0] == sign) for sign in "-+"]


def is_explained(name, old, new):
    return any(
        entry["line"] in old and any(part in new for part in entry.get("becomes", [""]))
        for entry in EXPLAINED.get(name, [])
    )


def main():
    total = survived = unexplained = 0
    with tempfile.TemporaryDirectory() as folder, Grader(COURSE) as grader:
        code = copy_reference(Path(folder))
        for stage in COURSE.select(sys.argv[1:]) or COURSE.stages:
            for name in stage.files:
                if name.startswith("test_"):  # a changed test may be just as good a test
                    continue
                file = code / stage.id / name
                text = file.read_text(encoding="utf-8")
                for mutant in mutants(text):
                    file.write_text(mutant, encoding="utf-8")
                    total += 1
                    if grader.grade(code, [stage], quick=True).passed:
                        survived += 1
                        old, new = change(text, mutant)
                        if not is_explained(name, old, new):
                            unexplained += 1
                            print(f"{name}: {old}  ->  {new}", flush=True)
                file.write_text(text, encoding="utf-8")
            print(f"to the end of {stage.id}: {total} mutants, {survived} survivors", flush=True)
    print(f"{total} mutants, {total - survived} killed, {unexplained} survivors not explained")
    return 1 if unexplained else 0


if __name__ == "__main__":
    sys.exit(main())
