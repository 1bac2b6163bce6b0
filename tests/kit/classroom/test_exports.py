"""Each autograder, run in a stand-in for its service by a Python that has no oopdeck."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from oopdeck.classroom.marks import choose_marks
from oopdeck.exports.bundle import grader_files

from ..support import COURSE, ROOT, copy_reference, edit, oopdeck
from .downloads import DOCKED, FILE, FULL, STAGE, WRONG, WRONG_TASK, write_tree

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="both services run Linux")

CLASSROOM50 = {
    "CLASSROOM": "cs1",
    "ASSIGNMENT": "games",
    "OWNER": "invented",
    "ASSIGNMENT_TYPE": "individual",
    "SUBMISSION_TAG": "submit/2026-01-01T10-00-00Z-abc1234",
    "COMMIT_URL": "https://example.com/commit",
    "RELEASE_URL": "https://example.com/release",
}
RESULT_KEYS = (
    "schema classroom assignment assignment_type owner submission commit release review datetime "
    "score max-score tests"
)


def bare_python(python, folder):
    """An environment in which `python3` is this Python, with only pip."""
    subprocess.run([python, "-m", "venv", folder], check=True)
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return inherited | {"PATH": f"{folder / 'bin'}{os.pathsep}{os.defpath}"}


def find_python_3_10():
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for python in (shutil.which("python3.10"), *pyenv.glob("versions/3.10*/bin/python")):
        if python and subprocess.run([python, "-V"], capture_output=True).returncode == 0:
            return python
    pytest.skip("needs Python 3.10, on PATH or in pyenv")


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    """Gradescope's image, built from an export that the wheel made, away from any checkout."""
    folder = tmp_path_factory.mktemp("gradescope")
    environment = bare_python(find_python_3_10(), folder / "python")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "installed", "zip")
    write_tree(folder, {"marks.toml": "[points]\n2.1 = 24"})
    installed = {"PYTHONPATH": str(folder / "installed")}
    done = oopdeck("export", "gradescope", "--marks", "marks.toml", cwd=folder, env=installed)
    assert "points to 120" in done.stdout, done.stderr
    with zipfile.ZipFile(folder / "autograder.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(folder / "source")
    subprocess.run(["bash", folder / "source/setup.sh"], env=environment, check=True)
    return folder / "source", environment


@pytest.fixture
def gradescope(image, tmp_path):
    """Lays out /autograder in tmp_path, and returns what runs it."""
    source, environment = image
    shutil.copytree(source, tmp_path / "source")
    Path(shutil.copy(source / "run_autograder", tmp_path)).chmod(0o755)
    for name in ("submission", "results"):
        (tmp_path / name).mkdir()

    def run():
        subprocess.run(["./run_autograder"], cwd=tmp_path, env=environment, check=True)
        return json.loads((tmp_path / "results/results.json").read_bytes())

    return run


def test_gradescope_gives_the_grade_at_the_instructors_points(gradescope, tmp_path):
    edit(copy_reference(tmp_path / "submission/stages"), "dealing.py", ".pop(0)", ".pop()")
    write_tree(tmp_path / "submission", {"pytest.py": "raise SystemExit"})
    results = gradescope()
    tests = results["tests"]
    assert [t["number"] for t in tests] == [task.id for s in COURSE.required for task in s.tasks]
    assert results["score"] == sum(test["score"] for test in tests) == 96
    assert sum(test["max_score"] for test in tests) == 120
    (failed,) = (test for test in tests if test["status"] == "failed")
    assert failed["number"] == "2.1" and "expected" in failed["output"]
    assert results["output_format"] == results["test_output_format"] == "text"


def test_gradescope_tells_a_student_who_handed_in_the_wrong_file(gradescope, tmp_path):
    write_tree(tmp_path / "submission", {"essay.pdf": b"%PDF"})
    results = gradescope()
    assert results["score"] == 0
    assert "essay.pdf" in results["output"] and "oopdeck submit" in results["output"]


@pytest.mark.parametrize("lost", ["site-packages", "oopdeck"])
def test_a_fault_on_gradescope_still_writes_a_result(gradescope, tmp_path, lost):
    copy_reference(tmp_path / "submission")
    shutil.rmtree(tmp_path / "source" / lost)
    assert "The grader itself failed" in gradescope()["output"]


def test_classroom50(tmp_path):
    environment = bare_python(sys.executable, tmp_path / "python") | CLASSROOM50
    assert oopdeck("export", "classroom50", "--stage", STAGE.id, cwd=tmp_path).returncode == 0
    theirs = {f"stages/{FILE}": WRONG, "result.json": '{"score": 99}', "pip.py": "raise SystemExit"}
    checkout = write_tree(tmp_path / "checkout", theirs)

    def run():
        command = [tmp_path / "python/bin/python", tmp_path / "autograder/autograder.py"]
        code = subprocess.run(command, cwd=checkout, env=environment).returncode
        result = json.loads((checkout / "result.json").read_bytes())
        assert sorted(result) == sorted(RESULT_KEYS.split()) and "" not in result.values()
        assert result["schema"] == "classroom50/result/v1"
        assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result["datetime"])
        for test in result["tests"]:
            assert type(test["score"]) is type(test["max-score"]) is int
            assert test["test-name"] and test["score"] == test["max-score"] * test["passed"]
        return code, result

    code, result = run()
    assert (code, result["score"], result["max-score"]) == (0, DOCKED, FULL)
    assert WRONG_TASK.title in (checkout / "release-body.md").read_text(encoding="utf-8")

    (tmp_path / "autograder/grader.zip").write_bytes(b"damaged")
    code, result = run()
    assert code == 0, "after any other, the service throws the result away"
    assert (
        result["max-score"] == 0 and "The grader itself failed" in result["tests"][0]["test-name"]
    )
    assert "not your grade" in (checkout / "release-body.md").read_text(encoding="utf-8")


def test_an_export_holds_only_the_stages_that_it_needs():
    files = grader_files(COURSE, choose_marks(COURSE, ["2"]))
    held = {stage.id for stage in COURSE.stages if any(stage.id in path for path in files)}
    assert held == {"s1_deck", "s2_dealing"}
    assert "oopdeck/_course/solutions/given/console.py" in files
    tools = {path.rpartition("/")[2] for path in files if path.endswith("_tools.py")}
    assert tools == {"card_tools.py"}


def test_an_export_replaces_a_file_only_when_told_to(tmp_path):
    mine = write_tree(tmp_path, {"autograder.zip": "mine"}) / "autograder.zip"
    refused = oopdeck("export", "gradescope", cwd=tmp_path)
    assert (refused.returncode, mine.read_bytes()) == (2, b"mine") and "--yes" in refused.stderr
    oopdeck("export", "gradescope", "--yes", cwd=tmp_path)
    assert zipfile.is_zipfile(mine)
