"""Wrong attempts at small functions, diagnosed with the solution withheld."""

import pytest

from oopdeck.grader import Grader
from oopdeck.tutor.variations import variations

from .programs import Exercise, course_of

SEATS = "[('A', 1), ('A', 4), ('B', 2), ('B', 4), ('C', 1), ('D', 3)]"
ONCE = """def once(number, seats):
    secret_total = 0
    for seat in seats:
        if seat[1] == number:
            secret_total += 1
    return secret_total == 1
"""
SINGLE = "def single(row, seats):\n    return [seat[0] for seat in seats].count(row) == 1\n"
ROW_HAS_ONE = """def row_has_one(row, seats):
    return any(once(number, seats) for letter, number in seats if letter == row)
"""
HALL = Exercise(
    21,
    ONCE + SINGLE + ROW_HAS_ONE,
    [
        (f"once(2, {SEATS})", "True"),
        (f"once(4, {SEATS})", "False"),
        (f"once(9, {SEATS})", "False"),
        (f"single('D', {SEATS})", "True"),
        (f"single('A', {SEATS})", "False"),
        (f"row_has_one('B', {SEATS})", "True"),
        (f"row_has_one('A', {SEATS})", "False"),
    ],
)
BEST = Exercise(
    22,
    "def best(scores, n):\n    secret_order = sorted(scores)[::-1]\n    return secret_order[:n]\n",
    [
        ("best([8, 3, 8, 6, 1, 5, 9, 4], 5)", "[9, 8, 8, 6, 5]"),
        ("best([6, 3, 8, 1, 7, 2], 3)", "[8, 7, 6]"),
        ("best([4, 5, 2], 0)", "[]"),
    ],
)
HEADS = {
    "once": (HALL, "def once(number, seats):", ""),  # the other functions are not written yet
    "row_has_one": (HALL, "def row_has_one(row, seats):", ONCE + SINGLE),
    "best": (BEST, "def best(scores, n):", ""),
}
COUNT = "n = 0|for s in seats:|  if s[1] == number:|    n += 1"
TAKE_ALL = "out = []|while scores:|  top = max(scores)|  scores.remove(top)|  out.append(top)"
# The function, its body with `<` at the line that must be marked, and what must be said.
ATTEMPTS = [
    ("once", f"{COUNT}|if n > 1: <|  return False|return True", "not equal to `1`"),
    ("once", f"{COUNT}|  if n > 1:|    return False|return True <", "is never true"),
    ("once", f"{COUNT}|    return True <|return False", "too soon to decide"),
    ("once", f"{COUNT}|if n * n == n: <|  return True|return False", "When `n` is 0"),
    ("once", "return seats.count(number) == 1 <", "never equal"),
    (
        "once",
        "got = ()|for s in seats:|  if s[1] == number:|    got += s <|return len(got) == 1",
        "added whole",
    ),
    (
        "once",
        "ns = map(lambda s: s[1], seats)|return number in ns and [*ns].count(number) == 1 <",
        "only once",
    ),
    (
        "row_has_one",
        "for s in seats:|  if s[0] == row:|    last = s[1] <|return once(last, seats)",
        "The earlier value 2 is lost",
    ),
    (
        "row_has_one",
        "mine = [s[1] for s in seats if s[0] == row]|for n in mine:|  if not once(n, seats):"
        "|    return False <|return True",
        "one item is enough",
    ),
    ("row_has_one", "return single(row, seats) <", "another question"),
    (
        "row_has_one",
        "for s in seats:|  if s[0] == letter and once(s[1], seats): <|    return True|return False",
        "Did you mean `row`?",
    ),
    (
        "best",
        "out = []|while scores:|  top = min(scores) <|  scores.remove(top)|  out.append(top)"
        "|return out[:n - 1]",
        "needs both changes",
    ),
    ("best", "out = []|for i in range(n):|  out.append(max(scores)) <|return out", "same item"),
    ("best", "first = scores[:n] <|first.sort()|return first[::-1]", "never looks at"),
    ("best", "scores.sort(key=int.__neg__)|scores.reverse() <|return scores[:n]", "not needed"),
    (
        "best",
        "out = []|while len(out) < n:|  top = max(scores)|  out.append(top)"
        "|  scores = [s for s in scores if s != top] <|return out",
        "every one must count",
    ),
    (
        "best",
        "out = []|for i in range(len(scores)): <|  out.append(max(scores[i:]))|return out[:n]",
        "The lines after the loop work",
    ),
    ("best", f"{TAKE_ALL}|return out[1:n] <", "wrong position"),
    (
        "best",
        "if n == 1:|  return [max(scores)]|top = max(scores) <|scores.remove(top)"
        "|return [top] + best(scores, n - 1)",
        "has called itself",
    ),
]


@pytest.fixture(scope="module")
def own_grader(tmp_path_factory):
    course = course_of([HALL, BEST], tmp_path_factory.mktemp("course"), "withheld")
    with Grader(course) as grader:
        grader.is_strict = True
        yield grader


@pytest.mark.parametrize(("function", "body", "words"), ATTEMPTS, ids=lambda each: each[:30])
def test_the_cause_is_found(own_grader, tmp_path, function, body, words):
    exercise, head, others = HEADS[function]
    lines = body.split("|")
    program = "\n".join([head, *(f"    {line.removesuffix(' <')}" for line in lines), others])
    shown = exercise.shown(own_grader, tmp_path, program)
    marked = next(n for n, line in enumerate(lines, start=2) if line.endswith(" <"))
    assert (shown.line, words in shown.diagnosis) == (marked, True), shown
    assert "secret" not in shown.diagnosis


def test_a_helper_is_blamed_for_what_only_its_caller_shows(tmp_path):
    once = "def once(number, seats):\n    return number == 2 and len(seats) == 6\n"
    exercise = Exercise(
        24, HALL.reference, [*HALL.cases[:3], (f"row_has_one('D', {SEATS})", "True")]
    )
    with Grader(course_of([exercise], tmp_path / "course", "withheld")) as grader:
        shown = exercise.shown(grader, tmp_path / "code", once + ROW_HAS_ONE)
    assert (shown.line, "The fault is in `once`" in shown.diagnosis) == (1, True), shown


def test_a_loop_that_skips_items_is_not_blamed_if_that_does_no_harm(own_grader, tmp_path):
    program = (
        "def best(scores, n):\n    out = []\n    for s in scores:\n        if len(out) < 2:\n"
        "            out.append(sum(scores))\n            scores.remove(max(scores))\n"
        "    return out + [n]\n"
    )
    assert "skips" not in BEST.shown(own_grader, tmp_path, program).diagnosis


def test_further_inputs_keep_what_the_checks_take_for_granted():
    found = variations([([1, 4, 6, 9], 2), ([2, 3, 5], 3)])
    assert len(found) > 10
    assert all(items == sorted(items) and items and n <= len(items) for items, n in found)


@pytest.mark.parametrize(
    "harmless",
    [
        "    return out\n    out = []\n",
        "    if n:\n        pass\n    else:\n        n = n\n    return out\n",
    ],
)
def test_a_line_that_does_no_harm_is_not_blamed(own_grader, tmp_path, harmless):
    program = "def best(scores, n):\n    out = [sum(scores)] * n\n" + harmless
    assert BEST.shown(own_grader, tmp_path, program).name not in (
        "line-never-runs",
        "assigned-to-itself",
    )
