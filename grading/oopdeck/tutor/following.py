"""Follows a wrong value back to the line that made it, or that should have.

Each rule reports what happened in the run, so it holds however many other faults there are.
"""

import ast
from collections import Counter
from contextlib import suppress
from typing import Any

from ..analysis.effects import MUTATING, SHRINKING, changes_to
from ..analysis.syntax import called, is_idle, is_stored, quoted
from ..analysis.tree import N, Tree
from .advice import tried
from .empty_input import loop_never_entered, mistaken_empty_test, tests_for_empty
from .errors.crash import Stop
from .errors.words import UNKNOWN, describe, kind
from .evidence import Evidence
from .finding import Finding
from .inputs import Call, Inputs, is_same
from .lint.flow import last_exit
from .recording import shown
from .returns import has_the_answer
from .variations import is_plain, with_argument

COLLECTIONS = list, tuple, set
ORDERING = ast.Lt, ast.LtE, ast.Gt, ast.GtE
MOST_TIMES = 20  # that a line is looked at
FAMILIES = {int: "number", float: "number", str: "text", list: "items", tuple: "items"}
SORTING = "sort", "sorted", "max", "min"


class Answer:
    """The function that gave the wrong value, and the statement at which it ended."""

    def __init__(self, inputs: Inputs, call: Call) -> None:
        self.inputs, evidence = inputs, inputs.evidence
        self.evidence, self.tree, self.function = evidence, call.tree, call.function
        self.got, self.expected = evidence.failure.got, evidence.failure.expected
        self.last = evidence.last_to_run(self.tree, self.function)
        self.returned = self.last.value if isinstance(self.last, ast.Return) else None
        self.given = call.values
        self.at_the_end = Stop(call.frame, self.tree.line(self.function))

    @property
    def changes(self) -> list[ast.stmt]:
        """The statements that assign to, or change, the variable that is returned."""
        names = self.tree.find(ast.Name, self.returned) if self.returned else []
        found = (changes_to(self.tree, self.function, name.id) for name in names)
        return next(filter(None, found), [])

    def find(self, kind: type[N]) -> list[N]:
        """Of the code that ran, in the function and in its helpers."""
        functions = [node for tree, node in self.evidence.functions if tree is self.tree]
        found = (node for each in functions for node in self.tree.find(kind, each))
        return list(filter(self.has_run, dict.fromkeys(found)))

    def has_run(self, node: ast.AST) -> bool:
        return self.evidence.has_run(self.tree, node)

    def calls(self, *names: str) -> list[ast.Call]:
        return [call for call in self.find(ast.Call) if called(call) in names]

    def say(self, node: Any, text: str) -> Finding:
        return Finding(text, self.tree.line(node), is_cause=False)

    @property
    def is_reordered(self) -> bool:
        """Whether it has the right items."""
        if type(self.got) not in COLLECTIONS or type(self.expected) not in COLLECTIONS:
            return False
        got, expected = [*map(repr, self.got)], [*map(repr, self.expected)]
        return got != expected and Counter(got) == Counter(expected)


def followed_back(inputs: Inputs) -> Finding | None:
    """Only where the value is known to be a function's own answer."""
    assert inputs.call
    answer = Answer(inputs, inputs.call)
    if answer.last is None or isinstance(answer.expected, type):
        return None
    for rule in RULES:
        if found := rule(answer):
            return tried(inputs, found.named_after(rule))
    return None


def where_it_came_from(evidence: Evidence, call: Call | None) -> str:
    """For a function with several ways out: the one that it took, and why."""
    last = call and evidence.last_to_run(call.tree, call.function)
    if not call or not isinstance(last, ast.Return):
        return ""
    branch = call.tree.parent[last]
    if not isinstance(branch, ast.If) or call.function.name in map(called, call.tree.nodes):
        return ""
    why = f"{quoted(branch.test)} was {'true' if last in branch.body else 'false'}"
    return f"The answer came from the `return` on line {last.lineno}, which ran because {why}."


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
    if not answer.tree.find(ast.Return, loop) or has_the_answer(loop, answer.expected):
        return None
    return answer.say(
        loop,
        "This loop ends without reaching any `return` inside it, because none of their tests is "
        "true for this input. There is no `return` after the loop, so the function gives None.",
    )._replace(name="nothing-returned")


def set_loses_the_order(answer: Answer) -> Finding | None:
    sets = answer.calls("set")
    if not sets or not (answer.is_reordered or type(answer.got) is set):
        return None
    if type(answer.expected) is set:
        return None
    return answer.say(
        sets[0],
        f"{quoted(sets[0])} makes a set, and a set does not keep its items in order. The answer "
        f"must be {kind(type(answer.expected).__name__)} with the items in the right order, so "
        "build it without a set.",
    )


def wrong_kind_of_value(answer: Answer) -> Finding | None:
    got, expected, returned = answer.got, answer.expected, answer.returned
    if returned is None or got is None or callable(got) or type(got) is type(expected):
        return None
    if type(expected) not in (*COLLECTIONS, int, bool) or {type(got), type(expected)} == {
        int,
        float,
    }:
        return None
    text = (
        f"This line returns {quoted(returned)}, which is {describe(got)}. "
        f"The answer must be {kind(type(expected).__name__)}."
    )
    made = [node for node in answer.changes if type(node) is ast.Assign and answer.has_run(node)]
    if made and isinstance(returned, ast.Name):
        text += f" {quoted(returned)} gets its first value on line {made[0].lineno}."
    is_far = (type(got) in COLLECTIONS) != (type(expected) in COLLECTIONS)
    return answer.say(answer.last, text)._replace(
        is_cause=is_far and not answer.tree.loop_around(returned)
    )


def answer_never_changed(answer: Answer) -> Finding | None:
    """The variable is returned as it began, since no line that works on it ran."""
    if not isinstance(answer.returned, ast.Name):
        return None
    if answer.is_reordered and sorted_in_one_pass(answer):
        return None
    name, changes = answer.returned.id, answer.changes
    if name not in answer.given:
        start = getattr(changes[0], "value", None) if changes else None
        if not isinstance(start, ast.List | ast.Tuple | ast.Constant):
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
        return answer.say(guard, f"{text} {result}")
    if isinstance(guard, ast.If | ast.While):
        is_in_body = guard.body[0].lineno <= changes[0].lineno <= (guard.body[-1].end_lineno or 0)
        if not any(map(answer.has_run, guard.body if is_in_body else guard.orelse)):
            text = f"{quoted(guard.test)} is {'never' if is_in_body else 'always'} true here."
            return answer.say(guard, f"{text} {result}")
    return None


def _has_another_name(answer: Answer, name: str) -> bool:
    """Whether the value may be changed through another variable, or by a function."""
    for use in answer.tree.names(answer.function, stored=False):
        outer = answer.tree.parent[use]
        is_passed = isinstance(outer, ast.Call) and called(outer) not in ("len", "enumerate")
        if use.id == name and (is_passed or isinstance(outer, ast.Assign)):
            return True
    return False


def sorted_the_wrong_way(answer: Answer) -> Finding | None:
    sorts = answer.calls("sort", "sorted")
    if not answer.is_reordered or len(sorts) != 1:
        return None
    sort = sorts[0]
    if list(answer.got) == list(answer.expected)[::-1]:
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
    if not answer.is_reordered or list(answer.got) != list(answer.expected)[::-1]:
        return None
    start = "The answer has the right items in the opposite order"
    turns, tests = answer.calls("reverse", "reversed"), _ordering_tests(answer)
    if len(turns) == 1:
        text = f"{start}. This line turns the list round, and nothing turns it back."
        return answer.say(turns[0], text)
    if len(tests) == 1 and not turns:
        text = f"{start}, and {quoted(tests[0])} is the test that decides which comes first."
        return answer.say(tests[0], text)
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
    return [test for test in tests if "len" not in map(called, answer.tree.within(test))]


def whole_items_compared(answer: Answer) -> Finding | None:
    if type(answer.expected) is not list or type(answer.got) is not list:
        return None
    for test in _ordering_tests(answer):
        sides = test.left, test.comparators[0]
        if all(type(answer.at_the_end.value(side)) is tuple for side in sides):
            return answer.say(
                test,
                f"{quoted(test)} compares two whole tuples, so their first parts decide the "
                "result. Compare only the part that should decide the order.",
            )._replace(name="whole-for-part")
    if not is_plain(answer.expected) or not all(type(i) is tuple for i in answer.expected):
        return None
    with suppress(TypeError):
        if sorted(answer.expected) in (answer.expected, answer.expected[::-1]):
            return None  # the first parts do decide it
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


def items_in_the_wrong_shape(answer: Answer) -> Finding | None:
    """Each should be a tuple and is only its parts, or is a whole list of them."""
    got, expected = answer.got, answer.expected
    if type(got) is not list or type(expected) is not list or not got or not expected:
        return None
    kinds, right = {type(item) for item in got}, type(expected[0])
    steps = [node for node in answer.changes if answer.has_run(node)][1:] or answer.changes
    if kinds == {right} or any(type(item) is not right for item in expected) or not steps:
        return None
    odd = next(item for item in got if type(item) is not right)
    text = f"Each item of the answer should be {kind(right.__name__)}, and one is {describe(odd)}."
    for step in filter(answer.has_run, steps):
        is_joined = isinstance(step, ast.AugAssign) or called(step) == "extend"
        is_joined |= isinstance(getattr(step, "value", None), ast.BinOp)
        if is_joined and right in COLLECTIONS and type(odd) not in COLLECTIONS:
            return answer.say(
                step,
                f"{text} This line adds each part of {kind(right.__name__)} as a separate item. "
                "To add it whole, use `append`.",
            )._replace(name="items-for-one-item")
        if isinstance(step, ast.Expr) and isinstance(step.value, ast.Call) and step.value.args:
            added = step.value.args[-1]
            if type(answer.at_the_end.value(added)) is type(odd):
                return answer.say(step, f"{text} This line puts it there: {quoted(added)}.")
    return None


def loop_variable_used_after_its_loop(answer: Answer) -> Finding | None:
    tree = answer.tree
    for loop in answer.find(ast.For):
        if any(map(answer.has_run, [*tree.find(ast.Break, loop), *tree.find(ast.Return, loop)])):
            continue
        variables = {name.id for name in tree.find(ast.Name, loop.target)}
        block = tree.block_of(loop)
        for later in block[block.index(loop) + 1 :]:
            variables -= {name.id for name in tree.names(later, stored=True)}
            uses = [name for name in tree.find(ast.Name, later) if name.id in variables]
            if uses and answer.has_run(uses[0]):
                return answer.say(
                    uses[0],
                    f"The loop on line {loop.lineno} has run to its end, so here `{uses[0].id}` "
                    "is simply the last value that it went through. It is not a value that the "
                    "loop has chosen.",
                )
    return None


def position_for_item(answer: Answer) -> Finding | None:
    """A loop counts positions, and adds those to the answer."""
    if type(answer.expected) is not list:
        return None
    tree = answer.tree
    for loop in answer.find(ast.For):
        name = ast.unparse(loop.target)
        if called(loop.iter) != "range" or "len" not in map(called, tree.within(loop.iter)):
            continue
        steps = [node for node in answer.changes if node in tree.within(loop)]
        is_added = any(use.id == name for step in steps for use in tree.find(ast.Name, step))
        if is_added and not tree.find(ast.Subscript, loop) and "pop" not in tree.text(loop):
            return answer.say(
                loop,
                f"`{name}` counts positions here: 0, 1, 2 and so on. The loop uses those numbers "
                "as if they were the items. Go through the list itself.",
            )
    return None


def emptied_list_is_returned(answer: Answer) -> Finding | None:
    taking = [node for node in answer.changes if called(node) in SHRINKING and answer.has_run(node)]
    if answer.got != [] or not taking or not isinstance(answer.returned, ast.Name):
        return None
    return answer.say(
        answer.last,
        f"This line returns {quoted(answer.returned)}, and line {taking[0].lineno} has taken every "
        "item out of that list. Return the list that holds the answer.",
    )


def sorted_in_one_pass(answer: Answer) -> Finding | None:
    """The answer is in order of size, and the code looks at each item only once."""
    expected, tree = answer.expected, answer.tree
    if type(expected) is not list or type(answer.got) is not list or len(expected) < 3:
        return None
    loops = [*answer.find(ast.For), *answer.find(ast.While)]
    is_nested = any(map(tree.loop_around, loops)) or answer.calls(
        *SORTING, "pop", answer.function.name
    )
    if len(loops) != 1 or is_nested or not _ordering_tests(answer):
        return None
    columns = zip(*expected, strict=False) if type(expected[0]) is tuple else [tuple(expected)]
    numbers = [list(each) for each in columns if all(type(item) is int for item in each)]
    if not any(each in (sorted(each), sorted(each, reverse=True)) for each in numbers):
        return None
    return answer.say(
        loops[0],
        "This loop goes through the list only once, and compares each item with only one other. "
        "That is not enough to put every item in order: each has to be compared with the rest.",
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


def added_many_times(answer: Answer) -> Finding | None:
    """An inner loop adds the outer loop's item again on each of its own passes."""
    got, expected, tree = answer.got, answer.expected, answer.tree
    if type(got) is not list or type(expected) is not list or len(got) <= len(expected):
        return None
    for call in answer.calls("append", "insert"):
        inner, item = tree.loop_around(call), ast.unparse(call.args[-1]) if call.args else ""
        outer = inner and tree.loop_around(inner)
        if not inner or not isinstance(outer, ast.For) or item != ast.unparse(outer.target):
            continue
        added = [repr(step.values.get(item)) for step in answer.inputs.recording.at(call)]
        if extra := Counter(added) - Counter(map(repr, expected)):
            return (
                answer.say(
                    call,
                    f"This line adds {next(iter(extra))} more often than it should be in the answer. "
                    f"The loop on line {inner.lineno} continues after the item has been added, and "
                    "can add it again on each pass.",
                )
                if max(Counter(added).values()) > 1
                else None
            )
    return None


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


def returns_before_the_end(answer: Answer) -> Finding | None:
    """The answer is right for the items that the loop has seen, or it was still being built."""
    tree, inputs = answer.tree, answer.inputs
    loops = [n for n in tree.ancestors(answer.last or tree.root) if type(n) in (ast.For, ast.While)]
    if not loops or not answer.returned:
        return None
    loop: Any = loops[-1]
    start = f"This `return` is inside the loop on line {loop.lineno}. It ends the whole function"
    is_built = any(called(node) in MUTATING for node in tree.within(loop))
    if is_built and type(answer.expected) is list:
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
        text = f"{start}. Every branch in the loop does so, so only the first item is ever seen."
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
        for step in answer.inputs.recording.at(node)[:MOST_TIMES]:
            one, other = step.value(tree, wanted), step.value(tree, among)
            is_searched = not is_whole and type(other) in COLLECTIONS
            pairs += [(one, item) for item in (other if is_searched else [other])]
        if pairs and all(_are_unlike(*pair) for pair in pairs):
            subject = quoted(among) if is_whole else f"each item of {quoted(among)}"
            one, other = pairs[0]
            return answer.say(
                node,
                f"In {quoted(node)}, {quoted(wanted)} is {describe(one)}, and {subject} is "
                f"{kind(type(other).__name__)}, such as {shown(other)}. These are different kinds "
                "of value, so they are never equal.",
            )
    return None


def _are_unlike(one: Any, other: Any) -> bool:
    if one is UNKNOWN or other is UNKNOWN:
        return False
    families = [FAMILIES.get(type(each)) for each in (one, other)]
    return None not in families and families[0] != families[1]


def same_item_every_pass(answer: Answer) -> Finding | None:
    got, tree = answer.got, answer.tree
    if (
        type(got) is not list
        or not is_plain(got)
        or len(got) < 3
        or any(item != got[0] for item in got)
    ):
        return None
    for call in answer.calls("append"):
        loop = tree.loop_around(call)
        if not loop or not call.args:
            continue
        names = _sources(tree, loop, call.args[0]) & answer.given.keys()
        steps = answer.inputs.recording.at(call)
        for name in sorted(name for name in names if type(answer.given[name]) is list):
            is_untouched = all(step.values.get(name) == answer.given[name] for step in steps)
            if len(steps) == len(got) and is_untouched and not changes_to(tree, loop, name):
                return answer.say(
                    call,
                    f"This line adds the same item, {shown(got[0])}, on every pass. Nothing takes "
                    f"that item out of `{name}`, so each pass chooses it again.",
                )
    return None


def _sources(tree: Tree, loop: ast.For | ast.While, node: ast.AST) -> set[str]:
    """The variables that a value is made from in one pass; none, if it varies with the pass."""
    names = {name.id for name in tree.find(ast.Name, node)}
    for statement in reversed(tree.find(ast.stmt, loop)[1:]):
        parts = [part for part in tree.header(statement) if isinstance(part, ast.Name)]
        if any(is_stored(part) and part.id in names for part in parts):
            names |= {part.id for part in parts}
    return set() if ast.unparse(getattr(loop, "target", loop)) in names else names


def repeats_are_lost(answer: Answer) -> Finding | None:
    """The answer is the right one for the list without its repeats."""
    inputs = answer.inputs
    if type(answer.expected) is not list:
        return None
    filters = [
        c for c in answer.find(ast.Compare) if type(c.ops[0]) in (ast.NotIn, ast.NotEq, ast.In)
    ]
    culprits = [*answer.calls("set", "fromkeys"), *filters]
    for position, items in enumerate(answer.given.values()):
        if type(items) is list and len(culprits) == 1:
            once = [item for place, item in enumerate(items) if item not in items[:place]]
            given = with_argument((*answer.given.values(),), position, once)
            if once == items or not inputs.is_the_answer_at_fault:
                continue
            if is_same(inputs.right_answer(given), answer.got):
                return answer.say(
                    culprits[0],
                    f"Because of {quoted(culprits[0])}, an item that is in the list twice is kept "
                    "only once. The answer must keep such repeats.",
                )
    return None


def cut_too_soon(answer: Answer) -> Finding | None:
    """The answer is the right one for a part of the list, which is all that the code looks at."""
    inputs, tree = answer.inputs, answer.tree
    for cut in answer.find(ast.Subscript):
        name, statement = getattr(cut.value, "id", ""), tree.statement_of(cut)
        if name not in answer.given or not isinstance(cut.slice, ast.Slice) or cut.slice.step:
            continue
        uses = [use for use in tree.names(answer.function, stored=False) if use.id == name]
        if statement is answer.last or len(uses) > 1 or not inputs.is_the_answer_at_fault:
            continue
        for step in inputs.recording.at(statement)[:1]:
            ends = [end and step.value(tree, end) for end in (cut.slice.lower, cut.slice.upper)]
            items = answer.given[name]
            if type(items) in (list, tuple, str) and all(e is None or type(e) is int for e in ends):
                part, position = items[slice(*ends)], list(answer.given).index(name)
                given = with_argument((*answer.given.values(),), position, part)
                if is_same(inputs.right_answer(given), answer.got):
                    return answer.say(
                        cut,
                        f"{quoted(cut)} is only {shown(part)}, and the code never looks at the "
                        f"other items of `{name}`. The answer depends on those too.",
                    )
    return None


def nothing_written(answer: Answer) -> Finding | None:
    if not all(map(is_idle, answer.function.body)):
        return None
    text = f"`{answer.function.name}` has no code in it yet, so it gives None. Write its body."
    return Finding(text, answer.tree.line(answer.function))


RULES = (
    nothing_written,
    empty_input,
    no_return_after_the_loop,
    set_loses_the_order,
    wrong_kind_of_value,
    never_equal,
    answer_never_changed,
    emptied_list_is_returned,
    items_in_the_wrong_shape,
    position_for_item,
    sorted_the_wrong_way,
    order_is_reversed,
    whole_items_compared,
    items_passed_over,
    added_many_times,
    remove_takes_the_first,
    loop_variable_used_after_its_loop,
    returns_before_the_end,
    same_item_every_pass,
    repeats_are_lost,
    cut_too_soon,
    sorted_in_one_pass,
)
