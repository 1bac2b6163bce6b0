"""A value of the wrong kind, or one that is out of range."""

import ast

from ...analysis.syntax import called, last_name, quoted
from ...analysis.words import listed
from ...checks.signals import marked_task
from ..finding import Finding
from .crash import Crash, Stop
from .words import UNKNOWN, describe, is_uncalled, kind, public_names


def _of_type(stop: Stop, nodes: list[ast.expr], *type_names: str) -> ast.expr | None:
    return next((node for node in nodes if type(stop.value(node)).__name__ in type_names), None)


def _not_called(crash: Crash, stop: Stop, node: ast.expr) -> Finding:
    return Finding(
        f"Here {stop.holding(node)}, so the function itself is used where its answer is wanted. A "
        "call needs round brackets.",
        is_cause=not crash.origin(node),
        name="method-not-called",
    )


def mixed_kinds(crash: Crash) -> Finding | None:
    found = (
        crash.says(r"unsupported operand type\(s\) for (\S+): '([\w.]+)' and '([\w.]+)'")
        or crash.says(r"'(\S+)' not supported between instances of '([\w.]+)' and '([\w.]+)'")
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
        return Finding(
            f"The sort has to compare {kind(left)} with {kind(right)}, and Python does not know "
            "which is the lesser. A sort's key is a function that turns each item into something "
            "that has an order, such as a number.",
            name="items-cannot-be-compared",
        )
    problem = f"{sign} cannot be used between {kind(left)} and {kind(right)}."
    odd_first = sorted(
        {left, right}, key=lambda name: (name in ("int", "float"), name == "str", name)
    )
    node = _of_type(stop, sides, odd_first[0])
    value = stop.value(node) if node else UNKNOWN
    if node and is_uncalled(value):
        return _not_called(crash, stop, node)
    if {left, right} in ({"str", "int"}, {"str", "float"}):
        problem += " Text stays text, even if it is all digits: int() and str() convert."
        if sign == "+":
            node = _of_type(stop, sides, right)
    elif node and type(value).__module__ != "builtins" and public_names(value):
        problem += " Is one of that object's attributes meant?"
    if node is None or isinstance(node, ast.Constant):
        return Finding(f"On this line, {problem}", is_cause=False)
    return crash.about_a_value(node, f"and {problem}")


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
        problem = "whose items cannot be changed. A list's can."
    elif "subscriptable" not in found[2]:
        nodes = [node.iter for node in stop.nodes if isinstance(node, ast.For | ast.comprehension)]
        nodes += [side for node in stop.find(ast.Compare) for side in node.comparators]
        nodes += [argument for node in stop.find(ast.Call) for argument in node.args]
        nodes += [node.value for node in stop.nodes if isinstance(node, ast.Assign | ast.AugAssign)]
        problem = "and this line needs something with items in it, such as a list."
        if found[1] == "int" and any(
            isinstance(n, ast.For | ast.comprehension) for n in stop.nodes
        ):
            problem += " To repeat something a number of times, loop over a range."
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
    stop = crash.stop
    if not found or not stop:
        return None
    nodes = [node.slice for node in stop.find(ast.Subscript)]
    nodes += [argument for call in stop.find(ast.Call) for argument in call.args]
    problem = "where only a whole number will do."
    problem += {
        "float": " Dividing with / always gives a decimal point; // does not.",
        "str": " Text stays text, even if it is all digits, until int() converts it.",
    }.get(found[1], "")
    if node := _of_type(stop, nodes, found[1]):
        found_here = crash.about_a_value(node, problem)
        origin = crash.origin(node)
        return found_here._replace(line=origin) if origin and " / " in origin.text else found_here
    return Finding(f"This line has {kind(found[1])} {problem}", is_cause=False)


def no_such_item(crash: Crash) -> Finding | None:
    stop = crash.stop
    if stop is None or type(crash.error) not in (IndexError, KeyError):
        return None
    if isinstance(stop.statement, ast.Raise):
        return None
    for node in stop.find(ast.Subscript):
        items, index = stop.value(node.value), stop.value(node.slice)
        if type(items) is dict and type(index) in (str, int) and index not in items:
            return Finding(
                f"{quoted(node.value)} has no key {index!r}, and square brackets raise an error "
                "for a key that is not there. Should it be there, or is it a case to allow for?",
                is_cause=False,
            )
        if type(items) in (list, tuple, str) and type(index) is int:
            if not -len(items) <= index < len(items):
                why = "Positions count from 0." if index > 0 else "What if it is that short?"
                text = f"Here {stop.holding(node.value)}, so it has nothing at position {index}."
                return Finding(f"{text} {why}", is_cause=False)
    for node in stop.find(ast.Subscript):  # an index that is not known, or not a plain one
        if type(stop.value(node.value)) in (list, tuple) and type(crash.error) is IndexError:
            text = (
                f"Here {stop.holding(node.value)}, and this line asks for a position beyond that."
            )
            return Finding(f"{text} Does the code count on a longer one?", is_cause=False)
    for call in stop.find(ast.Call):
        if called(call) == "pop" and isinstance(call.func, ast.Attribute):
            if type(stop.value(call.func.value)) is list:
                text = f"Here {stop.holding(call.func.value)}, so pop cannot take that item."
                return Finding(text, is_cause=False)
    return None


def item_not_found(crash: Crash) -> Finding | None:
    stop = crash.stop
    if stop is None or not crash.says(r"^ValueError: .*(not in (list|tuple|deque)|not found)"):
        return None
    for call in stop.find(ast.Call):
        if called(call) in ("remove", "index") and call.args:
            wanted = stop.value(call.args[0])
            is_position = called(call) == "remove" and type(wanted) is int
            return Finding(
                f"{called(call)}(x) looks for an item that equals x, and there is none that equals "
                f"{quoted(call.args[0]) if wanted is UNKNOWN else describe(wanted)}."
                + " To take out the item at a position, a list has another method."
                * is_position,
                is_cause=is_position,
                name="remove-for-pop" * is_position,
            )
    return None


def text_is_not_a_number(crash: Crash) -> Finding | None:
    found = crash.says(r"invalid literal for int\(\) with base 10: (.*)")
    if not found or not crash.stop:
        return None
    return Finding(
        f"int() is given the text {found[1]}, which is not a whole number, so it raises "
        "ValueError. Such text has to be dealt with before it gets here, or the error caught.",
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
    values = [stop.holding(node) for node in stop.variables(stop.tree.within(guard.test))]
    return Finding(
        f"Your own `raise` ran, because {quoted(guard.test)} was {stop.statement in guard.body}"
        + (f": {listed(values)}." if values else ".")
        + " Is the test wrong, or the value that it was given?",
        is_cause=False,
    )


def another_error_is_caught(crash: Crash) -> Finding | None:
    for index in range(-1, -min(len(crash.frames), 4) - 1, -1):
        stop = crash.stop_at(index)
        attempt = stop.tree.around(stop.statement, ast.Try)
        if attempt and stop.line.number <= (attempt.body[-1].end_lineno or 0):
            for handler in attempt.handlers[:1] if crash.error.__context__ is None else ():
                if handler.type and type(crash.error) in (IndexError, KeyError, ValueError):
                    return Finding(
                        f"Line {stop.line.number} raises {type(crash.error).__name__}, and this "
                        f"catches only {quoted(handler.type)}, so the error goes past it.",
                        stop.tree.line(handler),
                        is_cause=len(attempt.body) == 1 and index == -1,
                    )
    return None


def error_on_this_line(crash: Crash) -> Finding | None:
    """For any other error: at least the values."""
    stop = crash.stop
    values = [stop.holding(node) for node in stop.variables()] if stop else []
    if not values or not isinstance(crash.error, Exception):
        return None
    return Finding(f"When this line failed, {listed(values)}.", is_cause=False)


RULES = (
    mixed_kinds,
    not_all_text,
    not_a_collection,
    not_a_whole_number,
    another_error_is_caught,
    no_such_item,
    item_not_found,
    text_is_not_a_number,
    own_error_raised,
    error_on_this_line,
)
