"""Compares a student's prediction with what their code really does.

These word their own failures: the code is right as it is, so no diagnosis should ask to change it.
"""

import ast
import inspect
import textwrap

from oopdeck.checks import Verdict, student_files

from . import prediction_examples

TRACE_WIDTH = 72  # leaves room for the margin of a failure in a window 80 wide


def expect_unchanged(result, original, function):
    """The code to predict must return what it did when it was supplied."""
    if type(result) is not type(original) or result != original:
        raise Verdict(
            f"{function.__name__}() no longer returns what it did at first. Undo your changes in "
            "this file, and change only your prediction.",
            f"{_path(function)}:{function.__code__.co_firstlineno}",
        )


def expect_as_predicted(function, prediction, result, example, because):
    """`prediction` must be `result`, written out. If it is not, `example` shows the idea.

    `example` names a function of prediction_examples.py, after any classes that it uses.
    """
    assignments = _predictions_in(_text(function))
    where = f"{_path(function)}:{assignments[-1].lineno if assignments else 1}"
    if prediction is None:
        raise Verdict("Still to do: write your prediction in place of None.", where, todo=True)
    if not assignments or any(_is_worked_out(each.value) for each in assignments):
        raise Verdict(
            "This line has Python work the answer out, so it is not a prediction. Read "
            f"{function.__name__}(), and write the answer itself: a number, or text in quotes.",
            where,
            name="computes-the-prediction",
        )
    # A number in quotes, or a missing capital, is still the right idea.
    if str(prediction).strip().lower() != str(result).lower():
        raise Verdict(
            f"You predicted {prediction!r}, but {function.__name__}() returns something else. "
            f"Here is another program with the same idea in it:\n\n{_worked_through(example)}"
            f"\n\n{because}\n\nNow read {function.__name__}() again, and make a new prediction.",
            where,
            name=f"mispredicts-{function.__name__.replace('_', '-')}",
        )


def _predictions_in(text):
    found = []
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any("predicted_" in ast.unparse(target) for target in targets):
                found.append(node)
    return sorted(found, key=lambda node: node.lineno)


def _is_worked_out(value):
    return any(isinstance(node, ast.Name | ast.Call) for node in ast.walk(value))


def _path(function):
    return function.__module__.removeprefix("stages.").replace(".", "/") + ".py"


def _text(function):
    stage, _, name = _path(function).partition("/")
    return student_files(stage).get(name, "")


def _worked_through(example):
    """Its code, and what each line of it does."""
    from oopdeck.submission.model import Source
    from oopdeck.trace.record import record
    from oopdeck.trace.text import render

    whole = inspect.getsource(prediction_examples)
    parts = {node.name: node for node in ast.parse(whole).body if hasattr(node, "name")}
    text = "\n\n".join(ast.get_source_segment(whole, parts[name]) for name in example.split())
    source, names = (
        Source("example", "example.py", "<example>", text),
        {"__name__": "stages.example"},
    )
    exec(compile(text, source.filename, "exec"), names)
    steps = render(record(names[example.split()[-1]], {source.filename: source}), TRACE_WIDTH)
    code, trace = (textwrap.indent(textwrap.dedent(each), "  ") for each in (text, steps))
    code = "\n".join(line for line in code.split("\n") if line)
    return f"{code}\n\nThis is what each of its lines does:\n\n{trace}"
