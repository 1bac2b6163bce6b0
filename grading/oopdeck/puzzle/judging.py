"""Runs a task's checks on other texts of the stage's files."""

import warnings
from collections.abc import Mapping

from ..checks import standing_in
from ..checks.showing import show_error
from ..checks.signals import Endless, Mismatch, Verdict
from ..engine.job import Guarded, Job
from ..engine.suites import Case

LONGEST_VALUE = 200


class Judge:
    def __init__(self, task: str, cases: list[Case], guarded: Guarded) -> None:
        self._cases = [c for c in cases if c.check.task == task and not c.check.is_private]
        self._others = [c for c in cases if c.check.task != task and not c.check.is_private]
        self._guarded = guarded

    def passes(self, texts: Mapping[str, str]) -> bool:
        return not self.failure(texts)

    def breaks_another_task(self, texts: Mapping[str, str], before: Mapping[str, str]) -> bool:
        with standing_in(texts):
            failing = [case for case in self._others if self._guarded(case.run)]
        with standing_in(before):
            return not all(self._guarded(case.run) for case in failing)

    def failure(self, texts: Mapping[str, str]) -> str:
        with standing_in(texts):
            for case in self._cases:
                if error := self._guarded(case.run):
                    self._cases.remove(case)
                    self._cases.insert(0, case)  # it is the likeliest to fail the next try too
                    return f"This check fails: {case.check.title}\n\n{_in_words(error)}"
        return ""


def _in_words(error: BaseException) -> str:
    if isinstance(error, Mismatch):
        expected, got = error.expected_text[:LONGEST_VALUE], error.got_text[:LONGEST_VALUE]
        return f"  expected  {expected}\n  got       {got}"
    if isinstance(error, Endless):
        return "The code went on and on, so it was stopped."
    if isinstance(error, Verdict):
        return error.message
    return f"The code stopped with {show_error(error)}"


def judge(task: str, texts: dict[str, str], job: Job, cases: list[Case], guarded: Guarded) -> str:
    for text in texts.values():
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                compile(text, "", "exec", dont_inherit=True)
        except SyntaxError as error:
            line = text.split("\n")[(error.lineno or 1) - 1].strip()
            return f"Python cannot read the lines in this order. It stops at `{line}`."
    return Judge(task, cases, guarded).failure(texts)
