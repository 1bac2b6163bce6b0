"""The scripted console of the suites, and ways to read what a game said on it."""

import re

from stages.given import fakes
from stages.given.fakes import FakeClock, Reply

from oopdeck.checks import Endless, Text, expect_that

__all__ = ["FakeClock", "Reply", "ScriptedConsole", "expect_text", "mentions", "shown_after"]

MOST_EVENTS = 15_000


class ScriptedConsole(fakes.ScriptedConsole):
    """As in given/fakes.py, but it ends a game that would go on for ever."""

    _cards_seen = frozenset()

    def record(self, method, value):
        if len(self.events) >= MOST_EVENTS:
            raise Endless(f"it was still calling console.{method} after {MOST_EVENTS:,} calls")
        if method == "show_card":
            if id(value) in self._cards_seen:
                method = "show_card again"  # as in an announcement, which turns no card
            self._cards_seen |= {id(value)}
        self.events.append((method, value))

    @property
    def prompts_up_to_the_last_card(self):
        methods = [method for method, _ in self.events]
        while methods and methods[-1] != "show_card":
            methods.pop()
        return self.prompts[: methods.count("ask")]

    def mark(self):
        """Note this moment, for `shown_after(console, "mark")`."""
        self.events.append(("mark", None))


def shown_after(console, method):
    """The texts shown since the last call of `method`."""
    methods = [name for name, _ in console.events]
    start = len(methods) - methods[::-1].index(method) if method in methods else 0
    return [value for name, value in console.events[start:] if name == "show"]


def plain(texts):
    """One text, without colour codes or Python's <... object at 0x...>, which names nobody."""
    joined = texts if isinstance(texts, str) else "\n".join(map(str, texts))
    return re.sub(r"\x1b\[[0-9;]*m|<[\w.<>]+ object at 0x\w+>|<class '[\w.<>]+'>", "", joined)


def mentions(texts, wanted):
    """Whether the wording holds `wanted`: text in any case, or a number standing on its own."""
    if isinstance(wanted, int):
        return wanted in map(int, re.findall(r"[0-9]{1,9}", plain(texts)))
    return wanted.casefold() in plain(texts).casefold()


def expect_text(texts, *wanted, **figures):
    """There must be some text, in any wording that mentions all of `wanted` and `figures`."""
    parts = texts if isinstance(texts, list) else [texts]
    is_text = all(isinstance(part, str) for part in parts)
    named = {repr(item): item for item in wanted}
    named |= {
        f"the {name.replace('_', ' ')} ({number})": number for name, number in figures.items()
    }
    lacking = [name for name, item in named.items() if not (is_text and mentions(texts, item))]
    description = f"text that holds {' and '.join(lacking)}" if lacking else "some text"
    got = Text("nothing") if texts == [] else texts
    expect_that(got, is_text and plain(texts).strip() and not lacking, description)
