"""Why a loop had to be stopped."""

import ast
from collections import deque
from types import FrameType

from ..analysis.effects import changes_to
from ..analysis.syntax import called, quoted
from ..analysis.tree import Line, tree_of
from ..analysis.words import listed
from . import blame
from .evidence import Evidence
from .finding import Finding
from .recording import LONGEST_SHOWN, Step
from .variations import is_plain
from .watching import watch

LAST_STEPS = 600
NAME = "endless-loop"
NEVER_ENDS = "This loop never ends."
WHY_UNKNOWN = f"{NEVER_ENDS} What should change on each pass to make it stop, and does that happen?"


def endless_loop(evidence: Evidence) -> Finding:
    """It is the cause only if it is plain why the loop's test stays true."""
    outermost = blame.innermost_while(evidence.chain) if evidence.chain else None
    line, passes = _watched(evidence, outermost) if outermost else (None, [])
    place = None if line == outermost else line
    if line and (why := _why_stuck(evidence, line, passes)):
        return Finding(f"{NEVER_ENDS} {why}", place, name=NAME)
    text = WHY_UNKNOWN
    if line and (why := _what_its_values_do(line, passes)):
        text = f"{NEVER_ENDS} {why}"
    if evidence.failure.uses("except:") or evidence.failure.uses("except BaseException"):
        text += (
            " An `except` that catches everything can hide the error that would have stopped it."
        )
    return Finding(text, place, is_cause=False, name=NAME)


def _watched(evidence: Evidence, outermost: Line) -> tuple[Line, list[Step]]:
    """The innermost loop that the run stays in, and the last lines that ran there."""
    tree = tree_of(outermost.source)
    outer = tree.statement_at(outermost.number)
    if not isinstance(outer, ast.While) or tree.find(ast.Attribute, outer.test):
        return outermost, []
    steps: deque[Step] = deque(maxlen=LAST_STEPS)

    def note(frame: FrameType, event: str, argument: object) -> None:
        code, number = frame.f_code, frame.f_lineno
        if event == "line" and code.co_filename == tree.source.filename and code.co_name[0] != "<":
            if outer.lineno <= number <= (outer.end_lineno or 0):
                values = {k: repr(v) for k, v in frame.f_locals.items() if is_plain(v)}
                steps.append(Step(number, values, 0))

    watch(evidence, evidence.run, note)
    if len(steps) < LAST_STEPS:
        return outermost, []
    lines = {step.line for step in steps}
    loops = tree.find(ast.While, outer)
    stuck = [n for n in loops if n.lineno <= min(lines) and max(lines) <= (n.end_lineno or 0)]
    return tree.line(stuck[-1]), list(steps)


def _what_its_values_do(line: Line, steps: list[Step]) -> str:
    """A line that should move the loop on runs, and changes nothing."""
    tree = tree_of(line.source)
    loop = tree.statement_at(line.number)
    if not isinstance(loop, ast.While) or not steps:
        return ""
    for name in dict.fromkeys(each.id for each in tree.find(ast.Name, loop.test)):
        changes = [
            n for n in changes_to(tree, loop, name) if any(s.line == n.lineno for s in steps)
        ]
        values = {step.values.get(name, "") for step in steps if step.line == loop.lineno}
        if changes and len(values) == 1 and 0 < len(value := values.pop()) <= LONGEST_SHOWN:
            lines = " and ".join(f"line {node.lineno}" for node in changes)
            return (
                f"`{name}` is {value} at the start of one pass after another. After {lines}, it "
                "has that same value again, so the loop's test stays true."
            )
        is_exact = isinstance(loop.test, ast.Compare) and isinstance(loop.test.ops[0], ast.NotEq)
        if is_exact and len(changes) == 1 and len(values) > 2:
            return (
                f"{quoted(loop.test)} is false only when its two sides are exactly equal. Line "
                f"{changes[0].lineno} keeps changing `{name}`, and they never are."
            )
    return ""


def _why_stuck(evidence: Evidence, line: Line, steps: list[Step]) -> str:
    tree = tree_of(line.source)
    loop = tree.statement_at(line.number)
    if not isinstance(loop, ast.While) or tree.find(ast.Attribute, loop.test):
        return ""
    is_left = any(
        isinstance(node, ast.Return | ast.Raise | ast.Break) for node in tree.within(loop)
    )
    if isinstance(loop.test, ast.Constant) and not is_left and not tree.around(loop, ast.Try):
        return "It has no `break` or `return` inside it. Add one where its work is done."
    calls = set(map(called, tree.find(ast.Call, loop.test)))
    names = list(dict.fromkeys(n.id for n in tree.find(ast.Name, loop.test) if n.id not in calls))
    if not names or calls - {"len"}:
        return ""
    positions = {ast.unparse(node.slice) for node in tree.find(ast.Subscript, loop)}
    if isinstance(loop.test, ast.Compare) and isinstance(loop.test.left, ast.Name) and calls:
        positions.add(loop.test.left.id)  # it is compared with a length
    names = [name for name in names if name in positions] or names
    changes = [node for name in names for node in changes_to(tree, loop, name)]
    if any(evidence.has_run(tree, node) for node in changes):
        lines = {step.line for step in steps}
        states = {tuple(map(step.values.get, names)) for step in steps}
        if len(states) != 1 or None in states.pop() or any(n.lineno in lines for n in changes):
            return ""
        known = listed([f"`{name}` is {steps[-1].values[name][:LONGEST_SHOWN]}" for name in names])
        return (
            f"When {known}, a pass does not reach line {changes[0].lineno}, or any other line that "
            "changes what the loop tests. So every later pass is the same."
        )
    if is_left and not changes:
        return ""
    stays = "so the loop's test stays true"
    shown = listed([f"`{name}`" for name in names]).replace(" and ", " or ")
    if changes:
        return f"Line {changes[0].lineno} changes {shown}, but it never runs here, {stays}."
    outer = tree.parent[loop]
    later = [n for name in names for n in changes_to(tree, outer, name) if n.lineno > loop.lineno]
    if later:
        return (
            f"Nothing inside the loop changes {shown}, {stays}. Line {later[0].lineno} does, but "
            "it is not indented far enough to be inside the loop."
        )
    return f"Nothing inside the loop changes {shown}, {stays}."
