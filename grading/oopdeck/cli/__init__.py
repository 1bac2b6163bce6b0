"""The command line. It only parses and calls; each command imports what it needs when it runs."""

import os
import sys

from ..errors import OopdeckError, in_words
from ..reports.plain_text import harmless, prepare_streams
from ..runner.interpreter import start_early


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":  # this locale cannot spell every student's name
        from ..runner.system import restart_in_utf8_mode

        restart_in_utf8_mode()
    prepare_streams()
    if sys.argv[1:2] in ([], ["check"], ["status"], ["hint"], ["trace"]):
        start_early()  # these grade, and importing pytest takes as long as all that follows
    # Importing these adds their commands, in the order in which --help lists them.
    from . import student, checking, stuck, upkeep, lessons, instructor, exporting, authoring, site  # noqa: F401, I001
    from .app import app

    try:
        app(prog_name="oopdeck")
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


def _fail(message: str) -> None:
    print(harmless(message), file=sys.stderr)
    sys.exit(2)
