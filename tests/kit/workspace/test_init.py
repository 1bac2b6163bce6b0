import os
import shutil
import subprocess

import jedi
import pytest

from oopdeck.errors import OopdeckError
from oopdeck.workspace.init import init_workspace

from ..support import COURSE, oopdeck
from .tools import append, copy_course, read, snapshot


def test_init_again_restores_and_never_overwrites(workspace):
    append(workspace / "stages/s1_deck/card.py", "# mine\n")
    (workspace / "README.md").write_bytes(b"mine")
    before = snapshot(workspace)
    (workspace / "pytest.ini").unlink()
    assert "README.md" in init_workspace(COURSE, workspace)
    assert snapshot(workspace) == before


def test_init_works_on_a_drive_with_no_links(tmp_path, workspace, monkeypatch):
    def refuse(*_):
        raise PermissionError("no links here")

    monkeypatch.setattr(os, "link", refuse)
    init_workspace(COURSE, tmp_path / "stick")
    assert snapshot(tmp_path / "stick") == snapshot(workspace)


def test_init_refuses_a_file_and_a_clone(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OopdeckError, match="is a file"):
        init_workspace(COURSE, tmp_path / "file")
    with pytest.raises(OopdeckError, match="clone"):
        init_workspace(COURSE, copy_course(tmp_path / "clone"))


def test_a_workspace_can_be_moved_and_used_from_a_subfolder(workspace, tmp_path):
    assert oopdeck("borrow", 1, cwd=workspace).returncode == 0
    for content in snapshot(workspace).values():
        assert os.fsencode(tmp_path) not in content
        assert os.fsencode(COURSE.solutions) not in content
    moved = shutil.move(workspace, tmp_path / "mon cours [é]")
    assert "52 cards" in oopdeck("play", 1, cwd=moved / "tests" / "graded").stdout


def test_an_editor_resolves_every_import_with_no_set_up(workspace):
    project = jedi.Project(workspace, sys_path=[])  # or it would find this repository's stages
    files = [workspace / "stages" / s.id / name for s in COURSE.stages for name in s.files]
    imports = [
        (file, number, line)
        for file in files
        for number, line in enumerate(read(file).splitlines(), 1)
        if line.startswith("from .") and not line.endswith("(")
    ]
    assert imports
    for file, number, line in imports:
        script = jedi.Script(path=file, project=project)
        found = script.goto(number, len(line), follow_imports=True)
        assert found and workspace in found[0].module_path.parents, line


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_takes_the_work_and_the_state_but_no_backup_or_zip(workspace):
    append(workspace / "stages/s1_deck/card.py", "# mine\n")
    oopdeck("reset", 1, "--yes", cwd=workspace)
    (workspace / "submission.zip").touch()
    subprocess.run(["git", "init", "-q"], cwd=workspace, check=True)
    command = ["git", "ls-files", "--others", "--exclude-per-directory=.gitignore"]
    taken = set(subprocess.check_output(command, cwd=workspace, text=True).split())
    left = {path for path in snapshot(workspace) if not path.startswith(".git/")} - taken
    backup = ".oopdeck/backups/s1_deck/1"
    assert left == {"submission.zip", f"{backup}/card.py", f"{backup}/card_game.py"}
