"""play.py through pipes: on finished, unfinished and broken code."""

import subprocess
import sys

import pytest

from ..support import COURSE, edit, oopdeck

TYPED = "1\n2\n3\n" + "\n" * 60


def play(code, name, *arguments, typed=TYPED, encoding="utf-8"):
    script = code / COURSE.stage(name).id / "play.py"
    env = {"PYTHONIOENCODING": encoding, "SYSTEMROOT": "C:\\Windows"}
    return subprocess.run(
        [sys.executable, "-S", script, *arguments],
        input=typed,
        capture_output=True,
        encoding=encoding,
        env=env,
        cwd=code.anchor,
    )


@pytest.mark.parametrize("stage", COURSE.stages, ids=lambda stage: stage.id)
def test_a_seed_repeats_the_game_and_ascii_can_show_it(code, stage):
    first, second = (play(code, stage.id, "--seed", "5", encoding="ascii") for _ in range(2))
    assert (first.returncode, first.stderr) == (0, "")
    assert first.stdout == second.stdout
    assert "??" not in first.stdout


def test_another_seed_gives_another_game(code):
    assert play(code, "3", "--seed", "1").stdout != play(code, "3", "--seed", "2").stdout


@pytest.mark.parametrize("stage", COURSE.select("0123456789"), ids=lambda stage: stage.id)
def test_unfinished_code_names_a_task_of_its_stage(workspace, code, stage):
    for name in stage.files:
        (code / stage.id / name).write_bytes((workspace / "stages" / stage.id / name).read_bytes())
    run = play(code, stage.id, typed="d\n" + TYPED)
    assert f"still to do. Task {stage.number}." in run.stdout
    assert run.stderr == ""


@pytest.mark.parametrize("line", ["self.shufle_deck()", "self.shuffle_deck("])
def test_the_students_own_error_shows_their_line(code, line):
    edit(code, "snap.py", "self.shuffle_deck()", line)
    run = play(code, "3")
    assert "stages/s3_snap/snap.py:" in run.stdout
    assert line in run.stdout
    assert run.stderr == ""


def test_a_file_named_random_beside_the_game_does_not_break_it(code):
    (code / "s2_dealing" / "random.py").write_text("1 / 0", encoding="utf-8")
    assert play(code, "2", typed="s\nq\n").returncode == 0


def test_three_names_give_just_the_advice(tmp_path):
    run = oopdeck("play", "blackjack", "--reference", "ace", "ace", "five", cwd=tmp_path)
    assert (run.returncode, run.stdout) == (0, "P\n")
    assert oopdeck("play", "6", "--reference", "ace", cwd=tmp_path).returncode == 2


@pytest.mark.parametrize(
    ("part", "unwritten", "shown"),
    [
        ("dice", ["fighters.py", "battle.py", "menu.py"], "dummy falls"),
        ("fighters", ["battle.py", "menu.py"], "Medusa: "),
    ],
)
def test_a_part_of_combat_runs_without_the_later_parts(workspace, code, part, unwritten, shown):
    for name in unwritten:
        (code / "s7_combat" / name).write_bytes(
            (workspace / "stages/s7_combat" / name).read_bytes()
        )
    run = play(code, "7", part, "--seed=1")
    assert run.returncode == 0 and shown in run.stdout
