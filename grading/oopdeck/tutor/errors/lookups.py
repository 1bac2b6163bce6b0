"""An item that is not there: a position past the end, a missing key, an empty list."""

import ast
import re

from ...analysis.effects import SHRINKING, changes_to
from ...analysis.syntax import called, parameters, quoted, target_of
from ...analysis.words import listed
from ..empty_input import also_too_narrow, empty_names, mistaken_empty_test, tests_for_empty
from ..finding import Finding
from ..variations import is_plain
from .crash import Crash, Stop
from .words import UNKNOWN, describe, kind

SEQUENCES = list, tuple, str


def _out_of_range(stop: Stop) -> ast.Subscript | None:
    """The lookup that failed; or else one whose position is not known."""
    lookups = [n for n in stop.find(ast.Subscript) if type(stop.value(n.value)) in SEQUENCES]
    for node in lookups:
        size, index = len(stop.value(node.value)), stop.value(node.slice)
        if type(index) is int and not -size <= index < size:
            return node
    unknown = (n for n in lookups if stop.value(n.slice) is UNKNOWN)
    return next((n for n in unknown if not isinstance(n.slice, ast.Slice)), None)


def empty_input_not_handled(crash: Crash) -> Finding | None:
    stop = crash.stop
    if stop is None or stop.function is None:
        return None
    use: ast.expr | None = None
    if type(crash.error) is IndexError and (lookup := _out_of_range(stop)):
        use, items = lookup, lookup.value
    elif found := crash.says(r"^ValueError: (max|min)\(\) .*empty"):
        for call in stop.find(ast.Call):
            if called(call) == found[1] and call.args:
                use, items = call, call.args[0]
    if isinstance(use, ast.Call) and not {ast.unparse(items)} & {*parameters(stop.function)}:
        text = f"Here {quoted(items)} is empty, so `{called(use)}` has no item to choose. Either "
        text += "it should have items, or this case needs its own test before this line."
        return Finding(text, is_cause=False, name="no-such-item")
    if use is None or not isinstance(items, ast.Name) or stop.value(items) not in ([], (), ""):
        return None
    tree, function, name = stop.tree, stop.function, items.id
    changes = filter(crash.has_run, changes_to(tree, function, name))
    if name not in parameters(function) or any(tree.loop_around(node) for node in changes):
        return None
    if mistaken := mistaken_empty_test(tree, function, {name: stop.value(items)}, crash.has_run):
        later = [n for n in tests_for_empty(tree, function, name) if tree.span(n) > tree.span(use)]
        if not later:
            return mistaken
    text = f"Here `{name}` is empty, so {quoted(use)} fails."
    later = [n for n in tests_for_empty(tree, function, name) if tree.span(n) > tree.span(use)]
    if later:
        text += f" The test {quoted(later[0])} on line {later[0].lineno} comes too late. "
        text += f"It must come first.{also_too_narrow(later, stop.value(items))}"
    else:
        text += f" Nothing before this line deals with an empty `{name}`. Test for that first."
    is_from_the_check = len({frame.f_code for frame, _ in crash.frames}) == 1
    if not is_from_the_check and not later:
        caller = crash.stop_at(-2).line.seen_from(stop.line)
        text += f" If there is no answer for that case, test before the call on {caller}."
    return Finding(text, is_cause=is_from_the_check)


def division_by_zero(crash: Crash) -> Finding | None:
    stop = crash.stop
    if stop is None or type(crash.error) is not ZeroDivisionError:
        return None
    sums = [(n.op, n.right) for n in stop.find(ast.BinOp)]
    sums += [(n.op, n.value) for n in stop.find(ast.AugAssign)]
    for sign, divisor in sums:
        if not isinstance(sign, ast.Div | ast.FloorDiv | ast.Mod) or stop.value(divisor) != 0:
            continue
        text = f"This line divides by zero: {stop.holding(divisor)}"
        given = parameters(stop.function) if stop.function else []
        empty = empty_names({name: stop.value(ast.Name(name)) for name in given})
        if isinstance(divisor, ast.Call):
            empty = [ast.unparse(divisor.args[0])]
        if loop := stop.loop_over(divisor):
            text += f". It gets that 0 from {quoted(loop.iter)}, on line {loop.lineno}."
        elif empty:
            text += (
                f", when `{empty[0]}` is empty. Nothing can be divided by 0, so that case needs "
                "its own test and its own answer, before this line."
            )
        else:
            origin = crash.origin(divisor)
            text += f". It got that value on {origin.seen_from(stop.line)}." if origin else "."
            text += " Either that 0 is wrong, or this case needs its own test before this line."
        return Finding(text, is_cause=False)
    return None


def changed_in_its_loop(crash: Crash) -> Finding | None:
    found, stop = crash.says(r"(dictionary|Set) (keys )?changed .*during iteration"), crash.stop
    if not found or not stop or not isinstance(loop := stop.statement, ast.For):
        return None
    name, what = ast.unparse(loop.iter), "keys" if found[1] == "dictionary" else "items"
    name = re.sub(r"\.(items|keys|values)\(\)$", "", name)
    changes = list(filter(crash.has_run, changes_to(stop.tree, loop, name)))
    return Finding(
        f"The loop on line {loop.lineno} goes through `{name}`, and the code inside it adds or "
        f"removes {what} of that same {found[1].lower()}. Python does not allow that. Build a new "
        f"{found[1].lower()}, or go through a copy.",
        stop.tree.line(changes[0]) if len(changes) == 1 else None,
    )


def no_such_item(crash: Crash) -> Finding | None:
    stop = crash.stop
    if stop is None or type(crash.error) not in (IndexError, KeyError):
        return None
    if isinstance(stop.statement, ast.Raise):
        return None
    if type(crash.error) is KeyError:
        return _no_such_key(stop, *crash.error.args[:1])
    if lookup := _out_of_range(stop):
        return _past_the_end(crash, stop, lookup.value, lookup.slice)
    for call in stop.find(ast.Call):
        if called(call) == "pop" and isinstance(call.func, ast.Attribute):
            if type(stop.value(call.func.value)) is list:
                if call.args and stop.value(call.func.value):
                    return _past_the_end(crash, stop, call.func.value, call.args[0])
                text = f"Here {stop.holding(call.func.value)}, so `pop` has no item to take."
                tests = [getattr(n, "test", None) for n in stop.tree.ancestors(call)]
                name = ast.unparse(call.func.value)
                is_tested = any(test and name in ast.unparse(test) for test in tests)
                if not is_tested and not tests_for_empty(stop.tree, stop.tree.root, name):
                    text += " Nothing tests for that case before this line."
                return Finding(text, is_cause=False)
    return None


def _no_such_key(stop: Stop, key: object = None) -> Finding | None:
    lookups = [n for n in stop.find(ast.Subscript) if stop.value(n) is UNKNOWN]
    lookups = [n for n in lookups if stop.value(n.slice) is UNKNOWN or stop.value(n.slice) == key]
    lookups.sort(key=lambda node: type(stop.value(node.value)) is not dict)
    if not lookups or not is_plain(key):
        return None
    table, index = stop.value(lookups[0].value), lookups[0].slice
    text = f"{quoted(lookups[0].value)} has no key {key!r}."
    if isinstance(index, ast.Constant) and key in stop.frame.f_locals:
        return Finding(f"{text} With quotes, that is a text, and not the variable `{key}`.")
    if type(table) is dict and table and all(type(each) is not type(key) for each in table):
        text += f" Each of its keys is {kind(type(next(iter(table))).__name__)}."
        if type(key) is int:
            text += " A dictionary has no positions: square brackets look for a key."
        return Finding(f"{text} {stop.loop_variable(index)}".strip(), is_cause=False)
    text += " Square brackets raise an error for a key that is not there. Either add the key "
    return Finding(f"{text}first, or test for it with `in`.", is_cause=False)


def _past_the_end(crash: Crash, stop: Stop, items: ast.expr, index: ast.expr) -> Finding:
    tree, position = stop.tree, stop.value(index)
    place = f"position {position}" if type(position) is int else f"position {quoted(index)}"
    text = f"Here {stop.holding(items)}, so it has nothing at {place}."
    loops = [loop for name in tree.find(ast.Name, index) if (loop := stop.loop_over(name))]
    used = {name.id for name in tree.find(ast.Name, index)}
    around = [n for n in tree.ancestors(items) if isinstance(n, ast.For) and n not in loops]
    loops += [n for n in around if loops and used & {v.id for v in tree.find(ast.Name, n.target)}]
    if loops and ast.unparse(loops[0].iter) == ast.unparse(items) and isinstance(index, ast.Name):
        text += f" {stop.loop_variable(index)}"
        return Finding(text, is_cause=False, name="item-for-position")
    outermost = [n for n in tree.ancestors(items) if isinstance(n, ast.For | ast.While)][-1:]
    changes = [n for loop in outermost for n in changes_to(tree, loop, ast.unparse(items))]
    shrinking = [node for node in changes if crash.has_run(node) and _shrinks(stop, node)]
    if len(shrinking) > 1 and loops:
        lines = listed([str(node.lineno) for node in shrinking])
        return Finding(
            f"{text} Lines {lines} change {quoted(items)} inside the loop, and together they "
            f"leave it shorter, but {quoted(loops[0].iter)} was calculated once, from the old "
            "length. Check whether these lines lose an item.",
            tree.line(shrinking[-1]),
            is_cause=False,
            name="list-shrinks-in-its-loop",
        )
    target = target_of(stop.statement)
    is_new = isinstance(stop.statement, ast.Assign) and target and items in tree.within(target)
    if is_new and stop.value(items) == [] and not shrinking:
        text += " To assign to a position does not make a list longer. Add the items with `append`."
        return Finding(text, is_cause=False)
    if shrinking and loops:
        return Finding(
            f"{text} Line {shrinking[0].lineno} makes {quoted(items)} shorter inside the loop, "
            f"but {quoted(loops[0].iter)} was calculated once, from the old length. Build a new "
            "list, and leave this one as it is while you loop over it.",
            tree.line(shrinking[0]),
            is_cause=True,
            name="list-shrinks-in-its-loop",
        )
    is_counted = loops and called(loops[0].iter) == "range" and stop.value(items)
    origin = crash.origin(index) if isinstance(index, ast.Name) and stop.value(items) else None
    why = "" if shrinking or loops else _counts_too_far(crash, stop, items, index)
    if why and stop.value(items):
        text += f" {why}"
    elif origin and not loops:
        last = len(stop.value(items)) - 1
        text += f" Its last position is {last}. {quoted(index)} got its value on "
        text += f"{origin.seen_from(stop.line)}."
    elif shrinking:
        text += f" Line {shrinking[0].lineno} has made it shorter, and nothing checks its length."
    elif is_counted and len(loops) > 1:
        lines = listed(sorted(str(loop.lineno) for loop in loops))
        text += f" Together, the loops on lines {lines} take {quoted(index)} past the last item."
    elif is_counted and not isinstance(index, ast.Name):
        text += (
            f" The loop on line {loops[0].lineno} goes too far for {quoted(index)}: on its last "
            "pass, that is past the last item."
        )
    elif is_counted:
        text += f" {quoted(loops[0].iter)}, on line {loops[0].lineno}, goes past the last item."
    elif stop.value(items):
        text += f" Its last position is {len(stop.value(items)) - 1}, one less than its length."
    else:
        text += " Nothing before this line tests whether it is empty."
        if loops and called(loops[0].iter) == "range":
            text += f" {quoted(loops[0].iter)}, on line {loops[0].lineno}, goes past its length."
        elif stop.value(items) == "" and re.search(r"\.split\([^)]", tree.source.text):
            text += " `split` with a separator can give empty pieces. With none, it never does."
    return Finding(text, is_cause=False)


def _counts_too_far(crash: Crash, stop: Stop, items: ast.expr, index: ast.expr) -> str:
    """For a position that a `while` loop moves on."""
    tree = stop.tree
    for loop in (n for n in tree.ancestors(items) if isinstance(n, ast.While)):
        moved = [n.id for n in tree.find(ast.Name, index) if changes_to(tree, loop, n.id)]
        if not moved:
            continue
        steps = changes_to(tree, loop, moved[0])
        if not any(map(crash.has_run, steps)) and items not in tree.within(loop.test):
            return ""  # it is wrong from the start
        start = f"The loop on line {loop.lineno} keeps changing `{moved[0]}`"
        bounds = [
            test
            for test in tree.find(ast.Compare, loop.test)
            if any(n.id == moved[0] for n in tree.find(ast.Name, test))
            and not tree.find(ast.Subscript, test)
        ]
        if not bounds:
            return (
                f"{start}, and its test does not check that {quoted(index)} is still a position "
                f"in {quoted(items)}. It needs that check too, before the item is read."
            )
        if items in tree.within(loop.test) and tree.span(bounds[0]) > tree.span(items):
            return f"The test {quoted(bounds[0])} comes too late. It must come first."
        if stop.statement is loop or all(n.lineno > stop.line.number for n in steps):
            return f"{start}, and {quoted(bounds[0])} lets {quoted(index)} go past the last item."
    return ""


def _shrinks(stop: Stop, statement: ast.stmt) -> bool:
    calls = set(map(called, stop.tree.header(statement)))
    is_cut = isinstance(statement, ast.Assign) and stop.tree.find(ast.Slice, statement)
    return isinstance(statement, ast.Delete) or bool(calls & SHRINKING or is_cut)


def item_not_found(crash: Crash) -> Finding | None:
    stop = crash.stop
    if stop is None or not crash.says(r"^ValueError: .*(not in (list|tuple|deque)|not found)"):
        return None
    for call in stop.find(ast.Call):
        if called(call) in ("remove", "index") and call.args and type(call.func) is ast.Attribute:
            wanted, items = stop.value(call.args[0]), stop.value(call.func.value)
            text = (
                f"`{called(call)}` looks for an item that is equal to {quoted(call.args[0])}, and "
                f"{quoted(call.func.value)} has none."
            )
            if wanted is UNKNOWN or type(items) not in SEQUENCES:
                return Finding(text, is_cause=False)
            if items and all(type(item) is not type(wanted) for item in items):
                text += f" {stop.holding(call.args[0])}, and each item is {describe(items[0])}."
                if origin := crash.origin(call.args[0]):
                    text += f" It got that value on {origin.seen_from(stop.line)}."
                text += f" `{called(call)}` needs a whole item, and not a part or a position."
            return Finding(text, is_cause=False)
    return None


RULES = empty_input_not_handled, division_by_zero, changed_in_its_loop, no_such_item, item_not_found
