"""Slips that have nothing to do with classes."""

import ast
import re

from ...checks.failure import Diagnosis
from ...checks.signals import AskedForInput, Exited
from ...submission import syntax
from .evidence import Evidence, Finding

ENDLESS_LOOP = Diagnosis(
    "endless-loop",
    "This loop never ends. What should change on each pass to bring it to an end, and does it? "
    "A bare `except:` inside a loop can also hide the very error that would have stopped it.",
)
GROWING_LIST = Diagnosis(
    "memory-used-up",
    "Something here grows for ever, most likely a list that is added to inside an endless loop, "
    "or while it is being looped over. What should make it stop?",
)


def damaged_characters(evidence: Evidence) -> Finding:
    """An editor that saves in the wrong encoding turns each symbol into `?`, or into three."""
    damage = r"""(["']\?["'].*?){4}|["']\?{4}["']|["']â™"""
    for source in evidence.own:
        found = re.search(damage, source.text, re.DOTALL)
        if found and not re.search("[\u2600-\u26ff]", source.text):
            line = source.text.count("\n", 0, found.start()) + 1
            return (
                "Saving this file turned its special characters, such as the suits, into ? or â™. "
                "Set your editor's encoding to UTF-8, then paste them in again from the README.",
                f"{source.path}:{line}",
            )
    return None


def input_in_a_method(evidence: Evidence) -> Finding:
    if not isinstance(evidence.error, AskedForInput):
        return None
    return (
        "input() ties the code to a keyboard, and nobody is typing during a check. Ask through "
        "the console that the object was given, with its ask(...) method.",
        None,
    )


def exit_in_a_method(evidence: Evidence) -> Finding:
    if not isinstance(evidence.error, SystemExit | Exited):
        return None
    return (
        "Exiting ends the whole program, and whoever called this method never gets an answer. "
        "To finish, return; to refuse a bad value, raise an exception.",
        None,
    )


def memory_used_up(evidence: Evidence) -> Finding:
    return (GROWING_LIST.text, None) if isinstance(evidence.error, MemoryError) else None


def marker_left_in(evidence: Evidence) -> Finding:
    function = evidence.raiser
    if function is None:
        return None
    twins = [other for other in syntax.functions(function.source) if other.name == function.name]
    if len(twins) > 1 and not any(twin.node.decorator_list for twin in twins):
        return (
            f"{function.name} is defined twice, and Python keeps only the later one, which is "
            "the skeleton's. Delete that one.",
            function.where(),
        )
    if len(function.node.body) > 1 + (ast.get_docstring(function.node) is not None):
        return (
            f"You have begun {function.name}, but its `raise NotImplementedError` line is still "
            "there, and stops it. Delete that line.",
            None,
        )
    return None
