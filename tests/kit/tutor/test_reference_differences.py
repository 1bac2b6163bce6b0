"""A wrong idea departs from the reference, and a correct program never does."""

import ast
import shutil
from types import SimpleNamespace

import pytest

from oopdeck.analysis.program import Program
from oopdeck.analysis.tree import tree_of
from oopdeck.submission import read_given, read_reference, read_submission
from oopdeck.tutor.evidence import Suspect
from oopdeck.tutor.reference_differences import differences

from ..support import COURSE
from .fresh import DATA, read_mistake


def found_in(folder):
    """As if every line had run."""
    stages = [stage for stage in COURSE.stages if (folder / stage.id).is_dir()]
    sources = list(read_submission(COURSE, folder, stages).sources.values())
    trees = map(tree_of, sources)
    functions = [(tree, node) for tree in trees for node in tree.find(ast.FunctionDef)]
    evidence = SimpleNamespace(
        suspects=[Suspect(tree, node, 1) for tree, node in functions],
        reference={m: s for stage in stages for m, s in read_reference(COURSE, stage).items()},
        program=Program([*read_given(COURSE).values(), *sources], read_given(COURSE).values()),
        code=SimpleNamespace(given=read_given(COURSE)),
        failure=SimpleNamespace(expected=ValueError, functions=[]),
        is_wrong_value=True,
        has_run=lambda tree, node: True,
    )
    return [(found.name, found.line.where) for found in differences(evidence)]


@pytest.mark.parametrize("base", sorted((DATA / "solutions").iterdir()), ids=lambda path: path.name)
def test_correct_programs_have_none(base):
    assert found_in(base) == []


@pytest.mark.parametrize(
    ("id", "name"),
    [
        ("two_player_snap-42", "parent-never-reached"),
        ("menu-36", "never-repeats"),
        ("snap-136", "step-never-taken"),
        ("timed_snap-72", "set-by-hand"),
        ("strategy-110", "question-changes-the-object"),
    ],
)
def test_a_wrong_idea_is_found_with_no_repair(tmp_path, id, name):
    mistake = read_mistake(id)
    shutil.copytree(mistake.base, tmp_path, dirs_exist_ok=True)
    file = tmp_path / mistake.file
    text = file.read_text(encoding="utf-8").replace(mistake.old, mistake.new)
    file.write_text(text, encoding="utf-8")

    ((found, where),) = found_in(tmp_path)
    assert (found, where.partition(":")[0]) == (name, mistake.file)
