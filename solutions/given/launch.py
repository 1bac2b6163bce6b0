"""Starts a game, and turns whatever stops it into plain words."""

import argparse
import importlib
import os
import random
import re
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import NoReturn

# A class header, its docstring and its task's comment, with nothing after them.
BARE_CLASS = r'(?m)^class .*:\s+"""[^"]*"""\s+# (Task \d.*)\s*(?=^\S|\Z)'


def start(main: Callable[[int | None], None]) -> NoReturn:
    """Read the command line, call `main(seed)`, and end the program."""
    stage = Path(main.__code__.co_filename).resolve().parent
    parser = argparse.ArgumentParser(description=f"Play {stage.name}.")
    parser.add_argument("--seed", type=int, help="the same number repeats the same game")
    parser.add_argument("words", nargs="*", help="see the stage's README")
    options = parser.parse_intermixed_args()
    sys.argv[1:] = options.words
    random.seed(options.seed)
    try:
        if not options.words and sys.stdout.isatty():
            print("To leave a game at any time, press Ctrl-C.")
        main(options.seed)
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nobody is reading
    except Exception as error:
        print(explain(error, stage))
        sys.exit(1)
    sys.exit(0)


def launch(script: str) -> NoReturn:
    """Import the play.py beside `script` and start it. An older play.py begins by calling this."""
    stage = Path(script).resolve().parent
    package = runpy.run_path(str(Path(__file__).with_name("package.py")))["join"](stage)
    start(importlib.import_module(f"{package}.play").main)


def explain_errors(stage: Path) -> None:
    """Use plain words also for an error that comes before `start`, while files are imported."""

    def report(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        print(explain(error, stage) if isinstance(error, Exception) else "\nGoodbye.")

    sys.excepthook = report


def explain(error: Exception, stage: Path) -> str:
    """Say what stopped the game in the folder `stage`, and at which of the student's lines."""
    course = stage.parent
    frames = traceback.extract_tb(error.__traceback__)
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(
            traceback.FrameSummary(error.filename, error.lineno or 1, "", line=error.text)
        )
    for frame in frames:
        frame.filename = str(Path(frame.filename).resolve())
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
