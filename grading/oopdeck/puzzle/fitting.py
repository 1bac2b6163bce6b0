"""Fits the reference's code for one task into a program, with all that it needs there."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..analysis import syntax
from ..course import Stage, Task
from .blocks import Block, Line, definitions, put_block, read_block, span_of, written


@dataclass
class Fitted:
    texts: dict[str, str]
    blocks: list[Block]
    additions: dict[str, str]  # in words, by the name that each supplies

    def with_block(self, block: Block) -> dict[str, str]:
        return self.texts | {block.module: put_block(self.texts[block.module], block)}

    def put(self, block: Block) -> None:
        self.texts = self.with_block(block)
        self.blocks = [block if each.name == block.name else each for each in self.blocks]


def names_of(stage: Stage, task: Task, text: str) -> list[str]:
    """What a task writes in one file of the reference, and the private helpers that this calls."""
    known = definitions(text)
    of_others = {name for other in stage.tasks for name in other.writes} - set(task.writes)
    names = []
    for name in known:
        whole = name.removesuffix(".setter")
        if whole in task.writes or (
            name.partition(".")[0] in task.writes and whole not in of_others
        ):
            names.append(name)
    for name in names:  # which grows
        used = set(map(syntax.last_name, ast.walk(known[name])))
        for other in known:
            owner, _, last = other.rpartition(".")
            is_a_helper = re.match("_[^_]", last) and owner in ("", name.partition(".")[0])
            if is_a_helper and last in used and other not in names:
                names.append(other)
    return [name for name in known if name in names]


def blocks_of(stage: Stage, task: Task, reference: Mapping[str, str]) -> list[Block]:
    found = (
        read_block(module, text, name)
        for module, text in reference.items()
        for name in names_of(stage, task, text)
    )
    return [block for block in found if block]


def fit(blocks: list[Block], reference: Mapping[str, str], program: Mapping[str, str]) -> Fitted:
    fitted = Fitted(dict(program), blocks, {})
    for block in blocks:
        fitted.put(block)
    for block in blocks:
        for name in sorted(set(re.findall(r"\w+", block.text))):
            _add_top_level_name(fitted, block.module, name, reference)
            _add_attribute(fitted, block, name, reference[block.module])
    return fitted


def _add_top_level_name(
    fitted: Fitted, module: str, name: str, reference: Mapping[str, str]
) -> None:
    """An import or a constant that the reference has, and the program lacks."""
    text, statement = fitted.texts[module], _top_level_names(reference[module]).get(name)
    if statement is None or name in _top_level_names(text) or name in definitions(text):
        return
    if isinstance(statement, ast.ImportFrom):
        alias = next(each for each in statement.names if name == (each.asname or each.name))
        home = f"{module.rpartition('.')[0]}.{statement.module}"
        constant = _top_level_names(reference.get(home, "")).get(name)
        statement = ast.ImportFrom(statement.module, [alias], statement.level)
        if constant and name not in _top_level_names(fitted.texts[home]):
            statement = constant  # the student's other file has no such name to import
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and not syntax.is_stored(node) and node.id != name:
            _add_top_level_name(fitted, module, node.id, reference)
    text, code = fitted.texts[module], ast.unparse(statement)
    rows = text.split("\n")
    starts = [
        min([node.lineno, *(each.lineno for each in node.decorator_list)])
        for node in definitions(text).values()
    ]
    rows.insert(min(starts, default=len(rows)) - 1, code)
    fitted.texts[module] = "\n".join(rows)
    file = module.rpartition(".")[2]
    fitted.additions[name] = f"Near the top of {file}.py:\n\n{written([Line(1, code)])}"


def _top_level_names(text: str) -> dict[str, ast.stmt]:
    names: dict[str, ast.stmt] = {}
    for node in syntax.parse(text).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            names |= {each.asname or each.name: node for each in node.names}
        elif target := syntax.target_of(node):
            names |= {each.id: node for each in ast.walk(target) if isinstance(each, ast.Name)}
    return names


def _add_attribute(fitted: Fitted, block: Block, name: str, reference: str) -> None:
    """One that the reference's constructor sets for this task, and the program's does not."""
    constructor, text = f"{block.name.partition('.')[0]}.__init__", fitted.texts[block.module]
    ours = read_block(block.module, reference, constructor)
    theirs = read_block(block.module, text, constructor)
    if not (ours and theirs and f"self.{name}" in block.text):
        return
    sets_it = re.compile(rf"self\.{name}\b(:[^=]+)? =")
    if not sets_it.search(theirs.text) and f"{constructor[:-8]}{name}" not in definitions(text):
        for line in [each for each in ours.body if each.depth == 0 and sets_it.match(each.text)]:
            fitted.texts = fitted.with_block(theirs._replace(body=(*theirs.body, line)))
            fitted.additions[name] = f"At the end of {constructor}:\n\n{written([line], '    ')}"


def text_of_task(stage: Stage, task: Task, text: str) -> str:
    """The lines of a file that are one task's, with their class's header and their constants."""
    known, rows = definitions(text), text.split("\n")
    if not syntax.parse(text).body:
        return text  # it cannot be read, so it cannot be cut
    numbers: set[int] = set()
    for name in names_of(stage, task, text):
        first, last = span_of(known[name])
        numbers |= {*range(first, last + 1)}
        if "." in name:
            owner = known[name.partition(".")[0]]
            numbers |= {*range(span_of(owner)[0], max(owner.lineno + 1, owner.body[0].lineno))}
    words = set(re.findall(r"\w+", " ".join(rows[number - 1] for number in numbers)))
    for name, node in _top_level_names(text).items():
        if name in task.writes or (name in words and syntax.target_of(node)):
            numbers |= {*range(node.lineno, (node.end_lineno or 0) + 1)}
    return "\n".join(rows[number - 1] for number in sorted(numbers))
