"""What the kit's tests share: copies of the reference, small edits to them, and the command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from oopdeck.course import load_course

COURSE = load_course()
ROOT = Path(__file__).resolve().parents[2]


def copy_reference(folder):
    """Put a finished course in `folder`, which then holds the stage folders."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(COURSE.solutions, folder, ignore=ignored, dirs_exist_ok=True)
    return folder


def student_file(code, name):
    """The path of one of the student's files under `code`. Each has a name of its own."""
    stage = next(stage for stage in COURSE.stages if name in stage.files)
    return code / stage.id / name


def edit(code, name, old, new):
    """Replace the one occurrence of `old` in a student's file. An empty `old` appends."""
    file = student_file(code, name)
    text = file.read_text(encoding="utf-8")
    assert not old or text.count(old) == 1, f"{name} holds {old!r} {text.count(old)} times"
    file.write_text(text.replace(old, new) if old else f"{text}\n\n{new}\n", encoding="utf-8")


def oopdeck(*arguments, cwd=None, typed="", env=None, timeout=240):
    """Run the command as a user would."""
    return subprocess.run(
        [sys.executable, "-m", "oopdeck", *map(str, arguments)],
        cwd=cwd,
        input=typed,
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
    )
