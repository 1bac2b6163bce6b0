import json
import sys

import pytest

from oopdeck.trace.record import MOST_STEPS
from oopdeck.trace.text import render

from .scripts import SHARED_LIST, traced


def changes(trace):
    return [(c["name"], c["before"], c["after"]) for s in trace["steps"] for c in s["changes"]]


def test_each_line_has_what_it_changed_and_a_shared_list_has_its_other_name():
    trace = traced(SHARED_LIST)

    assert json.loads(json.dumps(trace)) == trace
    assert (trace["format"], trace["ending"]) == (1, "")
    assert trace["steps"][-1]["line"] == 7
    assert "mine: ['a'] → ['a', 'b'] (the same object as bag.items)" in render(trace)


def test_it_says_whose_method_ran_and_how_a_condition_came_out():
    text = render(
        traced("""
        class Animal:
            def speak(self, loud):
                if loud:
                    return "HEY"
                return "hey"
        class Dog(Animal):
            pass
        Dog().speak(False)""")
    )

    assert "Animal.speak, for this Dog" in text
    assert "if loud:   → False" in text
    assert "returns 'hey'" in text


def test_class_attributes_slots_and_globals_are_seen():
    trace = traced("""
        class Dog:
            __slots__ = ("name", "unset")
            tricks = []
            def learn(self, trick):
                self.name = "Rex"
                self.tricks.append(trick)
        Dog().learn("sit")""")

    assert ("Dog.tricks", "[]", "['sit']") in changes(trace)
    assert ("self.name", None, "'Rex'") in changes(trace)


def test_a_change_deep_in_a_long_list_is_noticed():
    trace = traced("numbers = list(range(50))\nnumbers[30] = None")

    assert [name for name, _, _ in changes(trace)] == ["numbers", "numbers"]


def test_recording_calls_none_of_the_students_code():
    called = []
    trace = traced(
        """
        def spy(name):
            return lambda *arguments: called.append(name) or 1 / 0
        hooks = "repr str eq hash len iter bool getitem getattribute getattr format".split()
        spies = {f"__{hook}__": spy(hook) for hook in hooks}
        spies |= {name: property(spy(name)) for name in ("__class__", "__dict__", "args", "name")}
        Meta = type("Meta", (type,), {**spies, "__name__": property(spy("__name__"))})
        def hold(thing):
            kept = [thing, (thing,), {1: thing}]
        for base in object, list, dict, set, tuple, str, int, Exception:
            held = Meta("Sly", (base,), {**spies, "__module__": "script"})()
        def each(base):
            hold(Meta("Sly", (base,), {**spies, "__module__": "script"})())
        each(object)
        each(list)
        each(dict)
        each(set)
        each(tuple)
        each(str)
        each(Exception)
        """,
        called=called,
    )

    assert (called, trace["ending"]) == ([], "")
    assert "<Sly #1>" in render(trace)


def test_a_long_loop_is_cut_short_and_its_outcome_is_kept():
    trace = traced("""
        def add_up():
            total = 0
            for number in range(5000):
                total += number
            return total
        add_up()""")

    assert len(trace["steps"]) < 20
    assert ("total", "6", "12497500") in changes(trace)


def test_steps_and_values_are_bounded_and_the_end_is_kept():
    lines = "".join(f"x = {number}\n" for number in range(1000))
    trace = traced(f"big = 'x' * 10**6, 10**5000\nloop = []\nloop.append(loop)\n{lines}1 / 0")

    assert len(trace["steps"]) <= MOST_STEPS
    assert len(json.dumps(trace)) < 400_000
    assert trace["steps"][-1]["kind"] == "raise"
    assert "Many steps are left out" in render(trace)


@pytest.mark.parametrize(
    ("body", "ending"),
    [("return go(n + 1)", "RecursionError"), ("return go(n + 1) if n < 30 else n.x", "Attribute")],
)
def test_an_error_is_shown_at_its_line_however_deep(body, ending):
    observer = sys.gettrace()
    trace = traced(f"def go(n):\n    {body}\ngo(0)")

    assert trace["ending"].startswith(ending)
    assert (trace["steps"][-1]["kind"], trace["steps"][-1]["line"]) == ("raise", 2)
    assert sys.gettrace() is observer


@pytest.mark.parametrize(
    "block", ["with nullcontext():\n        {}", "try:\n        {}\n    finally:\n        done = 1"]
)
def test_an_exception_that_leaves_a_block_is_shown_once_and_returns_nothing(block):
    body = block.format("raise ValueError('no')")
    text = render(traced(f"from contextlib import nullcontext\ndef f():\n    {body}\nf()"))

    assert text.count("raise ValueError") == 1 and "returns" not in text
