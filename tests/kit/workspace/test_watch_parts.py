"""Saves, focus and keys, each on its own."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest
from rich.text import Text

from oopdeck.reports.prose import fold
from oopdeck.workspace.watch.focus import Focus
from oopdeck.workspace.watch.keys import ConsoleKeys, LineKeys
from oopdeck.workspace.watch.saves import Saves

from ..support import COURSE, copy_reference, edit
from .tools import solve

CARD = "s1_deck/card.py"


def test_a_save_is_seen_though_its_size_and_time_are_the_same(code):
    saves, before = Saves(code), (code / CARD).stat()
    edit(code, "card.py", "+ 2", "+ 1")
    os.utime(code / CARD, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert saves.since_last_asked() == {CARD}
    assert saves.since_last_asked() == set()


def test_a_save_in_several_steps_is_one_save(code):
    card = code / CARD
    waits = [lambda: None] * 2
    steps = [*waits, card.touch, *waits, lambda: card.write_bytes(b"half")]
    steps.append(lambda: card.write_bytes(b"half and the rest"))
    saves = Saves(code, sleep=lambda seconds: steps and steps.pop(0)())
    card.rename(code / "s1_deck/card.py~")
    assert saves.since_last_asked() == {CARD}
    assert not steps and saves.since_last_asked() == set()


def test_a_deletion_counts_and_an_editors_own_files_do_not(code):
    saves = Saves(code, sleep=lambda seconds: None)
    for name in (".card.py.swp", "card.py~", ".#card.py"):
        (code / "s1_deck" / name).write_bytes(b"x")
    assert saves.since_last_asked() == set()
    (code / CARD).unlink()
    assert saves.since_last_asked() == {CARD}


def test_the_focus_follows_the_student(workspace, grader):
    code = workspace / "stages"
    solve(workspace, 1)
    focus = Focus(grader, code, None)

    def after(*saved):
        focus.follow(set(saved))
        return focus.stage.number, focus.just_done and focus.just_done.number

    assert focus.stage.number == 2
    assert after(CARD) == (2, None), "a finished stage that still passes is no news"
    edit(code, "card.py", "+ 2", "+ 1")
    assert after(CARD) == (1, None)
    solve(workspace, 1)
    assert after(CARD) == (2, 1)
    solve(workspace, 3)
    assert after("s3_snap/snap.py") == (4, 3), "a skipped stage waits"
    for number in range(4, 8):
        solve(workspace, number)
    assert after("s4_two_player/player.py") == (2, 4), "until the end"
    solve(workspace, 2)
    assert after("s2_dealing/dealing.py")[1] == 2 and focus.is_course_done


def test_an_optional_stage_holds_the_focus_only_once_begun(workspace, grader, monkeypatch):
    extra = replace(COURSE.stage("6"), optional=True)
    monkeypatch.setattr(grader, "course", replace(COURSE, stages=(COURSE.stage("1"), extra)))
    code = workspace / "stages"
    solve(workspace, 1)
    assert Focus(grader, code, None).is_course_done
    copy_reference(code)
    edit(code, "strategy.py", ">= 17", "> 17")
    focus = Focus(grader, code, None)
    assert focus.stage == extra and not focus.is_course_done


def test_the_verdict_comes_first_and_the_full_result_once(code, grader):
    edit(code, "strategy.py", ">= 17", "> 17")
    stage = COURSE.stage("6")
    focus = Focus(grader, code, stage)

    assert focus.is_provisional and focus.result.stages[0].next_task.id == "6.4"
    focus.refine()
    assert focus.result.stages == grader.grade(code, [stage]).stages
    assert not (focus.is_provisional or focus.refine())


def test_a_windows_arrow_key_is_not_taken_for_a_letter():
    typed = list("\xe0Hq")
    keys = ConsoleKeys(lambda: bool(typed), lambda: typed.pop(0))
    assert [keys.wait(0) for _ in range(3)] == [None, "q", None]


def test_with_no_terminal_a_key_is_a_line_and_the_rest_is_left_for_the_game():
    reading, writing = os.pipe()
    os.write(writing, b" play\r\nfor the game\n")
    os.close(writing)
    assert LineKeys(reading).wait(30) == "p"
    assert os.read(reading, 100) == b"for the game\n"
    os.close(reading)


def test_watch_works_through_pipes(workspace):
    command = [sys.executable, "-X", "utf8", "-m", "oopdeck", "watch", "6"]
    run = subprocess.run(command, cwd=workspace, input=b"h\nq\n", capture_output=True, timeout=120)
    assert run.returncode == 0
    assert b"s6_blackjack" in run.stdout and b"Hint 1 of 3" in run.stdout
    assert b"\x1b" not in run.stdout


@pytest.mark.parametrize("width", [30, 47, 80])
def test_a_long_line_is_broken_only_between_words(width):
    line = "      look at   s2_dealing/dealing.py:14   " + "self._cards.append(card) is here " * 4
    rows = fold(Text(f"top\n\n{line.rstrip()}", "red"), width).plain.split("\n")
    assert rows[:2] == ["top", ""] and " ".join(rows[2:]).split() == line.split()
    assert all(len(row) <= width or len(row.split()) == 1 for row in rows)
    assert all(row.startswith(" " * 8) for row in rows[3:])
