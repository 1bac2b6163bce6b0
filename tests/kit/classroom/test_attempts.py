"""The latest attempt counts, but work that only an earlier one has is not lost unseen."""

import pytest

from oopdeck.classroom.download import open_download
from oopdeck.classroom.intake.latest import take_in_latest
from oopdeck.course.skeleton import render

from ..support import COURSE
from .downloads import write_tree, zipped

DECK = COURSE.stage("1")
DONE = {name: (DECK.solution / name).read_text(encoding="utf-8") for name in DECK.files}
START = {name: render(COURSE, DECK)[name] for name in DECK.files}
ATTEMPTS = {
    "Blackboard": "Lab_ada_attempt_2026-10-0{}-10-00-00_work.zip",
    "Brightspace": "1-5 - Ada Sample - Oct {}, 2026 900 PM/work.zip",
    "Canvas": "sampleada_11_90{}_work.zip",
    "folders": "ada/attempt{}.zip",
}


def doubts(folder, files):
    with open_download(COURSE, write_tree(folder, files)) as download:
        (hand_in,) = download.hand_ins
        return " ".join(take_in_latest(COURSE, [DECK], hand_in).doubts)


@pytest.mark.parametrize("lms", ATTEMPTS)
@pytest.mark.parametrize(
    ("first", "last", "lost"),
    [
        (DONE, {"card.py": DONE["card.py"]}, "card_game.py"),
        (DONE, START, "card.py, card_game.py"),
        (START, {"card.py": DONE["card.py"]}, ""),
        ({"notes.txt": ""}, START, ""),
        (DONE, {"card.py": DONE["card.py"], "game.py": DONE["card_game.py"]}, ""),
    ],
)
def test_work_that_the_latest_attempt_lacks_is_flagged(tmp_path, lms, first, last, lost):
    name = ATTEMPTS[lms]
    found = doubts(tmp_path, {name.format(1): zipped(first), name.format(2): zipped(last)})
    assert f"work for {lost}, and" in found if lost else not found


def test_numbered_parts_that_look_like_canvas_attempts_are_flagged(tmp_path):
    files = {f"ada_11_90{n}_part-{n}.py": text for n, text in enumerate(DONE.values(), 1)}
    assert "work for card.py" in doubts(tmp_path, files)
