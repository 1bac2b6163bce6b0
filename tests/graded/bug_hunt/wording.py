"""Says why a test was set aside."""

import traceback
from typing import NamedTuple

from oopdeck.checks import Blocked, Endless, show, show_error, tidy

OWN_OBJECTS = "Make the test's objects inside it, or in a fixture that has no `scope`."

# By the name of the fault: what the test did, and what to try.
FAULTS = {
    "test-file-cannot-run": ("cannot be run", "None of its tests can count until it runs."),
    "test-fails-on-correct-code": (
        "fails on correct code",
        "So the mistake is in the test. Compare it with what the README promises. If it passes on "
        "your own game, then the test relies on something that only your game does.",
    ),
    "test-relies-on-one-design": (
        "fails on a correct design that {}",
        "It relies on something that is not promised. Task 10.1 in the README lists those things.",
    ),
    "test-is-unsteady": (
        "passes in some runs and fails in others, on the same code",
        "Either it depends on chance, or on what another test did before it. Script every die, and "
        "make the test's objects inside it.",
    ),
    "test-needs-another-test": (
        "fails when it runs by itself",
        "It passes only after another test, or another of its own cases, has changed an object "
        f"that they share. {OWN_OBJECTS}",
    ),
    "test-fails-after-another-test": (
        "passes by itself, but fails after the tests above it",
        f"One of them has changed something that they share. {OWN_OBJECTS}",
    ),
    "test-reads-the-source": (
        "uses {}, which reads a file or the code itself",
        "Code can be written in many right ways. Call it, and assert what it does.",
    ),
    "test-reads-the-keyboard": (
        "uses {}, which waits for a person",
        "Nobody types during a test. Give the game a ScriptedConsole.",
    ),
}


class Fault(NamedTuple):
    name: str
    where: str
    message: str


def fault(name, subject, where, detail="", evidence=""):
    what, advice = FAULTS[name]
    paragraphs = [f"{subject} {what.format(detail)}.", evidence, advice]
    return Fault(name, where, "\n\n".join(filter(None, paragraphs)))


def evidence_of(error, stage, reading):
    """The place in the student's tests that `error` came from, or None; and what happened there."""
    if isinstance(error, Blocked):
        return error.problem.where, error.problem.message
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        package, _, module = frame.f_globals.get("__name__", "").rpartition(".")
        if package.endswith(stage) and (file := f"{module}.py") in reading.files:
            got = _plainly(error)
            if type(error) is AssertionError:
                sides = reading.sides_compared(file, line, frame.f_locals)
                values = " and ".join(f"{code} is {show(value)}" for code, value in sides)
                got = f"False, since {values}" if values else str(error) or "False"
            code = "".join(reading.files[file].split("\n")[line - 1 : line]).strip()
            return f"{stage}/{file}:{line}", f"at        {code}\ngot       {tidy(got)}"
    return None, f"got       {_plainly(error)}"


def _plainly(error):
    if isinstance(error, Endless):
        return "a loop that does not end"
    if type(error).__name__ == "FixtureLookupError":
        return f"a parameter, {error.argname}, that no fixture or parametrize gives a value"
    if show_error(error).startswith("Failed: DID NOT RAISE"):
        return "no error, where pytest.raises expects one"
    return show_error(error).removeprefix("Failed: ")
