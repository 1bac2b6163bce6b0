"""What a program gives, and where a function ends."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ....analysis.tree import tree_of
from ....checks.showing import show_error
from ..draft import Draft, Scene, attributes_of, is_object, is_theirs, place
from ..listing import is_getter
from ..programs import LONGEST_LINE, Program
from ..running import Run, is_literal

MOST_ENDINGS = 3  # that are tried for one program
SHARE_OF_ERRORS = 0.15
NOTHING_CHANGES = (
    "That is what it would give without the calls before the last line. But an object remembers: "
    "a method can change it, and the next line finds it changed."
)
RETURNS_NOTHING = "A function gives None only when it ends without returning a value."
NO_ERROR = "No line that runs here raises an error."


def value(scene: Scene) -> Iterator[Draft]:
    for run in runs_with_an_answer(scene):
        assert run.answer
        program, misconceptions = run.program, {"None": RETURNS_NOTHING, "error": NO_ERROR}
        has_changed = False
        if len(program.actions) > 1:
            without = scene.runner.run(replace(program, actions=program.actions[-1:]))
            has_changed = without.answer != run.answer
            if without.answer and not without.error:
                misconceptions[without.answer] = NOTHING_CHANGES
        last_steps = [s for s in run.steps if s.activation.position == run.stopped_at]
        is_worked_out = any(
            s.activation.function
            and s.activation.module in scene.modules
            and not is_getter(s.activation.function.node)
            for s in last_steps
        )
        if scene.is_picky and not (has_changed or is_worked_out or run.error):
            continue
        if run.error and scene.is_picky and scene.wish > SHARE_OF_ERRORS:
            continue
        misconceptions.pop(run.answer, None)
        text = "What does the last line of this program give?"
        answers = [run.answer, *run.error_names]
        yield Draft(run, "abstraction", text, "value", answers, outcome(run), misconceptions)


def outcome(run: Run) -> str:
    line = run.program.lines[run.stopped_at]
    if run.error:
        return f"`{line}` stops with {show_error(run.error).rstrip('.')}."
    outermost = (call for call in reversed(run.in_last_line) if call.function and not call.caller)
    call = next(outermost, None)
    if not (call and call.function and call.lines) or is_getter(call.function.node):
        return f"`{line}` gives {run.answer}."
    end = place(call.function.source, call.lines[-1])
    return f"`{line}` gives {run.answer}. The call of `{call.name}` ends at {end}."


def runs_with_an_answer(scene: Scene) -> Iterator[Run]:
    """Of the program, with a last line that gives a short, plain value or an error."""
    if scene.run.error:
        if scene.run.reached_the_end and scene.may_ask_about(scene.program):
            yield scene.run
        return
    for program in scene.shuffled(filter(scene.may_ask_about, _endings(scene)))[:MOST_ENDINGS]:
        if len(program.lines[-1]) <= LONGEST_LINE:
            run = scene.run if program == scene.program else scene.runner.run(program)
            if run.answer and not (run.error or run.is_unsteady):
                yield run


def _endings(scene: Scene) -> Iterator[Program]:
    program, run = scene.program, scene.run
    if program.actions and run.value is not None:
        for line in _plain_views(program.actions[-1], run.value):
            yield program.ending_in(line)
    for variable in program.variables:
        if is_theirs(thing := run.names[variable]):
            looks = [name for name in attributes_of(thing) if variable == program.subject]
            looks = looks or [name for name in attributes_of(thing) if name[0] != "_"]
            for look in (f"{variable}.{name}" for name in looks if name[1:] not in looks):
                part = scene.peek(look)
                views = list(_plain_views(look, part))
                if views and (is_theirs(part) or not is_object(part)):
                    yield program.then(scene.chance.choice(views))


def _plain_views(expression: str, value: Any) -> Iterator[str]:
    """Ways to look at a value that give something which can be typed."""
    if is_literal(value):
        if repr(value).isascii():
            yield expression
    elif type(value) in (list, tuple):
        yield f"len({expression})"
        if is_object(value[0]) and len(value) <= 4:
            yield from (
                f"[each.{name} for each in {expression}]" for name in _plain_parts(value[0])
            )
    elif is_object(value) and " " not in expression.partition("(")[0]:
        yield from (f"{expression}.{name}" for name in _plain_parts(value))


def _plain_parts(thing: object) -> Iterator[str]:
    for name in attributes_of(thing):
        part = None if name.startswith("_") else getattr(thing, name, None)
        if part is not None and is_literal(part) and repr(part).isascii():
            yield name


def returning_line(scene: Scene) -> Iterator[Draft]:
    if not scene.may_ask_about(scene.program):
        return
    run = scene.run
    calls = [each for each in run.in_last_line if each.function and each.lines]
    if not run.reached_the_end:
        return
    for call in scene.shuffled(calls):
        function = call.function
        assert function
        tree = tree_of(function.source)
        inside = tree.within(function.node)
        ends = [node for node in inside if isinstance(node, ast.Return | ast.Raise)]
        last = tree.statement_at(call.lines[-1])
        is_plain = not any(isinstance(n, ast.Try | ast.With | ast.FunctionDef) for n in inside[1:])
        is_called_once = [each.function for each in calls].count(function) == 1
        is_own = call.module in scene.modules
        if not (is_own and is_plain and is_called_once and len(ends) > 1 and last in ends):
            continue
        if last is not scene.wished(ends) and scene.is_picky:
            continue
        assert last
        misconceptions = {
            str(end.lineno): f"Line {end.lineno} does not run: "
            + (
                "the conditions before it lead elsewhere."
                if end.lineno < last.lineno
                else "a function ends at the first `return` or `raise` that it comes to."
            )
            for end in ends
            if end is not last
        }
        yield Draft(
            run,
            "abstraction",
            f"The last line of this program makes `{function.name}` run once. "
            "At which `return` or `raise` does that call end?",
            "line",
            lines_of(last),
            f"It ends at {place(function.source, last.lineno)}.",
            misconceptions,
            about={"module": call.module, "function": function.name},
        )


def lines_of(statement: ast.stmt) -> list[str]:
    return [str(n) for n in range(statement.lineno, (statement.end_lineno or 0) + 1)]
