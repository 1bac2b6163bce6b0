"""The scripted console of the suites, and ways to read what a game said on it."""

import re

from stages.given import fakes
from stages.given.fakes import FakeClock, Reply

from oopdeck.checks import Endless, Text, expect_that

__all__ = ["FakeClock", "Reply", "ScriptedConsole", "expect_text", "mentions", "shown_after"]

MOST_EVENTS = 15_000


class ScriptedConsole(fakes.ScriptedConsole):
    """As in given/fakes.py, but it ends a game that would go on for ever."""

    def record(self, method, value):
        if len(self.events) >= MOST_EVENTS:
            raise Endless(f"it was still calling console.{method} after {MOST_EVENTS:,} calls")
        self.events.append((method, value))

    def mark(self):
        """Note this moment, for `shown_after(console, "mark")`."""
        self.events.append(("mark", None))


def shown_after(console, method):
    """The texts shown since the last call of `method`."""
    methods = [name for name, _ in console.events]
    start = len(methods) - methods[::-1].index(method) if method in methods else 0
    return [value for name, value in console.events[start:] if name == "show"]


def plain(texts):
    """One text, without colour codes."""
    joined = texts if isinstance(texts, str) else "\n".join(map(str, texts))
    return re.sub(r"\x1b\[[0-9;]*m", "", joined)


def mentions(texts, wanted):
    """Whether the wording holds `wanted`: text in any case, or a number standing on its own."""
    if isinstance(wanted, int):
        return wanted in map(int, re.findall(r"[0-9]{1,9}", plain(texts)))
    return wanted.casefold() in plain(texts).casefold()


def expect_text(texts, *wanted):
    """There must be some text, in any wording that mentions everything in `wanted`."""
    is_text = (
        isinstance(texts, str) or isinstance(texts, list) and all(isinstance(t, str) for t in texts)
    )
    lacking = [item for item in wanted if not (is_text and mentions(texts, item))]
    description = f"text that holds {' and '.join(map(repr, lacking))}" if lacking else "some text"
    got = Text("nothing") if texts == [] else texts
    expect_that(got, is_text and plain(texts).strip() and not lacking, description)
