"""Runs the change that a rule's words imply, and corrects the words if it does not help."""

import ast
import re
from itertools import pairwise

from ..analysis.syntax import called, parameters, quoted
from ..analysis.tree import tree_of
from ..checks.signals import Mismatch
from .empty_input import empty_names, tests_for_empty
from .finding import Finding
from .inputs import Call, Inputs, is_same
from .lab import Edit
from .repair.trials import nearness
from .replay import Replay
from .variations import is_plain

MOST_NAMES = 8


def tried(inputs: Inputs, finding: Finding | None) -> Finding | None:
    """None if the flaw has nothing to do with the failure."""
    trial = TRIALS.get(finding.name) if finding else None
    call = inputs.call if trial else None
    return trial(inputs, call, finding) if finding and trial and call else finding


def _with_a_copy(inputs: Inputs, call: Call, finding: Finding) -> Finding | None:
    """A loop that skips items is not the cause if it does no better on a copy of its list."""
    tree, before = call.tree, inputs.evidence.error
    if not finding.line or finding.line.source != tree.source:
        return finding
    for loop in tree.ancestors(tree.statement_at(finding.line.number) or tree.root):
        if isinstance(loop, ast.For) and f"line {loop.lineno} goes through" in finding.text:
            if called(loop.iter) == "range":
                steps, name = inputs.recording.at(loop), finding.text.split("`")[1]
                lists = [step.values.get(name) for step in steps]
                sizes = {len(each) if type(each) is list else -1 for each in lists}
                return None if len(sizes) == 1 and -1 not in sizes else finding
            edit = Edit(tree.source, *tree.span(loop.iter), f"list({tree.text(loop.iter)})")
            after, _ = inputs.lab.run_with(edit, inputs.evidence.check.id)
            if isinstance(after, Mismatch) and isinstance(before, Mismatch):
                return finding if nearness(after) > nearness(before) else None
            return None if type(after) is type(before) else finding
    return finding


def _with_the_result_kept(inputs: Inputs, call: Call, finding: Finding) -> Finding | None:
    """A result that is thrown away does no harm if it equals what it was made from."""
    if not finding.line or finding.line.source != call.tree.source:
        return finding
    line = call.tree.statement_at(finding.line.number)
    use = getattr(line, "value", None)
    if not line or not isinstance(use, ast.Call) or inputs.evidence.failure.got is None:
        return finding
    subject = getattr(use.func, "value", use.args[0] if use.args else use)
    replay = Replay(inputs, call.tree)
    pairs = [(replay.value(m, use), replay.value(m, subject)) for m in replay.of(line)]
    return None if pairs and all(is_plain(a) and a == b for a, b in pairs) else finding


def _without_the_return(inputs: Inputs, call: Call, finding: Finding) -> Finding | None:
    """What follows a function's last `return` may be only an earlier attempt."""
    tree, body = call.tree, call.function.body
    for jump, after in pairwise(body):
        if isinstance(jump, ast.Return) and jump.value and tree.line(after) == finding.line:
            rest = "".join(
                f"{tree.text(node)}\n{tree.indent(node)}" for node in body[body.index(after) :]
            )
            edit = Edit(tree.source, *tree.span(jump), rest + tree.text(jump))
            return None if inputs.lab.run_with(edit, inputs.evidence.check.id)[0] else finding
    return finding


def _with_a_pass(inputs: Inputs, call: Call, finding: Finding) -> Finding | None:
    """A loop that runs zero times replaces nothing."""
    tree = call.tree
    for loop in tree.find(ast.For):
        if tree.line(loop) == finding.line and not inputs.evidence.has_run(tree, loop.body[0]):
            return None
    return finding


def _with_another_name(inputs: Inputs, call: Call, finding: Finding) -> Finding | None:
    """The name that was meant is one with which the check passes, or at least the line does."""
    evidence, lab = inputs.evidence, inputs.lab
    name, frames = getattr(evidence.error, "name", ""), lab.code.student_frames(evidence.error)
    if not name or not evidence.chain or not frames:
        return finding
    source, number = evidence.chain[0]
    tree, start = tree_of(source), f"The name `{name}` does not exist here"
    function = tree.around(tree.statement_at(number) or tree.root, ast.FunctionDef)
    if function is None or any(each.id == name for each in tree.names(function, stored=True)):
        return finding

    def error_with(other: str) -> BaseException | None:
        text = re.sub(rf"(?<![.\w]){name}\b", other, tree.text(function))
        return lab.run_with(Edit(source, *tree.span(function), text), evidence.check.id)[0]

    alike = re.match(rf"{start}, but `(\w+)` does", finding.text)
    if alike:
        error = error_with(alike[1])
        lines = [line for _, line in lab.code.student_frames(error)] if error else []
        if lines[-1:] != [number] or not isinstance(error, TypeError | ValueError | AttributeError):
            return finding
    known = [each for each in frames[-1][0].f_locals if each.isidentifier() and each[0] != "_"]
    known = [each for each in known if each not in {n.id for n in tree.names(function, False)}]
    fitting = [each for each in known[:MOST_NAMES] if not error_with(each)]
    if len(fitting) == 1:
        return finding._replace(text=f"{start}. Did you mean `{fitting[0]}`?")
    unused = [each for each in known if each in parameters(function)]
    if len(unused) == 1 and "is local to" in finding.text:  # a line copied from another function
        text = f"{start}. `{function.name}` is given `{unused[0]}`, and never uses it."
        return finding._replace(text=f"{text} Is that the value that you meant?")
    if alike:
        text = f"{start}. Give it a value before this line, or use the value that you meant."
        return finding._replace(text=text)
    return finding


def _with_the_empty_case(inputs: Inputs, call: Call, finding: Finding) -> Finding | None:
    """To reach the student's own answer for an empty list is no help if that answer is wrong."""
    tree = call.tree
    empty = re.search(r"`(\w+)` is empty.*?\.(?= |$)", finding.text)
    if empty and empty[1] in call.values and not empty_names(call.values):
        text = f"Here {empty[0]} It was not empty at the start"
        if call.function.name not in map(called, tree.within(call.function)):
            return Finding(f"{text} of the call.", finding.line, False, "no-such-item")
        text += (
            ": the function has called itself until nothing is left. No test stops those calls "
            "before this line, so it needs one for that case."
        )
        return Finding(text, finding.line, False, "recursion-goes-too-far")
    for name in empty_names(call.values):
        for test in tests_for_empty(tree, call.function, name):
            branch = tree.statement_of(test)
            first = branch.body[0] if isinstance(branch, ast.If) else None
            if not isinstance(first, ast.Return) or quoted(test) not in finding.text:
                continue
            try:
                answer = ast.literal_eval(first.value or ast.Constant(None))
            except (ValueError, TypeError):
                continue
            if inputs.rows and not is_same(answer, inputs.rows[0].right):
                more = f"Also, line {first.lineno} gives {answer!r}, which is wrong for this case."
                return finding._replace(text=f"{finding.text} {more}")
    return finding


TRIALS = {
    "list-shrinks-in-its-loop": _with_a_copy,
    "result-thrown-away": _with_the_result_kept,
    "line-never-runs": _without_the_return,
    "parameter-overwritten": _with_a_pass,
    "undefined-name": _with_another_name,
    "empty-input-not-handled": _with_the_empty_case,
    "wrong-test-for-empty": _with_the_empty_case,
}
