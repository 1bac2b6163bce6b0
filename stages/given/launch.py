"""Starts a stage's play.py, and turns whatever stops it into plain words."""

import argparse
import importlib
import json
import os
import random
import re
import sys
import traceback
import types
from pathlib import Path
from typing import NoReturn

# `oopdeck play` names folders to use in place of the student's, as JSON: {stage: folder}.
STAND_INS = "OOPDECK_STAND_INS"
# A class header, its docstring and its task's comment, with nothing after them.
BARE_CLASS = r'(?m)^class .*:\s+"""[^"]*"""\s+# (Task \d.*)\s*(?=^\S|\Z)'


def launch(script: str) -> NoReturn:
    """Call `main` in `script` as part of the package `stages`, so relative imports work."""
    stage = Path(script).resolve().parent
    parser = argparse.ArgumentParser(description=f"Play {stage.name}.")
    parser.add_argument("--seed", type=int, help="the same number repeats the same game")
    parser.add_argument("words", nargs="*", help="see the stage's README")
    options = parser.parse_intermixed_args()
    sys.argv[1:] = options.words

    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve().parent != stage.parent]
    _add_package("stages", stage.parent)
    for name, folder in json.loads(os.environ.get(STAND_INS, "{}")).items():
        _add_package(f"stages.{name}", Path(folder))
    importlib.import_module("stages.given.screen").prepare()
    random.seed(options.seed)
    try:
        importlib.import_module(f"stages.{stage.name}.play").main(options.seed)
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nobody is reading
    except Exception as error:
        print(_explain(error, stage))
        sys.exit(1)
    sys.exit(0)


def _add_package(name: str, folder: Path) -> None:
    package = types.ModuleType(name)
    package.__path__ = [str(folder)]
    sys.modules[name] = package


def _explain(error: Exception, stage: Path) -> str:
    course = stage.parent
    frames = traceback.extract_tb(error.__traceback__)
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(
            traceback.FrameSummary(error.filename, error.lineno or 1, "", line=error.text)
        )
    ours = [frame for frame in frames if course in Path(frame.filename).parents]
    theirs = [frame for frame in ours if not _is_supplied(Path(frame.filename))]
    lines = [""]
    if isinstance(error, NotImplementedError) and re.match(r"Task \d", str(error)):
        lines.append(f"This game needs a task that is still to do. {error}")
    elif task := _unwritten_class(error, course):
        return f"\nThis game needs a task that is still to do. {task}\nNext: oopdeck check"
    else:
        reason = error.msg if isinstance(error, SyntaxError) else error
        lines.append(f"The game stopped with {type(error).__name__}: {reason}")
    is_marker = isinstance(error, NotImplementedError)
    for frame in (theirs or ours)[::-1][: 1 if is_marker or not theirs else 3]:
        path = Path(frame.filename).relative_to(course.parent).as_posix()
        lines.append(f"  {'at' if len(lines) == 2 else 'from'} {path}:{frame.lineno}")
        if not is_marker:
            lines.append(f"      {(frame.line or '').strip()}")
    if not theirs:
        lines.append("That file is supplied: one of your methods gave it something unexpected.")
    lines.append("Next: oopdeck check")
    return "\n".join(lines)


def _is_supplied(file: Path) -> bool:
    return file.name == "play.py" or file.parent.name == "given"


def _unwritten_class(error: Exception, course: Path) -> str | None:
    """A bare class has no line that could raise its task, so look for the task's comment."""
    if not isinstance(error, TypeError) or not re.search("abstract|__init__", str(error)):
        return None
    for name, module in list(sys.modules.items()):
        if name.startswith("stages.") and getattr(module, "__file__", None):
            file = Path(str(module.__file__))
            text = file.read_text(encoding="utf-8", errors="replace")
            found = re.search(BARE_CLASS, text)
            if found and course in file.parents:
                line = text.count("\n", 0, found.start()) + 1
                return f"{found[1]}\n  {file.relative_to(course.parent).as_posix()}:{line}"
    return None
