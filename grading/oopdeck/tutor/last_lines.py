"""The line that gave a wrong answer, and the way to it."""

import ast
import re

from ..analysis.syntax import parameters, quoted
from .answer import Answer
from .errors.words import UNKNOWN
from .finding import Finding
from .inputs import is_same
from .recording import FAILED, shown
from .replay import Moment
from .variations import is_plain, is_small

MOST_CALLS = 30
LEAST_SPECIAL = 4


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


def where_it_came_from(answer: Answer) -> str:
    """True of any answer, so it serves where the cause is not found."""
    if not answer.returned or not answer.replay.moments or answer.is_recursive:
        return ""
    end, parts = answer.replay.in_call(0)[-1], []
    why = _why_this_line(answer, end)
    if why and (end.statement in answer.tree.within(why[0]) or not answer.tree.loop_around(why[0])):
        parts.append(f"That line runs because {why[1]}.")
    if type(answer.returned) is not ast.Name and (
        known := answer.replay.known(end, answer.returned)
    ):
        parts.append(f"There,{known.removeprefix(' when')}.")
    start = f"The answer comes from line {end.statement.lineno}."
    return " ".join([start, *parts]) if parts else ""


def case_not_handled(answer: Answer) -> Finding | None:
    """The code is right, except for the inputs that all have one special answer."""
    rows = answer.inputs.rows if answer.inputs.is_the_answer_at_fault else []
    special = [row for row in rows if is_same(row.right, answer.expected)]
    others = [row for row in rows if row not in special and not is_small(row.arguments)]
    if any(row.is_wrong for row in others) or len({repr(row.own) for row in others}) < 2:
        return None
    is_a_rule = answer.expected != 1 and answer.inputs.reference_has(
        "", re.escape(repr(answer.expected))
    )
    if sum(row.is_wrong for row in special) < LEAST_SPECIAL or not is_a_rule:
        return None
    text = (
        "Your code is right for ordinary inputs. It is wrong only for those whose answer must be "
        f"{shown(answer.expected)}, like this one. Find the rule for that case in the README: "
        "your code leaves it out, or applies only a part of it."
    )
    return Finding(text, is_cause=False)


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
            "that it makes give the right answers for what it passes to them. Follow the "
            "function on paper with that small input, and check each call's arguments.",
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
