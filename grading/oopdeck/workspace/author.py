"""The student's name and address, which `submit` asks for once and the workspace keeps."""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from ..errors import OopdeckError
from ..submission.label import Author, author_in, clean_email, clean_name, make_author
from .locate import STATE_FILE
from .safe_files import replace_file

AUTHOR_FILE = Path(STATE_FILE).with_name("author.json")
WHY = (
    "Your name and email address go in the zip, so that your teacher knows whose it is.\n"
    "You are asked only once. To leave one out, press Enter."
)


def choose_author(workspace: Path, name: str | None = None, email: str | None = None) -> Author:
    """What is given replaces what is kept. With neither, ask, if somebody is there to answer."""
    kept = _load(workspace)
    if name is not None or email is not None:
        kept = kept or Author()
        author = make_author(
            kept.name if name is None else name, kept.email if email is None else email
        )
    elif kept or not _has_terminal():
        return kept or Author()
    else:
        print(WHY)
        try:
            author = Author(
                _ask("Your full name: ", clean_name),
                _ask("Your school email address: ", clean_email),
            )
        except EOFError:
            print()
            return Author()
        print('To change them later: oopdeck submit --name "NAME" --email ADDRESS\n')
    replace_file(workspace / AUTHOR_FILE, json.dumps(asdict(author)).encode("ascii"))
    return author


def _load(workspace: Path) -> Author | None:
    try:
        facts = json.loads((workspace / AUTHOR_FILE).read_bytes())
    except (OSError, ValueError):
        return None
    return author_in(facts) if isinstance(facts, dict) else None


def _has_terminal() -> bool:
    """A question that goes to a file or a pipe would wait for an answer that nobody gives."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _ask(question: str, clean: Callable[[str], str]) -> str:
    while True:
        try:
            return clean(input(question))
        except OopdeckError as error:
            print(error)
        except UnicodeError:
            print("This terminal could not read those letters. Try again.")
