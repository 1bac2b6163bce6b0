"""Rules for a result, an error or a text that the run loses on the way."""

import ast
from collections import Counter
from typing import Any

from ..analysis.syntax import called, parameters, quoted, returns_a_value, target_of
from ..analysis.tree import Tree
from ..checks.showing import show_error
from .answer import Answer
from .errors.words import UNKNOWN
from .finding import Finding
from .recording import shown
from .replay import leaves

SLIPS = TypeError, NameError, AttributeError  # seldom what an `except` is there for


def result_dropped(answer: Answer) -> Finding | None:
    tree, replay = answer.tree, answer.replay
    own = {each.name: each for each in tree.find(ast.FunctionDef) if returns_a_value(each)}
    for line in answer.find(ast.Expr):
        if called(line) not in own:
            continue
        function, callee = tree.around(line, ast.FunctionDef), own[called(line)]
        for moment in replay.of(line):
            result = next((each.result for each in replay.returns_in(moment)[-1:]), None)
            if moment.result is None and answer.got is None and function:
                if callee is function or result is not None:
                    return Finding(
                        f"This line calls {quoted(line)} and does not return its result. Then "
                        f"`{function.name}` ends without a `return`, so it gives None.",
                        tree.line(line),
                        is_cause=callee is function,
                        name="nothing-returned",
                    )
            is_idle = moment.before == moment.after and not _has_other_state(tree)
            is_idle &= "print" not in map(called, tree.within(callee)) or callee is function
            if is_idle and leaves(result) and result not in moment.after.values():
                return answer.say(
                    line,
                    f"{quoted(line)} gives {shown(result)}, and nothing keeps or returns that "
                    "result. Each call has its own variables, so the call changes nothing here.",
                )._replace(name="result-thrown-away")
    return None


def _has_other_state(tree: Tree) -> bool:
    """Whether a call may change something that is not among its caller's variables."""
    defaults = [d for each in tree.find(ast.arguments) for d in each.defaults]
    is_outside = any(map(target_of, tree.root.body)) or tree.find(ast.Global)
    return bool(is_outside) or any(type(each) is not ast.Constant for each in defaults)


def error_hidden(answer: Answer) -> Finding | None:
    """An `except` that catches everything, and only goes on or gives a fixed answer."""
    tree = answer.tree
    for attempt in answer.find(ast.Try):
        handler = attempt.handlers[0] if len(attempt.handlers) == 1 else None
        if not handler or (handler.type and ast.unparse(handler.type) != "Exception"):
            continue
        if set(map(called, tree.within(handler))) - {"", "print"} or answer.is_recursive:
            continue
        if not answer.has_run(handler.body[0]) or tree.loop_around(attempt):
            continue
        for kind, error, step, _ in answer.inputs.recording.events:
            if kind == "exception" and isinstance(error, SLIPS):
                if attempt.lineno < step.line < handler.lineno:
                    return answer.say(
                        tree.statement_at(step.line),
                        f"This line fails with {show_error(error)}. The `except` on line "
                        f"{handler.lineno} catches every error, so it hides this one. Fix this "
                        "line, and catch only the error that you expect.",
                    )
    return None


def text_split_into_letters(answer: Answer) -> Finding | None:
    tree, replay = answer.tree, answer.replay
    words = {w for w in leaves(answer.expected) if type(w) is str and len(w) > 1}
    got = set(leaves(answer.got))
    if not words - got or not any(type(each) is str and len(each) == 1 for each in got):
        return None
    uses: list[tuple[Any, ast.expr]] = [(n, n.value) for n in answer.find(ast.AugAssign)]
    uses += [(c, c.args[0]) for c in answer.calls("extend", "list", "tuple", "set") if c.args]
    for use, part in uses:
        for moment in replay.of(tree.statement_of(use)):
            text = replay.value(moment, part)
            if type(text) is not str or text not in words - got or not set(text) <= got:
                continue
            if type(use) is ast.AugAssign and type(replay.value(moment, use.target)) is not list:
                continue
            how = "put it in square brackets, or use `append`"
            return answer.say(
                use,
                f"{quoted(part)} is the text {text!r}, and {quoted(use)} takes each of its letters "
                f"as a separate item. To keep it whole, {how}.",
            )._replace(name="items-for-one-item", is_cause=True)
    for loop in [] if answer.calls("split") else answer.find(ast.For):
        for moment in replay.of(loop)[:1]:
            text = replay.value(moment, loop.iter)
            is_split = "' '" in ast.unparse(loop) or ".is" in ast.unparse(loop)
            if type(text) is str and " " in text and words & {*text.split()} and not is_split:
                return answer.say(
                    loop,
                    f"{quoted(loop.iter)} is one text, so this loop goes through it letter by "
                    "letter, and not word by word. `split` makes a list of the words.",
                )
    return None


def one_list_in_many_places(answer: Answer) -> Finding | None:
    got, tree = answer.got, answer.tree
    parts = list(got.values()) if type(got) is dict else got if type(got) is list else []
    places = Counter(id(part) for part in parts if type(part) in (list, dict, set))
    if max(places.values(), default=0) < 2:
        return None
    makers: list[ast.AST] = [c for c in answer.calls("fromkeys") if len(c.args) == 2]
    for node in answer.find(ast.BinOp):
        if isinstance(node.op, ast.Mult) and isinstance(node.left, ast.List):
            makers += [node] if any(type(e) is not ast.Constant for e in node.left.elts) else []
    for name in answer.find(ast.Name):
        outer, loop = tree.parent[name], tree.loop_around(name)
        is_stored = isinstance(outer, ast.Assign) and type(outer.targets[0]) is ast.Subscript
        if loop and (is_stored or called(outer) == "append"):
            is_new = any(each.id == name.id for each in tree.names(loop, stored=True))
            if not is_new and type(value := answer.at_the_end.value(name)) in (list, dict, set):
                is_added = getattr(outer, "value", None) is name or name in getattr(
                    outer, "args", ()
                )
                makers += [outer] if is_added and parts.count(value) > 1 else []
    if len(makers) != 1 or type(answer.expected) is not type(got):
        return None
    right = answer.expected.values() if type(got) is dict else answer.expected
    return answer.say(
        makers[0],
        f"{quoted(makers[0])} puts the same list or dictionary in every place, and not a copy. A "
        "change in one place then shows in all of them. Make a new one for each place.",
    )._replace(is_cause=len(set(map(repr, right))) > 1)


def item_lost_in_a_call(answer: Answer) -> Finding | None:
    """A recursive call is given an item that is needed, and neither uses it nor passes it on."""
    replay, names = answer.replay, parameters(answer.function)
    if not answer.is_recursive or type(answer.got) not in (list, tuple):
        return None
    missing = [leaf for leaf in leaves(answer.expected) if leaf not in leaves(answer.got)]
    inside = set(answer.tree.within(answer.function))
    for moment in reversed(replay.moments) if missing else []:
        if moment.result is UNKNOWN or moment.statement not in inside:
            continue
        own = replay.in_call(moment.call)
        name = next((n for n in names if missing[0] in leaves(own[0].before.get(n))), "")
        inner = [m for m in replay.moments if own[0].start < m.start < moment.end and m not in own]
        if not name or any(missing[0] in leaves(list(m.before.values())) for m in inner):
            continue
        if missing[0] in leaves(moment.result) or answer.tree.find(ast.For, answer.function):
            return None
        return answer.say(
            moment.statement,
            f"When `{name}` is {shown(own[0].before[name])}, the call ends on this line and gives "
            f"{shown(moment.result)}. It does not use {shown(missing[0])} or pass it to another "
            "call, so that item is lost.",
        )
    return None


def only_the_keys_are_used(answer: Answer) -> Finding | None:
    for call in answer.calls("max", "min", "sum"):
        if len(call.args) != 1 or call.keywords:
            continue
        for moment in answer.replay.of(answer.tree.statement_of(call))[-1:]:
            if type(answer.replay.value(moment, call.args[0])) is dict:
                if answer.replay.value(moment, call) == answer.got:
                    return answer.say(
                        call,
                        f"{quoted(call.args[0])} is a dictionary, so `{called(call)}` looks only "
                        "at its keys. The values have no effect on the result.",
                    )
    return None


def list_shown_as_text(answer: Answer) -> Finding | None:
    for call in answer.calls("str") if type(answer.got) is type(answer.expected) is str else []:
        for moment in answer.replay.of(answer.tree.statement_of(call))[-1:] if call.args else []:
            items = answer.replay.value(moment, call.args[0])
            if type(items) in (list, tuple) and str(items) == answer.got:
                if answer.got[0] not in answer.expected:
                    return answer.say(
                        call,
                        f"{quoted(call)} keeps the brackets, the commas and the quotes as part of "
                        "the text. Build the text from the items alone.",
                    )
    return None
