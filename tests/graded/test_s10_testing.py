"""Stage 10: the student's own tests must pass on correct code, and catch planted bugs."""

import re
from functools import lru_cache

from oopdeck.checks import Verdict, check, remark, student_files

from .bug_hunt.bugs import BUGS

STAGE = "s10_testing"
FILES = {
    "test_cards.py": ["10.1", "10.2", "10.3"],
    "test_dealing.py": ["10.4", "10.5"],
    "test_timed_snap.py": ["10.6", "10.7"],
    "test_vampire.py": ["10.8", "10.9"],
}
SECONDS = 30  # whichever check comes first does the work of all
MOST_NOTES = 4
MARKER = r'raise NotImplementedError\("(Task {}: [^"]*)'


def hunt():
    """What became of every test and every bug. It is worked out once, for all the checks."""
    return _hunt(tuple(student_files(STAGE).items()))


@lru_cache(maxsize=1)
def _hunt(files):
    from .bug_hunt.hunt import Hunt  # which imports pytest, and that takes a while

    return Hunt(STAGE, dict(files))


def still_to_do(task):
    """A verdict, if the task's `raise` line is still there."""
    for name, text in student_files(STAGE).items():
        if found := re.search(MARKER.format(re.escape(task)), text):
            line = text.count("\n", 0, found.start()) + 1
            message = f"Still to do: {found[1]}. Replace the `raise` line."
            return Verdict(message, f"{STAGE}/{name}:{line}", todo=True)
    return None


def stop_if_no_test_is_written(task):
    text = "\n".join(student_files(STAGE).values())
    tests, markers = text.count("def test"), len(re.findall(MARKER.format(r"[\d.]+"), text))
    if tests <= markers and "assert" not in text and (verdict := still_to_do(task)):
        raise verdict


def names_of(tests):
    names = [name or file for file, name in tests]
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if names[4:] else "")


def file_of(task):
    return next(name for name, tasks in FILES.items() if task in tasks)


def missed_bugs(*tasks):
    return [bug for bug in BUGS if bug.task in tasks and bug.name not in hunt().caught]


def possible_reasons(file):
    """Why the tests in this file may catch less than their writer expects."""
    reasons = [sentence for _, sentence in hunt().notes.get(file, [])][:MOST_NOTES]
    if set_aside := [test for test in hunt().faults if test[0] == file]:
        reasons.insert(0, f"Set aside, so not counted: {names_of(set_aside)}. Task 10.1 says why.")
    if not reasons and not any(test[0] == file for test in hunt().trusted):
        reasons.append(f"{file} has no test that runs. A test's name must begin with test_.")
    return reasons


def failure(task, *paragraphs):
    return still_to_do(task) or Verdict("\n\n".join(paragraphs), f"{STAGE}/{file_of(task)}:1")


def remark_on_weak_tests():
    """A file with a missed bug has these notes beside that bug."""
    for file, notes in hunt().notes.items():
        if not missed_bugs(*FILES.get(file, [])):
            for name, sentence in notes:
                remark(sentence, about=name)


@check("10.1", seconds=SECONDS)
def test_every_test_can_be_trusted():
    """Every test passes on correct code, in every design and every time"""
    stop_if_no_test_is_written("10.1")
    if faults := hunt().faults:
        first, *others = faults
        also = f"\n\nAlso set aside: {names_of(others)}." if others else ""
        raise Verdict(faults[first].message + also, faults[first].where, name=faults[first].name)
    if not hunt().caught:
        message = "Your tests catch no bug yet. Test that an ace is worth 14."
        raise failure("10.1", message, *possible_reasons(file_of("10.1")))


def check_for(bug):
    def test():
        stop_if_no_test_is_written(bug.task)
        missed = missed_bugs(bug.task)
        if bug in missed:
            reasons = possible_reasons(file_of(bug.task)) if bug is missed[0] else []
            raise failure(bug.task, f"No test of yours catches this bug: {bug.noticed}.", *reasons)
        remark_on_weak_tests()

    test.__name__ = test.__qualname__ = f"test_catches_{bug.name}"
    test.__doc__ = f"Catch this bug: {bug.noticed}"
    return check(bug.task, seconds=SECONDS)(test)


globals().update({test.__name__: test for test in map(check_for, BUGS)})
