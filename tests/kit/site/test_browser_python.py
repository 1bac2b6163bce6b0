"""The parts of the Python in the browser that need no browser: buttons, pictures, zips, files."""

import io
import zipfile
from types import SimpleNamespace

import pytest

from oopdeck.errors import OopdeckError
from oopdeck.site.browser.checking import bearing_on
from oopdeck.site.browser.drawing import draw_cards, heading, parts_of
from oopdeck.site.browser.replies import usual_replies
from oopdeck.site.browser.zips import read_zip

from ..support import COURSE

LISTS = "1. Old\n2. Older\n3. Oldest\n  1. Blue Men   attack 2d10\n  2. Medusa: glares\n"


@pytest.mark.parametrize(
    ("prompt", "timed", "buttons"),
    [
        ("(h)it, (s)tand or s(p)lit?", None, {"Hit": "h", "Stand": "s", "Split": "p"}),
        ("Play again? (y/n)", None, {"Yes": "y", "No": "n"}),
        ("1 to play, 2 to quit:", None, {"Play": "1", "Quit": "2"}),
        ("Ada, press Enter to turn a card.", None, {"Turn a card": ""}),
        ("Your turn [hit return]", None, {"Go on": ""}),
        ("Player 1, choose a fighter:", None, {"1. Blue Men": "1", "2. Medusa": "2"}),
        ("Pick one from 1 to 2:", None, {"1. Blue Men": "1", "2. Medusa": "2"}),
        ("(r)ace, (l)ast card or (q)uit?", None, {"Race": "r", "Last card": "l", "Quit": "q"}),
        ("Your line-up (such as 2 1):", None, {"1. Blue Men": "1 ", "2. Medusa": "2 "}),
        ("Your stake, from 1 to 3?", None, {"1": "1", "2": "2", "3": "3"}),
        ("The attack roll, from 0 to 40:", None, {}),
        ("Quick!", "snap", {"Snap!": "snap"}),
        ("Type 'snap' and press Enter", None, {"Snap!": "snap"}),
        (
            "Type snap for a match. Press Enter if there is none:",
            "snap",
            {"No": "", "Snap!": "snap"},
        ),
        ("Enter your name:", None, {}),
        ("Which card? (10H)", None, {"10H": "10H"}),
        (
            "Press Enter to roll, or type 1 to feed the hare, 2 to feed the frog.",
            None,
            {"Roll": "", "Feed the hare": "1", "Feed the frog": "2"},
        ),
        ("Type your name and press Enter.", None, {}),
    ],
)
def test_the_usual_replies_are_read_from_the_question(prompt, timed, buttons):
    assert {each["label"]: each["text"] for each in usual_replies(prompt, LISTS, timed)} == buttons


@pytest.mark.parametrize(
    ("shown", "prompt", "texts"),
    [
        ("You hold 2C.\nYou hold 3S 10C. Best is 10C.\nI play KH.\n", "Which card?", ["3S", "10C"]),
        ("\nYou hold 3S 4S.\n  1. 4S\n", "Choose a card, or (d)raw:", ["1", "d"]),
        ("  1. 4S\n\nYou hold 3S.\n\n", "Choose a card, or (d)raw:", ["d"]),
    ],
)
def test_the_cards_that_can_be_played_now_have_buttons(shown, prompt, texts):
    assert [each["text"] for each in usual_replies(prompt, shown, None)] == texts


def test_cards_headings_and_bars_are_found_inside_a_text():
    cards = draw_cards([SimpleNamespace(symbol="Q", suit="♥"), None])

    assert list(parts_of(f"{heading('Hand')}\nDealer\n{cards}\nHarry \x1b[1m███░ 3\n")) == [
        {"kind": "heading", "text": "Hand"},
        {"kind": "text", "text": "Dealer"},
        {"kind": "cards", "cards": [{"symbol": "Q", "suit": "♥"}, None], "small": False},
        {"kind": "text", "text": "Harry "},
        {"kind": "bar", "full": 3, "size": 4},
        {"kind": "text", "text": " 3\n"},
    ]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_zip_gives_each_file_its_proper_name_and_says_what_it_cannot_take():
    files = {
        "Card (1).py": "# ♥\r\n",
        "card_game.py": "def (",
        "sums.py": "",
        "names.txt": "Ada",
        "cat.png": b"\xff\0",
    }

    assert read_zip(COURSE, zipped({f"me/stages/s1_deck/{n}": c for n, c in files.items()})) == (
        {
            "s1_deck/card.py": "# ♥\n",
            "s1_deck/card_game.py": "def (",
            "s1_deck/sums.py": "",
            "s1_deck/names.txt": "Ada",
        },
        ["s1_deck/cat.png"],
    )


@pytest.mark.parametrize(
    "content", [b"", b"no zip", zipped({"essay.txt": ""}), zipped({"../card.py": ""})]
)
def test_a_zip_with_no_usable_work_is_refused_in_words(content):
    with pytest.raises(OopdeckError, match="cannot be loaded"):
        read_zip(COURSE, content)


def test_a_check_is_given_only_the_files_that_can_bear_on_it():
    needed = {
        "s1_deck/card.py": "",
        "s2_dealing/dealing.py": "from ..s7_combat.dice import Dice",
        "s7_combat/dice.py": "from ..s6_blackjack import strategy",
        "s6_blackjack/strategy.py": "",
        "sums.py": "",
    }
    others = {"s3_snap/snap.py": "", "s2_dealing/play.py": "", "given/console.py": ""}

    assert bearing_on(COURSE, COURSE.stage("2"), needed | others) == needed
