"""Compiles a file, and puts a syntax error in plain words."""

import ast
import re
import warnings
from types import CodeType

from .model import Problem

PLAIN_WORDS = {
    "inconsistent use of tabs": "Tabs and spaces are mixed here. Indent with spaces only; "
    'most editors can "convert indentation to spaces".',
    "expected an indented block": "After a line that ends with a colon, the next line must be "
    "indented further.",
    "unexpected indent": "This line is indented further than the one before it. Line them up.",
    "unindent does not match": "This line's indentation lines up with no block above it.",
    "expected ':'": "A colon is missing at the end of this line.",
    "was never closed": "A bracket is opened here and never closed.",
    "unmatched|does not match opening": "This closing bracket has no partner.",
    "unterminated": "A quotation mark is opened here and never closed.",
    "Maybe you meant '=='": "To compare, write ==. A single = assigns.",
    "invalid (non-printable )?character": "This line has a character that Python does not "
    "accept, such as a curly quote from a web page or a suit without quotes. Type it again.",
    "outside (function|loop)": "This line is not inside its block. Check its indentation.",
    "null bytes": "This is not a text file. Save your code again as plain text.",
}
OTHERWISE = "Look on this line and the one before for a missing bracket, quote, comma or colon."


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
    matching = (words for pattern, words in PLAIN_WORDS.items() if re.search(pattern, reason))
    words = next(matching, OTHERWISE)
    if "\t" in text and "indent" in reason and re.search(r"^ +\S", text, re.MULTILINE):
        words += " The file also mixes tabs and spaces: indent with spaces only."
    return Problem(
        f"{path}:{line}",
        f"Python cannot read this. SyntaxError: {reason}\n{quote_line(text, line)}\n{words}",
    )


def quote_line(text: str, line: int) -> str:
    """One line of a file, indented for a message."""
    return "    " + "".join(text.split("\n")[line - 1 : line]).strip()[:200]
