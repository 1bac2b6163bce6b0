"""Rules of `following` for a list whose items are in the wrong order."""

import ast
from contextlib import suppress

from ..analysis.syntax import called, quoted
from .answer import Answer
from .errors.words import kind
from .finding import Finding
from .recording import shown
from .replay import leaves
from .variations import is_plain

ORDERING = ast.Lt, ast.LtE, ast.Gt, ast.GtE
SORTING = "sort", "sorted", "max", "min"


def set_loses_the_order(answer: Answer) -> Finding | None:
    sets = answer.calls("set")
    if not sets or not (answer.is_reordered or type(answer.got) is set):
        return None
    if type(answer.expected) not in (list, tuple):
        return None
    return answer.say(
        sets[0],
        f"{quoted(sets[0])} makes a set, and a set does not keep its items in order. The answer "
        f"must be {kind(type(answer.expected).__name__)} with the items in the right order, so "
        "build it without a set.",
    )


def sorted_the_wrong_way(answer: Answer) -> Finding | None:
    sorts = answer.calls("sort", "sorted")
    if not answer.is_reordered or len(sorts) != 1:
        return None
    sort = sorts[0]
    if answer.is_reversed:
        return answer.say(
            sort,
            "The answer has the right items in the opposite order. A sort puts the smallest "
            "first, unless it is given `reverse=True`.",
        )
    has_key = any(keyword.arg == "key" for keyword in sort.keywords)
    if not has_key and all(type(item) in (tuple, list) for item in answer.got):
        return answer.say(
            sort,
            "This sort has no `key`, so it orders the items by their first part. Give it a `key` "
            "that picks the part that should decide the order.",
        )
    if any(list(answer.expected) == each for each in answer.given.values()) or not has_key:
        return answer.say(
            sort, "This line sorts the items, and so loses the order that the answer needs."
        )
    return None


def order_is_reversed(answer: Answer) -> Finding | None:
    if not answer.is_reversed:
        return None
    start = "The answer has the right items in the opposite order"
    turns, tests = answer.calls("reverse", "reversed"), _ordering_tests(answer)
    if len(turns) == 1:
        text = f"{start}. This line turns the list round, and nothing turns it back."
        return answer.say(turns[0], text)
    if len(tests) == 1 and not turns:
        text = f"{start}, and {quoted(tests[0])} is the test that decides which comes first."
        return answer.say(tests[0], text)
    ends = [call for call in answer.calls("pop") if not call.args]
    if len(ends) == 1 and not tests and not turns:
        return answer.say(ends[0], f"{start}. {quoted(ends[0])} takes the last item first.")
    picks = {called(call): call for call in answer.calls("min", "max")}
    if len(picks) == 1 and not tests and not turns:
        name, pick = picks.popitem()
        text = (
            f"{start}. `{name}` picks the {'smallest' if name == 'min' else 'biggest'} item first"
        )
        return answer.say(pick, f"{text}, and that one ends up at the wrong end of the answer.")
    return None


def _ordering_tests(answer: Answer) -> list[ast.Compare]:
    """Comparisons of size, other than of a position with a length."""
    tests = (test for test in answer.find(ast.Compare) if isinstance(test.ops[0], ORDERING))
    return [
        test for test in tests if not {"len", "count"} & {*map(called, answer.tree.within(test))}
    ]


def sorted_by_whole_items(answer: Answer) -> Finding | None:
    if type(answer.expected) is not list or type(answer.got) is not list:
        return None
    if not is_plain(answer.expected) or not all(type(i) is tuple for i in answer.expected):
        return None
    with suppress(TypeError):
        if sorted(answer.expected) in (answer.expected, answer.expected[::-1]):
            return None  # the first parts do decide it
    return whole_items_compared(answer)


def whole_items_compared(answer: Answer) -> Finding | None:
    for test in _ordering_tests(answer):
        sides = test.left, test.comparators[0]
        steps = answer.inputs.recording.at(test)[:1]
        values = [step.value(answer.tree, side) for step in steps for side in sides]
        if values and all(type(each) is tuple for each in values):
            if len({*map(type, values[0])}) < 2:
                continue  # it is no record, and all its parts may count
            return answer.say(
                test,
                f"{quoted(test)} compares two whole tuples, so their first parts decide the "
                "result. Compare only the part that should decide the order.",
            )._replace(name="whole-for-part")
    for call in answer.calls(*SORTING):
        among = call.args[0] if call.args else getattr(call.func, "value", call)
        steps = (
            [] if any(k.arg == "key" for k in call.keywords) else answer.inputs.recording.at(call)
        )
        items = steps[0].value(answer.tree, among) if steps else None
        if type(items) is list and len(items) > 1 and type(items[0]) is tuple:
            return answer.say(
                call,
                f"{quoted(call)} compares whole tuples, so their first parts decide the result. "
                "Give it a `key` that picks the part that should decide the order.",
            )._replace(name="whole-for-part")
    return None


def sorted_in_one_pass(answer: Answer) -> Finding | None:
    """The answer is in order of size, and the code looks at each item only once."""
    expected, tree = answer.expected, answer.tree
    if type(expected) is not list or type(answer.got) is not list or len(expected) < 3:
        return None
    loops = [*answer.find(ast.For), *answer.find(ast.While)]
    is_nested = any(map(tree.loop_around, loops)) or answer.calls(
        *SORTING, "pop", answer.function.name
    )
    lists = [each for each in answer.given.values() if type(each) in (list, tuple)]
    if len(loops) != 1 or len(lists) != 1 or is_nested or not _ordering_tests(answer):
        return None
    if answer.inputs.is_the_answer_at_fault:
        turned = [each[::-1] if each is lists[0] else each for each in answer.given.values()]
        is_a_sort = answer.inputs.right_answer((*turned,)) == expected
    else:
        is_a_sort = answer.is_reordered
    if not is_a_sort:
        return None
    columns = zip(*expected, strict=False) if type(expected[0]) is tuple else [tuple(expected)]
    numbers = [list(each) for each in columns if all(type(item) is int for item in each)]
    if not any(each in (sorted(each), sorted(each, reverse=True)) for each in numbers):
        return None
    return answer.say(
        loops[0],
        "This loop goes through the list only once, and never goes back to compare an item with "
        "all the earlier ones. One pass is not enough to put every item in order.",
    )


def items_passed_over(answer: Answer) -> Finding | None:
    """One pass keeps an item only if it is the biggest, or the smallest, at that moment."""
    got, expected, tree = answer.got, answer.expected, answer.tree
    loops, picks = [*answer.find(ast.For), *answer.find(ast.While)], answer.calls("max", "min")
    if type(got) is not list or type(expected) is not list or len(loops) != 1 or not picks:
        return None
    tests = [test for test in tree.find(ast.Compare, loops[0]) if type(test.ops[0]) is ast.Eq]
    is_over_the_input = ast.unparse(getattr(loops[0], "iter", picks[0])) in answer.given
    if not (tests and is_over_the_input and 0 < len(got) < len(expected)):
        return None
    if got != expected[: len(got)]:
        return None
    return answer.say(
        loops[0],
        f"This loop goes through the list only once, and keeps an item only if {quoted(tests[0])} "
        "is true at that moment. The items that it skips are never looked at again, so they are "
        "missing from the answer.",
    )._replace(name="sorted-in-one-pass")


def remove_takes_the_first(answer: Answer) -> Finding | None:
    removals = answer.calls("remove")
    lists = [each for each in answer.given.values() if type(each) is list]
    has_repeats = any(len(set(map(repr, each))) < len(each) for each in lists)
    if answer.tree.find(ast.Slice):  # it may be a later part of the list that loses the item
        removals = [c for c in removals if ast.unparse(c.func).partition(".")[0] in answer.given]
    if not (removals and has_repeats and answer.is_reordered):
        return None
    return answer.say(
        removals[0],
        "`remove` always takes out the first item that is equal to its argument. When an item "
        "is in the list twice, the later one stays, so the order of the answer is wrong.",
    )


def tie_not_settled(answer: Answer) -> Finding | None:
    """The first wrong item and the right one have the same key in a sort."""
    own, right, replay = answer.got, answer.expected, answer.replay
    if type(own) is type(right) and type(own) in (list, tuple):
        pairs = zip(own, right, strict=False)
        own, right = next((pair for pair in pairs if pair[0] != pair[1]), (None, None))
    for call in answer.calls(*SORTING)[-1:] if own is not None else []:
        key = next((each.value for each in call.keywords if each.arg == "key"), None)
        among = call.args[0] if call.args else getattr(call.func, "value", call)
        for moment in replay.of(answer.tree.statement_of(call))[:1] if key else []:
            keyed = f"[(item, ({ast.unparse(key or call)})(item)) for item in {ast.unparse(among)}]"
            items = replay.value(moment, ast.parse(keyed))
            ones, others = (
                [each for each in items if part in [each[0], *leaves(each[0])]]
                if type(items) is list
                else []
                for part in (own, right)
            )
            if len(ones) == len(others) == 1 and ones != others and ones[0][1] == others[0][1]:
                return answer.say(
                    call,
                    f"This `key` gives {shown(ones[0][1])} for both {shown(ones[0][0])} "
                    f"and {shown(others[0][0])}, so it does not choose between them. The code "
                    f"takes {shown(own)}, where the answer needs {shown(right)}. Check the rule "
                    "for a tie.",
                )
    return None


def index_finds_the_first(answer: Answer) -> Finding | None:
    """A loop asks for the position of its own item, and that item has come before."""
    tree, replay = answer.tree, answer.replay
    for call in answer.calls("index"):
        name, items = (
            ast.unparse(call.args[0]) if call.args else "",
            getattr(call.func, "value", call),
        )
        loops = [n for n in tree.ancestors(call) if isinstance(n, ast.For)]
        for loop in (n for n in loops if ast.unparse(n.target) == name and len(call.args) == 1):
            if ast.unparse(loop.iter).partition("[")[0] != ast.unparse(items):
                continue
            for run in replay.runs_of(loop):
                seen = []
                for moment in run:
                    if moment.statement is loop:
                        seen.append(moment.after.get(name))
                    elif moment.statement is tree.statement_of(call) and seen[-1] in seen[:-1]:
                        return answer.say(
                            call,
                            f"{shown(seen[-1])} is in {quoted(items)} more than once, and "
                            f"{quoted(call)} always gives the position of the first one. That is "
                            "not where the loop is now. Let the loop count the positions.",
                        )
    return None
