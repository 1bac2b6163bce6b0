"""The shape of a file's statements: what is left when every name and message is changed."""

import builtins
import keyword
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .traits import IDENTIFIER, PROSE

TOKEN = re.compile(r"\.?[^\W\d]\w*\(?|\d[\w.]*|[-+*/%&|^<>=!:]+|[\[{\"]")
SELF_ASSIGNED = re.compile(r"([\w.]+) ?= ?\1 ?(//|[-+*/%])(?=[^=])")  # x = x + 1
ANNOTATION = re.compile(r"^(?!else|try|finally)((?:self\.)?\w+) ?: ?[\w\[\]., |\"]+?(?= ?=[^=])")
PLAIN_VALUE = re.compile(r"(\w+) ?= ?([^(]*|len\([\w.]*\))")
STARTS_BLOCK = re.compile(r"(async )?def |class ")
NO_LOGIC = re.compile(r"(import|from|pass|global|nonlocal)\b|@|\.\.\.|raise NotImpl")
KEYWORDS = frozenset({*keyword.kwlist, "self"})
BUILT_IN = frozenset(
    {f"{name}(" for name in vars(builtins)}
    | {f".{name}(" for kind in (str, list, dict, set) for name in vars(kind)}
)
SAME_AS = {">": "<", ">=": "<=", "elif": "if", "0": "0", "1": "1"}


class Statement(NamedTuple):
    line: int
    tokens: tuple[str, ...]
    shape: int  # the same whichever way round a comparison or a sum is written


def blocks_of(lines: Sequence[str]) -> list[list[Statement]]:
    """The statements of each function, and of what comes before the first."""
    blocks: list[list[tuple[int, str]]] = [[]]
    for number, text in _joined(lines):
        if STARTS_BLOCK.match(text):
            blocks.append([])
        elif not NO_LOGIC.match(text):
            blocks[-1].append((number, text))
    functions = []
    for block in blocks:
        texts = tuple(text for _, text in block)
        if texts and (read := _read_block(texts, is_top=block is blocks[0])):
            functions.append([Statement(block[n][0], tokens, shape) for n, tokens, shape in read])
    return functions


@lru_cache(maxsize=1024)
def _read_block(texts: tuple[str, ...], is_top: bool) -> list[tuple[int, tuple[str, ...], int]]:
    """Each by its position, less what a copier adds: unused variables, and one for the result."""
    uses = Counter(IDENTIFIER.findall(" ".join(texts)))
    statements: list[tuple[int, str]] = []
    for position, text in enumerate(texts):
        text = ANNOTATION.sub(r"\1", text)
        unused = PLAIN_VALUE.fullmatch(text)
        if unused and uses[unused[1]] == 1 and not is_top:
            continue
        name = text.removeprefix("return ")
        if statements and uses[name] == 2 and statements[-1][1].startswith(f"{name} = "):
            position, assignment = statements.pop()
            text = f"return {assignment.partition(' = ')[2]}"
        statements.append((position, text))
    return [(position, *_read(text)) for position, text in statements if _read(text)[0]]


def _joined(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """A statement that runs over several lines is one."""
    parts: list[str] = []
    first = depth = 0
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        text, opened = _without_strings(line)
        if parts and STARTS_BLOCK.match(text):
            yield first, " ".join(parts)
            parts, depth = [], 0
        if not parts:
            first = number
        parts.append(text)
        depth += opened
        if depth <= 0 and not text.endswith("\\"):
            yield first, " ".join(parts)
            parts, depth = [], 0


@lru_cache(maxsize=2048)
def _without_strings(line: str) -> tuple[str, int]:
    """Also how many more brackets it opens than closes."""
    text = re.sub(r'\b[fFrR]{1,2}"', '"', PROSE.sub('"', line))
    return text, sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


@lru_cache(maxsize=2048)
def _read(statement: str) -> tuple[tuple[str, ...], int]:
    statement = re.sub(r'"(\s*")+', '"', SELF_ASSIGNED.sub(r"\1 \2= ", statement.rstrip(":")))
    tokens = tuple(map(_kind_of, TOKEN.findall(statement)))
    return tokens, hash(tuple(sorted(tokens)))


def _kind_of(token: str) -> str:
    word = token.rstrip("(")
    if word in SAME_AS:
        return SAME_AS[word]
    if word in KEYWORDS:
        return word
    if token in BUILT_IN:
        return "Error(" if word.endswith(("Error", "Exception")) else token
    if token[0].isdecimal():
        return "9"
    return re.sub(r"\w+", "name", token)
