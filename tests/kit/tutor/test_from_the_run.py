"""Faults that the run itself explains, on exercises of several kinds."""

import pytest

from oopdeck.grader import Grader

from .programs import Exercise, course_of, source_of

EXERCISES = {
    "by_size(words)": (
        "secret = {}|for w in sorted(words):|  secret.setdefault(len(w), []).append(w)"
        "|return secret",
        ["['ox', 'cat', 'ant', 'bee', 'me']", "['hen']"],
    ),
    "depth(nest)": (
        "return 1 + max(map(depth, nest), default=0) if type(nest) is list else 0",
        ["[4, [5, [6]], 7]", "[[1], [2]]"],
    ),
    "streaks(days)": (
        "return [len(secret) for secret in days.split('-') if secret]",
        ["'xx-x-xxx'", "'x-xxxx'"],
    ),
    "longest(words)": (
        "return min(words, key=lambda secret: (-len(secret), secret))",
        ["['pear', 'fig', 'kiwi', 'plum']", "['a', 'bcd']"],
    ),
    "share(votes)": ("return votes.count('y') / (len(votes) or 1.0)", ["''", "'yyny'"]),
    "letters(text)": ("return len(set(text.lower()))", ["'Anna'", "'BoB'", "'tea'"]),
}
# The function, its body with `<` at the line that must be marked, and what must be said.
ATTEMPTS = [
    ("by_size", "return {len(w): w for w in words} <", "Each value must be a list"),
    ("by_size", "return {len(w): [w] for w in words} <", "more than once"),
    (
        "by_size",
        "d = dict.fromkeys(map(len, words), []) <|for w in words:|  d[len(w)].append(w)|return d",
        "same list",
    ),
    (
        "by_size",
        "d = {2: [], 3: [], 4: []}|for w in words:|  d[len(w)] += w <|return d",
        "letters",
    ),
    (
        "by_size",
        "d = {w: len(w) for w in words}|for w in d:|  d[d[w]] = [w] <|return d",
        "same dictionary",
    ),
    ("by_size", "d = {w: len(w) for w in words}|for w, n in d: <|  pass", "only its keys"),
    (
        "depth",
        "if type(nest) is int:|  return 7|depth(nest[0]) <",
        "does not return its result",
    ),
    ("depth", "if type(nest) is int:|  return <|return depth(nest[0]) + 5", "gives None"),
    (
        "depth",
        "if type(nest) is int:|  return 0"
        "|return len(str(nest)) // 3 + depth(nest[len(nest) // 2]) <",
        "`depth([6])` gives 1, which is right",
    ),
    (
        "streaks",
        "out = []|n = 0|for d in days:|  if d == 'x':|    n += 1|  else:|    out.append(n) <"
        "|return out",
        "last group",
    ),
    (
        "streaks",
        "i = 0|while i < len(days):|  n = 0|  while days[i] == 'x': <|    n += 1|  i += 1",
        "Nothing inside the loop changes `i`",
    ),
    (
        "streaks",
        "i = 5|while days[i] == 'x': <|  i += 1|return i",
        "does not check that `i` is still a position",
    ),
    ("streaks", "out = []|for i in range(3):|  out[i] = days <|return out", "a list longer"),
    (
        "by_size",
        "d = {}|group = []|for w in words:|  group.append(w)|  d[len(w)] = group <|return d",
        "same list",
    ),
    ("longest", "return sorted(words, key=len).pop() <", " tie"),
    ("longest", "try:|  return max(words, len) + 1 <|except:|  return ''", "hides this one"),
    ("share", "return votes.count('n') / len(votes) <", "`votes` is empty"),
    ("letters", "seen = {c: 1 for c in text}|return sum(seen.values())", "small"),
]


def exercise_of(number, head):
    body, inputs = EXERCISES[head]
    calls = [f"{head.partition('(')[0]}({each})" for each in inputs]
    return Exercise.answered(21 + number, source_of(head, body), calls)


BY_NAME = {h.partition("(")[0]: (h, exercise_of(n, h)) for n, h in enumerate(EXERCISES)}


@pytest.fixture(scope="module")
def own_grader(tmp_path_factory):
    exercises = [exercise for _, exercise in BY_NAME.values()]
    with Grader(course_of(exercises, tmp_path_factory.mktemp("course"), "withheld")) as grader:
        grader.is_strict = True
        yield grader


@pytest.mark.parametrize(("function", "body", "words"), ATTEMPTS, ids=lambda each: each[:30])
def test_the_run_explains_it(own_grader, tmp_path, function, body, words):
    head, exercise = BY_NAME[function]
    shown = exercise.shown(own_grader, tmp_path, source_of(head, body))
    assert words in shown.diagnosis and "secret" not in shown.diagnosis, shown
    marked = [n for n, line in enumerate(body.split("|"), start=2) if line.endswith(" <")]
    assert marked in ([], [shown.line]), shown


def test_a_lambdas_parameter_is_not_taken_for_a_loops_variable(own_grader, tmp_path):
    head, exercise = BY_NAME["longest"]
    body = "for w in words:|  print(w)|words.sort(key=lambda w: w[1:])|return words[0] * 2"
    assert "loop" not in exercise.shown(own_grader, tmp_path, source_of(head, body)).diagnosis
