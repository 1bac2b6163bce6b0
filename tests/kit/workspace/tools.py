"""What these tests share: a later release of the course, and views of a workspace."""

import shutil

from oopdeck.course import load_course

from ..support import COURSE

EXTRA_RUBRIC = """\
format = 1
title = "An extra"
optional = true
files = ["extra.py"]

[[tasks]]
id = "30.1"
title = "Answer"
points = 5
writes = ["answer"]
"""


def yes(question):
    return True


def read(file):
    return file.read_text(encoding="utf-8")


def append(file, text):
    file.write_bytes(file.read_bytes() + text.encode())


def snapshot(folder):
    """The content of every file, by its path."""
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def solve(workspace, *numbers):
    for stage in COURSE.select(map(str, numbers)):
        for name in stage.files:
            shutil.copy(COURSE.solutions / stage.id / name, workspace / "stages" / stage.id)


def copy_course(root):
    """The course's folders, laid out as in a clone."""
    for part in ("solutions", "stages", "notebooks", "tests/graded", "grading/rubrics"):
        ignored = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints")
        shutil.copytree(COURSE.root / part, root / part, ignore=ignored)
    return root


def later_release(root):
    """A course in which every file has changed, a notebook has gone and a stage is new."""
    copy_course(root)
    (root / "stages/s1_deck/README.md").touch()
    for pattern, addition in {"*.py": "# later\n", "*.md": "Later.\n", "*.ipynb": "\n"}.items():
        for file in root.rglob(pattern):
            append(file, addition)
    (root / "notebooks/06_polymorphism.ipynb").unlink()
    (root / "grading/rubrics/s30_extra.toml").write_text(EXTRA_RUBRIC, encoding="utf-8")
    (root / "solutions/s30_extra").mkdir()
    (root / "solutions/s30_extra/extra.py").write_bytes(b"def answer():\n    return 42\n")
    return load_course(root)
