"""Rules for a wrong answer that one line, or one test, has settled."""

import ast
from typing import Any

from ..analysis.syntax import called, parameters, quoted
from .answer import Answer
from .errors.words import UNKNOWN
from .finding import Finding
from .inputs import is_same
from .recording import FAILED, shown
from .replay import Moment, operands
from .variations import is_plain

MOST_CALLS = 30
FIXED = ast.Constant, ast.List, ast.Tuple, ast.Dict, ast.UnaryOp


def _is_fixed(node: Any) -> bool:
    return all(isinstance(part, (*FIXED, ast.expr_context, ast.unaryop)) for part in ast.walk(node))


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
    text = f"Line {end.statement.lineno} gives {shown(answer.got)}, because {reason}."
    tested = answer.replay.of(branch)[-1]
    if any(answer.replay.calculated_on(tested, part) for part in operands(branch.test)):
        text += " Either that test is wrong for this case, or a value in it is."
        return Finding(text, is_cause=False, name="case-not-handled")
    if alike := _right_alike(answer):
        text += f" {alike} So the tests do not tell these two cases apart, and they must."
    else:
        text += " That is not the answer for such an input: this case needs its own."
    return answer.say(branch, text)._replace(name="case-not-handled")


def _right_alike(answer: Answer) -> str:
    row = answer.inputs.rows and answer.inputs.right_on_the_same_lines()
    if not row:
        return ""
    call = f"{answer.function.name}({', '.join(map(shown, row.arguments))})"
    return f"`{call}` runs the same lines, and its answer, {shown(row.own)}, is right."


def wrong_calculation(answer: Answer) -> Finding | None:
    """With no loop and no helper, only one line that ran calculates anything."""
    moments = answer.replay.moments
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
        f"answer must be {shown(answer.expected)}."
    )
    if alike := _right_alike(answer):
        text += (
            f" {alike} So this calculation fits only some cases. It leaves out a part of the rule."
        )
    elif _why_this_line(answer, moments[-1]):
        text += " Either this calculation is wrong, or a test should keep this case away from it."
    else:
        text += " So this calculation does not follow the rule in the README."
    return answer.say(moment.statement, text)
