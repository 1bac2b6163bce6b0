"""Mistakes and correct designs in stage 10, where the student's work is tests."""

from .program import Define, Program, Swap, mistake, remove
from .whole_files import Rewrite

C, D, T, V = "test_cards.py", "test_dealing.py", "test_timed_snap.py", "test_vampire.py"


def extra_test(title, fault, file, *lines):
    source = "def test_more():\n" + "".join(f"    {line}\n" for line in lines)
    return mistake(title, fault, Define(file, "test_more", source))


MISTAKES = [
    extra_test(
        "exact wording", "test-relies-on-one-design", C, 'assert str(Card("♥", "Q")) == "Q♥"'
    ),
    extra_test(
        "a private name", "test-relies-on-one-design", C, 'assert Card("♥", "Q")._suit == "♥"'
    ),
    extra_test(
        "the order of a new deck",
        "test-relies-on-one-design",
        D,
        'assert CardGame("x").deal_card() == Card("♥", "2")',
    ),
    extra_test("real dice", "test-is-unsteady", V, "assert Vampire().attack().roll > 4"),
    extra_test(
        "reads the source",
        "test-reads-the-source",
        D,
        "import inspect",
        'assert "pop(0)" in inspect.getsource(CardGame)',
    ),
    mistake("forgets assert", None, Swap(V, "assert vampire.attack()", "vampire.attack()")),
]

DESIGNS = [
    Program(
        "a test class, a conftest, a yield fixture and monkeypatch",
        Rewrite(
            D,
            """
        import pytest
        from stages.s1_deck.card import Card
        from stages.s2_dealing.dealing import CardGame

        @pytest.fixture(params=["K 2 10", "A 9 10 J"])
        def symbols(request):
            return request.param.split()

        @pytest.fixture
        def small(symbols):
            yield CardGame("small", [Card("♠", symbol) for symbol in symbols])
        """,
            name="conftest.py",
        ),
        Define(
            D,
            "test_dealing_takes_the_top_card",
            """
        class TestDealing:
            def setup_method(self):
                self.dealt = []

            def test_all_the_cards_come_in_order(self, small, symbols, capsys):
                while small.get_deck():
                    self.dealt.append(small.deal_card().symbol)
                print("done")
                assert capsys.readouterr().out == "done\\n"
                assert self.dealt == symbols

            @pytest.mark.skip
            def test_not_yet(self):
                assert False

            @pytest.mark.xfail
            def test_known_to_fail(self):
                assert False""",
        ),
        Define(
            T,
            "test_first_player_can_turn_the_match",
            """
        def test_first_player_can_turn_the_match(monkeypatch):
            monkeypatch.setattr(TimedSnap, "shuffle_deck", TimedSnap.get_deck)
            console = ScriptedConsole("", "", "", "snap")
            cards = [Card("♣", "2"), Card("♣", "7"), Card("♦", "7")]
            game = TimedSnap(console, Player("A"), Player("B"), cards, console.clock)
            assert game.play() and game.winner is game.players[0]""",
        ),
    ),
    Program(
        "unittest's subtests",
        Rewrite(
            C,
            """
        import unittest
        from ..s1_deck.card import SUITS, SYMBOLS, Card

        class CardTests(unittest.TestCase):
            def test_value_and_text(self):
                for value, symbol in enumerate(SYMBOLS, 2):
                    with self.subTest(symbol=symbol):
                        card = Card("♥", symbol)
                        self.assertEqual(card.value, value)
                        self.assertIn("♥", str(card))
                        self.assertIn(symbol, str(card))

            def test_refusals(self):
                for wrong in ("x", "A"), ("♥", "x"):
                    with self.subTest(wrong), self.assertRaises(ValueError):
                        Card(*wrong)
                for name, new in ("suit", "♠"), ("symbol", "2"), ("value", 3):
                    with self.subTest(name), self.assertRaises(AttributeError):
                        setattr(Card("♥", "A"), name, new)

            def test_equal(self):
                self.assertNotEqual(Card("♥", "A"), Card("♠", "A"))
                self.assertNotEqual(Card("♥", "A"), Card("♥", "K"))
                twice = [Card(suit, symbol) for suit in SUITS * 2 for symbol in SYMBOLS]
                self.assertEqual(len(set(twice)), 52)
        """,
        ),
    ),
    Program(
        "unittest, in a file of its own, and a helper that raises",
        remove(C, "test_a_wrong_card_is_refused"),
        Rewrite(
            C,
            """
        import unittest
        from ..s1_deck.card import Card

        class Refusals(unittest.TestCase):
            def test_suit(self):
                self.assertRaises(ValueError, Card, "x", "2")

            def test_symbol(self):
                with self.assertRaises(ValueError):
                    Card("♥", "15")
        """,
            name="test_refusals.py",
        ),
        Define(V, "same", "def same(a, b):\n    if a != b:\n        raise RuntimeError(a)"),
        Swap(V, "assert vampire.attack().roll == 11", "same(vampire.attack().roll, 11)"),
    ),
]
