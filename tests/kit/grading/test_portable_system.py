"""What keeps a slow disk from being held against a student, where there are no POSIX calls."""

import os
from pathlib import Path

from oopdeck.engine.workroom import Workroom
from oopdeck.limits import FILE_BYTES
from oopdeck.runner.system.portable import System


def test_copying_the_students_folder_is_not_their_wait(tmp_path, monkeypatch):
    system, answers = System([], []), []
    monkeypatch.setattr(Path, "write_bytes", lambda *_: answers.append(system.is_waiting()))
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs" / "card.py").touch()
    monkeypatch.chdir(tmp_path)
    Workroom(tmp_path, tmp_path / "theirs").furnish()
    assert answers == [False]
    assert system.is_waiting()


def test_only_files_opened_for_writing_are_watched(tmp_path):
    system = System([], [])
    for name, flags in ("written", os.O_WRONLY), ("read", os.O_RDONLY):
        (tmp_path / name).touch()
        os.truncate(tmp_path / name, FILE_BYTES + 1)
        system._note_a_write("open", (str(tmp_path / name), None, flags))
    assert system.overgrown_files() == {tmp_path / "written"}
