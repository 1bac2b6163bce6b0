"""What a cell can show: checks, cards, traces, charts, exercises and games."""

import base64
import re
from xml.etree import ElementTree

import pytest

from ..support import COURSE, edit

MARKUP = "<script>&"


def words_in_picture(html):
    svg = base64.b64decode(re.search(r"svg\+xml;base64,([^\"]+)", html)[1])
    return [text.removesuffix("\ufe0e") for text in ElementTree.fromstring(svg).itertext()]


def test_a_check_shows_the_students_failure_as_text(solved, solved_workspace):
    edit(solved_workspace / "stages", "card.py", 'f"{self.symbol}{self.suit}"', repr(MARKUP))
    assert "✗ 1.3" in solved.run("show_check('deck')")
    assert "&lt;script&gt;&amp;" in solved.html
    assert MARKUP not in solved.html


def test_cards_are_drawn_in_order_and_named(untouched):
    untouched.run("Card = load(1).Card")
    said = untouched.run(f"show_cards([Card('♠', '10'), Card('♥', 'A')], {MARKUP!r})")
    assert said == f"{MARKUP}: 10 of spades, ace of hearts"
    assert words_in_picture(untouched.html) == [MARKUP, "10", "♠", "A", "♥"]
    assert MARKUP not in untouched.html
    assert untouched.run("show_cards([])") == "No cards"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("show_cards(None)", "None cannot be drawn as a card"),
        ("show_diagram(object())", "Give classes"),
        ("show_diagram(6)", "There are no classes to draw"),
        ("show_bars({}, 'x')", "There are no bars"),
        ("show_bars({'a': 'tall'}, 'x')", "The bar for 'a' needs a number"),
        ("show_grid({}, 'x')", "There is no grid"),
        ("show_grid({'a': [1, 2]}, 'x')", "There is no grid"),
        ("check_exercise('1 + 1')", "There is nothing to check"),
        ("check_exercise('1 + => 2')", "This line of the check is not Python"),
        ("show_trace(print)", "Give the lines as text"),
        ("show_trace('x = (')", "Line 1 of the lines to trace"),
    ],
)
def test_misuse_gets_a_plain_message(untouched, source, message):
    assert untouched.run(source).startswith(message)


def test_a_diagram_of_a_stage_follows_the_students_edits(untouched, workspace):
    edit(workspace / "stages", "card.py", "", "class Joker(Card):\n    def __str__(self): ...")
    assert "Joker extends Card" in untouched.run("show_diagram(1)")
    assert {"Joker", "overrides Card"} <= set(words_in_picture(untouched.html))


def test_a_trace_names_the_class_that_supplied_each_method(kernel):
    kernel.run(
        "class A:\n"
        "    size = property(lambda self: 1)\n"
        "    def go(self, n): return self.step(n) + self.size\n"
        "    def step(self, n): return n\n"
        "class B(A):\n"
        "    def step(self, n): return super().step(n * 2)"
    )
    assert kernel.run("with show_calls():\n    B().go(2)").split("\n") == [
        "A.go(2) → 5",
        "└─ B.step(2) → 4",
        "   └─ A.step(4) → 4",
    ]
    assert kernel.run("with show_calls(depth=1):\n    B().go(2)") == "A.go(2) → 5"
    assert kernel.run("with show_calls():\n    [B().step(1) for _ in range(50)]").endswith(
        "... and 40 more calls"
    )


def test_a_trace_survives_an_error_and_then_stops_watching(kernel):
    kernel.run("def fail(): raise ValueError('no')")
    said = kernel.run("with show_error(), show_calls():\n    fail()")
    assert said == "fail()\n✗ ValueError: no"
    assert kernel.run("import sys; print(sys.getprofile())") == "None"


def test_a_trace_hides_the_references_private_helpers(untouched):
    untouched.run("s, g = load(7), load('given')")
    said = untouched.run(
        "fight = s.Battle(s.Barbarian(), s.Barbarian(), g.ScriptedConsole())\n"
        "with show_calls():\n    fight.play_round()"
    )
    assert "├─ Character.attack()" in said
    assert "._" not in said


def test_a_chart_gives_its_figures_as_text_too(kernel):
    said = kernel.run(f"show_bars({{'$a^$': 1, {MARKUP!r}: 2.5}}, 'Pets')")
    assert said.startswith(f"Bar chart: Pets. The tallest of 2 bars is {MARKUP}, at 2.5.")
    assert "image/png" in kernel.html
    assert MARKUP not in kernel.html
    said = kernel.run("show_grid({'a': {'x': 1, 'y': 2}, 'b': {'x': 3, 'y': 4}}, 'Sums')")
    assert said.split("\n")[1:] == ["   x  y", "a  1  2", "b  3  4"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return 8 // n", ["✓ All correct."]),
        ("return n", ["✗ Not yet.", ">>> share(2)", "expected  4", "got       2", "Divide."]),
        ("8 // n", ["got       None", "line 1 of the cell with share", "nothing keeps it"]),
        ("print(8 // n)", ["got       None", "reaches no `return`"]),
        ("return 4", ["expected  raises ZeroDivisionError", "got       4", "Mind zero."]),
        ("raise NotImplementedError('write share')", ["○ Still to do: write share."]),
    ],
)
def test_an_exercise_explains_its_first_failure(kernel, body, expected):
    steps = "# Divide.\nshare(2) => 4\n# Mind zero.\nshare(0) => raises ZeroDivisionError"
    said = kernel.run(f"def share(n): {body}\ncheck_exercise({steps!r})")
    assert [part for part in expected if part not in said] == []


def test_a_game_is_played_to_its_end_in_a_cell(solved):
    solved.run("import random; random.seed(3); s = load(3); c = load('given').ScriptedConsole()")
    turns = int(solved.run("s.Snap(c).play(); len(c.cards)"))
    said = solved.run("play('snap', seed=3)", replies=[""] * turns + ["n"])
    assert "Score: won 1 of 1" in said
    assert 0 < solved.html.count("<img") <= turns


def test_a_long_game_never_reaches_the_outputs_that_jupyterlab_hides(solved):
    solved.run("s = load(3)\nclass Stacked(s.Snap):\n    def shuffle_deck(self): ...")
    solved.run("pile = [s.Card('♥', symbol) for symbol in '23' * 25] + [s.Card('♠', '3')]")
    lengths = []
    said = solved.run(
        "Stacked(NotebookConsole(), pile).play()",
        replies=[""] * 51,
        on_text=lambda text: lengths.append(len(solved.outputs)),
    )
    assert len(lengths) > 51
    assert max(lengths) < 50
    assert said.startswith("(Earlier turns were cleared")
    assert "3 of hearts" in said.rpartition("3 of spades")[0], "the card before is still in view"


def test_lines_are_traced_with_only_the_names_that_they_use(kernel):
    kernel.run("class Bag:\n    def __init__(self, items): self.items = items")
    kernel.run("unrelated = [1]; mine = ['left over']")
    lines = f"mine = [{MARKUP!r}]\nbag = Bag(mine)"
    assert "the same object as" in kernel.run(f"show_trace({lines!r})")
    assert "<iframe" in kernel.html
    assert MARKUP not in kernel.html
    assert "unrelated" not in kernel.html
    assert "left over" not in kernel.html
    assert kernel.run("'bag' in dir()") == "False"
    assert "stopped the code here" in kernel.run("show_trace('while True: pass')")


@pytest.mark.parametrize("stage", [stage.id for stage in COURSE.stages if 2 <= stage.number <= 8])
def test_every_game_that_asks_can_be_left(untouched, stage):
    said = untouched.run(f"play({stage!r}, seed=1)", replies=[" Quit "])
    assert said.startswith("○ Running on the reference")
    assert said.endswith("You left the game.")
    assert "Ctrl-C" not in said


def test_a_game_with_no_keyboard_says_so(untouched):
    assert untouched.run("play(3)").endswith(
        "This game needs a player. Run its cell in JupyterLab."
    )
