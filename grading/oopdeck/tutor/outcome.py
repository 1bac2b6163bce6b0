"""What became of one check, in words for the student."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["passed", "failed", "todo", "blocked", "timeout", "crashed"]


@dataclass(frozen=True)
class Outcome:
    status: Status
    message: str = ""
    where: str | None = None
    diagnosis: str | None = None
    misconception: str | None = None  # the diagnosis's name
    output: str = ""


def paragraphs(*parts: str | list[str]) -> str:
    texts = ("\n".join(part) if isinstance(part, list) else part for part in parts)
    return "\n\n".join(text for text in texts if text)


def labelled(label: str, text: str) -> str:
    """One row of a failure, such as `expected  3`."""
    return f"{label:<10}" + text.replace("\n", "\n" + " " * 10)
