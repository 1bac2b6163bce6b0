"""What is listed as shared, and above all what is not."""

import csv
import io
import random
import re

import pytest

from oopdeck.classroom.matching import Matcher
from oopdeck.classroom.sample.work import finished_work, in_other_words
from oopdeck.course.skeleton import render
from oopdeck.reports.class_rows import Row, Student
from oopdeck.reports.matches import matches_csv
from oopdeck.result import CheckResult, Result, StageResult

from ..support import COURSE, ROOT, oopdeck
from .disguises import disguised
from .downloads import read_csv, write_tree
from .own_answers import STRATEGIES, strategy

STAGE = COURSE.stage("6")
FILE = "s6_blackjack/strategy.py"
HONEST = {f"Honest {number}": strategy(number) for number in range(len(STRATEGIES))}
CHATTY = "Honest 5"


def matches(texts, stages=(STAGE,), teams=(), failing=()):
    """`texts` is each student's strategy.py, or all their files. `failing` fail at parse_card."""
    rows = [Row(Student(name, str(number)), name) for number, name in enumerate(texts)]
    with Matcher(COURSE, stages) as matcher:
        for row in rows:
            text = texts[row.stem]
            result = failure(text) if row.stem in failing else Result("stages", ())
            matcher.add(row, result, text if isinstance(text, dict) else {FILE: text})
        return matcher.find(rows, teams)


def failure(text):
    line = text[: text.index("def parse_card")].count("\n") + 1
    check = CheckResult("test_values", "6.1", "", "failed", where=f"{FILE}:{line}")
    return Result("stages", (StageResult(STAGE.id, "", (), (check,)),))


def pairs(*arguments, **options):
    return [(m.row.stem, m.other and m.other.stem) for m in matches(*arguments, **options)]


def renamed(text):
    for old, new in {"PIPS": "SMALL", "points": "vals", "risky": "stop", "card1": "a"}.items():
        text = re.sub(rf"\b{old}\b", new, text)
    return text


def test_correct_answers_written_apart_do_not_match():
    decisions = set()
    for text in [*HONEST.values(), (STAGE.solution / "strategy.py").read_text(encoding="utf-8")]:
        exec(text, names := {})
        cards = "ace two six seven nine ten king joker".split()
        decisions.add(
            tuple(names["first_turn"](a, b, c) for a in cards for b in cards for c in cards)
        )
    assert len(decisions) == 1
    assert pairs(HONEST) == []


def test_short_answers_that_are_the_same_do_not_match():
    assert pairs({"Ada": strategy(2), "Bao": strategy(2)}) == []


def test_skeletons_do_not_match_even_from_an_older_edition():
    files = {f"{s.id}/{n}": text for s in COURSE.stages for n, text in render(COURSE, s).items()}
    older = {path: text.replace('"""Return ', '"""Give back ') for path, text in files.items()}
    assert pairs({"A": files, "B": files, "C": older, "D": older}, COURSE.stages) == []


def test_a_copy_with_other_variables_and_its_comments_kept():
    (match,) = matches(HONEST | {"Copy": renamed(HONEST[CHATTY])})
    assert (match.row.stem, match.other.stem) == (CHATTY, "Copy")
    assert "tried a dict first" in match.evidence[0].here.text == match.evidence[0].there.text


@pytest.mark.parametrize("number", [0, 1, 3, 4])
def test_even_ordinary_comments_tell_when_the_whole_layout_is_kept(number):
    copy = re.sub(r"\b(total|numbers|card|[A-Z]+_[A-Z]+)\b", r"my_\1", strategy(number))
    assert pairs(HONEST | {"Copy": copy}) == [(f"Honest {number}", "Copy")]


@pytest.mark.parametrize(
    "top", ["# Ada Sample\n", "# Author: A. Quillfeather\n", '"""By Ada Sample"""\n']
)
def test_the_same_file_with_one_authors_name_on_top(top):
    text = top + strategy(2)
    (match,) = matches({"Ada Sample": text, "Bao Mock": text, "Dev": strategy(0)})
    assert match.evidence[0].here.text == top.strip()
    assert (match.row.stem, match.other.stem) == ("Ada Sample", "Bao Mock")


def test_one_short_comment_tells_only_if_all_else_is_kept_too():
    text = strategy(2).replace("return SPLIT", "return SPLIT  # two aces")
    assert pairs({"Ada": text, "Bao": text.replace("_VALUES", "TABLE")}) == [("Ada", "Bao")]
    assert pairs({"Ada": text, "Bao": text.replace("return WIN", "return WIN  # at once")}) == []


def test_the_same_unusual_names():
    names = "\nwibble = zorple = 0\nfrobnicator = 1\nsnarkCount = 2\nquuxes = 3\n"
    assert pairs({"Ada": strategy(0) + names, "Bao": strategy(3) + names}) == [("Ada", "Bao")]


def test_the_same_odd_mistake_but_not_the_same_usual_one():
    def with_default(value):
        texts = {"Ada": strategy(0), "Bao": strategy(2)}
        return {name: text.replace("(card, 0)", f"(card, {value})") for name, text in texts.items()}

    assert pairs(with_default(777), failing=["Ada", "Bao"]) == [("Ada", "Bao")]
    assert pairs(with_default(777)) == []
    for usual in (1, 100, 999):
        assert pairs(with_default(usual), failing=["Ada", "Bao"]) == []


def test_what_much_of_the_class_has_is_not_rare():
    heading = "# Quillfeather College, Informatics 101, autumn term: I declare this work my own\n"
    texts = {f"S{n}": f"{heading}{strategy(2)}# {n}\n" for n in range(20)}
    assert pairs(texts) == []
    assert pairs(dict(list(texts.items())[:2])) == [("S0", "S1")]


def test_however_many_hand_in_one_text_each_is_listed():
    found = pairs({f"S{n}": HONEST[CHATTY] for n in range(40)})
    assert found == [("S0", f"S{n}") for n in range(1, 40)]


def test_partners_are_not_compared():
    texts = dict.fromkeys(["Ada", "Bao", "Dev"], HONEST[CHATTY])
    assert pairs(texts, teams=[["Ada", "Bao"]]) == [("Ada", "Dev"), ("Bao", "Dev")]


@pytest.mark.parametrize("stage", COURSE.required, ids=lambda stage: stage.id)
def test_the_reference_is_listed_against_itself_and_only_for_stages_that_count(stage):
    files = {name: (stage.solution / name).read_text(encoding="utf-8") for name in stage.files}
    assert pairs({"Ada": files, "Bao": files}, [stage]) == [("Ada", None), ("Bao", None)]
    assert pairs({"Ada": files}, [s for s in COURSE.required if s != stage]) == []


def test_the_reference_is_listed_with_a_method_left_out():
    stage = COURSE.stage("1")
    text = (stage.solution / "card.py").read_text(encoding="utf-8")
    shorter = re.sub(r"(?s)    def __repr__.*?\n\n", "", text)
    assert shorter != text and pairs({"Ada": {"card.py": shorter}}, [stage]) == [("Ada", None)]


def solution(name, stages=COURSE.required):
    folder = ROOT / "tests/data/solutions" / name
    paths = (f"{stage.id}/{file}" for stage in stages for file in stage.files)
    return {path: (folder / path).read_text(encoding="utf-8") for path in paths}


def in_disguise(files):
    chance = random.Random(0)
    return {path: disguised(text, chance) for path, text in files.items()}


ODD_SORT = """
def sort_deck_in_number_order(self):
    i = 0
    while i < len(self._deck_of_cards) - 1:
        if self._deck_of_cards[i].value > self._deck_of_cards[i + 1].value:
            temp = self._deck_of_cards[i]
            self._deck_of_cards[i] = self._deck_of_cards[i + 1]
            self._deck_of_cards[i + 1] = temp
            i = 0
        else:
            i = i + 1
"""
INSERTION_SORT = """
def sort_deck_in_number_order(self):
    deck = self._deck_of_cards
    for i in range(1, len(deck)):
        card = deck[i]
        j = i - 1
        while j >= 0 and deck[j].value > card.value:
            deck[j + 1] = deck[j]
            j -= 1
        deck[j + 1] = card
"""


@pytest.mark.parametrize(("sort", "is_listed"), [(ODD_SORT, True), (INSERTION_SORT, False)])
def test_one_odd_function_is_listed_under_any_names_but_a_textbooks_is_not(sort, is_listed):
    stages, path = [COURSE.stage("2")], "s2_dealing/dealing.py"
    works = {name: solution(name, stages) for name in ("one", "two", "three")}
    works["one"][path] += sort
    works["two"][path] += disguised(sort, random.Random(0)).replace("i = i + 1", "i += 1")
    found = matches(works, stages)
    assert [(m.row.stem, m.other.stem) for m in found] == ([("one", "two")] if is_listed else [])
    assert all("while" in " ".join(m.evidence[0].there.listing.lines) for m in found)


def test_a_whole_solution_in_disguise_is_listed_and_look_alikes_are_not():
    works = {name: solution(name) for name in ("one", "two", "four", "five")}
    reference = in_disguise(finished_work(COURSE, "nobody"))
    listed = pairs(works | {"copy": in_disguise(works["two"]), "ref": reference}, COURSE.required)
    assert listed == [("two", "copy"), ("ref", None)]


@pytest.mark.parametrize("number", "12")
def test_the_reference_is_listed_with_its_messages_changed(number):
    stage = COURSE.stage(number)
    files = {name: (stage.solution / name).read_text(encoding="utf-8") for name in stage.files}
    reworded = {n: re.sub(r'(raise \w+\()f?".*"', r'\1"Oops"', text) for n, text in files.items()}
    assert reworded != files and pairs({"Ada": reworded}, [stage]) == [("Ada", None)]


@pytest.mark.thorough
def test_an_earlier_term_is_compared_as_a_download_or_as_its_output(tmp_path):
    old = {f"old/{name}/{FILE}": HONEST[CHATTY] for name in ("gus", "ines")}
    write_tree(tmp_path, old | {f"new/ada/{FILE}": renamed(HONEST[CHATTY])})
    for arguments in ("old --out 2025", "new --out a --earlier old", "new --out b --earlier 2025"):
        done = oopdeck("grade", *arguments.split(), "--stage", "6", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    for out, term in {"a": "old", "b": "2025"}.items():
        listed = {
            (row["student"], row["other"]) for row in read_csv(tmp_path / out / "matches.csv")
        }
        assert listed == {("ada", f"gus, in {term}"), ("ada", f"ines, in {term}")}
        assert len(read_csv(tmp_path / out / "grades.csv")) == 1


def test_the_sample_class_is_not_the_references_text():
    texts = {name: in_other_words(COURSE, finished_work(COURSE, name)) for name in "ABCDEFG"}
    assert pairs(texts, COURSE.required) == []


def test_the_order_of_grading_makes_no_difference():
    texts = HONEST | {"Copy": renamed(HONEST[CHATTY]), "Twin": HONEST[CHATTY]}
    rows = [Row(Student(name, name), name) for name in texts]
    written = set()
    for order in (rows, rows[::-1]):
        with Matcher(COURSE, [STAGE]) as matcher:
            for row in order:
                matcher.add(row, Result("stages", ()), {FILE: texts[row.stem]})
            written.add(matches_csv(matcher.find(rows)))
    assert len(written) == 1


@pytest.mark.parametrize(
    "text", ["", '"""never closed\n' * 3, "'" * 50_000, "x = '\\", "\0\ud800#\f\r#"]
)
def test_any_text_can_be_scanned(text):
    assert pairs({"Ada": text, "Bao": f"{text}\n", "Dev": text}) == []


def test_students_text_is_no_formula_in_the_csv():
    text = f'"""\n=HYPERLINK("http://example.com"; "Ada Sample")\n"""\n{strategy(2)}'
    table = list(
        csv.DictReader(io.StringIO(matches_csv(matches({"Ada Sample": text, "=B": text}))))
    )
    assert table[0]["other"] == "'=B" and table[0]["text"].startswith("'=HYPERLINK")
