"""Edits to plain functions, judged by many inputs, with the solution withheld."""

import pytest

from oopdeck.grader import Grader
from oopdeck.tutor.variations import variations

from .programs import Exercise, course_of

EXERCISES = {
    "half_sum(xs)": Exercise(
        21,
        "def half_sum(xs):\n    return sum(xs) / 2 if xs else None\n",
        [
            ("half_sum([1, 2, 4])", "3.5"),
            ("half_sum([9, 5, 5, 2])", "10.5"),
            ("half_sum([])", "None"),
        ],
    ),
    "fields(text)": Exercise(
        22,
        "def fields(text):\n    return text.lower().split()\n",
        [
            ("fields('ab c de')", "['ab', 'c', 'de']"),
            ("fields('X yz X w')", "['x', 'yz', 'x', 'w']"),
        ],
    ),
    "is_square(n)": Exercise(
        23,
        "def is_square(n):\n    return any(i * i == n for i in range(n + 1))\n",
        [("is_square(9)", "True"), ("is_square(2)", "False"), ("is_square(4)", "True")],
    ),
    "cheap(prices)": Exercise(
        24,
        "def cheap(prices):\n    return sorted(k for k in prices if prices[k] < 5)\n",
        [
            ("cheap({'rye': 1, 'oat': 7, 'fig': 2, 'nut': 4})", "['fig', 'nut', 'rye']"),
            ("cheap({'egg': 9, 'ham': 3, 'cod': 3})", "['cod', 'ham']"),
        ],
    ),
}
SPLIT = "out = []|w = ''|for c in text:|  if c == ' ':|    out.append(w) <|    w = ''|  else:"
# The function, its body with `<` at the line that must be marked, and what must be said.
ATTEMPTS = [
    ("half_sum(xs)", "return sum(xs) // 2 <", "divides with `//`"),
    ("half_sum(xs)", "t = 1 <|for x in xs:|  t += x|return t / 2", "too big"),
    ("fields(text)", "return [w.lower() for w in text] <", "its words are needed"),
    ("fields(text)", f"{SPLIT}|    w += c|return out", "once more, after the loop"),
    (
        "cheap(prices)",
        "out = []|for k in prices:|  if prices[k] < 5:|    out += k[:] <|out.sort()|return out",
        "use `append`",
    ),
    (
        "cheap(prices)",
        "return [k for k in prices if prices[k] > 5] <",
        "needs both changes",
    ),
]


@pytest.fixture(scope="module")
def diagnose(tmp_path_factory):
    course = course_of(EXERCISES.values(), tmp_path_factory.mktemp("course"), "withheld")
    with Grader(course) as grader:
        grader.is_strict = True

        def shown(head, lines):
            program = "\n".join([f"def {head}:", *(f"    {line}" for line in lines), ""])
            return EXERCISES[head].shown(grader, tmp_path_factory.mktemp("code"), program)

        yield shown


@pytest.mark.parametrize(("head", "body", "words"), ATTEMPTS, ids=lambda each: each[:30])
def test_a_fault_is_named_though_another_may_remain(diagnose, head, body, words):
    lines = body.split("|")
    shown = diagnose(head, [line.removesuffix(" <") for line in lines])
    marked = next(n for n, line in enumerate(lines, start=2) if line.endswith(" <"))
    assert (shown.line, words in shown.diagnosis) == (marked, True), shown


def test_an_edit_that_fits_only_the_checks_is_not_advised(diagnose):
    shown = diagnose("is_square(n)", ["return n % 5 == 3"])  # with 4, every check would pass
    assert "One change" not in shown.diagnosis


def test_a_text_is_varied_by_its_words():
    found = variations([("one two one three",), ("four five",)])
    words = {word for (text,) in found for word in text.split(" ")}
    assert len(found) > 30
    assert words == {"one", "two", "three", "four", "five"}


def test_a_number_stays_within_those_of_the_checks():
    numbers = {number for (number,) in variations([(3,), (40,), (11,)])}
    assert (len(numbers) > 15, min(numbers), max(numbers)) == (True, 3, 40)


def test_pairs_keep_their_shape_and_a_field_without_repeats_gets_none():
    found = variations([([("b", 2), ("a", 2), ("c", 1)],), ([("e", 5), ("d", 7)],)])
    assert len(found) > 30
    for (rows,) in found:
        assert all([type(name), type(number)] == [str, int] for name, number in rows)
        assert len(dict(rows)) == len(rows)


def test_no_edit_makes_a_power_that_cannot_be_stopped(diagnose):
    lines = ["t = 9", "for x in xs:", "  t = (x + 8) * t", "return t + 0.25"]
    assert not diagnose("half_sum(xs)", lines).diagnosis.startswith("This is")  # the bare symptom
