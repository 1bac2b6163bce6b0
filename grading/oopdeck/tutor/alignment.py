"""Finds the block that is wrong, by setting the function beside a correct one.

The two are matched by their values, and not by their text. A loop is right if what it leaves is
what the reference has at some point, on every input. It is the wrong block if the rest of the
function gives the right answers once it is handed the reference's value instead.

No name, line or value of the reference is told, so this serves where that is withheld.
"""

import ast
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from ..analysis.effects import changes_to
from ..analysis.syntax import called, quoted
from ..analysis.tree import Line, Tree, tree_of
from .branching import wrong_branching
from .finding import Finding
from .inputs import Call, Inputs, Row, is_same
from .recording import Step, record, shown
from .variations import is_plain

MOST_ROWS = 24
FEWEST_ROWS = 4

Series = dict[int, Any]  # one variable at one line, by the number of the input


class Block(NamedTuple):
    """An outermost loop, and the one variable through which it matters to the lines after it."""

    loop: ast.For | ast.While
    name: str
    next_line: int


def aligned(inputs: Inputs) -> Finding | None:
    """For a wrong answer that no edit has explained."""
    call = inputs.call
    if not call or not inputs.is_the_answer_at_fault or not inputs.rows:
        return None
    found, rows = None, inputs.rows[:MOST_ROWS]
    # The values of an inner call would be taken for those of the outermost.
    is_recursive = call.function.name in map(called, call.tree.within(call.function))
    if not is_recursive and (blocks := list(_blocks(call.tree, call.function))):
        with inputs.reference_in_place():
            models = inputs.lab.attempt(partial(_reference_values, inputs, call, rows))
        found = inputs.lab.attempt(partial(_wrong_block, inputs, call, rows, blocks, models or []))
    if found and found.name != "wrong-loop":
        return found
    if type(inputs.rows[0].right) is not bool:
        return found
    return wrong_branching(inputs, call) or found  # one condition says more than a whole loop


def _blocks(tree: Tree, function: ast.FunctionDef) -> Iterator[Block]:
    for loop in tree.within(function):
        if not isinstance(loop, ast.For | ast.While) or tree.loop_around(loop):
            continue
        if after := tree.after(loop):
            read = {n.id for n in tree.names(function, stored=False) if n.lineno >= after.lineno}
            if isinstance(loop, ast.For):
                read -= {name.id for name in tree.find(ast.Name, loop.target)}
            names = [name for name in sorted(read) if changes_to(tree, loop, name)]
            stores = [n for n in tree.names(function, stored=True) if n.lineno >= after.lineno]
            if len(names) == 1 and all(store.id != names[0] for store in stores):
                yield Block(loop, names[0], after.lineno)


def _values_at(inputs: Inputs, call: Call, rows: list[Row], lines: set[int]) -> dict[Any, Series]:
    """By line and variable, as each line is first reached."""
    found: dict[Any, Series] = {}
    for number, row in enumerate(rows):
        for step in record(
            inputs.function(), row.arguments, call.tree.source.filename, lines
        ).steps:
            for name, value in step.values.items():
                if is_plain(value):
                    found.setdefault((step.line, name), {}).setdefault(number, value)
    return found


def _reference_values(inputs: Inputs, call: Call, rows: list[Row]) -> list[Series]:
    tree = tree_of(inputs.lab.oracle[call.tree.source.module])
    places = {
        (after.lineno, name.id)
        for function in tree.find(ast.FunctionDef)
        for statement, after in pairwise(function.body)
        for name in tree.find(ast.Name, statement)
        if not any(name in tree.within(loop.target) for loop in tree.find(ast.For, statement))
        if any(type(node) is not ast.For for node in changes_to(tree, statement, name.id))
    }
    found = _values_at(inputs, call, rows, {line for line, _ in places})
    # A copy of an argument shows no work done.
    given = [each for each in rows[0].arguments if type(each) in (list, tuple)]
    given += [*map(list, given), *map(tuple, given)]
    models = [s for place, s in found.items() if place in places and s.get(0) not in given]
    return [dict(enumerate(row.right for row in rows)), *models]


def _wrong_block(
    inputs: Inputs, call: Call, rows: list[Row], blocks: list[Block], models: list[Series]
) -> Finding | None:
    filename = call.tree.source.filename
    values = _values_at(inputs, call, rows, {block.next_line for block in blocks})

    def mends(block: Block, model: Series, number: int) -> bool:
        given, lines, forced = (
            rows[number].arguments,
            {block.next_line},
            {block.name: model[number]},
        )
        answer = record(inputs.function(), given, filename, lines, forced).answer
        return is_same(answer, rows[number].right)

    for block in blocks:
        if found := _overwritten(inputs, call, block):
            return found
        own = values.get((block.next_line, block.name), {})
        if 0 not in own or len(own) < FEWEST_ROWS:
            continue
        alike = [m for m in models if own.keys() <= m.keys() and type(m[0]) is type(own[0])]
        alike = [model for model in alike if len({repr(model[number]) for number in own}) > 1]
        if any(all(is_same(own[number], model[number]) for number in own) for model in alike):
            if block is blocks[-1]:
                return _after_the_loop(inputs, call, block, own[0])
            continue
        for model in alike:
            if all(mends(block, model, number) for number in own):
                return _in_the_loop(inputs, call, block, own[0], model[0])
    return None


def _overwritten(inputs: Inputs, call: Call, block: Block) -> Finding | None:
    """The loop has had the value that gives the right answer, and has put another in its place."""
    tree, (loop, name, next_line) = call.tree, block
    if any(use.id == name for use in tree.names(loop, stored=False)):
        return None  # it chooses between the old value and the new
    steps = [s for s in inputs.recording.steps if s.call == 0 and loop.lineno <= s.line]
    changes = changes_to(tree, loop, name)
    lines = {node.lineno for node in changes if isinstance(node, ast.Assign)}
    stores = [(one.line, two.values.get(name)) for one, two in pairwise(steps) if one.line in lines]
    for _, value in stores[:-1][:MOST_ROWS]:
        run = partial(record, inputs.function(), call.arguments, tree.source.filename, {next_line})
        if is_same(run({name: value}).answer, inputs.rows[0].right):
            line, last = stores[-1]
            return Finding(
                f"This line replaces `{name}` on a later pass of the loop, so only the last value, "
                f"{shown(last)}, counts. The earlier value {shown(value)} is lost, and it is the "
                "one that gives the right answer.",
                Line(tree.source, line),
                name="replaced-in-a-loop",
            )
    return None


def _after_the_loop(inputs: Inputs, call: Call, block: Block, value: Any) -> Finding | None:
    tree = call.tree
    steps = [step for step in inputs.recording.steps if step.call == 0]
    ran = [tree.statement_at(step.line) for step in steps if step.line >= block.next_line]
    users = [
        n for n in ran if n and any(getattr(p, "id", "") == block.name for p in tree.header(n))
    ]
    if not users or ast.unparse(users[0]) == f"return {block.name}":
        return None  # the reference may have that value only on the way to another
    text = (
        f"The loop on line {block.loop.lineno} is right: it makes `{block.name}` {shown(value)}. "
        "The fault is in what happens after it. "
    )
    tests = [node for node in users if isinstance(node, ast.If)]
    expected = shown(inputs.rows[0].right)
    if tests:
        outcome = "true" if tests[-1].body[0] in ran else "false"
        text += (
            f"{quoted(tests[-1].test)} is {outcome} for that value, which leads to the answer "
            f"{shown(inputs.rows[0].own)}. When `{block.name}` is {shown(value)}, the answer must "
            f"be {expected}."
        )
    else:
        text += f"From this line on, the code does not turn that value into {expected}."
    return Finding(text, tree.line((tests or users[:1])[-1]), name="wrong-after-the-loop")


def _in_the_loop(inputs: Inputs, call: Call, block: Block, own: Any, model: Any) -> Finding | None:
    tree, (loop, name, next_line) = call.tree, block
    rest = tree.statement_at(next_line)
    if isinstance(rest, ast.Return) and isinstance(rest.value, ast.Name):
        return None  # the loop is the whole function, so to name it would say nothing
    start = next((s for s in inputs.recording.at(loop) if name in s.values), Step(0, {}, 0))
    if name in start.values and is_same(start.values[name], own):
        how = f"It never changes `{name}` here, and it should."
    else:
        how = f"It makes `{name}` {shown(own)}, {_difference(own, model)}."
    text = (
        f"The fault is in the loop on lines {loop.lineno} to {loop.end_lineno}, or in the values "
        f"that it starts with. {how} The lines after the loop work when `{name}` is right."
    )
    return Finding(text, tree.line(loop), name="wrong-loop")


def _difference(own: Any, model: Any) -> str:
    if type(own) in (int, float):
        return f"which is too {'big' if own > model else 'small'}"
    if type(own) in (list, tuple) and sorted(map(repr, own)) == sorted(map(repr, model)):
        return "which is not in the right order"
    return "which is not what the rest of the function needs"
