"""A value of the wrong kind, or one that is out of range."""

import ast
import re

from ...analysis.syntax import called, last_name, parameters, quoted
from ...analysis.words import listed
from ...checks.signals import marked_task
from ..finding import Finding
from . import lookups
from .crash import Crash, Stop
from .words import UNKNOWN, is_uncalled, kind, public_names


def _of_type(stop: Stop, nodes: list[ast.expr], *type_names: str) -> ast.expr | None:
    return next((node for node in nodes if type(stop.value(node)).__name__ in type_names), None)


def _not_called(crash: Crash, stop: Stop, node: ast.expr) -> Finding:
    origin = crash.origin(node)
    text = "A call needs round brackets."
    if origin and origin != stop.line:
        text = (
            f"It got that value on {origin.seen_from(stop.line)}. If it should hold the function's "
            "answer, that line needs round brackets. If not, this line needs them."
        )
    return Finding(
        f"Here {stop.holding(node)}, and this line needs its answer. {text}",
        is_cause=not origin,
        name="method-not-called",
    )


def mixed_kinds(crash: Crash) -> Finding | None:
    found = (
        crash.says(r"unsupported operand type\(s\) for (\S+): '([\w.]+)' and '([\w.]+)'")
        or crash.says(r"'(\S+)' not supported between instances of '([\w.]+)' and '([\w.]+)'")
        or crash.says(r"'(in) <(str)ing>' requires string as left operand, not (\w+)")
        or crash.says(r'can only (concatenate) (\w+) \(not "([\w.]+)"\)')
    )
    stop = crash.stop
    if not found or not stop:
        return None
    sign, left, right = found[1].replace("concatenate", "+"), found[2], found[3]
    sides: list[ast.expr] = []
    for part in stop.nodes:
        if isinstance(part, ast.BinOp):
            sides += [part.left, part.right]
        elif isinstance(part, ast.Compare):
            sides += [part.left, *part.comparators]
        elif isinstance(part, ast.AugAssign):
            sides += [part.target, part.value]
        elif isinstance(part, ast.Call) and called(part) in ("min", "max"):
            sides += part.args
    if sign == "<" and {"sort", "sorted"} & set(map(called, stop.nodes)):
        advice = "The values that it sorts must all be of one kind. Find where each kind is made."
        if left == right:
            advice = (
                "A sort's key is a function that turns each item into something that has an "
                "order, such as a number."
            )
        return Finding(
            f"The sort has to compare {kind(left)} with {kind(right)}, and Python does not know "
            f"which is smaller. {advice}",
            name="items-cannot-be-compared",
        )
    if found_here := _item_and_collection(crash, stop, sign, {left, right}):
        return found_here
    problem = f"`{sign}` cannot be used between {kind(left)} and {kind(right)}."
    odd_first = sorted(
        {left, right}, key=lambda name: (name in ("int", "float"), name == "str", name)
    )
    node = _of_type(stop, sides, odd_first[0])
    value = stop.value(node) if node else UNKNOWN
    if node and is_uncalled(value):
        return _not_called(crash, stop, node)
    gets = [s for s in sides if isinstance(s, ast.Call) and called(s) == "get" and len(s.args) == 1]
    if gets and "NoneType" in (left, right):
        problem += " `get` gives None for a key that is not there, unless it has a second argument."
    elif sign == "in" and (node := _of_type(stop, sides, right)):
        problem += " Only a text can be inside a text."
    elif {left, right} in ({"str", "int"}, {"str", "float"}):
        is_a_word = isinstance(value, str) and not re.fullmatch(r"-?[\d.]+", value)
        if left == "str" or not is_a_word:
            problem += " Text stays text, even if it is all digits: int() and str() convert."
        if not sides and "sum" in map(called, stop.nodes):
            problem = "`sum` adds only numbers, and one of the items that it is given is text."
        elif sign == "+":
            node = _of_type(stop, sides, right)
    elif node and type(value).__module__ != "builtins" and public_names(value):
        if sign[0] == "+" and "str" in (left, right) and "__str__" in vars(type(value)):
            problem += " `str(...)` makes text from that object."
        else:
            problem += " Is one of that object's attributes meant?"
    sums = [n for n in stop.find(ast.BinOp) if isinstance(n.op, ast.Add)]
    if node is None and sign == "+" and len(sums) == 1:
        return _sides_differ(crash, stop, sums[0], left, right)
    if node is None or isinstance(node, ast.Constant):
        return Finding(f"On this line, {problem}", is_cause=False)
    return crash.about_a_value(node, f"and {problem}")


def _sides_differ(crash: Crash, stop: Stop, node: ast.BinOp, left: str, right: str) -> Finding:
    """The error itself says what each side is, where a call hides its value."""
    text = f"Here {quoted(node.left)} is {kind(left)}, and {quoted(node.right)} is {kind(right)}."
    text += " `+` joins only two values of the same kind."
    odd = node.right if left in ("list", "tuple", "str") else node.left
    returns = []
    for each in stop.tree.find(ast.Return):
        function = stop.tree.around(each, ast.FunctionDef)
        if function and function.name == called(odd) and each is not stop.statement:
            returns += [each] if crash.has_run(each) else []
    if returns and crash.ran and {left, right} != {"list", "tuple"}:
        last = max(returns, key=lambda n: crash.ran.get((stop.line.source.filename, n.lineno), -1))
        text += f" {quoted(odd)} got its value from the `return` on line {last.lineno}."
        return Finding(text, stop.tree.line(last), is_cause=False)
    if "list" in (left, right) and "NoneType" not in (left, right):
        text += " To join one item to a list, put it in square brackets."
    return Finding(text, is_cause=False)


def _item_and_collection(crash: Crash, stop: Stop, sign: str, kinds: set[str]) -> Finding | None:
    """A list or a tuple is added to, or compared with, something of another kind."""
    if not kinds & {"list", "tuple"} or "NoneType" in kinds:
        return None
    pairs: list[tuple[ast.expr, ast.expr]] = [(n.target, n.value) for n in stop.find(ast.AugAssign)]
    pairs += [(node.left, node.right) for node in stop.find(ast.BinOp)]
    pairs += [(node.left, node.comparators[0]) for node in stop.find(ast.Compare)]
    for pair in pairs:
        known = [side for side in pair if stop.value(side) is not UNKNOWN]
        if len(known) == 1 and sign[0] == "+" and len(pairs) == 1 and "tuple" not in kinds:
            return Finding(
                f"Here {stop.holding(known[0])}. `+` joins a list only to another list. To add one "
                "item, put it in square brackets.",
                is_cause=False,
                name="items-for-one-item",
            )
        if {type(stop.value(side)).__name__ for side in pair} != kinds:
            continue
        whole, other = sorted(pair, key=lambda n: type(stop.value(n)) not in (list, tuple))
        for side in pair:
            if (found := crash.about_a_value(side, "")).name:
                return found
        start = f"Here {stop.holding(whole)}, and {stop.holding(other)}."
        if sign[0] == "+":
            name = type(stop.value(whole)).__name__
            text = f"{start} `+` joins a {name} only to another {name}."
            if kinds != {"list", "tuple"} or stop.loop_over(other):
                form = "`(item,)`, with the comma" if name == "tuple" else "`[item]`"
                text += f" To add {quoted(other)} as one item, write it in the form {form}."
            return Finding(text, is_cause=False, name="items-for-one-item")
        if kinds != {"list", "tuple"}:
            return Finding(
                f"{start} `{sign}` cannot be used between them. {quoted(whole)} holds several "
                "values: pick the one that you need with square brackets, or use its length.",
                is_cause=False,
                name="whole-for-part",
            )
    return None


def loop_cannot_start(crash: Crash) -> Finding | None:
    stop = crash.stop
    loop = stop.statement if stop else None
    if not stop or not isinstance(loop, ast.For):
        return None
    if crash.says("'int' object is not iterable") and type(stop.value(loop.iter)) is int:
        return Finding(
            f"Here {stop.holding(loop.iter)}, and a `for` loop cannot go through a number. It "
            "needs a list, or `range(...)` to count up to that number.",
            is_cause=False,
            name="not-a-collection",
        )
    if isinstance(loop.target, ast.Tuple) and crash.says("cannot unpack|values to unpack"):
        items, advice = stop.value(loop.iter), ""
        if type(items) is dict:
            advice = (
                " A loop over a dictionary gives only its keys. `items()` gives the values too."
            )
        elif type(items) in (list, tuple, str) and len(loop.target.elts) == 2:
            if not any(type(item) in (list, tuple) for item in items):
                advice = " To get each position together with its item, use `enumerate`."
        return Finding(
            f"This loop splits each item of {quoted(loop.iter)} into {len(loop.target.elts)} "
            f"variables, and the item does not have that many parts.{advice}",
            is_cause=False,
            name="item-cannot-be-split",
        )
    return None


def not_all_text(crash: Crash) -> Finding | None:
    found, stop = crash.says(r"sequence item \d+: expected str instance, (\w+) found"), crash.stop
    if not found or not stop:
        return None
    return Finding(
        f"join puts only texts together, and one of the items that it is given is "
        f"{kind(found[1])}. "
        "Either that item should be left out of the list, or it has to be made into text first.",
        is_cause=False,
    )


def not_a_collection(crash: Crash) -> Finding | None:
    found = crash.says(
        r"'([\w.]+)' (?:object )?(is not subscriptable|is not (?:a container or )?iterable"
        r"|has no len|does not support item|doesn't support item)"
    ) or crash.says(r"cannot unpack non-iterable (\w+) (object)")
    stop = crash.stop
    if not found or not stop:
        return None
    nodes = [node.value for node in stop.find(ast.Subscript)]
    problem = "which has no items to pick with square brackets."
    if "support item" in found[2]:
        problem = "and its items cannot be changed."
        if found[1] == "str" and all(type(node) is ast.Name for node in nodes):
            problem += " Make a list from it, change the list, and make it text again with `join`."
        else:
            problem += " Replace the whole of it, and not one item."
    elif "subscriptable" not in found[2]:
        nodes = [node.iter for node in stop.nodes if isinstance(node, ast.For | ast.comprehension)]
        nodes += [side for node in stop.find(ast.Compare) for side in node.comparators]
        nodes += [argument for node in stop.find(ast.Call) for argument in node.args]
        nodes += [node.value for node in stop.nodes if isinstance(node, ast.Assign | ast.AugAssign)]
        problem = "and this line needs something with items in it, such as a list."
        if found[1] == "int" and stop.find(ast.comprehension):
            problem += " To count up to a number, use `range`."
        added = [node for node in stop.find(ast.AugAssign) if type(stop.value(node.target)) is list]
        if added and type(stop.value(added[0].value)).__name__ == found[1] != "NoneType":
            return Finding(
                f"Here {stop.holding(added[0].value)}. `+=` on a list needs another list on its "
                "right. To add one item, use `append`.",
                is_cause=False,
                name="items-for-one-item",
            )
    node = _of_type(stop, nodes, found[1])
    if node is None:
        return Finding(f"This line has {kind(found[1])}, {problem}", is_cause=False)
    if is_uncalled(stop.value(node)) and "subscriptable" in found[2]:
        return Finding(
            f"{quoted(node)} is a method, and a call takes round brackets. Square ones pick an "
            "item out of a list.",
            name="square-brackets-for-a-call",
        )
    if is_uncalled(stop.value(node)):
        return _not_called(crash, stop, node)
    return crash.about_a_value(node, problem)


def not_a_whole_number(crash: Crash) -> Finding | None:
    found = crash.says(r"indices must be integers.*not '?(\w+)") or crash.says(
        r"'(\w+)' object cannot be interpreted as an integer"
    )
    if crash.stop and crash.says("slice indices must be"):
        ends = (end for n in crash.stop.find(ast.Slice) for end in (n.lower, n.upper) if end)
        kinds = (type(crash.stop.value(end)).__name__ for end in ends)
        found = re.search(r"\b(float|str|list|tuple)", " ".join(kinds))
    stop = crash.stop
    if not found or not stop:
        return None
    nodes = [node.slice for node in stop.find(ast.Subscript)]
    nodes += [end for n in stop.find(ast.Slice) for end in (n.lower, n.upper) if end]
    nodes += [argument for call in stop.find(ast.Call) for argument in call.args]
    problem = "where a whole number is needed."
    problem += {
        "float": " Dividing with / always gives a decimal point; // does not.",
        "str": " Text stays text, even if it is all digits, until int() converts it.",
    }.get(found[1], "")
    if found[1] in ("list", "tuple", "str") and "range" in map(called, stop.nodes):
        problem += " `range` takes a number, such as the length that `len` gives."
    if found[1] in ("list", "tuple") and "pop" in map(called, stop.nodes):
        problem += " `pop` takes the position of an item. `remove` takes the item itself."
    if node := _of_type(stop, nodes, found[1]):
        found_here = crash.about_a_value(node, problem)
        origin = crash.origin(node)
        return found_here._replace(line=origin) if origin and " / " in origin.text else found_here
    return Finding(f"This line has {kind(found[1])} {problem}", is_cause=False)


def text_is_not_a_number(crash: Crash) -> Finding | None:
    found = crash.says(r"invalid literal for int\(\) with base 10: (.*)")
    if not found or not crash.stop:
        return None
    for call in crash.stop.find(ast.Call):
        if called(call) == "int" and call.args and crash.stop.value(call.args[0]) == "":
            problem = "and int() cannot make a number from an empty text. That case needs a test."
            return crash.about_a_value(call.args[0], problem)
        if called(call) == "int" and call.args and repr(crash.stop.value(call.args[0])) == found[1]:
            origin = crash.origin(call.args[0])
            if origin and re.search(r"\[.*:.*\]", origin.text):
                return crash.about_a_value(call.args[0], "and int() needs only digits.")
    return Finding(
        f"int() is given the text {found[1]}, which is not a whole number, so it raises "
        "ValueError. Give it only digits: test the text first, or catch the error.",
        is_cause=False,
    )


def own_error_raised(crash: Crash) -> Finding | None:
    stop = crash.stop
    if stop is None or not isinstance(stop.statement, ast.Raise) or marked_task(crash.error):
        return None
    if crash.says("must derive from BaseException"):
        return Finding(
            "Only an exception can be raised, and this is something else. Raise an object of an "
            "exception class, with the message as its argument.",
            name="raises-no-exception",
        )
    guard = stop.tree.parent[stop.statement]
    if not isinstance(guard, ast.If) or last_name(stop.statement.exc) != type(crash.error).__name__:
        return None
    caller = crash.stop_at(-2) if len(crash.frames) > 1 else None
    if caller and stop.function and caller.line.source != stop.line.source:
        names = [name for name in parameters(stop.function) if name not in ("self", "cls")]
        if given := [stop.holding(ast.Name(name)) for name in names]:
            return Finding(
                f"The call on {caller.line.seen_from(None)} gives "
                f"{stop.tree.name_of(stop.function)} values that it refuses: {listed(given)}. "
                "Check these values, and their order in the call.",
                is_cause=False,
            )
    values = [stop.holding(node) for node in stop.variables(stop.tree.within(guard.test))]
    return Finding(
        f"Your own `raise` ran, because {quoted(guard.test)} was {stop.statement in guard.body}"
        + (f": {listed(values)}." if values else ".")
        + " No error should be raised here. Is the condition wrong, or the value it was given?",
        stop.tree.line(guard) if len(crash.frames) == 1 else None,
        is_cause=False,
    )


def another_error_is_caught(crash: Crash) -> Finding | None:
    """Only for a `try` round one line, which is plainly there for that line's error."""
    stop = crash.stop
    attempt = stop and stop.tree.parent.get(stop.statement)
    if not stop or not isinstance(attempt, ast.Try) or attempt.body != [stop.statement]:
        return None
    if crash.error.__context__ or type(crash.error) not in (IndexError, KeyError, ValueError):
        return None
    caught = attempt.handlers[0].type if len(attempt.handlers) == 1 else None
    if caught is None:
        return None
    return Finding(
        f"Line {stop.line.number} raises {type(crash.error).__name__}, and this `except` catches "
        f"only {quoted(caught)}, so the error is not caught.",
        stop.tree.line(caught),
    )


def error_on_this_line(crash: Crash) -> Finding | None:
    """For any other error: at least the values."""
    stop = crash.stop
    values = [stop.holding(node) for node in stop.variables()] if stop else []
    if not values or not isinstance(crash.error, Exception):
        return None
    return Finding(f"When this line failed, {listed(values)}.", is_cause=False)


RULES = (
    mixed_kinds,
    loop_cannot_start,
    not_all_text,
    not_a_collection,
    not_a_whole_number,
    another_error_is_caught,
    *lookups.RULES,
    text_is_not_a_number,
    own_error_raised,
    error_on_this_line,
)
