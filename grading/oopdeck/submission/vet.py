"""Compiles a file, and puts a syntax error in plain words."""

import ast
import warnings
from types import CodeType

from .model import Problem


def parse_quietly(text: str) -> ast.Module | None:
    """None if Python cannot read it; `compile_source` says why."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def compile_source(text: str, path: str, filename: str) -> CodeType | Problem:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return compile(text, filename, "exec", dont_inherit=True, optimize=0)
    except SyntaxError as error:
        reason, line = error.msg, error.lineno or 1
    except (ValueError, RecursionError, MemoryError, OverflowError) as error:
        reason, line = str(error) or "it is nested too deeply", 1
    from .unreadable import in_plain_words

    line, words = in_plain_words(text, line, reason)
    return Problem(
        f"{path}:{line}",
        f"Python cannot read this. SyntaxError: {reason}\n{quote_line(text, line)}\n{words}",
    )


def quote_line(text: str, line: int) -> str:
    """One line of a file, indented for a message."""
    return "    " + "".join(text.split("\n")[line - 1 : line]).strip()[:200]
