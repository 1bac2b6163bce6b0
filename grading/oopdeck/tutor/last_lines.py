"""Rules for a wrong answer that one line, or one test, has settled."""

import ast
from typing import Any

from ..analysis.syntax import called, parameters, quoted
from ..analysis.words import listed
from .answer import Answer
from .errors.words import UNKNOWN
from .finding import Finding
from .inputs import is_same
from .recording import FAILED, record, shown
from .replay import Moment
from .variations import is_plain

MOST_CALLS = 30
FIXED = ast.Constant, ast.List, ast.Tuple, ast.Dict, ast.UnaryOp


def _is_fixed(node: Any) -> bool:
    return all(isinstance(part, (*FIXED, ast.expr_context, ast.unaryop)) for part in ast.walk(node))


def _steps(answer: Answer, moment: Moment, node: ast.AST) -> str:
    """Gives " Here `a + b` is 3.", for the largest parts of an expression."""
    parts = list(node.args) if isinstance(node, ast.Call) else list(ast.iter_child_nodes(node))
    parts = [p for p in parts if isinstance(p, ast.expr) and type(p) is not ast.Name]
    values = [(p, answer.replay.value(moment, p)) for p in parts if not _is_fixed(p)]
    told = [f"{quoted(part)} is {shown(value)}" for part, value in values if is_plain(value)]
    return f" Here {listed(told[:3])}." if told else ""


def _why_this_line(answer: Answer, moment: Moment) -> tuple[ast.If, str] | None:
    """The last test on the way to a line."""
    own = answer.replay.in_call(moment.call)
    tests = [n for n, each in enumerate(own[:-1]) if isinstance(each.statement, ast.If)]
    if not tests:
        return None
    test, after = own[tests[-1]], own[tests[-1] + 1]
    result = "true" if after.statement is test.statement.body[0] else "false"
    known = answer.replay.known(test, test.statement.test)
    return test.statement, f"{quoted(test.statement.test)} is {result}{known}"


def first_wrong_call(answer: Answer) -> Finding | None:
    """Of a recursion: a call with a wrong answer, though the calls that it makes are right."""
    inputs, replay, names = answer.inputs, answer.replay, parameters(answer.function)
    if (
        not answer.is_recursive
        or not inputs.is_the_answer_at_fault
        or answer.function.args.defaults
    ):
        return None
    inside = set(answer.tree.within(answer.function))
    ends = [m for m in replay.moments if m.result is not UNKNOWN and m.statement in inside]
    given = {m.call: tuple(map(replay.in_call(m.call)[0].before.get, names)) for m in ends}
    if not ends or len(ends) > MOST_CALLS or not all(map(is_plain, given.values())):
        return None
    with inputs.reference_in_place():
        right = dict(zip(given, inputs.answers(list(given.values())), strict=True))
    if any(each is FAILED for each in right.values()):
        return None

    def told(moment: Moment) -> str:
        arguments = ", ".join(map(shown, given[moment.call]))
        return f"`{answer.function.name}({arguments})` gives {shown(moment.result)}"

    wrong = [m for m in ends if not is_same(m.result, right[m.call])]
    if not wrong:
        return None
    end = min(wrong, key=lambda moment: (moment.end, -moment.call))
    inner = [m for own in replay.in_call(end.call) for m in replay.returns_in(own) if m in ends]
    made_here = {name.id for name in answer.tree.names(answer.function, stored=True)}
    is_alone = not made_here & {name.id for name in answer.tree.names(end.statement, stored=False)}
    is_alone &= not answer.tree.find(ast.While, answer.function)
    if inner and not (replay.returns_in(end) and is_alone):
        return Finding(
            f"{told(inner[-1])}, which is right. But then {told(end)}, which is wrong. The calls "
            "that it makes give the right answers for what it passes to them. Follow its own lines "
            "by hand with that small input, and look at what it passes.",
            is_cause=False,
        )
    if inner:
        text = (
            f"{told(inner[-1])}, which is right. But then {told(end)}, which is wrong. So this "
            "line makes the wrong call or uses its result wrongly, or else that case needs its "
            "own test."
        )
    elif why := _why_this_line(answer, end):
        text = (
            f"{told(end)} on this line, which is wrong. It comes here because {why[1]}. Either "
            "that test is wrong for this case, or the value that this line returns is."
        )
    else:
        return None
    return answer.say(end.statement, text)


def _is_always_wrong(answer: Answer, line: ast.stmt) -> bool:
    """On each of several inputs that come to a line."""
    inputs, filename = answer.inputs, answer.tree.source.filename
    if type(answer.got) is bool:
        return False  # the test turned round would do as well
    rows = [row for row in inputs.rows[:MOST_CALLS] if row.own == answer.got]
    rows = [
        r for r in rows if record(inputs.function(), r.arguments, filename, {line.lineno}).steps
    ]
    return len(rows) > 2 and all(row.is_wrong for row in rows)


def _state_is_ignored(answer: Answer, end: Moment, loop: ast.stmt) -> Finding | None:
    start = answer.replay.of(loop)[0].before
    names = [n for n, value in start.items() if is_plain(value) and end.before.get(n) != value]
    if len(names) != 1 or answer.tree.after(loop) is not end.statement:
        return None
    return answer.say(
        end.statement,
        f"After the loop, `{names[0]}` is {shown(end.before.get(names[0]))}. This line gives "
        f"{shown(answer.got)} without looking at that. Either the loop should have returned, or "
        "this answer should depend on what is left.",
    )._replace(name="case-not-handled")


def fixed_answer(answer: Answer) -> Finding | None:
    """A value that is written in the code is wrong, or else the way to it is."""
    if not answer.returned or not _is_fixed(answer.returned) or not answer.replay.moments:
        return None
    end = answer.replay.in_call(0)[-1]
    why = _why_this_line(answer, end)
    if not why:
        return None
    branch, reason = why
    if answer.tree.loop_around(branch) and end.statement not in answer.tree.within(branch):
        loop = answer.tree.loop_around(branch)
        if not loop or len(answer.tree.find(ast.If, loop)) > 1:
            return _state_is_ignored(answer, end, loop or branch)
        if not answer.tree.find(ast.Return, branch):
            return None
        reason = f"no pass of the loop returns. On the last pass, {reason}"
    return answer.say(
        end.statement if _is_always_wrong(answer, end.statement) else branch,
        f"Line {end.statement.lineno} gives {shown(answer.got)}, because {reason}. Either that "
        "test or a value in it is wrong for this case, or the case needs another answer.",
    )._replace(name="case-not-handled")


def wrong_calculation(answer: Answer) -> Finding | None:
    """With no loop and no helper, only one line that ran calculates anything."""
    tree, moments = answer.tree, answer.replay.moments
    if not moments or any(m.call or type(m.statement) in (ast.For, ast.While) for m in moments):
        return None
    working = []
    for moment in moments:
        value = getattr(moment.statement, "value", None)
        is_a_copy = isinstance(value, ast.Name) or (called(value) in ("str", "list", "print"))
        if value and not (is_a_copy and type(moment.statement) is not ast.AugAssign):
            working.append(moment)
    if len(working) != 1:
        return None
    moment = working[0]
    value = moment.statement.value
    assert value
    if _is_fixed(value) or not is_same(answer.replay.value(moment, value), answer.got):
        return None
    text = (
        f"{quoted(value)} gives {shown(answer.got)}{answer.replay.known(moment, value)}, and the "
        f"answer must be {shown(answer.expected)}.{_steps(answer, moment, value)}"
    )
    if _why_this_line(answer, moments[-1]):
        text += " Either this calculation is wrong, or a test should keep this case away from it."
    elif tree.find(ast.Return, answer.function) == [moments[-1].statement]:
        text += (
            " No other line calculates anything, so this case needs a change here, or a step more."
        )
    return answer.say(moment.statement, text)
