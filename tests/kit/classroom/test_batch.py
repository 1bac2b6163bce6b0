"""`oopdeck grade`, from end to end."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from oopdeck.classroom.batch import grade_class
from oopdeck.classroom.download import open_download
from oopdeck.classroom.intake import archives
from oopdeck.classroom.intake.arrange import take_in
from oopdeck.classroom.intake.entries import DiskEntry
from oopdeck.classroom.intake.unpack import Upload
from oopdeck.classroom.marks import choose_marks
from oopdeck.course import load_course
from oopdeck.errors import GraderFault, OopdeckError
from oopdeck.result import Result
from oopdeck.runner.system.confinement import landlock_version
from oopdeck.workspace.submit import submit

from ..support import COURSE, copy_reference, edit, oopdeck
from .downloads import (
    DOCKED,
    FILE,
    FULL,
    RIGHT,
    STAGE,
    WRONG,
    WRONG_TASK,
    grades,
    read_csv,
    submitted,
    write_tree,
    zipped,
)

MARKS = choose_marks(COURSE, [STAGE.id])


def run(folder, marks=MARKS, course=COURSE, **options):
    return grade_class(course, marks, folder / "class", folder / "out", **options)


def make_class(folder, **texts):
    """Each student's code differs, so that none is answered from another's result."""
    files = {f"{name}/{FILE}": f"{text}\n# {name}\n" for name, text in texts.items()}
    return write_tree(folder / "class", files)


def totals(folder):
    return {name: row["total"] for name, row in grades(folder / "out").items()}


def copy_course(folder):
    for part in ("grading/rubrics", "solutions", "tests/graded"):
        shutil.copytree(COURSE.root / part, folder / part)
    return folder


def test_the_sample_class_is_graded_as_its_message_says(tmp_path):
    assert "oopdeck grade" in oopdeck("sample-class", "s", "--students", 12, cwd=tmp_path).stdout
    command = "grade s/submissions.zip --out s/graded --roster s/roster.csv"
    done = oopdeck(*command.split(), cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "Graded 11 of 12 submissions from a Canvas download" in done.stdout
    out = tmp_path / "s/graded"
    rows = read_csv(out / "grades.csv")
    stages = [stage.id for stage in COURSE.required]
    assert list(rows[0]) == ["student", "id", "late", *stages, "total", "max", "note"]
    assert {row["max"] for row in rows} == {"100"}
    assert len({row["total"] for row in rows}) > 3
    assert [row["id"] for row in rows if row["late"]] == ["1005"]
    assert len(list(out.glob("results/*.json"))) == len(list(out.glob("feedback/*.html"))) == 12
    imported = {row["ID"]: row["Card games (101)"] for row in read_csv(out / "import.csv")[1:]}
    flagged = {"1008", "1012"}
    assert imported == {row["id"]: row["total"] for row in rows if row["id"] not in flagged}
    left_out = {row["id"]: row["student"] for row in read_csv(out / "unmatched.csv")}
    assert left_out == {"1008": "Unreal, Hana", "1012": "Sample, Lucía", "1000": "Absent, Anna"}
    assert oopdeck("sample-class", "s", cwd=tmp_path).returncode == 2


def test_the_result_is_the_one_that_check_gives(tmp_path, grader):
    code = copy_reference(tmp_path / "class/ada/my course/stages")
    edit(code, "dealing.py", ".pop(0)", ".pop()")
    write_tree(code, {"shared.py": "BEST = 21", f"{STAGE.id}/stand.txt": "17"})
    reading = "int(open(__file__.replace('strategy.py', 'stand.txt')).read())"
    edit(code, "strategy.py", ">= 17", f">= {reading}")
    edit(code, "strategy.py", "== 21", "== BEST")
    edit(code, "strategy.py", "", "from ..shared import BEST")
    run(tmp_path, choose_marks(COURSE))
    stored = Result.from_json(json.loads((tmp_path / "out/results/ada.json").read_bytes()))
    assert stored == grader.grade(code, COURSE.required)
    assert stored.stages[5].passed and stored.score < 100


def test_no_submission_stops_the_batch_or_affects_another(tmp_path):
    source = make_class(
        tmp_path,
        a_crashes=RIGHT.replace(
            "    if hand_score >= 17", "    __import__('ctypes').string_at(0)\n    if 1"
        ),
        b_exits="import os\nos._exit(0)",
        c_loops=f"{RIGHT}\nwhile True: pass",
        d_meddles=f"{RIGHT}\nimport os, sys\nos.chdir('..')\nsys.stdout = os.write = None",
        e_right=RIGHT,
        f_wrong=WRONG,
    )
    write_tree(source, {"broken.zip": b"PK", "essay.pdf": b"%PDF"})
    run(tmp_path, jobs=1)
    found = totals(tmp_path)
    assert len(found) == 8
    assert (found["a_crashes"], found["b_exits"], found["c_loops"]) == (f"{DOCKED}", "0", f"{FULL}")
    assert (found["e_right"], found["f_wrong"]) == (f"{FULL}", f"{DOCKED}")
    assert found["broken"] == found["essay"] == ""
    assert grades(tmp_path / "out")["broken"]["note"].startswith("NOT GRADED: broken.zip")


@pytest.mark.skipif(not landlock_version(), reason="needs Landlock")
def test_a_student_cannot_use_a_classmates_file(tmp_path):
    theirs = tmp_path / "class/bao" / FILE
    make_class(tmp_path, ada=f"exec(open({str(theirs)!r}).read())", bao=RIGHT)
    run(tmp_path)
    assert totals(tmp_path) == {"ada": "0", "bao": f"{FULL}"}


def test_a_worker_that_dies_is_replaced(tmp_path):
    make_class(tmp_path, ada=RIGHT, bao=WRONG, dev=RIGHT, emre=WRONG)
    killed = []

    def kill_the_worker(done, total):
        for child in psutil.Process().children() if done == 1 else ():
            if "classroom.running.worker" in " ".join(child.cmdline()):
                child.kill()
                killed.append(child)

    summary = run(tmp_path, jobs=1, progress=kill_the_worker)
    assert killed
    assert [row.total for row in summary.rows] == [FULL, DOCKED, FULL, DOCKED]


def test_only_what_changed_is_graded_again(tmp_path):
    make_class(tmp_path, ada=RIGHT, bao=WRONG, dev=WRONG)
    assert run(tmp_path).reused == 0
    before = {file: file.read_bytes() for file in (tmp_path / "out").glob("[!.]*.*")}
    assert run(tmp_path).reused == 3
    assert {file: file.read_bytes() for file in before} == before

    make_class(tmp_path, bao=RIGHT)
    shutil.rmtree(tmp_path / "class/ada")
    assert run(tmp_path).reused == 1
    assert totals(tmp_path) == {"bao": f"{FULL}", "dev": f"{DOCKED}"}
    assert not list((tmp_path / "out").glob("*/ada.*"))

    write_tree(tmp_path, {"marks.toml": f"[points]\n{WRONG_TASK.id} = 50"})
    assert run(tmp_path, choose_marks(COURSE, [STAGE.id], tmp_path / "marks.toml")).reused == 2
    assert totals(tmp_path) == {"bao": f"{DOCKED + 50}", "dev": f"{DOCKED}"}
    assert run(tmp_path, choose_marks(COURSE, ["1", STAGE.id])).reused == 0

    for entry in (tmp_path / "out/.oopdeck").glob("cache-*/*"):
        entry.write_bytes(b"{")
    assert run(tmp_path).reused == 0


def test_a_change_to_the_course_regrades_and_a_broken_one_stops(tmp_path):
    course = load_course(copy_course(tmp_path / "course"))
    make_class(tmp_path, ada=RIGHT)
    run(tmp_path, course=course)
    with course.stage(STAGE.id).suite.open("a", encoding="utf-8") as suite:
        suite.write(f"\n\n@check({WRONG_TASK.id!r})\ndef test_new():\n    assert False\n")
    assert run(tmp_path, course=course).rows[0].total == DOCKED
    course.stage(STAGE.id).suite.write_text("not Python", encoding="utf-8")
    with pytest.raises(GraderFault, match="not even the reference"):
        run(tmp_path, course=course)
    assert totals(tmp_path) == {"ada": f"{DOCKED}"}


def test_an_optional_stage_counts_only_when_asked_for_and_then_for_everyone(tmp_path):
    rubric = copy_course(tmp_path / "course") / f"grading/rubrics/{STAGE.id}.toml"
    rubric.write_bytes(b"optional = true\n" + rubric.read_bytes())
    course = load_course(tmp_path / "course")
    assert STAGE.id not in choose_marks(course).stage_ids
    first = course.required[0]
    shutil.copytree(COURSE.solutions / first.id, tmp_path / "class/ada" / first.id)
    run(tmp_path, choose_marks(course, [first.id, STAGE.id]), course)
    row = grades(tmp_path / "out")["ada"]
    stored = json.loads((tmp_path / "out/results/ada.json").read_bytes())
    assert (row[STAGE.id], int(row["total"])) == ("0", first.points)
    assert int(row["max"]) == stored["max_score"] == first.points + FULL
    assert Result.from_json(stored).max_score == first.points + FULL


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_after_a_kill_nothing_is_left_running_and_the_command_carries_on(tmp_path, how):
    make_class(tmp_path, ada=WRONG, bao=f"{RIGHT}\nwhile True: pass", dev=RIGHT)
    (tmp_path / "temp").mkdir()
    command = ["grade", "class", "--out", "out", "--stage", STAGE.id, "--jobs", "1"]
    process = subprocess.Popen(
        [sys.executable, "-m", "oopdeck", *command],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "temp")},
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (tmp_path / "out/feedback/ada.html").exists():
        assert process.poll() is None
        time.sleep(0.02)
    family = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(getattr(signal, how))
    _, said = process.communicate(timeout=60)  # the workers hold its stderr until they end
    deadline = time.monotonic() + 30
    while any(map(is_alive, family)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert family and not any(map(is_alive, family))
    assert not list((tmp_path / "temp").iterdir())
    assert "Traceback" not in said and ("carries on" in said) == (how == "SIGINT")
    assert "(1 unchanged" in oopdeck(*command, cwd=tmp_path).stdout
    assert totals(tmp_path) == {"ada": f"{DOCKED}", "bao": f"{FULL}", "dev": f"{FULL}"}


def test_the_instructors_files_are_never_lost(tmp_path):
    make_class(tmp_path, ada=RIGHT)
    mine = write_tree(tmp_path / "out", {"grades.csv": "mine"}) / "grades.csv"
    with pytest.raises(OopdeckError, match="did not write it"):
        run(tmp_path)
    mine.rename(tmp_path / "out/notes.txt")
    run(tmp_path)
    mine.write_bytes(b"adjusted by hand")
    assert "grades.edited-1.csv" in run(tmp_path).remarks[-1]
    assert (tmp_path / "out/grades.edited-1.csv").read_bytes() == b"adjusted by hand"
    assert (tmp_path / "out/notes.txt").read_bytes() == b"mine"
    assert totals(tmp_path) == {"ada": f"{FULL}"}


def test_an_output_folder_among_the_students_is_no_student(tmp_path):
    source = make_class(tmp_path, ada=RIGHT, bao=RIGHT)
    for text in (RIGHT, WRONG, WRONG, WRONG):  # so that it has every kind of zip
        make_class(tmp_path, bao=text)
        assert len(grade_class(COURSE, MARKS, source, source / "runs/first").rows) == 2


@pytest.mark.parametrize("out", ["ada", "ada/graded", "essay"])
def test_a_students_folder_is_no_output_folder(tmp_path, out):
    source = write_tree(make_class(tmp_path, ada=RIGHT, bao=RIGHT), {"essay/essay.pdf": ""})
    with pytest.raises(OopdeckError, match=f"that {out.partition('/')[0]} handed in"):
        grade_class(COURSE, MARKS, source, source / out)
    assert not list(source.rglob(".oopdeck"))


def test_a_student_whose_folder_was_once_written_to_is_still_a_student(tmp_path):
    source = make_class(tmp_path, ada=RIGHT, bao=RIGHT)
    write_tree(source, {"ada/.oopdeck/written-1.jsonl": "", "ada/grades.csv": ""})
    with open_download(COURSE, source) as download:
        assert [hand_in.student.name for hand_in in download.hand_ins] == ["ada", "bao"]


def test_a_second_run_on_one_folder_is_turned_away_and_a_first_reuses_nothing(tmp_path):
    write_tree(tmp_path / "class", {f"{name}.zip": submitted() for name in "abcde"})
    refusals = []

    def run_another(done, total):
        with pytest.raises(OopdeckError, match="Another `oopdeck grade`") as refusal:
            run(tmp_path)
        refusals.append(refusal)

    assert run(tmp_path, jobs=1, progress=run_another).reused == 0
    assert refusals and run(tmp_path).reused == 5
    assert not list(tmp_path.rglob("*.edited-*"))


def test_a_full_temporary_folder_is_flagged_and_forgotten(tmp_path, monkeypatch):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    write_tree(tmp_path / "class", {"ada.zip": submitted(), "bao.py": RIGHT})
    with monkeypatch.context() as patch:
        patch.setattr(archives, "IN_MEMORY", 0)
        patch.setattr(archives, "tempfile", SimpleNamespace(TemporaryFile=full))
        ada, bao = run(tmp_path).rows
    assert (ada.total, bao.total) == (None, FULL)
    assert "will try again" in ada.note and "No space left" in ada.note
    assert run(tmp_path).rows[0].total == FULL


@pytest.mark.skipif(os.name != "posix", reason="Windows may keep aux.py for a device")
def test_what_submit_packs_is_graded_under_the_same_names(tmp_path, workspace):
    long = "l" * 70
    files = {
        f"{STAGE.id}/aux.py": f"from .{long} import LIMIT",
        f"{STAGE.id}/{long}.py": "LIMIT = int(open('stages/data/nul.txt').read())",
        FILE: "from .aux import LIMIT\n" + RIGHT.replace(">= 17", ">= LIMIT"),
        "data/nul.txt": "17",
        "data/art.zip": zipped({"ace.txt": "A"}),
    }
    code = write_tree(workspace / "stages", files)
    (tmp_path / "class").mkdir()
    receipt = submit(COURSE, code.parent, tmp_path / "class/ada.zip", [STAGE])
    work = take_in(COURSE, [STAGE], [Upload("ada.zip", DiskEntry(receipt.file))])
    assert all(work.files[path] == (code / path).read_bytes() for path in files)
    assert receipt.result.score == run(tmp_path).rows[0].total == FULL


def test_without_confinement_it_says_so_first_and_grades_alike(tmp_path):
    write_tree(tmp_path / "반 3", {"=1+1;@Zoë.zip": submitted(WRONG), "bao.zip": submitted()})
    setting = {"OOPDECK_START": "portable", "PYTHONIOENCODING": "ascii"}
    done = oopdeck("grade", "반 3", "--out", "out", "--stage", 6, cwd=tmp_path, env=setting)
    assert done.stderr.startswith("Note: here Python alone keeps students' code")
    assert totals(tmp_path) == {"'=1+1;'@Zoë": f"{DOCKED}", "bao": f"{FULL}"}
    assert (tmp_path / "out/grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_locale_that_cannot_spell_a_name_changes_no_grade(tmp_path):
    handed_in = {
        f"Chloé/{FILE}": RIGHT,
        "민준/work.zip": zipped({f"과제/{FILE}": WRONG, "메모.txt": "notes"}),
    }
    (tmp_path / "class.zip").write_bytes(zipped(handed_in))
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = f"grade class.zip --out out --stage {STAGE.id}"
    done = oopdeck(*command.split(), cwd=tmp_path, env=ascii_only)
    assert done.returncode == 0, done.stderr
    assert totals(tmp_path) == {"Chloé": str(FULL), "민준": str(DOCKED)}
    assert (tmp_path / "out/feedback/민준.html").is_file()
