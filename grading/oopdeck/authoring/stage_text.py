"""The rubric and the README of a stage that `oopdeck new` makes."""

import ast
import json
import re
from collections.abc import Sequence

from ..course.outline_skeleton import definitions
from .planning import Plan, PlannedTask

MOST_TITLES = 12  # of a task's tests, in the README
LONGEST_TITLE = 40


def title_of(name: str, tree: ast.Module) -> str:
    """The first line of the solution's docstring, if that is short; or else the stage's name."""
    first = (ast.get_docstring(tree) or "").partition("\n")[0].rstrip(".")
    return first if 0 < len(first) <= LONGEST_TITLE else name.replace("_", " ").capitalize()


def rubric(
    number: int, title: str, files: Sequence[str], builds_on: Sequence[str], plan: Plan
) -> str:
    lines = ["format = 1", f"title = {_toml(title)}", f"files = {_toml(list(files))}"]
    if builds_on:
        lines.append(f"builds_on = {_toml(list(builds_on))}")
    if plan.supplied:
        lines.append(f"supplied = {_toml(plan.supplied)}  # given to students as they are")
    for position, task in enumerate(plan.tasks, start=1):
        lines += [
            "",
            "[[tasks]]",
            f'id = "{number}.{position}"',
            f"title = {_toml(_task_title(task, plan))}",
            f"points = {len(task.tests)}",
            f"writes = {_toml(task.writes)}",
            "tests = [",
            *(f"    {_toml(name)}," for name in task.tests),
            "]",
        ]
    return "\n".join(lines) + "\n"


def readme(number: int, title: str, trees: dict[str, ast.Module], plan: Plan) -> str:
    parts = [f"# Stage {number}: {_escaped(title)}"]
    for tree in trees.values():
        first, _, rest = (ast.get_docstring(tree) or "").partition("\n")
        parts.append(_prose(rest if first.rstrip(".") == title else f"{first}\n{rest}"))
    files = _listed([f"`{name}`" for name in trees])
    parts.append(f"Write your code in {files}. Replace each `raise NotImplementedError` line.")
    defined = {name: node for tree in trees.values() for name, node in definitions(tree.body)}
    described: set[str] = set()
    for position, task in enumerate(plan.tasks, start=1):
        parts.append(f"## Task {number}.{position}: {_escaped(_task_title(task, plan))}")
        for name in (name for name in defined if name in task.writes):
            owner = name.rpartition(".")[0]
            if owner and owner not in described and _docstring(defined[owner]):
                parts += [f"**`{owner}`**", _docstring(defined[owner])]
            described.add(owner)
            parts += [f"**`{_signature(name, defined[name])}`**", _docstring(defined[name])]
        titles = [f"- {_escaped(each)}" for each in task.tests.values()]
        if len(titles) > MOST_TITLES:
            titles[MOST_TITLES - 1 :] = [f"- and {len(titles) - MOST_TITLES + 1} more"]
        parts += ["What is checked:", "\n".join(titles)]
    return "\n\n".join(part for part in parts if part) + "\n"


def _task_title(task: PlannedTask, plan: Plan) -> str:
    """A constructor is named by its class, and first. So is a method that two classes have."""
    methods = [name.rpartition(".")[2] for each in plan.tasks for name in each.writes]
    classes = [name.removesuffix(".__init__") for name in task.writes if name.endswith(".__init__")]
    others = [
        name if methods.count(short := name.rpartition(".")[2]) > 1 else short
        for name in task.writes
        if not name.endswith(".__init__")
    ]
    names = list(dict.fromkeys([*classes, *others]))
    if len(names) > 3:
        names[2:] = ["more"]
    return f"Write {_listed(names)}"


def _listed(words: list[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _signature(name: str, node: ast.stmt) -> str:
    if not isinstance(node, ast.FunctionDef):
        return name
    if any(ast.unparse(each).endswith(("property", ".setter")) for each in node.decorator_list):
        return name
    returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    return f"{name}({ast.unparse(node.args)}){returns}"


def _docstring(node: ast.stmt) -> str:
    has_one = isinstance(node, ast.FunctionDef | ast.ClassDef)
    return _prose(ast.get_docstring(node) or "") if has_one else ""  # type: ignore[arg-type]


def _prose(docstring: str) -> str:
    """As Markdown. A paragraph that is laid out by hand keeps its layout."""
    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", docstring.strip("\n")):
        if ">>>" in paragraph:
            paragraphs.append(f"```pycon\n{paragraph}\n```")
        elif re.search(r"(?m)^(\s+\S|:)", paragraph):
            paragraphs.append(f"```text\n{paragraph}\n```")
        else:
            paragraphs.append(_escaped(paragraph))
    return "\n\n".join(paragraphs).strip()


def _escaped(text: str) -> str:
    """Outside backticks, so that `__str__`, `a * b` and `<name>` are shown as they were typed."""
    special = r"`[^`]*`|(__|(?<!^)\*|<)"
    return re.sub(
        special, lambda m: re.sub(r"(.)", r"\\\1", m[1]) if m[1] else m[0], text, flags=re.M
    )


def _toml(value: str | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False)
