"""`oopdeck diagram`, and the two ways of reading classes."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import combinations
from xml.etree import ElementTree

import pytest

from oopdeck.diagram import as_svg, as_tree, read_classes, read_stages
from oopdeck.diagram.layout import PAGE_WIDTH

from ..support import COURSE, edit, oopdeck


def boxes(code, stage):
    return {box.name: box for box in read_stages(COURSE, code, [COURSE.stage(stage)]).boxes}


def notes(box):
    return {member.label: ", ".join(said) for member, said in box.rows()}


def test_the_tree_shows_each_parent_member_and_override(solved_workspace):
    done = oopdeck("diagram", "timed", cwd=solved_workspace / "notebooks")
    assert (done.returncode, done.stderr) == (0, "")
    chain = re.findall(r"└── class (\w+) +(\w+)/", done.stdout)
    assert [name for name, _ in chain] == ["CardGame", "Snap", "TwoPlayerSnap", "TimedSnap"]
    assert re.search(r"on_snap\(\) +overrides TwoPlayerSnap", done.stdout)
    assert re.search(r"wins +property", done.stdout)
    assert "│ _deck_of_cards" in done.stdout
    assert "Vampire" not in done.stdout


def test_mermaid_tells_apart_two_classes_of_one_name(solved_workspace):
    text = oopdeck("diagram", "2", "--mermaid", cwd=solved_workspace).stdout
    ids = {label: key for key, label in re.findall(r'class (\w+)\["(.+)"\]', text)}
    assert text.startswith("classDiagram\n")
    assert f"{ids['CardGame in s1_deck']} <|-- {ids['CardGame in s2_dealing']}" in text
    assert "__" not in text, "Mermaid would set it in bold"


def test_unfinished_work_is_marked_and_nothing_of_the_reference_shows(workspace):
    found = boxes(workspace, "7")
    assert (found["Vampire"].is_todo, found["Vampire"].members) == (True, [])
    assert notes(found["Character"])["defend()"] == "to do"


def test_no_code_is_run(solved_workspace):
    trap = "open('ran', 'w')\ninput()\nwhile True: pass\nclass Joker(Card): ..."
    edit(solved_workspace / "stages", "card.py", "", trap)
    done = oopdeck("diagram", cwd=solved_workspace, timeout=60)
    assert "└── class Joker" in done.stdout
    assert not (solved_workspace / "ran").exists()


def test_a_file_with_a_syntax_error_is_named_and_the_rest_is_drawn(solved_workspace):
    edit(solved_workspace / "stages", "snap.py", "def is_snap(self) -> bool:", "def is_snap(self)")
    done = oopdeck("diagram", "4", cwd=solved_workspace)
    assert done.returncode == 0
    assert "class TwoPlayerSnap(Snap)" in done.stdout
    assert re.search(r"Not drawn: stages/s3_snap/snap.py:\d+", done.stderr)
    assert "A colon is missing" in done.stderr


def test_a_terminal_with_only_ascii_gets_the_tree(workspace):
    ascii_only = {"PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    assert "+-- class Snap" in oopdeck("diagram", "3", cwd=workspace, env=ascii_only).stdout


@pytest.mark.parametrize(
    "header",
    [
        "from stages.s1_deck.card import Card as Base",
        "from ..s1_deck.card import *\nBase = Card",
        "import stages.s1_deck.card as cards\nBase = cards.Card",
        "import stages.s1_deck.card\nBase = stages.s1_deck.card.Card",
        "from ..s1_deck.card_game import Card as Base",
    ],
)
def test_a_parent_is_found_however_it_is_imported(code, header):
    (code / "s2_dealing" / "extra.py").write_text(f"{header}\nclass Joker(Base): ...", "utf-8")
    assert [parent.name for parent in boxes(code, "2")["Joker"].parents] == ["Card"]


def test_imports_that_go_in_a_circle_are_survived(code):
    (code / "s1_deck" / "a.py").write_text("from .b import B, C\nclass A(B, C): ...", "utf-8")
    (code / "s1_deck" / "b.py").write_text("from .a import A, C\nclass B(A): ...", "utf-8")
    tree = as_tree(read_stages(COURSE, code, [COURSE.stage("1")]))
    assert "class A" in tree
    assert "class B" in tree


def test_live_classes_show_what_was_written_and_not_what_python_added():
    class Shape(ABC):
        @abstractmethod
        def area(self): ...

    class Named:
        def __init__(self, name, other):
            self.name = name
            other.owner = self

    @dataclass
    class Square(Shape, Named):
        corners = 4

        def area(self): ...

    drawn = read_classes([Square]).boxes
    assert {box.heading: notes(box) for box in drawn} == {
        "Shape(ABC)": {"area()": "abstract"},
        "Named": {"name": "", "__init__()": ""},
        "Square(Shape, Named)": {"corners": "", "area()": "overrides Shape"},
    }


def test_no_two_boxes_of_a_picture_overlap(code):
    diagram = read_stages(COURSE, code, COURSE.stages)
    outlines = [
        [float(rect.get(key)) for key in ("x", "y", "width", "height")]
        for rect in ElementTree.fromstring(as_svg(diagram))
        if rect.tag.endswith("rect") and rect.get("fill") == "none"
    ]
    assert len(outlines) == len(diagram.boxes)
    for (x, y, width, height), (u, v, across, down) in combinations(outlines, 2):
        assert x + width < u or u + across < x or y + height < v or v + down < y


@pytest.mark.parametrize("stage", COURSE.stages, ids=lambda stage: stage.id)
def test_a_picture_fits_the_page_without_being_shrunk(stage):
    picture = as_svg(read_stages(COURSE, COURSE.solutions, [stage]))
    assert int(ElementTree.fromstring(picture).get("width")) <= PAGE_WIDTH
