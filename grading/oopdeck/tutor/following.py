"""Follows a wrong value back to the line that made it, or that should have.

Each rule reports what happened in the run, so it holds however many other faults there are.
"""

import ast
from collections.abc import Callable, Sequence
from typing import Any

from ..analysis.effects import MUTATING, changes_to
from ..analysis.syntax import called, is_idle, quoted
from . import (
    dependence,
    helpers,
    last_lines,
    lost_work,
    passes,
    tidied,
    wrong_items,
    wrong_order,
    wrong_parts,
)
from .advice import tried
from .answer import COLLECTIONS, Answer
from .empty_input import loop_never_entered, mistaken_empty_test, tests_for_empty
from .errors.words import UNKNOWN, describe, kind
from .finding import Finding
from .inputs import Inputs, is_same
from .lint.flow import last_exit
from .recording import shown
from .returns import has_the_answer
from .variations import with_argument

MOST_TIMES = 8  # that a line is looked at
FAMILIES = {int: "number", float: "number", str: "text", list: "list", tuple: "tuple"}
STARTS = "0", "[]", "()", "{}", "''", "True", "False"

Rule = Callable[[Answer], Finding | None]


def followed_back(inputs: Inputs, rules: Sequence[Rule] = ()) -> Finding | None:
    """Only where the value is known to be a function's own answer."""
    assert inputs.call
    answer = Answer(inputs, inputs.call)
    if answer.last is None or isinstance(answer.expected, type):
        return None
    for rule in rules or RULES:
        if found := rule(answer):
            return tried(inputs, found.named_after(rule))
    return None


def empty_input(answer: Answer) -> Finding | None:
    found = mistaken_empty_test(answer.tree, answer.function, answer.given, answer.has_run)
    if found:
        return found
    for loop in answer.tree.within(answer.function):
        if not isinstance(loop, ast.For | ast.While):
            continue
        why = loop_never_entered(answer.tree, loop, answer.given, answer.has_run)
        if (
            why
            and answer.got is None
            and answer.last is loop
            and answer.tree.find(ast.Return, loop)
        ):
            why += " There is no `return` after the loop, so the function gives None."
        elif not why or not any(tests_for_empty(answer.tree, loop, name) for name in answer.given):
            continue
        return Finding(why, answer.tree.line(loop), name="empty-input-not-handled")
    return None


def no_return_after_the_loop(answer: Answer) -> Finding | None:
    loop = answer.last
    if answer.got is not None or not isinstance(loop, ast.For | ast.While):
        return None
    if not answer.tree.find(ast.Return, loop):
        return None
    if isinstance(loop, ast.For) and not any(map(answer.has_run, loop.body)):
        return answer.say(
            loop,
            f"{quoted(loop.iter)} is empty for this input, so this loop runs zero times. There is "
            "no `return` after the loop, so the function gives None.",
        )._replace(name="nothing-returned")
    if has_the_answer(loop, answer.expected):
        return None
    return answer.say(
        loop,
        "For this input the loop ends without reaching any `return` inside it. There is no "
        "`return` after the loop, so the function gives None.",
    )._replace(name="nothing-returned")


def wrong_kind_of_value(answer: Answer) -> Finding | None:
    got, expected, returned = answer.got, answer.expected, answer.returned
    if returned is None or got is None or callable(got) or type(got) is type(expected):
        return None
    if type(expected) not in (*COLLECTIONS, dict, str, int, bool) or {
        type(got),
        type(expected),
    } == {
        int,
        float,
    }:
        return None
    if type(expected) in (str, dict) and not answer.inputs.is_the_answer_at_fault:
        return None  # a check may describe in words what it expects
    what = "" if isinstance(returned, ast.Constant) else f"{quoted(returned)}, which is "
    text = (
        f"This line returns {what}{describe(got)}. "
        f"The answer must be {kind(type(expected).__name__)}."
    )
    made = [node for node in answer.changes if type(node) is ast.Assign and answer.has_run(node)]
    if made and isinstance(returned, ast.Name):
        text += f" {quoted(returned)} gets its first value on line {made[0].lineno}."
    is_far = (type(got) in COLLECTIONS) != (type(expected) in COLLECTIONS)
    if type(expected) is str and type(got) is list and all(type(item) is str for item in got):
        if expected not in got:
            text += " `join` makes one text from a list of texts."
        is_far = False  # or one of them may be the answer, which an edit can show
    elif type(got) is dict and type(expected) in COLLECTIONS:
        is_far = False
    elif type(expected) is dict and called(returned) in ("sorted", "list"):
        if any(
            type(answer.at_the_end.value(part)) is dict for part in answer.tree.within(returned)
        ):
            text += f" `{called(returned)}` always gives a list, and never a dictionary."
    return answer.say(answer.last, text)._replace(
        is_cause=is_far and not answer.tree.loop_around(returned)
    )


def answer_never_changed(answer: Answer) -> Finding | None:
    """The variable is returned as it began, since no line that works on it ran."""
    if not isinstance(answer.returned, ast.Name) or answer.is_recursive:
        return None
    if answer.is_reordered and wrong_order.sorted_in_one_pass(answer):
        return None
    name, changes = answer.returned.id, answer.changes
    if name not in answer.given:
        start = getattr(changes[0], "value", None) if changes else None
        if not isinstance(start, ast.List | ast.Tuple | ast.Constant):
            return None
        if changes[0] not in answer.function.body or answer.tree.find(ast.Name, start):
            return None
        changes = changes[1:]
    if any(map(answer.has_run, changes)):
        return None
    if not changes:
        if name in answer.given and type(answer.got) not in COLLECTIONS:
            return None
        if _has_another_name(answer, name):
            return None
        text = f"This line returns `{name}` as it was at the start. No line ever changes `{name}`."
        return answer.say(answer.last, text)
    tree = answer.tree
    guards = {
        next(n for n in tree.ancestors(change) if isinstance(n, ast.stmt) and answer.has_run(n))
        for change in changes
    }
    if len(guards) > 1 or tree.loop_around(answer.returned):
        return None
    guard = guards.pop()
    result = f"So line {changes[0].lineno} never runs, and `{name}` is returned as it started."
    if isinstance(guard, ast.For) and not any(map(answer.has_run, guard.body)):
        text = f"{quoted(guard.iter)} is empty for this input, so this loop runs zero times."
        choice = "Either the loop should run, or that first value is wrong for this input."
        return answer.say(
            guard, f"{text} {result} {'' if name in answer.given else choice}".strip()
        )
    if isinstance(guard, ast.If | ast.While):
        is_in_body = guard.body[0].lineno <= changes[0].lineno <= (guard.body[-1].end_lineno or 0)
        if not any(map(answer.has_run, guard.body if is_in_body else guard.orelse)):
            text = f"{quoted(guard.test)} is {'never' if is_in_body else 'always'} true here."
            for moment in answer.replay.of(guard)[:1]:
                if known := answer.replay.known(moment, guard.test):
                    text += f" The first time,{known.removeprefix(' when')}."
            return answer.say(guard, f"{text}{_counted(answer, guard)} {result}")
    return None


def _counted(answer: Answer, guard: ast.If | ast.While) -> str:
    """How far a counter in the test goes, since the fault may be in its range."""
    picks = answer.tree.find(ast.Subscript, guard.test)
    for loop in answer.tree.ancestors(guard):
        if isinstance(loop, ast.For) and called(loop.iter) == "range":
            name = ast.unparse(loop.target)
            seen = [step.values.get(name) for step in answer.inputs.recording.at(guard)]
            every_item = {f"range(len({ast.unparse(n.value)}))" for n in picks}
            is_complete = ast.unparse(loop.iter) in every_item
            if (
                any(name in ast.unparse(n.slice) for n in picks)
                and len(seen) > 1
                and seen[0] != seen[-1]
                and not is_complete
            ):
                return (
                    f" {quoted(loop.iter)}, on line {loop.lineno}, takes `{name}` only from "
                    f"{seen[0]} to {seen[-1]}: a range stops before its end."
                )
    return ""


def variable_never_changed(answer: Answer) -> Finding | None:
    """A variable is given an empty start before a loop, and is then only read."""
    tree, loops = answer.tree, answer.tree.find(ast.For, answer.function)
    for use in filter(answer.has_run, tree.names(answer.function, stored=False)):
        name, changes = use.id, changes_to(tree, answer.function, use.id)
        if len(changes) != 1 or name in answer.given or _has_another_name(answer, name):
            continue
        is_a_start = ast.unparse(changes[0]).removeprefix(f"{name} = ") in STARTS
        is_only_read = type(tree.parent[use]) not in (ast.Attribute, ast.BinOp, ast.Return)
        if is_a_start and is_only_read and any(n.lineno > changes[0].lineno for n in loops):
            return answer.say(
                use,
                f"This line uses `{name}`, which still has its first value from line "
                f"{changes[0].lineno}. No line ever changes `{name}`.",
            )._replace(name="answer-never-changed")
    return None


def _has_another_name(answer: Answer, name: str) -> bool:
    """Whether the value may be changed through another variable, or by a function."""
    for use in answer.tree.names(answer.function, stored=False):
        outer = answer.tree.parent[use]
        is_passed = isinstance(outer, ast.Call) and called(outer) not in ("len", "enumerate")
        if use.id == name and (is_passed or isinstance(outer, ast.Assign)):
            return True
    return False


def loop_variable_used_after_its_loop(answer: Answer) -> Finding | None:
    tree = answer.tree
    for loop in answer.find(ast.For):
        if any(map(answer.has_run, [*tree.find(ast.Break, loop), *tree.find(ast.Return, loop)])):
            continue
        variables = {name.id for name in tree.find(ast.Name, loop.target)}
        block = tree.block_of(loop)
        for later in block[block.index(loop) + 1 :]:
            variables -= {name.id for name in tree.names(later, stored=True)}
            variables -= {parameter.arg for parameter in tree.find(ast.arg, later)}
            uses = [name for name in tree.find(ast.Name, later) if name.id in variables]
            earlier = [n.id for line in block[: block.index(loop)] for n in tree.names(line, True)]
            if uses and uses[0].id in earlier and len(changes_to(tree, loop, uses[0].id)) > 1:
                return answer.say(
                    loop,
                    f"This loop's variable is called `{uses[0].id}`, and so is another variable. "
                    "Each pass replaces what that one held. Give the two different names.",
                )._replace(name="parameter-overwritten")
            if uses and answer.has_run(uses[0]):
                return answer.say(
                    uses[0],
                    f"The loop on line {loop.lineno} has run to its end, so here `{uses[0].id}` "
                    "is simply the last value that it went through. It is not a value that the "
                    "loop has chosen.",
                )
    return None


def returns_before_the_end(answer: Answer) -> Finding | None:
    """The answer is right for the items that the loop has seen, or it was still being built."""
    tree, inputs = answer.tree, answer.inputs
    loops = [n for n in tree.ancestors(answer.last or tree.root) if type(n) in (ast.For, ast.While)]
    if not loops or answer.got is None:
        return None
    loop: Any = loops[-1]
    start = f"This `return` is inside the loop on line {loop.lineno}. It ends the whole function"
    changing = MUTATING & set(map(called, tree.within(loop)))
    is_a_list = type(answer.expected) is list
    # More passes of a loop that only appends cannot put right what is there already.
    if is_a_list and changing == {"append"} and type(answer.got) is list:
        is_a_list = answer.got == answer.expected[: len(answer.got)]
    is_being_built = isinstance(answer.returned, ast.Name)
    if changing and is_a_list and is_being_built and not answer.is_recursive:
        text = f"{start}, so the loop stops before it has finished the answer."
        return answer.say(answer.last, text)._replace(name="return-inside-a-loop")
    if not isinstance(loop, ast.For) or not inputs.is_the_answer_at_fault:
        return None
    items = answer.at_the_end.value(loop.iter)
    if (
        last_exit(loop.body)
        and not tree.find(ast.Continue, loop)
        and type(items) in COLLECTIONS
        and len(items) > 1
    ):
        text = f"{start}. Every case in the loop does that, so only the first item is seen."
        return answer.say(answer.last, text)._replace(name="return-inside-a-loop")
    seen = len([step for step in inputs.recording.at(loop) if step.call == 0])
    used = {name.id for name in tree.find(ast.Name, loop.iter)}
    for position, (name, items) in enumerate(answer.given.items()):
        if name in used and type(items) in (list, tuple, str) and 0 < seen < len(items):
            shorter = with_argument((*answer.given.values(),), position, items[:seen])
            if is_same(inputs.right_answer(shorter), answer.got):
                return answer.say(
                    answer.last,
                    f"{start} when the loop has seen only {seen} of the {len(items)} items of "
                    f"`{name}`. The later items change the answer, so it is too soon to decide.",
                )._replace(name="return-inside-a-loop")
    return None


def never_equal(answer: Answer) -> Finding | None:
    """Each time that it ran, a test or a count looked for one kind of value among another."""
    tree = answer.tree
    searches = [
        (c, c.args[0], getattr(c.func, "value", c)) for c in answer.calls("count") if c.args
    ]
    for test in answer.find(ast.Compare):
        if isinstance(test.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            searches.append((test, test.left, test.comparators[0]))  # type: ignore[arg-type]
    for node, wanted, among in searches:
        is_whole = isinstance(getattr(node, "ops", [None])[0], ast.Eq | ast.NotEq)
        pairs = []
        for step in answer.replay.of(tree.statement_of(node))[:MOST_TIMES]:
            one, other = (answer.replay.value(step, side) for side in (wanted, among))
            is_searched = not is_whole and type(other) in COLLECTIONS
            pairs += [(one, item) for item in (other if is_searched else [other])]
        if pairs and all(_are_unlike(*pair) for pair in pairs):
            one, other = pairs[0]
            each = "is" if is_whole else "holds items like"
            sides = (wanted, "is", one), (among, each, other)
            known = [
                f"{quoted(n)} {verb} {shown(v)}"
                for n, verb, v in sides
                if type(n) is not ast.Constant
            ]
            kinds = " and ".join(kind(type(value).__name__) for value in (one, other))
            if known:
                return answer.say(
                    node,
                    f"Here {' and '.join(known)}. So {quoted(node)} compares {kinds}. These are "
                    "different kinds of value, so they are never equal.",
                )._replace(is_cause={type(one), type(other)} == {list, tuple})
    return None


def _are_unlike(one: Any, other: Any) -> bool:
    if one is UNKNOWN or other is UNKNOWN:
        return False
    if {type(one), type(other)} == {list, tuple} and not (one and other):
        return False  # a test for an empty one may well be meant to be false here
    families = [FAMILIES.get(type(each)) for each in (one, other)]
    return None not in families and families[0] != families[1]


def nothing_written(answer: Answer) -> Finding | None:
    if not all(is_idle(node) or ast.unparse(node) == "return" for node in answer.function.body):
        return None
    text = f"`{answer.function.name}` has no code in it yet, so it gives None. Write its body."
    return Finding(text, answer.tree.line(answer.function))


RULES = (
    nothing_written,
    lost_work.result_dropped,
    lost_work.error_hidden,
    empty_input,
    no_return_after_the_loop,
    wrong_order.set_loses_the_order,
    wrong_kind_of_value,
    lost_work.one_list_in_many_places,
    lost_work.text_split_into_letters,
    never_equal,
    wrong_items.position_for_item,
    answer_never_changed,
    variable_never_changed,
    wrong_items.emptied_list_is_returned,
    wrong_items.items_in_the_wrong_shape,
    wrong_order.sorted_the_wrong_way,
    wrong_order.order_is_reversed,
    wrong_order.sorted_by_whole_items,
    wrong_order.items_passed_over,
    wrong_items.added_many_times,
    wrong_order.remove_takes_the_first,
    loop_variable_used_after_its_loop,
    returns_before_the_end,
    wrong_items.same_item_every_pass,
    wrong_order.sorted_in_one_pass,
)
# These take longer, or say less than an edit does, so they wait until no edit has been found.
LATER_RULES = (
    lost_work.only_the_keys_are_used,
    wrong_parts.part_of_the_wrong_kind,
    wrong_parts.part_overwritten,
    wrong_parts.key_given_twice,
    wrong_order.tie_not_settled,
    wrong_order.index_finds_the_first,
    passes.item_skipped,
    passes.position_moves_past_an_item,
    passes.loop_left_too_soon,
    passes.work_undone,
    passes.every_pass_is_the_same,
    passes.counter_not_started_again,
    passes.loop_variable_changed,
    passes.last_group_left_out,
    lost_work.list_shown_as_text,
    lost_work.item_lost_in_a_call,
    tidied.input_not_tidied,
    helpers.wrong_helper,
)
# These show where the answer goes wrong, which may be after the faulty line.
LAST_RULES = (
    wrong_order.whole_items_compared,
    last_lines.case_not_handled,
    dependence.input_reduced,
    dependence.input_ignored,
    passes.loop_runs_zero_times,
    wrong_parts.part_kept_out,
    wrong_parts.part_let_in,
    last_lines.first_wrong_call,
)
