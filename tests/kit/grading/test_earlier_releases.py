"""Finished workspaces that commits fc4a7a5 and 9c6cdea made, with suites, state and a result."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from oopdeck.result import Result

from ..support import edit, oopdeck


@pytest.fixture(params=["first_release.zip", "second_release.zip"])
def old(request, tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name(request.param)) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_its_solution_scores_what_it_did_before_and_after_an_update(old):
    for _ in range(2):
        run = oopdeck("check", "--all", "--json", cwd=old)
        result = json.loads(run.stdout)
        assert (run.returncode, result["score"], result["max_score"]) == (0, 120, 120)
        assert oopdeck("update", cwd=old).returncode == 0


def test_its_own_suites_and_diagnoses_still_run_under_plain_pytest(old):
    edit(old / "stages", "dealing.py", ".pop(0)", ".pop()")
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-p", "no:cacheprovider"]
    command += sorted(old.glob("tests/graded/test_s[1-8]_*.py"))  # the stages that are written
    run = subprocess.run(command, cwd=old, capture_output=True, encoding="utf-8")
    assert re.search(r" [23] failed, 1\d\d passed", run.stdout)
    assert "Task 2.1, failed" in run.stdout


def test_its_result_opens_whole(old):
    stored = json.loads((old / "result.json").read_text(encoding="utf-8"))
    assert holds(Result.from_json(stored).to_json(), stored)


def holds(new, old):
    """Whether all of `old` is in `new`, which may have more keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
