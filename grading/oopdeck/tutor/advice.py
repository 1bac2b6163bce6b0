"""Runs the change that a rule's words imply, and corrects the words if it does not help."""

import ast
import re

from ..analysis.syntax import quoted
from .empty_input import empty_names, tests_for_empty
from .finding import Finding
from .inputs import Call, Inputs, is_same
from .lab import Edit


def tried(inputs: Inputs, finding: Finding | None) -> Finding | None:
    """None if the flaw has nothing to do with the failure."""
    trial = TRIALS.get(finding.name) if finding else None
    call = inputs.call if trial else None
    return trial(inputs, call, finding) if finding and trial and call else finding


def _with_a_copy(inputs: Inputs, call: Call, finding: Finding) -> Finding | None:
    """A loop that skips items does no harm if it had no need of them."""
    tree, failure = call.tree, inputs.evidence.failure
    if not inputs.evidence.is_wrong_value or not finding.line or finding.line.source != tree.source:
        return finding
    statement = tree.statement_at(finding.line.number) or tree.root
    for loop in tree.ancestors(statement):
        if isinstance(loop, ast.For) and isinstance(loop.iter, ast.Name):
            if f"line {loop.lineno} " in finding.text:
                edit = Edit(tree.source, *tree.span(loop.iter), f"list({loop.iter.id})")
                error, _ = inputs.lab.run_with(edit, inputs.evidence.check.id)
                return None if error and error.args == failure.error.args else finding
    return finding


def _with_the_other_name(inputs: Inputs, call: Call, finding: Finding) -> Finding | None:
    """A name that looks alike is not the one that was meant, if the line fails with that too."""
    names = re.match(r"The name `(\w+)` does not exist here, but `(\w+)` does", finding.text)
    chain = inputs.evidence.chain
    if not names or not chain:
        return finding
    source, number = chain[0]
    text = re.sub(rf"\b{names[1]}\b", names[2], source.text)
    error, _ = inputs.lab.run_with(
        Edit(source, 0, len(source.text), text), inputs.evidence.check.id
    )
    frames = inputs.lab.code.student_frames(error) if error else []
    if not frames or frames[-1][1] != number or isinstance(error, NameError):
        return finding
    return finding._replace(
        text=f"The name `{names[1]}` does not exist here. Give it a value before this line, or use "
        "the value that you meant."
    )


def _with_the_empty_case(inputs: Inputs, call: Call, finding: Finding) -> Finding | None:
    """To reach the student's own answer for an empty list is no help if that answer is wrong."""
    tree = call.tree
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
    "undefined-name": _with_the_other_name,
    "empty-input-not-handled": _with_the_empty_case,
    "wrong-test-for-empty": _with_the_empty_case,
}
