"""The engine, on Pyodide under Node. same_grades.py does the same for the whole corpus."""

import zlib

import pytest
from honest import ACCIDENTS, HONEST
from same_grades import CORPUS, checking_on_node, differences, on_node
from tests.kit.support import copy_reference
from visitor import COURSE, finished

from oopdeck.course.skeleton import render_stages
from oopdeck.grader import Grader
from oopdeck.site.content import describe_course
from oopdeck.site.lessons import read_lessons

# By title, so that a new program changes nothing about which others are in it.
SAMPLE = [program for program in CORPUS if zlib.crc32(repr(program).encode()) % 20 == 0]


@pytest.fixture(scope="module")
def check(root):
    with checking_on_node(root) as checker:
        yield checker


@pytest.fixture(scope="module")
def grader():
    with Grader(COURSE) as made:
        yield made


@pytest.mark.parametrize("program", [*SAMPLE, *ACCIDENTS], ids=repr)
def test_a_program_gets_the_same_status_place_and_diagnosis(program, grader, check):
    assert differences(program, grader, check) == {}


@pytest.mark.parametrize("program", HONEST, ids=repr)
def test_honest_code_that_needs_what_pyodide_lacks_gets_full_marks(
    program, grader, check, tmp_path
):
    assert grader.grade(program.apply(copy_reference(tmp_path)), [program.stage]).passed
    assert differences(program, grader, check) == {}


def test_a_busy_computer_gets_a_diagnosis_whose_search_meets_endless_loops(root, grader):
    (program,) = (each for each in CORPUS if "one hare for all lanes" in repr(each))
    with checking_on_node(root, slower=5) as check:
        assert differences(program, grader, check) == {}


def test_a_quick_check_skips_an_earlier_stage_only_while_it_is_unchanged(root):
    right = finished(1, 2)
    with on_node(root) as run:
        first, again, broken = (
            run(job="check", stage="s2_dealing", files=files, quick=True)[0]
            for files in (right, right, right | {"s1_deck/card.py": "1 / 0"})
        )

    assert first == again
    assert first["mend"] is None
    assert "task 1.1" in broken["mend"]


def test_every_cell_of_every_lesson_runs_or_names_the_package_that_it_lacks(root):
    errors, lacking = [], set()
    with on_node(root) as run:
        for lesson in read_lessons(COURSE):
            run(job="open", kind="lesson", stage=None, seed=1, files=render_stages(COURSE))
            for cell in lesson.parts:
                if "code" in cell and "live" not in cell["tags"]:
                    value, shown = run(job="enter", text=cell["code"], borrowed=[])
                    errors += [(lesson.name, e["text"]) for e in shown if e["kind"] == "error"]
                    lacking.add((value or {}).get("lacks"))

    assert errors == []
    assert lacking <= {None, "matplotlib"}


def test_every_game_has_rules_pictures_buttons_and_an_ending(root):
    described = describe_course(COURSE, [])
    files = described["starting"] | finished(*(stage.number for stage in COURSE.stages))
    games = [(stage["id"], "") for stage in described["stages"] if stage["game"]]
    with on_node(root) as run:
        for stage, opening in [*games, ("s11_design", "l")]:
            kinds, typed = set(), []

            def play(events, kinds=kinds, typed=typed, opening=opening):
                kinds.update(part["kind"] for event in events for part in event.get("parts", []))
                question = events[-1]
                texts = [reply["text"] for reply in question["replies"]]
                if "ending" in kinds:
                    return next((text for text in ("n", "q", "2") if text in texts), "")
                if question["typed"]:
                    typed.append(question["prompt"])
                if opening and opening in texts:
                    return opening
                return texts[0] if texts else "Ada"

            run(job="open", kind="game", stage=stage, seed=1, files=files)
            run(job="enter", text="", play=play)

            assert {"rules", "ending"} <= kinds, stage
            assert kinds & {"turned", "seat", "fighters", "track"}, stage
            assert [each for each in typed if "name" not in each and "lanes" not in each] == []
