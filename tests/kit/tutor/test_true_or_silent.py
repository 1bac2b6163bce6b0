"""Programs of which a rule could easily say something false."""

import pytest

from oopdeck.grader import Grader

from ..corpus.program import Program, Swap
from .programs import Exercise, course_of, first_shown

EXERCISES = {
    "first_long(words)": (
        "return next((w for w in words if len(w) > 3), words[-1] * 2)",
        ["['a', 'be', 'sea']", "['ox', 'lion', 'cat', 'wolf']", "['bear']"],
    ),
    "sizes(words)": (
        "return sorted(len(w) for w in words)",
        ["['lion', 'ox', 'cat', 'me']", "['bee', 'a', 'horse']"],
    ),
    "boxes(eggs)": ("return (eggs + 5) // 6", ["4", "12", "13", "31", "5"]),
    "longest_run(days)": (
        "return max(map(len, days.split('-')))",
        ["'xx-x-xxx'", "'x-xx'", "'xxx-x'"],
    ),
    "switches(days)": (
        "return sum(a != b for a, b in zip(days, days[1:]))",
        ["'--xx-'", "'xx-x'", "'-x'"],
    ),
}
# The function, its body, what must not be said, and what must.
ATTEMPTS = [
    (
        "first_long",
        "for n, w in enumerate(words):|  if len(w) <= 3:|    continue|  return w",
        "none of their tests",
        "no `return` after the loop",
    ),
    (
        "first_long",
        "w = ''|for n in range(len(words)):|  if len(words[n]) > 3:|    w = words[n]|    break"
        "|return w",
        "range stops",
        "The first time",
    ),
    (
        "sizes",
        "out = []|for words in out:|  out.append(len(words))|return out",
        "is lost",
        "zero times",
    ),
    (
        "sizes",
        "out = []|for w in words:|  out.append(len(w))|  return out[1:] + [9, 9]",
        "finished the answer",
        "",
    ),
    ("sizes", "out = tuple(words)|out[0] = 1|return out", "Make a list", "cannot be changed"),
    ("sizes", "w = list[0]|return [w[1] + len(words)]", "not been called", "`list[0]`"),
    ("sizes", "for w in range(3), 4:|  print(len(w))", "not its position", ""),
    ("sizes", "return sorted([len(words), *words])", "key", "of one kind"),
    (
        "sizes",
        "for w in words[:]:|  words.remove(w)|  words.append(w * 2)|return words",
        "puts it there: `w`",
        "",
    ),
    (
        "boxes",
        "n = 0|while eggs != 0:|  eggs -= 6|  n += 1|return n",
        "only once",
        "never ends",
    ),
    (
        "longest_run",
        "n = 0|for d in days:|  if d == 'x':|    n += 1|return n",
        "right question",
        "",
    ),
    (
        "switches",
        "last = 'wet'|n = 0|for d in days:|  if d == 'x':|    n += last == 'dry'|    last = 'wet'"
        "|  else:|    n += last == 'wet'|    last = 'dry'|return n",
        "letter by letter",
        "",
    ),
]
DRAFTS = [
    (
        Program(
            "an `or` in brackets is no test on a string",
            Swap("card.py", "if suit not in SUITS:", "if (suit or symbol) not in SUITS + SYMBOLS:"),
        ),
        "On a string",
    ),
    (
        Program(
            "a number that is always reached would hide a missing return",
            Swap("champion.py", "if self._wounds == 0:", "if attack.roll >= 10:"),
            Swap(
                "champion.py",
                '        return Attack(attack.roll + self._wounds, ability="Rage")',
                "",
            ),
        ),
        "The number",
    ),
]


def source(head, body):
    return "\n".join([f"def {head}:", *(f"    {line}" for line in body.split("|")), ""])


@pytest.fixture(scope="module")
def exercises():
    found = {}
    for number, (head, (body, inputs)) in enumerate(EXERCISES.items(), start=21):
        name, names = head.partition("(")[0], {}
        exec(source(head, body), names)
        cases = [(f"{name}({each})", repr(eval(f"{name}({each})", names))) for each in inputs]
        found[name] = head, Exercise(number, source(head, body), cases)
    return found


@pytest.fixture(scope="module")
def own_grader(exercises, tmp_path_factory):
    all_of_them = [exercise for _, exercise in exercises.values()]
    with Grader(course_of(all_of_them, tmp_path_factory.mktemp("course"), "withheld")) as grader:
        grader.is_strict = True
        yield grader


@pytest.mark.parametrize(("name", "body", "false", "true"), ATTEMPTS, ids=lambda each: each[:20])
def test_of_a_function(own_grader, exercises, tmp_path, name, body, false, true):
    head, exercise = exercises[name]
    said = exercise.shown(own_grader, tmp_path, source(head, body)).diagnosis
    assert false not in said
    assert true in said


@pytest.mark.parametrize(("program", "false"), DRAFTS, ids=lambda each: f"{each}"[:40])
def test_of_a_draft(grader, code, program, false):
    assert false not in first_shown(grader, program.apply(code), program.stage).diagnosis
