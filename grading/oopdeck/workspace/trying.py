"""`oopdeck try`: a prompt at the terminal, or on piped lines."""

import sys
from contextlib import suppress
from pathlib import Path

from ..course import Course, Stage
from ..engine.prompt import StagePrompt, open_prompt
from .locate import require_code
from .progress import grade_current


def try_out(course: Course, workspace: Path, stage: Stage | None) -> None:
    is_on_the_reference = False
    if stage is None or course.foundations(stage):
        result = grade_current(course, workspace, stage, quick=True)
        marked = next((each for each in result.counted if not each.passed), result.counted[-1])
        stage, is_on_the_reference = course.stage(marked.id), marked.foundation == "reference"
    is_typed = sys.stdin.isatty()
    code, keyboard = require_code(workspace), input if is_typed else None
    with open_prompt(course, code, stage, is_on_the_reference, keyboard) as prompt:
        with suppress(SystemExit):
            (_converse if is_typed else _read_piped_lines)(prompt)


def _read_piped_lines(prompt: StagePrompt) -> None:
    print(prompt.banner, file=sys.stderr)
    for line in sys.stdin:
        prompt.push(line.removeprefix("\ufeff").rstrip("\r\n"))
    prompt.finish()


def _converse(prompt: StagePrompt) -> None:
    _offer_history_and_completion(prompt)
    print(f"{prompt.banner}\nTo leave, type exit().")
    wants_more = False
    while True:
        try:
            typed = input("... " if wants_more else ">>> ")
        except KeyboardInterrupt:
            print("\nTo leave, type exit().")
            prompt.cancel()
            wants_more = False
            continue
        except EOFError:
            print()
            prompt.finish()
            return
        if not wants_more and typed.strip() in ("exit", "quit"):
            return
        if prompt.has_newly_changed() and "reload" not in typed:
            print("You have saved a file. This prompt uses the old one until you type reload().")
        for line in typed.split("\n"):  # some terminals hand over a paste in one piece
            wants_more = prompt.push(line)


def _offer_history_and_completion(prompt: StagePrompt) -> None:
    if sys.platform != "win32":  # whose console has a history of its own
        with suppress(ImportError):
            import readline
            import rlcompleter

            def complete(text: str, state: int) -> str | None:
                completer = rlcompleter.Completer(prompt.names)
                return [completer.complete(text, n) for n in range(state + 1)][-1]

            readline.set_completer(complete)
            is_libedit = "libedit" in (readline.__doc__ or "")
            readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
