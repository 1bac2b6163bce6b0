"""Rules for a loop whose passes do not do what they seem to."""

import ast
import re
from collections import Counter
from itertools import pairwise, product
from typing import Any

from ..analysis.effects import SHRINKING, changes_to
from ..analysis.syntax import called, quoted
from .answer import Answer
from .finding import Finding
from .inputs import is_same
from .lab import Edit
from .recording import FAILED, shown
from .replay import leaves
from .variations import is_small


def _loops(answer: Answer) -> list[ast.For | ast.While]:
    return [*answer.find(ast.For), *answer.find(ast.While)]


def _difference(got: Any, expected: Any) -> tuple[Counter[Any], Counter[Any]]:
    """The single values that are extra, and those that are missing."""
    own, right = Counter(leaves(got)), Counter(leaves(expected))
    return own - right, right - own


def _with(answer: Answer, edit: Edit) -> Any:
    assert answer.inputs.call
    with answer.inputs.lab.edited(edit):
        return answer.inputs.answers([answer.inputs.call.arguments])[0]


def loop_left_too_soon(answer: Answer) -> Finding | None:
    """The answer is nearer to the right one if the loop goes on."""
    tree, replay = answer.tree, answer.replay
    extra, missing = _difference(answer.got, answer.expected)
    for loop in answer.find(ast.For) if type(answer.expected) is not bool else []:
        ends = dict.fromkeys(run[-1].statement for run in replay.runs_of(loop))
        for jump in (end for end in ends if isinstance(end, ast.Return | ast.Break)):
            function = tree.around(jump, ast.FunctionDef)
            if function is None or tree.loop_around(jump) is not loop:
                continue
            value = getattr(jump, "value", None)
            (start, middle), end = tree.span(jump), tree.span(function)[1]
            text = (tree.text(value) if called(value) and value else "pass") + (
                f"{tree.source.text[middle:end]}\n{tree.indent(function.body[0])}"
            )
            edit = Edit(tree.source, start, end, text + (tree.text(jump) if value else "pass"))
            after = _with(answer, edit)
            more, less = _difference(after, answer.expected)
            is_nearer = type(after) in (list, tuple, dict) and less < missing and more <= extra
            if not (is_nearer or is_same(after, answer.expected)):
                continue
            if not is_nearer and (effect := answer.inputs.compare(edit)).spoilt >= effect.mended:
                continue
            word = type(jump).__name__.lower()
            text = (
                f"This `{word}` ends the loop on line {loop.lineno} before it has seen every item."
            )
            if is_nearer:
                text += f" So {shown(next(iter(missing - less)))} never gets into the answer."
            else:
                text += " The later items change the answer, so it is too soon to decide."
            return answer.say(jump, text)._replace(name="return-inside-a-loop")
    return None


def item_skipped(answer: Answer) -> Finding | None:
    tree = answer.tree
    extra, missing = _difference(answer.got, answer.expected)
    for loop in answer.find(ast.For):
        name, item = ast.unparse(loop.iter), ast.unparse(loop.target)
        takers = [n for n in changes_to(tree, loop, name) if answer.has_run(n)]
        takers = [n for n in takers if called(n) in SHRINKING or isinstance(n, ast.Delete)]
        is_used = any(each.id == item for each in tree.names(loop, stored=False))
        for run in answer.replay.runs_of(loop) if takers and is_used else []:
            items = run[0].before.get(name)
            if type(items) is not list or run[-1].statement is not loop or item not in run[0].after:
                continue
            seen = Counter(repr(m.after[item]) for m in run[:-1] if m.statement is loop)
            skipped = [each for each in items if seen[repr(each)] < items.count(each)]
            edit = Edit(tree.source, *tree.span(loop.iter), f"list({name})")
            if type(answer.got) in (list, tuple, dict):
                skipped = [each for each in skipped if {*leaves(each)} & {*extra, *missing}]
            if skipped and _with(answer, edit) in (answer.got, FAILED):
                continue
            if skipped:
                return answer.say(
                    takers[0],
                    f"This line takes items out of `{name}` while the loop on line {loop.lineno} "
                    "is going through that same list. The later items move forward, so the loop "
                    f"skips {shown(skipped[0])}.",
                )._replace(name="list-shrinks-in-its-loop")
    return None


def position_moves_past_an_item(answer: Answer) -> Finding | None:
    """A `while` loop takes out the item at its position, and moves on in the same pass."""
    extra, _ = _difference(answer.got, answer.expected)
    for loop in answer.find(ast.While):
        places = [n for n in answer.tree.find(ast.Subscript, loop) if type(n.slice) is ast.Name]
        names = dict.fromkeys((ast.unparse(n.value), ast.unparse(n.slice)) for n in places)
        for (name, counter), run in product(names, answer.replay.runs_of(loop)):
            for taker, step in pairwise(m for m in run if m.before != m.after):
                old, new, at = (
                    taker.before.get(name),
                    taker.after.get(name),
                    taker.after.get(counter),
                )
                if type(old) is not list or type(at) is not int or not 0 <= at < len(old) - 1:
                    continue
                is_one_pass = not any(
                    taker.start < m.start < step.start for m in answer.replay.of(loop)
                )
                if new != old[:at] + old[at + 1 :] or step.after.get(counter) != at + 1:
                    continue
                if is_one_pass and {*leaves(old[at + 1])} & {*extra}:
                    return answer.say(
                        step.statement,
                        f"Line {taker.statement.lineno} removes the item at position `{counter}`, "
                        f"so the next item, {shown(old[at + 1])}, moves into that place. This line "
                        f"then increases `{counter}`, so that item is skipped.",
                    )._replace(name="list-shrinks-in-its-loop")
    return None


def every_pass_is_the_same(answer: Answer) -> Finding | None:
    tree = answer.tree
    for loop in answer.find(ast.For):
        last = loop.body[-1]
        if not isinstance(last, ast.Assign) or any(type(n) is not ast.Assign for n in loop.body):
            continue
        name = ast.unparse(last.targets[0])
        read = {each.id for node in loop.body for each in tree.names(node, stored=False)}
        values = [repr(moment.after.get(name)) for moment in answer.replay.of(last)]
        if name.isidentifier() and name not in read and len(values) > 1 == len(set(values)):
            if not read & {each.id for each in tree.find(ast.Name, loop.target)}:
                return answer.say(
                    last,
                    f"Every pass gives `{name}` the same value, because {quoted(last.value)} does "
                    "not use the result of the pass before. So the result is the same as after "
                    "one pass.",
                )
    return None


def counter_not_started_again(answer: Answer) -> Finding | None:
    tree = answer.tree
    for inner in answer.find(ast.While):
        outer = tree.loop_around(inner)
        runs = answer.replay.runs_of(inner) if outer else []
        if not outer or len(runs) < 3 or len(runs[0]) == 1 or any(len(r) > 1 for r in runs[1:]):
            continue
        for name in (each.id for each in tree.find(ast.Name, inner.test)):
            changes, value = changes_to(tree, inner, name), runs[1][0].before.get(name)
            if changes and changes == changes_to(tree, outer, name) and type(value) is int:
                return answer.say(
                    inner,
                    f"This loop runs only in the first pass of the loop on line {outer.lineno}. "
                    f"After that `{name}` stays {value}, so {quoted(inner.test)} is false at once. "
                    f"Nothing starts `{name}` again for each outer pass.",
                )
    return None


def loop_variable_changed(answer: Answer) -> Finding | None:
    """A `for` loop gives its variable the next value, whatever the last pass did to it."""
    tree, replay = answer.tree, answer.replay
    for loop in answer.find(ast.For):
        name = ast.unparse(loop.target)
        reads = [each for each in tree.names(loop, stored=False) if each.id == name]
        for change in changes_to(tree, loop, name)[1:]:
            if not isinstance(change, ast.Assign | ast.AugAssign):
                continue
            inner = tree.loop_around(change)
            is_read = any(each.lineno > change.lineno for each in reads)
            if is_read and inner is loop or not inner or type(inner) is ast.For and inner != loop:
                continue
            for one, two in (pair for run in replay.runs_of(loop) for pair in pairwise(run)):
                was, now = one.after.get(name), two.after.get(name)
                start = f"Line {change.lineno} makes `{name}` {shown(was)}, but"
                if two.statement is not loop or one.statement is loop:
                    continue
                if called(loop.iter) == "range" and type(was) is type(now) is int and was > now:
                    return answer.say(
                        change,
                        f"{start} the `for` loop on line {loop.lineno} then makes it {now}. A "
                        "`for` loop always takes its own next value. To jump ahead, use `while`.",
                    )
                is_changed = one.statement is change and one.before.get(name) != was
                is_a_value = type(was) in (int, float, str) and called(loop.iter) != "range"
                if is_changed and is_a_value and not is_read:
                    return answer.say(
                        change,
                        f"{start} nothing uses that value. To assign to a loop's variable does "
                        f"not change the item in {quoted(loop.iter)}.",
                    )
    return None


def last_group_left_out(answer: Answer) -> Finding | None:
    """One branch collects a group, and another adds it to the result when the next one starts."""
    tree, got, expected = answer.tree, answer.got, answer.expected
    if type(got) is not type(expected) or type(got) not in (list, tuple, str, dict, int):
        return None
    is_short = got < expected if type(got) is int else len(got) < len(expected)
    for branch in answer.find(ast.If) if is_short else []:
        loop, function = tree.loop_around(branch), tree.around(branch, ast.FunctionDef)
        if not loop or not function or not branch.orelse or not answer.replay.of(loop):
            continue
        reads = tree.names(function, stored=False)
        later = {each.id for each in reads if each.lineno > (loop.end_lineno or 0)}
        end = answer.replay.of(loop)[-1]
        for collects, adds in (branch.body, branch.orelse), (branch.orelse, branch.body):
            kept = {n for n in later for node in adds if changes_to(tree, node, n)}
            used = {each.id for node in adds for each in tree.names(node, stored=False)} - later
            for name in sorted(used) if kept else []:
                grows = [n for node in collects for n in changes_to(tree, node, name)]
                is_growing = grows and (
                    isinstance(grows[0], ast.AugAssign | ast.Expr)
                    or f"= {name} +" in ast.unparse(grows[0])
                )
                if is_growing and end.after.get(name):
                    adder = next(n for node in adds for n in changes_to(tree, node, min(kept)))
                    return answer.say(
                        adder,
                        f"This line uses `{name}` only when a group ends inside the loop. When the "
                        f"loop is over, `{name}` is {shown(end.after[name])}, and no line after "
                        "the loop uses it. So the last group is left out.",
                    )
    return None


def work_undone(answer: Answer) -> Finding | None:
    """A list is the right answer after some passes, and the later ones change it again."""
    expected, replay = answer.expected, answer.replay
    if type(expected) not in (list, tuple) or len(expected) < 3 or not answer.is_reordered:
        return None
    for loop in (each for each in _loops(answer) if each in answer.function.body):
        moments = replay.of(loop)
        for number, moment in enumerate(moments[1:-1], start=1):
            for name, value in moment.before.items():
                if value == list(expected) and moments[-1].after.get(name) != value:
                    return answer.say(
                        loop,
                        f"After pass {number}, `{name}` is {shown(value)}, which is right. But the "
                        "loop continues, and its later passes change that. It must stop sooner.",
                    )
    return None


def loop_runs_zero_times(answer: Answer) -> Finding | None:
    """For an input that is not small, so the loop was meant to run."""
    if answer.is_recursive or is_small((*answer.given.values(),)):
        return None
    for loop in _loops(answer):
        runs = answer.replay.runs_of(loop)
        if loop in answer.function.body and runs and all(len(run) == 1 for run in runs):
            head = loop.iter if isinstance(loop, ast.For) else loop.test
            if isinstance(loop, ast.For) and called(head) != "range":
                continue  # the fault is then where the collection is made
            text = (
                f"{quoted(head)} is {'empty' if isinstance(loop, ast.For) else 'false'}"
                f"{answer.replay.known(runs[0][0], head)}, so this loop runs zero times."
            )
            if re.fullmatch(r"range\([^,]+, -?[01]\)", ast.unparse(head)):
                text += " A range counts down only if it has a third argument, such as -1."
            return answer.say(loop, text)
    return None
