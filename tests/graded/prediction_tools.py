"""Compares a student's prediction with what their code really does."""

from oopdeck.checks import Halt, expect_that, standing_in, student_files, student_module

TRACE_WIDTH = 62  # leaves room for the margin of a failure in a window 80 wide


def expect_unchanged(result, original):
    """The code to predict must return what it did when it was supplied."""
    expect_that(
        result, type(result) is type(original) and result == original, "what it gave at first"
    )


def expect_as_predicted(result, prediction, function):
    """`result` is what `function()` returned. If the prediction differs, show each step."""
    if prediction is None:
        raise Halt("no prediction yet: it is still None", "your answer, in place of None")
    # A number in quotes, or a missing capital, is still the right idea.
    if str(prediction).strip().lower() != str(result).lower():
        raise Halt(
            f"{result!r}. This is what each line did:\n{_trace(function)}",
            f"{prediction!r} (your prediction)",
        )


def _trace(function):
    from oopdeck.submission.model import Source
    from oopdeck.trace.record import record
    from oopdeck.trace.text import render

    _, stage, module = function.__module__.split(".")
    filename, name = function.__code__.co_filename, f"{module}.py"
    source = Source(f"{stage}.{module}", name, filename, student_files(stage)[name])
    with standing_in({}):  # afresh, since the first call may have left something behind
        fresh = getattr(student_module(source.module), function.__name__)
        text = render(record(fresh, {filename: source}), TRACE_WIDTH + 4)
    return "\n".join(line.removeprefix("    ") for line in text.split("\n"))
