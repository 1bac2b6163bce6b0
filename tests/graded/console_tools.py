"""The scripted console of the suites, and ways to read what a game said on it."""

import re

from stages.given import fakes
from stages.given.fakes import FakeClock, Reply

from oopdeck.checks import Endless, Mismatch, Text, expect_that

__all__ = ["FakeClock", "Reply", "ScriptedConsole", "expect_text", "mentions", "shown_after"]

MOST_EVENTS = 15_000
NOT_WORDING = re.compile(r"\x1b\[[0-9;]*m|<[\w.<>]+ object at 0x\w+>|<class '[\w.<>]+'>")
NUMBER = re.compile(r"[0-9]{1,9}")


class ScriptedConsole(fakes.ScriptedConsole):
    """As in given/fakes.py, but it ends a game that would go on for ever."""

    def __init__(self, *replies, clock=None):
        super().__init__(*replies, clock=clock)
        self._cards_seen = set()

    def record(self, method, value):
        if len(self.events) >= MOST_EVENTS:
            raise Endless(f"it was still calling console.{method} after {MOST_EVENTS:,} calls")
        if method == "show_card":
            if id(value) in self._cards_seen:
                method = "show_card again"  # as in an announcement, which turns no card
            self._cards_seen.add(id(value))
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
    if "<" not in joined and "\x1b" not in joined:
        return joined
    return NOT_WORDING.sub("", joined)


def mentions(texts, wanted):
    """Whether the texts contain `wanted`, in capital or small letters, or as a whole number."""
    if isinstance(wanted, int):
        return wanted in map(int, NUMBER.findall(plain(texts)))
    return wanted.casefold() in plain(texts).casefold()


def expect_text(texts, *wanted, **named):
    """There must be some text, in any wording that mentions all of `wanted` and `named`."""
    parts = texts if isinstance(texts, list) else [texts]
    text = plain(texts).casefold() if all(isinstance(part, str) for part in parts) else ""
    numbers = set(map(int, NUMBER.findall(text)))

    def is_there(item):
        return item in numbers if isinstance(item, int) else item.casefold() in text

    lacking = [repr(item) for item in wanted if not is_there(item)]
    lacking += [
        "the {} ({!r})".format(name.replace("ers_", "er's_").replace("_", " "), item)
        for name, item in named.items()
        if not is_there(item)
    ]
    if lacking or not text.strip():
        description = f"text that holds {' and '.join(lacking)}" if lacking else "some text"
        if texts == []:
            raise Mismatch(Text("nothing"), description, "[] (nothing)", description)
        expect_that(texts, False, description)
