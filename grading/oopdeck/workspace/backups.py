"""Numbered copies of a stage's files. None is ever changed or deleted."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from ..course import Stage
from .locate import STATE_FILE
from .safe_files import draft_of, replace_file

Files = dict[str, bytes]  # by file name


@dataclass(frozen=True)
class Backup:
    folder: Path
    files: Files


def read_backups(workspace: Path, stage: Stage) -> list[Backup]:
    """The stage's backups, oldest first."""
    found = (Backup(folder, read_files(folder, stage)) for folder in _folders(workspace, stage))
    return [backup for backup in found if backup.files]


def make_backup(workspace: Path, stage: Stage, files: Files) -> Backup:
    """The backup gets its number only once all of it is on the disk."""
    highest = max((int(folder.name) for folder in _folders(workspace, stage)), default=0)
    folder = _home(workspace, stage) / str(highest + 1)
    draft = draft_of(folder)
    try:
        for name, content in files.items():
            replace_file(draft / name, content)
        draft.rename(folder)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return Backup(folder, files)


def read_files(folder: Path, stage: Stage) -> Files:
    """Those of the student's files that `folder` holds."""
    return {name: (folder / name).read_bytes() for name in stage.files if (folder / name).exists()}


def _home(workspace: Path, stage: Stage) -> Path:
    return (workspace / STATE_FILE).parent / "backups" / stage.id


def _folders(workspace: Path, stage: Stage) -> list[Path]:
    numbered = (path for path in _home(workspace, stage).glob("*") if path.name.isdecimal())
    return sorted(numbered, key=lambda path: int(path.name))
