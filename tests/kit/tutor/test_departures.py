"""A correct program never departs from the reference, however it is designed."""

import ast
from types import SimpleNamespace

import pytest

from oopdeck.submission import read_given, read_reference, read_submission
from oopdeck.tutor.departures import departures
from oopdeck.tutor.evidence import Suspect
from oopdeck.tutor.futile import Program
from oopdeck.tutor.tree import tree_of

from ..support import COURSE
from .fresh import SETS


def found_in(folder):
    """As if every line had run."""
    stages = [stage for stage in COURSE.stages if (folder / stage.id).is_dir()]
    sources = list(read_submission(COURSE, folder, stages).sources.values())
    trees = map(tree_of, sources)
    functions = [(tree, node) for tree in trees for node in tree.find(ast.FunctionDef)]
    evidence = SimpleNamespace(
        suspects=[Suspect(tree, node, 1) for tree, node in functions],
        reference={m: s for stage in stages for m, s in read_reference(COURSE, stage).items()},
        program=Program([*read_given(COURSE).values(), *sources]),
        code=SimpleNamespace(given=read_given(COURSE)),
        failure=SimpleNamespace(expected=ValueError, functions=[]),
        is_wrong_value=True,
        has_run=lambda tree, node: True,
    )
    return [(found.name, found.line.where) for found in departures(evidence)]


@pytest.mark.parametrize("base", sorted((SETS / "bases").iterdir()), ids=lambda path: path.name)
def test_correct_programs_have_none(base):
    assert found_in(base) == []
