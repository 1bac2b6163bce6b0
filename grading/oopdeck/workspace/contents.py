"""What a new workspace holds."""

import hashlib

from ..course import Course
from ..course.public_files import without_unused_helpers
from ..course.skeleton import render_stages

README = """\
# My oopdeck course

{purpose}{where_to_start}

Leave this running in a terminal while you write. It checks your code each time you save:

    oopdeck watch

| Command | Does |
|---|---|
| `oopdeck` | shows your progress and your next task |
{commands}| `oopdeck submit` | zips your work to hand in |
| `oopdeck --help` | lists every command |

Your code goes in `stages/`. Each of your files also runs by itself, with your editor's Run button.
Read `stages/given/` and `tests/graded/` if you like, but do not edit them. You can move, rename or
copy this folder; keep the hidden `.oopdeck` folder in it.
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
        "README.md": _readme(course),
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
    files |= {path: file.read_bytes() for path, file in copied.items()}
    return without_unused_helpers(files) if course.overlay else files


def _readme(course: Course) -> str:
    games = [stage for stage in course.required if stage.has_game]
    commands = {}
    if any(stage.has_hints for stage in course.stages):
        commands["hint"] = "gives a hint; run it again for another"
    if games:
        commands[f"play {games[0].number}"] = "plays a stage's game on your code"
    if course.files("notebooks", "*.ipynb"):
        commands["notebook"] = "opens the lessons"
    return README.format(
        purpose="Learn object-oriented Python by building games. " if games else "",
        where_to_start=_where_to_start(course),
        commands="".join(f"| `oopdeck {name}` | {does} |\n" for name, does in commands.items()),
    )


def _where_to_start(course: Course) -> str:
    first = course.stages[0]
    start = f"Start with `stages/{first.id}/README.md`."
    if not course.is_warm_up(first):
        return start
    return (
        f"{start}\nThat stage is optional. To skip it, start with "
        f"`stages/{course.required[0].id}/README.md` instead."
    )


def fingerprint(content: bytes) -> str:
    """The same whatever the line ends, which git changes on its way to and from Windows."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:20]
