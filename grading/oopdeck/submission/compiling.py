"""Compiles a file, and puts a syntax error in plain words."""

import ast
import warnings
from collections import Counter
from contextlib import suppress
from types import CodeType

from .model import Problem

TOO_LONG = "Python cannot read this: it is too long, or nested too deeply, for one statement."
SPLIT_IT = "Split it into several shorter ones, or use a loop."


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
    except (RecursionError, MemoryError):
        line = _longest_statement(text)
        return Problem(f"{path}:{line}", f"{TOO_LONG}\n{quote_line(text, line)}\n{SPLIT_IT}")
    except (ValueError, OverflowError) as error:
        reason, line = str(error), 1
    from .unreadable import in_plain_words

    line, words = in_plain_words(text, line, reason)
    return Problem(
        f"{path}:{line}",
        f"Python cannot read this. SyntaxError: {reason}\n{quote_line(text, line)}\n{words}",
    )


def _longest_statement(text: str) -> int:
    """Its first line. Python names none when it runs out of depth."""
    import io
    import tokenize

    sizes: Counter[int] = Counter({1: 0})
    start = 0
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type == tokenize.NEWLINE:
                start = 0
            elif token.string.strip() and token.type != tokenize.COMMENT:
                start = start or token.start[0]
                sizes[start] += 1
    return sizes.most_common(1)[0][0]


def quote_line(text: str, line: int) -> str:
    """One line of a file, indented for a message."""
    return "    " + "".join(text.split("\n")[line - 1 : line]).strip()[:200]
