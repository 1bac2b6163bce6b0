"""What a submission's zip says of itself, in its comment, and who made it.

A file would be one more thing in it that is not the student's work.
"""

import json
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from ..errors import OopdeckError

FORMAT = 1
SIGNATURE = b"oopdeck submission, format "
ZIP_STEM = "submission"
EMAIL = re.compile(r"[^\s@<>,;]+@[^\s@<>,;.]+(\.[^\s@<>,;.]+)+")
LONGEST = 100  # characters in a name or an address
LONGEST_IN_FILE_NAME = 90  # bytes of each


@dataclass(frozen=True)
class Author:
    """Some schools' downloads do not say whose a file is, so the student does."""

    name: str = ""
    email: str = ""


def clean_name(typed: str) -> str:
    name = _one_line(typed)
    if name and (len(name) > LONGEST or "@" in name or not any(map(str.isalpha, name))):
        raise OopdeckError("That does not look like a name. Write it like this: Ada Okafor")
    return name


def clean_email(typed: str) -> str:
    email = _one_line(typed).strip("<>").lower()
    if email and (len(email) > LONGEST or not EMAIL.fullmatch(email)):
        raise OopdeckError(
            "That does not look like an email address. Write it like this: ada@example.edu"
        )
    return email


def make_author(name: str, email: str) -> Author:
    """From what a student typed. Either may be empty. The error's words are for the student."""
    return Author(clean_name(name), clean_email(email))


def _one_line(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(filter(str.isprintable, text))


def zip_name(author: Author) -> str:
    """Such as submission-Ada_Okafor-ada@example.edu.zip, which every system can store."""
    parts = [ZIP_STEM]
    for text in (author.name, author.email):
        plain = re.sub(r"""[ <>:"/\\|?*',]+""", "_", text).strip("._")
        if plain:
            parts.append(plain.encode()[:LONGEST_IN_FILE_NAME].decode(errors="ignore"))
    return f"{'-'.join(parts)}.zip"


def write_label(facts: dict[str, Any]) -> bytes:
    return SIGNATURE + f"{FORMAT}\n{json.dumps(facts)}".encode("ascii")


def read_label(comment: bytes) -> dict[str, Any]:
    """Empty for any other zip, and for the first release's, which recorded nothing."""
    try:
        facts = json.loads(comment.partition(b"\n")[2]) if comment.startswith(SIGNATURE) else {}
    except (ValueError, RecursionError):
        return {}
    return facts if isinstance(facts, dict) else {}


def author_in(facts: dict[str, Any]) -> Author:
    """Nobody, if the facts have no name and address that `make_author` could have given."""
    name, email = facts.get("name", ""), facts.get("email", "")
    if not (isinstance(name, str) and isinstance(email, str)):
        return Author()
    try:
        return make_author(name, email)
    except OopdeckError:
        return Author()
