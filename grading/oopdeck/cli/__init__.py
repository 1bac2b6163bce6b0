"""The command line. It only parses and calls; each command imports what it needs when it runs."""

import gc
import os
import sys
from importlib import import_module

from ..limits import OBJECTS_BETWEEN_COLLECTIONS

GRADING_COMMANDS = ("", "check", "status", "hint", "trace", "quiz", "puzzle")
CHECK_FLAGS = {"--all": "every", "--json": "as_json", "--verbose": "verbose", "-v": "verbose"}
INTERRUPTED = 130
# Importing these adds their commands, in the order in which --help lists them.
COMMAND_MODULES = (
    "student",
    "check_commands",
    "stuck",
    "practice",
    "upkeep",
    "lessons",
    "instructor",
    "exporting",
    "authoring",
    "site",
)


def main() -> None:
    """Even its imports are in here, so that Ctrl-C is met quietly from the first moment."""
    try:
        _run_with_plain_errors()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _run_with_plain_errors() -> None:
    from ..errors import OopdeckError, in_words

    try:
        _run(sys.argv[1:])
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # nobody is reading
    except (OopdeckError, OSError) as error:
        _fail(in_words(error))
    except Exception as error:
        if os.environ.get("OOPDECK_DEBUG"):
            raise
        _fail(
            f"oopdeck itself went wrong ({type(error).__name__}: {error}). Your work is not at "
            "fault. To see the details for a bug report, set OOPDECK_DEBUG=1 and run it again."
        )


def _run(words: list[str]) -> None:
    if sys.getfilesystemencoding() != "utf-8":  # this locale cannot spell every student's name
        from ..runner.system import restart_in_utf8_mode

        restart_in_utf8_mode()
    if "".join(words[:1]) in GRADING_COMMANDS:
        from ..runner.interpreter import start_early

        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        start_early()  # its imports take as long as all that follows
    from ..reports.plain_text import prepare_streams

    prepare_streams()
    flags = {word for word in words if word.startswith("-")}
    if words[:1] == ["check"] and flags <= CHECK_FLAGS.keys():
        # The command of every minute does not wait for typer, which takes longer than the grading.
        from .check import run_check

        options = {CHECK_FLAGS[flag]: True for flag in flags}
        status = run_check([word for word in words[1:] if word not in flags], code=None, **options)
        gc.freeze()  # or Python would look through every object as it ends
        sys.exit(status)
    for name in COMMAND_MODULES:
        import_module(f".{name}", __name__)
    from .app import app

    app(prog_name="oopdeck")


def _fail(message: str) -> None:
    from ..reports.plain_text import harmless

    print(harmless(message), file=sys.stderr)
    sys.exit(2)
