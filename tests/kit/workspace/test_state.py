import json

import pytest

from oopdeck.workspace.borrow import borrowed_stages
from oopdeck.workspace.state import State, load_state, save_state

from ..support import COURSE, oopdeck
from .tools import append, read, snapshot

STATE = ".oopdeck/state.json"


def test_no_state_means_nothing_borrowed(tmp_path):
    assert borrowed_stages(COURSE, tmp_path) == frozenset()
    assert snapshot(tmp_path) == {}


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format": 1, "hints"',
        b"\xff\x00\xfe",
        b"[]",
        b'{"format": "1"}',
        b"<<<<<<< HEAD\n{}",
        b'{"format": 1, "hints": {"1.1": "two"}}',
        b'{"format": 1, "borrowed": ["s1_deck"]}',
        b'{"format": 1, "supplied": {"../outside.py": "0"}}',
    ],
)
def test_a_damaged_state_is_set_aside_with_one_note(tmp_path, capsys, damage):
    (tmp_path / ".oopdeck").mkdir()
    for _ in range(2):
        (tmp_path / STATE).write_bytes(damage)
        assert load_state(tmp_path) == load_state(tmp_path) == State()
        assert capsys.readouterr().err.count("renamed") == 1
    assert snapshot(tmp_path) == {f".oopdeck/state.damaged-{n}.json": damage for n in (1, 2)}


@pytest.mark.parametrize(
    "command",
    ["status", "watch", "hint", "update", "submit", "borrow 1", "reset 1 --yes", "init ."],
)
def test_a_newer_state_stops_the_command_and_changes_nothing(workspace, command):
    (workspace / STATE).write_text('{"format": 2}', encoding="utf-8")
    append(workspace / "stages/s1_deck/card.py", "# mine\n")
    before = snapshot(workspace)
    run = oopdeck(*command.split(), cwd=workspace)
    assert run.returncode == 2
    assert "newer oopdeck" in run.stderr and "Upgrade" in run.stderr
    assert snapshot(workspace) == before


def test_keys_from_a_later_release_are_kept(workspace):
    (workspace / STATE).write_text('{"format": 1, "theme": "dark"}', encoding="utf-8")
    save_state(workspace, load_state(workspace))
    assert json.loads(read(workspace / STATE))["theme"] == "dark"
