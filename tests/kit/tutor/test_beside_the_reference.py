"""Faults that show only when a function is run beside the reference, on many inputs."""

import pytest

from oopdeck.grader import Grader

from .programs import Exercise, course_of, source_of

GOODS = "[('nail', 7), ('bolt', 0), ('nut', 12), ('pin', 12), ('hook', 3)]"
WEIGHT = "def weight(box):\n    return sum(box)\n"
# The last function, its body, what comes before it, and the calls of its checks.
EXERCISES = {
    "stocked(goods)": (
        "return [secret[0] for secret in goods if secret[1]]",
        "",
        [f"stocked({GOODS})", "stocked([('cap', 0), ('tap', 0), ('rod', 2)])", "stocked([])"],
    ),
    "fullest(goods)": (
        "return max(goods, key=lambda secret: secret[1])[0]",
        "",
        [f"fullest({GOODS})", "fullest([('cap', 9), ('rod', 2)])", "fullest([('peg', 0)])"],
    ),
    "run(marks)": (
        "return max(map(len, marks.split('-')))",
        "",
        ["run('x-xx-x')", "run('xxx--x')", "run('--')"],
    ),
    "odd_total(numbers)": (
        "return sum(secret for secret in numbers if secret % 2)",
        "",
        ["odd_total([9, 4, 7, 7, 2, 15])", "odd_total([3, 8, 11])", "odd_total([])"],
    ),
    "cost(n)": ("return min(n * 4, 50)", "", ["cost(3)", "cost(1)", "cost(40)"]),
    "heavy(boxes)": (
        "return [secret for secret in boxes if weight(secret) > 9]",
        WEIGHT,
        ["weight([1, 2])", "weight([7])", "heavy([[4, 8], [1], [9, 3, 2]])", "heavy([[2]])"],
    ),
    "mirror(row)": ("return row[::-1]", "", ["mirror([1, 5, 2])", "mirror([4, 7, 4, 9, 3])"]),
    "steps(stairs)": (
        "return all(a < b for a, b in zip(stairs, stairs[1:]))",
        "",
        ["steps((1, 4, 6))", "steps((5, 2, 8, 9))", "steps((3, 3))"],
    ),
}
EMPTYING = "def weight(box):\n    n = 0\n    while box:\n        n += box.pop() <\n    return n\n"
# The function, its body with `<` at the line that must be marked, and what must be said.
ATTEMPTS = [
    ("stocked", "out = []|for g in goods:|  out.append(g[0]) <|return out", "When `g[1]` is 0"),
    (
        "odd_total",
        "t = 0|for i in range(len(numbers)):|  if numbers[i] % 2:|    t += i <|return t",
        "needs the item of `numbers`",
    ),
    (
        "odd_total",
        "t = 0|for i in range(len(numbers)):|  if i % 2: <|    t += 1|return t",
        "never looks at the items",
    ),
    (
        "fullest",
        "top = -1|for g in goods:|  if g[1] > top:|    name = g[0] <|return name",
        "`top` stays -1",
    ),
    (
        "fullest",
        "top = 0|name = ''|for g in goods:|  n = g[1]|  if n >= top: <|    top = n|    name = g[0]"
        "|return name",
        "two sides are equal",
    ),
    (
        "fullest",
        "top = goods[0]|for g in goods:|  if g > top: <|    top = g|return top[0] + ''",
        "whole tuples",
    ),
    (
        "run",
        "n = 0|for m in marks: <|  if m == 'x':|    n += 1|return n",
        "depends on the order of the characters",
    ),
    (
        "run",
        "t = 0|for m in marks:|  n = 0 <|  if m == 'x':|    n += 1|  t = max(t, n)|return t",
        "never count more than one",
    ),
    (
        "mirror",
        "for i in range(len(row)): <|  row[i], row[-1 - i] = row[-1 - i], row[i]|return row",
        "must stop sooner",
    ),
    (
        "mirror",
        "out = []|for n in row:|  if n not in out: <|    out.insert(0, n)|return out",
        "Take the test away",
    ),
    ("cost", "each = 4|return each * n", "whose answer must be 50"),
    (
        "heavy",
        "out = []|for box in boxes:|  if weight([box]) >= 9: <|    out += box|return out",
        "another kind of value",
    ),
    ("steps", "return sorted(stairs) == stairs <", "a list and a tuple"),
    ("steps", "half = stairs[: len(stairs) / 2] <|return half", "must be a whole number"),
    ("steps", "stairs[0] = stairs[1] <|stairs[1] = stairs[0]|return True", "cannot be changed"),
    (
        "steps",
        "i = 0|while i < len(stairs):|  if stairs[i] > stairs[i + 1]: <|    return False|  i += 1",
        "past the last item",
    ),
    ("stocked", "d = dict(goods)|return [d['goods']] <", "not the variable `goods`"),
    ("stocked", "d = dict(goods)|return [d[0]] <", "no positions"),
    (
        "stocked",
        "left = goods <|for g in goods:|  if g[1] == 0:|    left.remove(g)"
        "|return [g[0] for g in left]",
        "Use a copy",
    ),
]


def exercise_of(number, head):
    body, helpers, calls = EXERCISES[head]
    return Exercise.answered(21 + number, helpers + source_of(head, body), calls)


BY_NAME = {h.partition("(")[0]: (h, exercise_of(n, h)) for n, h in enumerate(EXERCISES)}


@pytest.fixture(scope="module")
def own_grader(tmp_path_factory):
    exercises = [exercise for _, exercise in BY_NAME.values()]
    with Grader(course_of(exercises, tmp_path_factory.mktemp("course"), "withheld")) as grader:
        grader.is_strict = True
        yield grader


def shown_for(grader, folder, function, body, helpers=None):
    """With the line that is marked in the attempt, or that of its `def`."""
    head, exercise = BY_NAME[function]
    program = source_of(head, body, mark=" <") + (helpers or EXERCISES[head][1])
    marked = [n for n, line in enumerate(program.split("\n"), start=1) if line.endswith(" <")]
    return exercise.shown(grader, folder, program.replace(" <\n", "\n")), (marked or [1])[0]


@pytest.mark.parametrize(("function", "body", "words"), ATTEMPTS, ids=lambda each: each[:30])
def test_the_cause_is_found(own_grader, tmp_path, function, body, words):
    shown, line = shown_for(own_grader, tmp_path, function, body)
    assert (shown.line, words in shown.diagnosis) == (line, True), shown.diagnosis
    assert "secret" not in shown.diagnosis


def test_a_helper_that_empties_its_callers_list_is_blamed(own_grader, tmp_path):
    body = "return [box for box in boxes if weight(box) > 9]"
    shown, line = shown_for(own_grader, tmp_path, "heavy", body, EMPTYING)
    assert (shown.line, shown.name) == (line, "argument-changed"), shown.diagnosis


def test_a_method_of_none_is_not_blamed_for_its_brackets(own_grader, tmp_path):
    helper = "def turned(row):\n    row = row[:]\n"
    shown, _ = shown_for(own_grader, tmp_path, "mirror", "return turned(row).reverse", helper)
    assert "None" in shown.diagnosis.partition("\n")[0], shown.diagnosis
    assert shown.name != "method-not-called"


def test_a_wrong_plan_marks_no_line_and_tells_no_withheld_answer(own_grader, tmp_path):
    body = "if stairs[-1] - stairs[0] > 2 * stairs[1] - 4:|  return True|return False"
    shown, line = shown_for(own_grader, tmp_path, "steps", body)
    assert (shown.line, shown.name) == (line, None), shown.diagnosis
    assert "which is wrong" in shown.diagnosis and "should give" not in shown.diagnosis
