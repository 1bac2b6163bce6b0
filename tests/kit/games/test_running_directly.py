"""An editor's Run button, and workspaces that the first release made."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from oopdeck.course.skeleton import RUN_BUTTON, RUN_COMMENT, RUN_LINE, is_untouched, render
from oopdeck.workspace.contents import fingerprint
from oopdeck.workspace.state import load_state, save_state
from oopdeck.workspace.update import EARLIER_RUN_LINE, update_workspace

from ..support import COURSE, oopdeck

RELEASED = {
    file.stem.replace(".", "/", 1): file.read_text(encoding="utf-8")
    for file in (Path(__file__).parent / "released").glob("*.txt")
}
TWO_PEOPLE = "Zora\nQuill\n" + "\n" * 60


def python(*arguments, cwd, typed=""):
    return subprocess.run(
        [sys.executable, "-S", "-B", "-X", "utf8", *arguments],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={"SYSTEMROOT": os.environ.get("SYSTEMROOT", "")},
        cwd=cwd,
    )


def test_every_students_file_of_a_new_workspace_finds_its_imports(workspace):
    for stage in COURSE.stages:
        for name in stage.files:
            text = (workspace / "stages" / stage.id / name).read_text(encoding="utf-8")
            if "\nfrom ." in text and "import pytest" not in text:
                run = python(f"stages/{stage.id}/{name}", cwd=workspace)
                assert (name, run.returncode, run.stderr) == (name, 0, "")
                assert text.count(RUN_LINE) == 1


def test_a_prompt_after_the_file_has_its_classes_and_can_import_more(code):
    typed = (
        "from stages.s2_dealing.dealing import CardGame as Dealing\n"
        "print(CardGame('x').get_deck()[:1], issubclass(Dealing, CardGame))\n"
    )
    run = python("-i", "card_game.py", cwd=code / "s1_deck", typed=typed)
    assert run.stdout == "[Card('♥', '2')] True\n"


@pytest.mark.parametrize("command", [["stages/s1_deck/mine.py"], ["-m", "stages.s1_deck.mine"]])
def test_a_copy_of_play_py_runs_its_own_main(code, command):
    text = (code / "s1_deck/play.py").read_text(encoding="utf-8")
    (code / "s1_deck/mine.py").write_text(text.replace("A new deck", "Mine"), encoding="utf-8")
    assert "── Mine" in python(*command, cwd=code.parent).stdout


EARLIER_LINE = EARLIER_RUN_LINE.decode()


def with_the_earlier_line(text):
    return text.replace(RUN_LINE + RUN_COMMENT, EARLIER_LINE)


@pytest.mark.parametrize("reworded", ["s2_dealing/dealing.py", "s2_dealing/play.py", "s*/*.py"])
def test_files_with_the_earlier_line_run_beside_those_with_this_one(code, reworded):
    for file in code.glob(reworded):
        file.write_text(with_the_earlier_line(file.read_text(encoding="utf-8")), encoding="utf-8")
    for name in ("dealing.py", "play.py"):
        run = python(name, cwd=code / "s2_dealing")
        assert (run.returncode, run.stderr) == (0, "")


@pytest.mark.parametrize(
    "program",
    [
        "import stages.s2_dealing.dealing",
        "import sys; sys.path[0] = 'stages/s2_dealing'; import dealing",
        # As a debugger does it.
        "import runpy, sys; sys.path[0] = 'stages/s2_dealing'\n"
        "runpy.run_path('stages/s2_dealing/dealing.py', run_name='__main__')",
    ],
)
def test_a_file_finds_its_imports_however_python_reaches_it(code, program):
    run = python("-W", "error", "-c", program, cwd=code.parent)
    assert (run.returncode, run.stderr) == (0, "")


def test_an_update_rewords_the_line_only_in_untouched_files_and_calls_it_no_news(workspace):
    state, paths = load_state(workspace), ["s2_dealing/dealing.py", "s3_snap/snap.py"]
    untouched, begun = (workspace / "stages" / path for path in paths)
    for path, file, work in zip(paths, (untouched, begun), ("", "x = 1\n"), strict=True):
        earlier = with_the_earlier_line(file.read_text(encoding="utf-8"))
        assert is_untouched(earlier, file.read_text(encoding="utf-8"))
        state.supplied[f"stages/{path}"] = fingerprint(earlier.encode())
        file.write_text(earlier + work, encoding="utf-8")
    save_state(workspace, state)
    changes = update_workspace(COURSE, workspace)
    assert changes.refreshed == ["stages/s2_dealing/dealing.py"] and not changes.outgrown
    assert EARLIER_LINE in begun.read_text(encoding="utf-8")


def test_every_stage_has_the_same_run_button():
    assert len({(stage.solution / RUN_BUTTON).read_bytes() for stage in COURSE.stages}) == 1


@pytest.fixture
def old_workspace(solved_workspace):
    """Finished, with the first release's files wherever stages 3 to 5 depend on the difference."""
    code, state = solved_workspace / "stages", load_state(solved_workspace)
    new = [code / "given" / f"{name}.py" for name in ("package", "match", "opponent")]
    for file in [*new, *code.glob(f"*/{RUN_BUTTON}")]:
        file.unlink()
    (code / "__init__.py").write_text("", encoding="utf-8")
    for file in code.glob("s*/*.py"):
        lines = file.read_text(encoding="utf-8").split("\n")
        file.write_text("\n".join(x for x in lines if RUN_LINE not in x), encoding="utf-8")
    for path, text in RELEASED.items():
        state.supplied[f"stages/{path}"] = fingerprint(text.encode())
        if path != "s3_snap/snap.py":
            (code / path).write_text(text, encoding="utf-8")
    save_state(solved_workspace, state)
    return solved_workspace


def test_an_old_workspace_plays_on_a_borrowed_stage_before_it_is_updated(old_workspace):
    state = load_state(old_workspace)
    state.borrowed = {"s4_two_player": []}
    save_state(old_workspace, state)
    for number in "45":
        run = oopdeck("play", number, "--seed=1", cwd=old_workspace, typed=TWO_PEOPLE)
        assert "wins!" in run.stdout


def test_an_update_keeps_old_files_working_and_says_how_to_run_them(old_workspace):
    edited = old_workspace / "stages/s5_timed/play.py"
    edited.write_text(RELEASED["s5_timed/play.py"] + "# mine\n", encoding="utf-8")
    changes = update_workspace(COURSE, old_workspace)
    assert changes.not_runnable == ["stages/s3_snap/snap.py"] and RUN_LINE in str(changes)
    assert "stages/s5_timed/play.py" in changes.kept
    for stage in ("s4_two_player", "s5_timed"):
        run = python(f"stages/{stage}/play.py", "--seed=1", cwd=old_workspace, typed=TWO_PEOPLE)
        assert "wins!" in run.stdout and not run.stderr


def test_an_old_skeleton_is_still_known_for_one():
    old, new = RELEASED["s3_snap/snap.py"], render(COURSE, COURSE.stage("3"))["snap.py"]
    assert old != new and is_untouched(old, new)
    assert not is_untouched(old + "\nx = 1\n", new) and not is_untouched("def (", new)
