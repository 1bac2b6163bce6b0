"""Compares a student's prediction with what their code really does.

These word their own failures: the code is right as it is, so no diagnosis should ask to change it.
"""

import textwrap

from oopdeck.checks import Verdict, standing_in, student_files, student_module

TRACE_WIDTH = 72  # leaves room for the margin of a failure in a window 80 wide


def expect_unchanged(result, original, function):
    """The code to predict must return what it did when it was supplied."""
    if type(result) is not type(original) or result != original:
        raise Verdict(
            f"{function.__name__}() no longer returns what it did at first. Undo your changes in "
            "this file, and change only your prediction.",
            f"{_path(function)}:{function.__code__.co_firstlineno}",
        )


def expect_as_predicted(result, prediction, function, because):
    """If the prediction is not what `function()` returns, show what each of its lines did."""
    # A number in quotes, or a missing capital, is still the right idea.
    if str(prediction).strip().lower() == str(result).lower():
        return
    lines = enumerate(_text(function).split("\n"), start=1)
    line = max((number for number, text in lines if text.startswith("predicted_")), default=1)
    where = f"{_path(function)}:{line}"
    if prediction is None:
        raise Verdict("Still to do: write your prediction in place of None.", where, todo=True)
    raise Verdict(
        f"You predicted {prediction!r}, but {function.__name__}() returns {result!r}. "
        f"This is what each line did:\n\n{_trace(function)}\n\n{because}\n\n"
        "Now change your prediction, and check again.",
        where,
        name=f"mispredicts-{function.__name__.replace('_', '-')}",
    )


def _path(function):
    return function.__module__.removeprefix("stages.").replace(".", "/") + ".py"


def _text(function):
    stage, _, name = _path(function).partition("/")
    return student_files(stage).get(name, "")


def _trace(function):
    from oopdeck.submission.model import Source
    from oopdeck.trace.record import record
    from oopdeck.trace.text import render

    module, filename = function.__module__.removeprefix("stages."), function.__code__.co_filename
    source = Source(module, _path(function), filename, _text(function))
    with standing_in({}):  # afresh, since the first call may have left something behind
        fresh = getattr(student_module(module), function.__name__)
        steps = render(record(fresh, {filename: source}), TRACE_WIDTH)
    return textwrap.indent(textwrap.dedent(steps), "  ")
