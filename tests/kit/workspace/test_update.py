import shutil

import pytest

from oopdeck.errors import OopdeckError
from oopdeck.workspace.contents import workspace_files
from oopdeck.workspace.state import load_state, save_state
from oopdeck.workspace.update import Changes, update_workspace

from ..support import COURSE, oopdeck
from .tools import append, copy_course, snapshot

CARD = "stages/s1_deck/card.py"
LESSON = "notebooks/01_abstraction.ipynb"
DROPPED = "notebooks/06_polymorphism.ipynb"
GIVEN = "stages/given/console.py"


def course_files(workspace):
    return {path: data for path, data in snapshot(workspace).items() if ".oopdeck/" not in path}


def test_an_untouched_workspace_becomes_the_later_release(workspace, later):
    changes = update_workspace(later, workspace)
    assert course_files(workspace) == workspace_files(later)
    assert "stages/s30_extra/extra.py" in changes.added
    assert changes.removed == [DROPPED]
    assert update_workspace(later, workspace) == Changes()


def test_changed_files_are_kept_and_named(workspace, later):
    changed = [CARD, LESSON, DROPPED, GIVEN, "tests/graded/test_s1_deck.py"]
    for path in changed:
        append(workspace / path, "# mine\n")
    mine = {path: (workspace / path).read_bytes() for path in changed}
    changes = update_workspace(later, workspace)
    assert course_files(workspace) == workspace_files(later) | mine
    assert changes.outgrown == [CARD]
    assert sorted(changes.kept) == [LESSON, GIVEN, "tests/graded/test_s1_deck.py"]
    update_workspace(later, workspace)
    assert course_files(workspace) == workspace_files(later) | mine


def test_ordinary_work_is_no_news(workspace):
    for path in (CARD, LESSON):
        append(workspace / path, "\n\n")
    assert update_workspace(COURSE, workspace) == Changes()


def test_line_ends_from_git_are_not_a_change(workspace, later):
    append(workspace / CARD, "# mine\n")
    for path, data in snapshot(workspace).items():
        (workspace / path).write_bytes(data.replace(b"\n", b"\r\n"))
    changes = update_workspace(later, workspace)
    assert GIVEN in changes.refreshed and not changes.kept
    assert (workspace / CARD).read_bytes().endswith(b"# mine\r\n")


def test_with_no_state_nothing_is_overwritten(workspace, later):
    shutil.rmtree(workspace / ".oopdeck")
    before = course_files(workspace)
    assert GIVEN in update_workspace(later, workspace).kept
    assert before.items() < course_files(workspace).items()


def test_a_lost_state_is_learnt_again(workspace, later):
    shutil.rmtree(workspace / ".oopdeck")
    update_workspace(COURSE, workspace)
    update_workspace(later, workspace)
    assert course_files(workspace) == workspace_files(later)


def test_missing_files_come_back_as_the_grader_promises(workspace):
    before = snapshot(workspace)
    for path in (CARD, GIVEN, "stages/s3_snap/play.py"):
        (workspace / path).unlink()
    assert CARD in oopdeck("update", cwd=workspace / "stages").stdout
    assert snapshot(workspace) == before
    shutil.rmtree(workspace / "stages")
    assert "oopdeck update" in oopdeck("status", cwd=workspace).stderr
    oopdeck("update", cwd=workspace)
    assert snapshot(workspace) == before


def test_in_a_clone_only_missing_stage_files_are_restored(tmp_path, later):
    clone = copy_course(tmp_path)
    (clone / CARD).unlink()
    before = snapshot(clone)
    assert "git pull" in str(update_workspace(later, clone))
    after = snapshot(clone)
    assert before.items() < after.items() and CARD in after
    assert all(path.startswith("stages/") for path in after.keys() - before.keys())


def test_an_older_oopdeck_does_not_roll_the_files_back(workspace, later):
    update_workspace(later, workspace)
    state = load_state(workspace)
    state.release = "999.0.0"
    save_state(workspace, state)
    before = snapshot(workspace)
    with pytest.raises(OopdeckError, match="Upgrade"):
        update_workspace(COURSE, workspace)
    assert snapshot(workspace) == before
