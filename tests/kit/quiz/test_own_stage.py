"""An instructor's own stage, with ordinary pytest tests and a withheld solution."""

import json

from oopdeck.authoring.new import make_stage
from oopdeck.course import find_course
from oopdeck.workspace.init import init_workspace

from ..course.assignment import LABEL, SOLUTION, write_assignment
from ..support import oopdeck


def test_it_gets_a_quiz_on_the_students_code_and_no_puzzle(tmp_path):
    make_stage("Tin", tmp_path / "cs1", *write_assignment(tmp_path))
    workspace = tmp_path / "workspace"
    init_workspace(find_course(tmp_path / "cs1"), workspace)
    (folder,) = workspace.glob("stages/*_tin")
    (folder / "tin.py").write_text(SOLUTION.replace("zqx_answer", "mine"), encoding="utf-8")
    (folder / "label.py").write_text(LABEL, encoding="utf-8")

    printed = oopdeck("quiz", "tin", "--json", "--seed", 1, cwd=workspace).stdout
    questions = json.loads(printed)["questions"]
    assert len(questions) == 5 and len({each["kind"] for each in questions}) >= 3
    assert "_mine" in printed and "zqx" not in printed

    refused = oopdeck("puzzle", f"{folder.name[1:].partition('_')[0]}.1", cwd=workspace)
    assert refused.returncode == 2 and refused.stdout == ""
    assert "solution" in refused.stderr
