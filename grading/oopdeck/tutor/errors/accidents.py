"""Code that reaches outside the program: for the keyboard, the exit, or all the memory."""

from ...checks.signals import AskedForInput, Exited
from ..finding import Finding
from .crash import Crash

GROWS_FOR_EVER = (
    "Something here grows for ever. Most often it is a list that gets new items inside a loop that "
    "never ends, or inside a loop over that same list. What should make it stop?"
)


def input_in_a_method(crash: Crash) -> Finding | None:
    if not isinstance(crash.error, AskedForInput):
        return None
    name, reads = crash.interface.name, crash.interface.reads
    if crash.stop and reads and name in crash.stop.line.source.text.lower():
        instead = f"Use the {name} that the object was given, with its {reads}(...) method."
    else:
        instead = "Use the parameters, or the values stored in the object."
    return Finding(f"input() reads the keyboard, and nobody is typing during a check. {instead}")


def exit_in_a_method(crash: Crash) -> Finding | None:
    if not isinstance(crash.error, SystemExit | Exited):
        return None
    return Finding(
        "Exiting ends the whole program, and whoever called this method never gets an answer. "
        "To finish, return; to refuse a bad value, raise an exception."
    )


def memory_used_up(crash: Crash) -> Finding | None:
    return Finding(GROWS_FOR_EVER) if isinstance(crash.error, MemoryError) else None


RULES = input_in_a_method, exit_in_a_method, memory_used_up
