"""Yes-or-no questions."""

from collections.abc import Callable
from typing import Annotated

import typer

from ..errors import OopdeckError

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Answer yes to any question.")]


def asker(yes: bool) -> Callable[[str], bool]:
    return (lambda question: True) if yes else _ask


def _ask(question: str) -> bool:
    try:
        reply = input(f"{question} [y/N] ")
    except EOFError:
        print()
        raise OopdeckError("No answer came, so nothing was done. To say yes, add --yes.") from None
    except UnicodeError:
        return False
    return reply.strip().lower() in ("y", "yes")
