"""Finds a right version of a function that is as near as it can be to the student's attempt."""

import ast
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import islice, pairwise

from ..analysis.tree import tree_of
from ..quiz.edits import changes_to
from ..submission import Source
from .blocks import Block, Line, read_block
from .renaming import likeness

MOST_TRIES = 60
JUMPS = "return", "raise", "break", "continue"
Body = tuple[Line, ...]


def nearest_right_version(right: Block, attempt: Block, passes: Callable[[Block], bool]) -> Block:
    if passes(attempt):
        return attempt
    if passes(right._replace(header=attempt.header)):
        right = right._replace(header=attempt.header)
    if not attempt.body:
        return right
    if passes(right._replace(body=attempt.body)):
        return right._replace(body=attempt.body)
    for body in one_step_from(attempt, right.body):
        if passes(right._replace(body=body)):
            return right._replace(body=body)
    return _with_their_lines(right, attempt.body, passes)


def one_step_from(attempt: Block, right: Body) -> Iterator[Body]:
    """Their own plan, with one line replaced, moved, changed, left out or added."""
    return islice(filter(_is_well_formed, _steps_from(attempt, right)), MOST_TRIES)


def _steps_from(attempt: Block, right: Body) -> Iterator[Body]:
    body = attempt.body
    new = [line for line in right if line.code not in {each.code for each in body}]
    pairs = [(position, line) for position in range(len(body)) for line in new]
    pairs.sort(key=lambda pair: -likeness(body[pair[0]].code, pair[1].code))
    for position, line in pairs[: MOST_TRIES // 3]:
        yield _spliced(body, position, 1, Line(body[position].depth, line.text))
    for position, (depth, text) in enumerate(body):
        yield _spliced(body, position, 1)
        yield from (_spliced(body, position, 1, Line(depth + step, text)) for step in (-1, 1))
    for position, (above, line) in enumerate(pairwise(body)):
        yield _spliced(body, position, 2, line, above)
    for position, line in variants(attempt):
        yield _spliced(body, position, 1, line)
    for line in new:
        yield from (_spliced(body, position, 0, line) for position in range(len(body), -1, -1))


def _with_their_lines(right: Block, theirs: Body, passes: Callable[[Block], bool]) -> Block:
    """The right version, with each passage that they wrote otherwise, if that is right too."""
    for tag, start, end, their_start, their_end in reversed(_compared(right.body, theirs)):
        passage = theirs[their_start:their_end]
        options = [(start, end - start, passage)] if tag in ("equal", "replace") else []
        if tag == "replace":
            for position in reversed(range(start, end)):
                code = right.body[position].code
                alike = max(passage, key=lambda line: likeness(line.code, code))
                options.append((position, 1, (alike,)))
        for number, (position, count, lines) in enumerate(options):
            tried = right._replace(body=_spliced(right.body, position, count, *lines))
            if _is_well_formed(tried.body) and (tag == "equal" or passes(tried)):
                right = tried
                if number == 0:
                    break
    return right


def positions_kept(right: Body, theirs: Body) -> list[int]:
    """Those of the right lines that the student has too, in the same order and as deep."""
    equal = (each for each in _compared(right, theirs) if each[0] == "equal")
    return [position for _, start, end, _, _ in equal for position in range(start, end)]


def _compared(one: Body, other: Body) -> list[tuple[str, int, int, int, int]]:
    ours, theirs = ([(line.depth, line.code) for line in body] for body in (one, other))
    return list(SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes())


def variants(block: Block) -> Iterator[tuple[int, Line]]:
    """Each small change to one of its lines, with that line's position."""
    tree = tree_of(Source(block.module, "", "", block.text))
    for statement in tree.find(ast.stmt)[1:]:
        for change in changes_to(tree, statement):
            rows = block.text.split("\n")
            rows[change.line - 1] = change.text
            changed = read_block("", "\n".join(rows), getattr(tree.root.body[0], "name", ""))
            if changed and len(changed.body) == len(block.body) and not change.is_removal:
                for position, (old, new) in enumerate(zip(block.body, changed.body, strict=True)):
                    if old != new:
                        yield position, new


def _spliced(body: Body, position: int, count: int, *lines: Line) -> Body:
    return (*body[:position], *lines, *body[position + count :])


def _is_well_formed(body: Body) -> bool:
    """Whether its indentation is possible, and no line stands where it could never run."""
    for above, line in pairwise([Line(-1, ":"), *body, Line(0, "")]):
        if above.text.endswith(":"):
            if line.depth != above.depth + 1 or not line.text:
                return False
        elif not 0 <= line.depth <= above.depth:
            return False
        elif line.text and line.depth == above.depth and above.text.split()[0] in JUMPS:
            return False
    return True
