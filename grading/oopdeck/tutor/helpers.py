"""Which of several functions that call each other is the wrong one."""

import ast

from ..analysis.syntax import called, quoted
from ..analysis.tree import Tree, tree_of
from .finding import Finding
from .inputs import Call, Inputs
from .lab import Edit


def wrong_helper(inputs: Inputs, call: Call) -> Finding | None:
    """Of the functions that the reference has too."""
    tree, model = call.tree, tree_of(inputs.lab.oracle[call.tree.source.module])
    own, theirs = _functions(tree), _functions(model)
    calls = [c for c in tree.find(ast.Call, call.function) if inputs.evidence.has_run(tree, c)]
    calls = [c for c in calls if called(c) in (own.keys() & theirs.keys()) - {call.function.name}]
    end = len(tree.source.text)
    for use in {called(each): each for each in calls}.values():
        name = called(use)
        added = [name, *(_used_by(model, name) - own.keys())]
        text = "".join(f"\n{model.text(theirs[each])}\n" for each in added)
        if not inputs.compare(Edit(tree.source, end, end, text)).wrong:
            return Finding(
                f"`{call.function.name}` is right, and the fault is in `{name}`. The call "
                f"{quoted(use)} on line {use.lineno} gets a wrong answer from it for this input.",
                tree.line(own[name]),
                name="wrong-helper",
            )
    needed = _used_by(model, call.function.name)
    for use in calls:
        if called(use) not in needed and needed & own.keys():
            return Finding(
                f"{quoted(use)} answers another question than the one that "
                f"`{call.function.name}` has to answer. Read again what each function is for.",
                tree.line(use),
                name="wrong-function",
            )
    return None


def _functions(tree: Tree) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.root.body if isinstance(node, ast.FunctionDef)}


def _used_by(tree: Tree, name: str) -> set[str]:
    """The functions that one calls, directly or not."""
    functions, found = _functions(tree), [name]
    for each in found:
        names = {node.id for node in tree.find(ast.Name, functions[each])}
        found += sorted(names & functions.keys() - {*found})
    return {*found[1:]}
