from oopdeck.workspace.reset import reset, undo_reset

from ..support import COURSE, oopdeck
from .tools import append, snapshot, yes

DECK = COURSE.stage("1")


def test_reset_asks_and_undo_restores_the_same_bytes(workspace):
    folder = workspace / "stages/s1_deck"
    (folder / "helper.py").write_bytes(b"x = 1")
    fresh = snapshot(folder)
    (folder / "card.py").write_bytes("# mine ♥\r\n".encode("utf-16"))
    mine = snapshot(folder)

    assert "Nothing was changed" in oopdeck("reset", 1, cwd=folder, typed="\n").stdout
    unanswered = oopdeck("reset", 1, cwd=folder)
    assert unanswered.returncode == 2 and "--yes" in unanswered.stderr
    assert snapshot(folder) == mine

    assert "oopdeck reset 1 --undo" in oopdeck("reset", 1, cwd=folder, typed="y\n").stdout
    assert snapshot(folder) == fresh
    assert oopdeck("reset", 1, "--undo", cwd=folder).returncode == 0
    assert snapshot(folder) == mine


def test_a_second_reset_does_not_bury_the_work(workspace):
    card = workspace / "stages/s1_deck/card.py"
    card.write_bytes(b"mine")
    reset(COURSE, workspace, DECK, yes)
    reset(COURSE, workspace, DECK, yes)
    undo_reset(COURSE, workspace, DECK)
    assert card.read_bytes() == b"mine"
    assert "no reset to undo" in undo_reset(COURSE, workspace, DECK)


def test_undo_steps_through_every_version_and_round_again(workspace):
    card = workspace / "stages/s1_deck/card.py"
    for version in (b"first", b"second", b"first"):
        card.write_bytes(version)
        reset(COURSE, workspace, DECK, yes)
    card.write_bytes(b"third")
    seen = []
    for _ in range(4):
        undo_reset(COURSE, workspace, DECK)
        seen.append(card.read_bytes())
    assert seen == [b"first", b"second", b"third", b"first"]


def test_a_save_during_the_question_is_in_the_backup(workspace):
    card = workspace / "stages/s1_deck/card.py"
    card.write_bytes(b"early")

    def save_and_agree(question):
        append(card, " and late")
        return True

    reset(COURSE, workspace, DECK, save_and_agree)
    undo_reset(COURSE, workspace, DECK)
    assert card.read_bytes() == b"early and late"


def test_undo_with_no_backup_changes_nothing(workspace):
    append(workspace / "stages/s1_deck/card.py", "# mine\n")
    before = snapshot(workspace)
    assert "no backup" in undo_reset(COURSE, workspace, DECK)
    assert snapshot(workspace) == before
