"""What a new workspace holds."""

import hashlib

from ..course import Course
from ..course.skeleton import render_stages

README = """\
# My oopdeck course

Learn object-oriented Python by building games. Start with `stages/{first_stage}/README.md`, and
leave this running in a terminal while you write:

    oopdeck watch

| Command | Does |
|---|---|
| `oopdeck` | shows your progress and your next task |
| `oopdeck hint` | gives a hint; run it again for another |
| `oopdeck play 1` | plays a stage's game on your code |
| `oopdeck notebook` | opens the lessons |
| `oopdeck submit` | zips your work to hand in |
| `oopdeck --help` | lists every command |

Your code goes in `stages/`. Read `stages/given/` and `tests/graded/` if you like, but do not edit
them. You can move, rename or copy this folder; keep the hidden `.oopdeck` folder in it.
"""

PYTEST_INI = """\
[pytest]
testpaths = tests/graded stages
addopts = -p oopdeck.checks.plugin
"""

GITIGNORE = """\
__pycache__/
.pytest_cache/
.ipynb_checkpoints/
.venv/
.idea/
.DS_Store
*.oopdeck-draft
/submission.zip

# Do commit the state file: it lets `oopdeck update` tell which files you have changed.
/.oopdeck/*
!/.oopdeck/state.json
!/.oopdeck/course.zip
"""

# PyCharm reads this one, and VS Code the next. The suits need UTF-8, and Python hates mixed tabs.
EDITORCONFIG = """\
root = true

[*.py]
charset = utf-8
indent_style = space
indent_size = 4
"""

VSCODE_SETTINGS = """\
{
  "files.encoding": "utf8",
  "[python]": {"editor.insertSpaces": true, "editor.tabSize": 4},
  "python.testing.pytestEnabled": true
}
"""


def workspace_files(course: Course) -> dict[str, bytes]:
    """Every file, by its path in the workspace. No solution is among them."""
    texts = {f"stages/{path}": text for path, text in render_stages(course).items()} | {
        "README.md": README.format(first_stage=course.stages[0].id),
        "pytest.ini": PYTEST_INI,
        ".gitignore": GITIGNORE,
        ".editorconfig": EDITORCONFIG,
        ".vscode/settings.json": VSCODE_SETTINGS,
    }
    files = {path: text.encode("utf-8") for path, text in texts.items()}
    copied = {
        **{f"stages/{s.id}/README.md": s.readme for s in course.stages if s.readme.is_file()},
        **course.files("tests/graded", "*.py"),
        **course.files("notebooks", "*.ipynb"),
    }
    return files | {path: file.read_bytes() for path, file in copied.items()}


def fingerprint(content: bytes) -> str:
    """The same whatever the line ends, which git changes on its way to and from Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:20]
