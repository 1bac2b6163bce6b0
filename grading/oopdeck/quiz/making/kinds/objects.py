"""Which object a name stands for, and how its attributes come to change."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from itertools import combinations_with_replacement
from typing import Any

from ....analysis import syntax
from ....analysis.effects import changes
from ....analysis.syntax import Function
from ....analysis.tree import tree_of
from ..draft import Draft, Scene, attributes_of, is_object, is_theirs, place
from ..running import Activation, Run, Step, is_literal
from .values import lines_of

ONE, TWO = "one object that has two names", "two objects that are separate"
STOPS = "One of its lines stops with an error."
MOST_PAIRS = 4


def which_is_self(scene: Scene) -> Iterator[Draft]:
    if scene.subject is None or not scene.program.actions:
        return
    run = scene.run
    objects = [name for name in run.program.variables if is_object(run.names[name])]
    for call in scene.shuffled(_with_one_self(run)):
        right = run.variable_of(call.first_argument)
        if right and call.caller and len(objects) > 1 and right != run.program.subject:
            why = "`self` is not passed on from the caller: each call has a `self` of its own."
            wrong = {f"`{name}`": why for name in objects if name != right}
            yield _about_self(run, call, f"`{right}`", wrong)
    if len(scene.program.actions) <= 2:
        yield from _self_among_twins(scene)


def _with_one_self(run: Run) -> Iterator[Activation]:
    calls = run.in_last_line
    for call in calls:
        function = call.function
        if function and function.owner and syntax.parameters(function.node)[:1] == ["self"]:
            selves = {id(each.first_argument) for each in calls if each.function == function}
            if len(selves) == 1:
                yield call


def _about_self(run: Run, call: Activation, right: str, wrong: dict[str, str]) -> Draft:
    assert call.function
    text = (
        f"The last line of this program makes `{call.function.name}` run. "
        "Which object is `self` inside that method?"
    )
    reason = "`self` is the object in front of the dot in the call."
    if call.name.startswith("__"):
        reason = "Python calls this method for you, and `self` is the object that it works on."
    explanation = f"{reason} Here that is {right}."
    about = {"module": call.module, "function": call.function.name}
    functions = [call.function]
    return Draft(
        run,
        "encapsulation",
        text,
        "choice",
        [right],
        explanation,
        wrong,
        [],
        functions,
        about=about,
    )


def _self_among_twins(scene: Scene) -> Iterator[Draft]:
    """Three objects of one class, and names that move between them."""
    program, name = scene.program, scene.program.subject
    making = next(line for line in program.setup if line.startswith(f"{name} = "))
    if making != program.setup[-1] or len(program.setup) > 3:
        return
    names = "a", "b", "c"
    chosen, other, _ = scene.shuffled(names)
    moves = scene.chance.choice(
        [
            (f"{name} = {chosen}", f"{chosen} = {other}"),
            (f"{chosen} = {other}", f"{name} = {chosen}"),
            (f"{name} = {other}", f"{chosen} = {name}"),
        ]
    )
    triplets = tuple(each + making.removeprefix(name) for each in names)
    keeping = replace(program, setup=program.setup[:-1] + triplets)
    run = scene.runner.run(replace(keeping, actions=(*moves, program.actions[-1])))
    made = [each.first_argument for each in run.activations if each.name == "__init__"]
    made = list(
        {id(each): each for each in made if type(each) is type(run.names.get(name))}.values()
    )
    if run.error or len(made) != len(names):
        return
    kind = type(made[0]).__name__
    labels = [f"the {nth} {kind} that was made" for nth in ("1st", "2nd", "3rd")]
    for call in scene.shuffled(_with_one_self(run)):
        for thing, right in zip(made, labels, strict=True):
            if call.first_argument is thing:
                why = (
                    "An assignment makes one name stand for the object that the other stands for "
                    "at that moment. It copies nothing, and it does not tie the names together."
                )
                yield _about_self(run, call, right, {n: why for n in labels if n != right})


def one_or_two(scene: Scene) -> Iterator[Draft]:
    if scene.subject is None:
        return
    program = scene.program
    wanted = scene.wished([True, False])
    pairs = [pair for pair in _pairs(scene) if pair[2] == wanted or "(" in pair[0] + pair[1]]
    for first, second, _ in scene.shuffled(pairs)[:MOST_PAIRS]:
        ending = f"one = {first}", f"two = {second}", "one is two"
        run = scene.runner.run(
            program.ending_in(*ending) if program.actions else program.then(*ending)
        )
        if run.error or run.value is not wanted or not _has_identity(run.names["one"]):
            continue
        if wanted:
            explanation = "This object is never copied on the way, so `one is two` gives True."
            why = "Assigning, passing and returning never copy an object. They give it a new name."
        else:
            explanation = "They are separate objects, so `one is two` gives False."
            why = "Each new object is separate, even if it is equal to another."
        right, wrong = (ONE, TWO) if wanted else (TWO, ONE)
        text = "At the end of this program, what do `one` and `two` stand for?"
        yield Draft(run, "encapsulation", text, "choice", [right], explanation, {wrong: why})


def _pairs(scene: Scene) -> Iterator[tuple[str, str, bool]]:
    """Expressions that give things of one type, and whether they seem to give the same thing."""
    program, name = scene.program, scene.program.subject
    values = {each: scene.run.names[each] for each in program.variables}
    parts = [f"{name}.{each}" for each in attributes_of(scene.subject)]
    values |= {each: scene.peek(each) for each in parts}
    if program.actions:
        values[program.actions[-1]] = scene.run.value
    for expression, value in list(values.items()):
        if type(value) in (list, tuple) and value:
            values[f"{expression}[0]"] = value[0]
    usable = [(text, value) for text, value in values.items() if _has_identity(value)]
    for (first, one), (second, two) in combinations_with_replacement(usable, 2):
        is_plain_to_see = "." not in first + second or (first == second and "(" not in first)
        is_a_lookalike = one is two or (type(one) is type(two) and one == two)
        is_apt = not scene.is_picky or any(map(scene.is_of_this_stage, (first, second)))
        if is_a_lookalike and is_apt and not is_plain_to_see:
            yield first, second, one is two
    if not scene.is_picky:
        making = next(line for line in program.setup if line.startswith(f"{name} = "))
        yield name, making.removeprefix(f"{name} = "), False
        yield name, "one", True


def _has_identity(value: object) -> bool:
    """Python may share numbers, text and tuples as it likes."""
    return type(value) in (list, dict) or (is_object(value) and not isinstance(value, tuple | Enum))


def assigning_line(scene: Scene) -> Iterator[Draft]:
    if not scene.may_ask_about(scene.program) or scene.subject is None:
        return
    run = scene.run
    for variable in scene.shuffled(run.program.variables):
        thing = run.names[variable]
        methods = [each for kind in scene.lineage(thing) for each in scene.methods(kind)]
        writers: dict[str, list[tuple[Function, ast.AST]]] = {}
        for method in methods:
            for name, node in changes(tree_of(method.source), method.node):
                writers.setdefault(name, []).append((method, node))
        for name in scene.shuffled(writers):
            steps = _assignments(run, thing, name)
            if not steps or (scene.is_picky and len(writers[name]) < 2):
                continue
            (activation, _), statement = steps[-1]
            assert activation.function
            if not any(each.source.module in scene.modules for each, _ in writers[name]):
                continue
            earlier = {each.lineno for _, each in steps}
            misconceptions = {}
            for method, node in writers[name]:
                line = tree_of(method.source).line(node).number
                if not isinstance(node, ast.Attribute):
                    why = (
                        f"does not assign to `{name}`. It works on the object that is already there"
                    )
                elif line in earlier:
                    why = "ran earlier. Each assignment replaces the one before it"
                else:
                    why = f"does not run for `{variable}` in this program"
                misconceptions[str(line)] = f"Line {line} {why}."
            answer = lines_of(statement)
            yield Draft(
                run,
                "encapsulation",
                f"When this program has run, which line was the last to assign to the attribute "
                f"`{name}` of `{variable}`? Count only lines like `self.{name} = ...` and "
                f"`self.{name} += ...`.",
                "line",
                answer,
                f"It was {place(activation.function.source, statement.lineno)}, "
                f"in `{activation.function.name}`.",
                {line: why for line, why in misconceptions.items() if line not in answer},
                functions=[method for method, _ in writers[name]],
                about={"object": variable, "attribute": name, "module": activation.module},
            )


def _assignments(run: Run, thing: object, name: str) -> list[tuple[Step, ast.stmt]]:
    """The statements that assigned to an attribute, in order. Empty unless that is certain."""
    found: list[tuple[Step, ast.stmt]] = []
    for step in run.steps:
        function = step.activation.function
        assert function
        line = function.source.text.split("\n")[step.line - 1]
        if "setattr" in line or "__dict__" in line or "vars(" in line:
            return []
        tree = tree_of(function.source)
        if f".{name}" not in line or not (statement := tree.statement_at(step.line)):
            continue
        for node in tree.header(statement):
            if isinstance(node, ast.Attribute) and node.attr == name and syntax.is_stored(node):
                is_simple = isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign)
                if not (is_simple and syntax.own_attribute(node)) or _is_inside(step, found):
                    return []
                if step.activation.first_argument is thing:
                    found.append((step, statement))
    is_a_property = isinstance(getattr(type(thing), name, None), property)
    return [] if is_a_property else found


def _is_inside(step: Step, earlier: list[tuple[Step, ast.stmt]]) -> bool:
    """Whether it runs during an earlier assignment, which therefore ends after it."""
    return any(
        call.caller is other.activation and str(call.called_from) in lines_of(statement)
        for other, statement in earlier
        for call in step.activation.chain
    )


def outside_change(scene: Scene) -> Iterator[Draft]:
    thing, variable = scene.subject, scene.program.subject
    if not is_theirs(thing):
        return
    wanted = scene.wished(["refused", "changed", "unchanged"])
    program = replace(scene.program, actions=())
    public = [each for each in attributes_of(thing) if not each.startswith("_")]
    if scene.is_picky:
        public = [each for each in public if scene.is_of_this_stage(f".{each}")]
    for name in scene.shuffled(public)[:4]:
        look = f"{variable}.{name}"
        before = scene.runner.run(program.then(look))
        if before.error or before.value is None or not is_literal(before.value, depth=0):
            continue
        old, new = repr(before.value), repr(_another(scene, name, before.value))
        for lines, way in scene.shuffled(_ways_to_change(scene, name, new)):
            run = scene.runner.run(program.then(*lines, look))
            outcomes = {
                "refused": STOPS,
                "changed": f"The last line gives {new}.",
                "unchanged": f"The last line gives {old}.",
            }
            got = STOPS if run.error else f"The last line gives {run.value!r}."
            if got != outcomes[wanted] or (run.error and run.reached_the_end):
                continue
            explanation, *why = _ABOUT_ACCESS.get((way, wanted), ("",))
            if not explanation:
                continue
            wrong = dict(zip((each for each in outcomes.values() if each != got), why, strict=True))
            text = "This code is outside your class. What happens when it runs?"
            functions = scene.definitions(thing, name) + [
                a.function
                for a in before.activations
                if a.function and a.position == before.stopped_at
            ]
            yield Draft(
                run, "encapsulation", text, "choice", [got], explanation, wrong, [], functions
            )


def _another(scene: Scene, name: str, value: Any) -> object:
    if isinstance(value, bool):
        return not value
    seen = scene.composer.values.items()
    others = [c.value for key, each in seen if key[1:] == (name, type(value)) for c in each]
    others = [each for each in others if each != value]
    if isinstance(value, str):
        return scene.chance.choice(others or ["new"])
    return value + scene.chance.randint(1, 9)


def _ways_to_change(scene: Scene, name: str, new: str) -> Iterator[tuple[list[str], str]]:
    variable = scene.program.subject
    yield [f"{variable}.{name} = {new}"], "public"
    yield [f"kept = {variable}.{name}", f"kept = {new}"], "variable"
    for stored in getattr(scene.subject, "__dict__", ()):
        if found := re.fullmatch(rf"_[A-Za-z]\w*(__{name})|(_{name})", stored):
            way = "mangled" if found[1] else "private"
            yield [f"{variable}.{found[1] or found[2]} = {new}"], way


_NO_LOCK = "An underscore only asks other code to keep away. Python does not enforce it."
_NOT_SILENT = "Python does not skip an assignment in silence: it does it, or raises an error."
_NOT_PUBLIC = "Being able to read an attribute does not mean that other code can assign to it."
_READ_ONLY = (
    "The class refuses the assignment, as a property with no setter or a frozen dataclass does. "
    "So the program stops before its last line."
)
# By way and outcome: the explanation, and then why not each other outcome, in their order above.
_ABOUT_ACCESS = {
    ("public", "refused"): (_READ_ONLY, _NOT_PUBLIC, _NOT_SILENT),
    ("private", "refused"): (_READ_ONLY, _NOT_PUBLIC, _NOT_SILENT),
    ("public", "changed"): (
        "The class lets any code give this value to this attribute.",
        "An attribute is not protected unless the class does something to protect it.",
        _NOT_SILENT,
    ),
    ("private", "changed"): (
        "The program assigns to the attribute behind the property, and the property reads that.",
        _NO_LOCK,
        "A property keeps no value of its own. Its method runs each time that it is read.",
    ),
    ("mangled", "unchanged"): (
        "Inside a class, Python adds the class's name to a name with two underscores. Outside it "
        "does not, so this assignment makes a new attribute that the class never reads.",
        "Two underscores do not forbid an assignment. They only change the name.",
        "The name that the program assigns to is not the one that the class uses.",
    ),
    ("variable", "unchanged"): (
        "`kept` is only a name for the value. Giving it another value does nothing to the object.",
        "The program assigns to its own variable, and never to the attribute.",
        "A variable is not tied to the attribute that its value came from.",
    ),
}
