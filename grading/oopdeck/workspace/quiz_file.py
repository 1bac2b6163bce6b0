"""Where a workspace keeps what its student has shown in quizzes."""

import json
from contextlib import suppress
from pathlib import Path

from ..errors import OopdeckError
from ..quiz.progress import Progress
from ..result import Result
from .locate import STATE_FILE
from .safe_files import replace_file

QUIZ_FILE = Path(STATE_FILE).with_name("quiz.json")


def load_progress(workspace: Path) -> Progress:
    """A missing file is no progress. So is a damaged one, which is copied before it is replaced."""
    file = workspace / QUIZ_FILE
    if not file.is_file():
        return Progress()
    content = file.read_bytes()
    try:
        return Progress.from_json(json.loads(content))
    except (ValueError, RecursionError):
        replace_file(file.with_name("quiz.damaged.json"), content)
        return Progress()


def save_progress(workspace: Path, progress: Progress) -> None:
    replace_file(workspace / QUIZ_FILE, f"{json.dumps(progress.to_json(), indent=1)}\n".encode())


def remember_mistakes(workspace: Path, result: Result) -> None:
    """So that a later quiz can come back to them. A check never fails for the want of this."""
    if any(check.misconception for stage in result.stages for check in stage.checks):
        with suppress(OSError, OopdeckError):
            progress = load_progress(workspace)
            if progress.note_mistakes(result):
                save_progress(workspace, progress)
