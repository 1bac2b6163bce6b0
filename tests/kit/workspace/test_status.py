from dataclasses import replace

from oopdeck.reports.course_map import print_status

from ..support import COURSE, copy_reference, edit, oopdeck
from .tools import copy_course, solve


def row(output, title):
    return next(line for line in output.splitlines() if title in line)


def test_outside_a_workspace_it_says_how_to_start(tmp_path):
    run = oopdeck(cwd=tmp_path)
    assert run.returncode == 0 and "oopdeck init" in run.stdout


def test_breaking_a_finished_stage_shows(workspace):
    solve(workspace, 1, 2)
    before = oopdeck(cwd=workspace).stdout
    assert "done" in row(before, "A deck of cards") and "28/100" in before
    assert "Next: task 3.1" in before

    edit(workspace / "stages", "card.py", "+ 2", "+ 1")
    after = oopdeck("status", cwd=workspace).stdout
    assert "task 1.2 fails" in row(after, "A deck of cards")
    assert "Next: task 1.2" in after and "stages/s1_deck/card.py:" in after


def test_a_syntax_error_comes_first_also_in_a_clone_on_a_plain_terminal(tmp_path):
    clone = copy_course(tmp_path)
    (clone / "stages/s1_deck/card.py").write_bytes(b"class Card  # \x1b[31m\n")
    run = oopdeck(cwd=clone / "solutions", env={"PYTHONIOENCODING": "ascii"})
    assert "Next: fix ../stages/s1_deck/card.py:1" in run.stdout
    assert "\x1b" not in run.stdout and "." * 12 in run.stdout
    assert not (clone / ".oopdeck").exists()


def test_an_optional_stage_waits_outside_the_total_until_begun(workspace, grader, capsys):
    *required, last = COURSE.required
    course = replace(COURSE, stages=(*required, replace(last, optional=True)))
    for stage in required:
        solve(workspace, stage.number)

    def status():
        *others, extra = (result := grader.grade(workspace, COURSE.required)).stages
        print_status(course, replace(result, stages=(*others, replace(extra, optional=True))), ())
        return capsys.readouterr().out

    untouched = status()
    assert "optional, not started" in untouched and "74/74" in row(untouched, "Total")
    assert "oopdeck submit" in untouched and f"oopdeck watch {last.number}" in untouched
    copy_reference(workspace / "stages")
    assert "74/74   and 26 extra" in row(status(), "Total")
