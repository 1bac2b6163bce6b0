"""Where a function that failed differs from the reference's in what it does, and not in style.

These need no repair, so they serve for a wrong idea that takes up several lines.
"""

import ast
import builtins
from collections.abc import Iterator
from functools import cached_property

from ..analysis import syntax
from ..analysis.effects import MUTATING, changes
from ..analysis.members import Members
from ..analysis.syntax import called, is_idle, is_through_super, last_name, quoted
from ..analysis.tree import N, Tree, tree_of
from ..analysis.words import bare
from .evidence import Evidence
from .finding import Finding

Findings = Iterator[Finding]


class Pair:
    """One of the student's functions and its twin in the reference, each with its helpers."""

    def __init__(
        self, evidence: Evidence, tree: Tree, function: ast.FunctionDef, model: Tree
    ) -> None:
        self.evidence, self.tree, self.function, self.model = evidence, tree, function, model
        self.name = tree.name_of(function)
        theirs = {model.name_of(node): node for node in model.find(ast.FunctionDef)}
        self.twin = theirs.get(self.name)
        self.asked_for = {node.name for node in theirs.values() if node.name[0] != "_"}

    @cached_property
    def own(self) -> list[ast.FunctionDef]:
        return self._with_helpers(self.tree, self.function)

    @cached_property
    def theirs(self) -> list[ast.AST]:
        parts = self._with_helpers(self.model, self.twin) if self.twin else []
        return [node for part in parts for node in self.model.within(part)]

    def _with_helpers(self, tree: Tree, function: ast.FunctionDef) -> list[ast.FunctionDef]:
        helpers = [n for n in tree.find(ast.FunctionDef) if n.name not in self.asked_for]
        found = [function]
        for each in found:
            used = set(map(last_name, tree.within(each))) - {"__init__"}
            found += [node for node in helpers if node.name in used and node not in found]
        return found

    def find(self, kind: type[N]) -> list[N]:
        return [node for part in self.own for node in self.tree.find(kind, part)]

    def has_run(self, node: ast.AST) -> bool:
        return self.evidence.has_run(self.tree, node)

    def changes(self) -> list[tuple[str, ast.AST]]:
        found = (each for part in self.own for each in changes(self.tree, part))
        return [(name, node) for name, node in found if self.has_run(node)]

    def say(self, node: ast.AST, text: str) -> Finding:
        return Finding(text, self.tree.line(node), is_cause=False)


def differences(evidence: Evidence) -> list[Finding]:
    """In the functions that ran, the likeliest first."""
    pairs = [
        Pair(evidence, tree, node, tree_of(reference))
        for tree, node, _ in evidence.suspects
        if isinstance(node, ast.FunctionDef) and node.name != "__init__"
        if (reference := evidence.reference.get(tree.source.module))
    ]
    pairs = [pair for pair in pairs if pair.twin and pair.has_run(pair.function)]
    return [found.named_after(rule) for pair in pairs for rule in RULES for found in rule(pair)]


def question_changes_the_object(pair: Pair) -> Findings:
    assert pair.twin
    if pair.function.name in ("__iter__", "__next__"):
        return
    takes_steps = any(
        is_through_super(node) or (isinstance(node, ast.Expr) and not is_idle(node))
        for node in pair.theirs
    )
    if takes_steps or any(changes(pair.model, pair.twin)) or not syntax.returns_a_value(pair.twin):
        return
    changed = [(f"self.{name}", node) for name, node in pair.changes()]
    other_names = {
        last_name(node.targets[0]): pair.tree.text(node.value)
        for node in pair.find(ast.Assign)
        if syntax.own_attribute(node.value)
    }
    for call in pair.find(ast.Call):
        name = pair.tree.text(call).partition(".")[0]
        if called(call) in MUTATING and pair.has_run(call):
            if name.isupper() or name in other_names:
                changed.append((other_names.get(name, name), call))
    for name, node in changed:
        yield pair.say(
            node,
            f"{pair.function.name} should only calculate an answer, and change nothing. "
            f"This line changes {name}, so the next call gives a different answer.",
        )


def fixed_attribute_changed(pair: Pair) -> Findings:
    methods = pair.model.find(ast.FunctionDef)
    set_by = [(bare(name), m.name) for m in methods for name, _ in changes(pair.model, m)]
    fixed = {name for name, _ in set_by} - {name for name, by in set_by if by != "__init__"}
    for name, node in pair.changes():
        if bare(name) in fixed:
            yield pair.say(
                node,
                f"This line changes self.{name}. That is set when the object is made, and nothing "
                "in the README's rules changes it afterwards.",
            )


def parent_never_reached(pair: Pair) -> Findings:
    name = pair.function.name
    is_owed = any(is_through_super(node) and called(node) == name for node in pair.theirs)
    if is_owed and name not in map(called, pair.find(ast.Call)):
        yield pair.say(
            pair.function,
            f"{pair.name} replaces its parent's {name} and never calls it, so the parent's work "
            "is not done. Call the parent's method through super(), and add only what is new.",
        )


def done_twice(pair: Pair) -> Findings:
    """Calls that one pass through the function makes both of."""
    tree, theirs = pair.tree, [called(node) for node in pair.theirs if type(node) is ast.Call]
    for function in pair.own:
        calls = [c for c in tree.find(ast.Call, function) if pair.has_run(c)]
        for position, second in enumerate(calls):
            for first in calls[:position]:
                before = tree.statement_of(first)
                outer = [tree.statement_of(second), *tree.ancestors(second)]
                is_parents = (
                    is_through_super(first)
                    and is_through_super(second)
                    and called(first) == called(second)
                )
                is_same = (is_parents or tree.text(first) == tree.text(second)) and theirs.count(
                    called(first)
                ) < 2
                is_exit = isinstance(before, ast.Return) and before not in outer
                is_apart = not any(each in outer for each in _blocks_reached(tree, before))
                if not is_same or is_exit or is_apart or tree.around(second, ast.While):
                    continue
                if is_through_super(first) or pair.evidence.program.effects.does_something(
                    called(first)
                ):
                    yield pair.say(
                        second,
                        f"{quoted(first)} has been called already, on line {first.lineno}, and "
                        "each call does all its work again. Call it once, and keep the result.",
                    )


def _blocks_reached(tree: Tree, statement: ast.AST) -> Iterator[ast.stmt]:
    """The statements that may run after this one, in its own block and in those around it."""
    for each in [statement, *tree.ancestors(statement)]:
        block = tree.block_of(each)
        if block and not isinstance(each, ast.FunctionDef):
            yield from block[block.index(each) + (each is not statement) :]  # type: ignore[arg-type]
            if isinstance(block[-1], ast.Return | ast.Raise):
                return


def error_never_raised(pair: Pair) -> Findings:
    expected = pair.evidence.failure.expected
    is_owed = isinstance(expected, type) and any(type(n) is ast.Raise for n in pair.theirs)
    if is_owed and pair.evidence.is_wrong_value and not pair.find(ast.Raise):
        reports = [
            n
            for n in pair.find(ast.Expr)
            if called(n) == "print" or pair.evidence.program.interface.is_output(n)
        ]
        yield pair.say(
            next(filter(pair.has_run, reports), pair.function),
            f"Nothing in {pair.function.name} raises {expected.__name__}, so its caller "
            "continues as if nothing were wrong. A message or a None does not stop anything: "
            "only `raise` does.",
        )


def set_by_hand(pair: Pair) -> Findings:
    """An attribute that the reference leaves to a method, which does more than set it."""
    assert pair.twin
    own = {name for name, _ in changes(pair.model, pair.twin)}
    steps = [called(n) for n in pair.theirs if syntax.own_attribute(getattr(n, "func", n))]
    for name, node in pair.changes():
        if not (name not in own and name[0] != "_"):
            continue
        for step in dict.fromkeys(steps):
            if step and step[0] != "_" and pair.evidence.program.effects.assigns(step, name):
                yield pair.say(
                    node,
                    f"This line sets self.{name} directly. That is one part of what {step}() does, "
                    "and the rest is left out.",
                )


def done_in_the_constructor(pair: Pair) -> Findings:
    """A step that the reference takes on each call, and the student only once."""
    name = f"{pair.name.partition('.')[0]}.__init__"
    calls = [
        [
            c
            for f in tree.find(ast.FunctionDef)
            if tree.name_of(f) == name
            for c in tree.find(ast.Call, f)
        ]
        for tree in (pair.tree, pair.model)
    ]
    owed = {called(node) for node in pair.theirs if type(node) is ast.Call} - set(dir(builtins))
    owed -= {"", *map(called, calls[1]), *map(called, pair.find(ast.Call))}
    for call in calls[0]:
        kept = syntax.own_attribute(syntax.target_of(pair.tree.statement_of(call)) or call)
        if called(call) in owed and kept in map(syntax.own_attribute, pair.find(ast.Attribute)):
            yield pair.say(
                call,
                f"{quoted(call)} runs only once here, when the object is made. "
                f"{pair.function.name} needs a new result each time, so move this there.",
            )


def never_repeats(pair: Pair) -> Findings:
    assert pair.twin
    is_owed = any(isinstance(node, ast.While) for node in pair.twin.body)
    calls = [call for call in pair.find(ast.Call) if syntax.own_attribute(call.func)]
    loops = [n for n in pair.function.body if pair.tree.find(ast.While, n) or type(n) is ast.For]
    repeated = {called(call) for loop in loops for call in pair.tree.find(ast.Call, loop)}
    is_output = pair.evidence.program.interface.is_output
    shown = {call for n in pair.theirs if is_output(n) for call in pair.model.within(n)}
    steps = {called(node) for node in pair.theirs if node not in shown} - {""}
    own_steps = {called(call) for call in calls} | steps
    is_handed_on = len([n for n in pair.function.body if not is_idle(n)]) < 3
    if is_owed and not is_handed_on and not repeated & own_steps:
        if pair.function.name not in map(called, calls):
            yield pair.say(
                pair.function,
                f"{pair.function.name} takes its steps once and then ends: it has no loop around "
                "them. The README says that the steps must repeat, until something stops them.",
            )


def step_never_taken(pair: Pair) -> Findings:
    """A method of the student's that the README names, and that nothing here leads to."""
    evidence = pair.evidence
    methods = evidence.program.members.methods - Members(evidence.code.given.values()).methods
    ran = {function.node.name for function in evidence.failure.functions}
    steps = (called(n) for n in pair.theirs if isinstance(n, ast.Call) and not is_through_super(n))
    for name in dict.fromkeys(steps):
        is_unused = name not in ran and f".{name}" not in pair.tree.source.text
        if is_unused and name in methods and name[0] != "_":
            if pair.evidence.program.effects.changes_an_object(name):
                yield pair.say(
                    pair.function,
                    f"{pair.name} never calls {name}(), so what that method does is left out.",
                )


RULES = (
    question_changes_the_object,
    fixed_attribute_changed,
    parent_never_reached,
    done_twice,
    error_never_raised,
    set_by_hand,
    done_in_the_constructor,
    never_repeats,
    step_never_taken,
)
