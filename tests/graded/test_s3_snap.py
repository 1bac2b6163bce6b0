"""Stage 3: Snap for one player."""

from random import Random

from oopdeck.checks import Story, StudentCode, check, expect, expect_that, explore, watch

from .card_tools import (
    FACES,
    FULL_DECK,
    SUITS,
    SYMBOLS,
    cards,
    expect_card,
    expect_cards,
    expect_cards_in_any_order,
    keep_the_order_when_shuffling,
)
from .console_tools import ScriptedConsole, expect_text, shown_after

student = StudentCode("s3_snap", snap="Snap")
earlier = StudentCode("s2_dealing", dealing="CardGame")


def turn(game, times):
    """Calls game.take_turn() that many times."""
    for _ in range(times):
        game.take_turn()


def child_with_the_prompt(prompt):
    """A subclass of your Snap that overrides turn_prompt() to return this text."""

    class Child(student.Snap):
        def turn_prompt(self):
            return prompt

    return Child


def calls_to(console):
    """The calls of ask and show_card that the console got, in order."""
    return [method for method, _ in console.events if method != "show"]


@check("3.1", about="Snap")
def test_snap_is_a_card_game():
    """Snap extends stage 2's CardGame

    Inheritance: Snap is a card game, so it gets dealing and shuffling without writing them again.
    """
    game = student.Snap(ScriptedConsole())
    expect(isinstance(game, earlier.CardGame), True)


@check("3.1")
def test_snap_has_its_name_console_and_deck():
    """A new game is named "Snap", keeps its console and has a full deck"""
    console = ScriptedConsole()
    game = student.Snap(console)
    student.Snap(ScriptedConsole())
    expect(game.name, "Snap")
    expect(game.console, console)
    expect_cards_in_any_order(game.get_deck(), FULL_DECK)


@check("3.1")
def test_snap_takes_given_cards():
    """Given cards become the deck, in their order"""
    game = student.Snap(ScriptedConsole(), cards=cards("K♥ 2♣ 3♥ 9♠ A♦ 7♦ 5♣ J♠"))
    expect_cards(game.get_deck(), "K♥ 2♣ 3♥ 9♠ A♦ 7♦ 5♣ J♠")
    expect_cards(student.Snap(ScriptedConsole(), []).get_deck(), "")


@check("3.1")
def test_constructor_is_silent():
    """Making a game asks and shows nothing"""
    console = ScriptedConsole()
    student.Snap(console, cards("K♥ K♣"))
    expect(console.prompts + console.shown + console.cards, [])


@check("3.2", about="Snap.turn_prompt")
def test_turn_prompt_returns_text():
    """turn_prompt() returns text, and does not ask it"""
    console = ScriptedConsole()
    expect_text(student.Snap(console).turn_prompt())
    expect(console.prompts, [])


@check("3.2")
def test_turn_returns_the_top_card():
    """take_turn() takes the top card from the deck and returns it"""
    game = student.Snap(ScriptedConsole(), cards("K♥ 2♣ 3♥"))
    expect_card(game.take_turn(), "K♥")
    expect_cards(game.get_deck(), "2♣ 3♥")


@check("3.2")
def test_turn_asks_then_shows_the_card():
    """A turn asks once, with no timeout, and then shows the card with show_card"""
    console = ScriptedConsole()
    student.Snap(console, cards("K♥ 2♣ 3♥")).take_turn()
    expect(calls_to(console), ["ask", "show_card"])
    expect_cards(console.cards, "K♥")
    expect(console.timeouts, [None])


@check("3.2")
def test_any_reply_turns_a_card():
    """Any reply counts as Enter"""
    for reply in ["q", "no", "snap", " "]:
        console = ScriptedConsole(reply)
        student.Snap(console, cards("K♥ 2♣")).take_turn()
        expect(calls_to(console), ["ask", "show_card"])


@check("3.2")
def test_turn_asks_with_turn_prompt():
    """A turn asks whatever turn_prompt() returns

    Inheritance: the next stage overrides turn_prompt(), which works only if the turn calls it.
    """
    console = ScriptedConsole()
    child_with_the_prompt("Your go!")(console).take_turn()
    expect(console.prompts, ["Your go!"])


@check("3.2")
def test_turn_deals_with_deal_card():
    """A turn calls deal_card() once, after asking

    Inheritance: when a child uses its parent's method, a change to the parent reaches the child.
    """
    console = ScriptedConsole()
    deals = watch(student.Snap, "deal_card", then=console.mark)
    student.Snap(console).take_turn()
    expect(deals.count, 1)
    expect(calls_to(console), ["ask", "mark", "show_card"])


@check("3.3")
def test_no_snap_before_two_cards():
    """There is no snap before two cards are turned"""
    game = student.Snap(ScriptedConsole(), cards("7♥ 7♣ 7♦"))
    expect(game.is_snap(), False)
    game.take_turn()
    expect(game.is_snap(), False)


@check("3.3")
def test_same_symbol_is_a_snap():
    """Two cards in a row with the same symbol are a snap, however often one asks"""
    for written in ["7♥ 7♣", "10♠ 10♦", "2♣ A♦ A♠", "K♥ K♥", "5♥ 5♣ 5♦"]:
        game = student.Snap(ScriptedConsole(), cards(written))
        turn(game, times=len(game.get_deck()))
        expect(game.is_snap(), True)
        expect(game.is_snap(), True)


@check("3.3")
def test_anything_else_is_no_snap():
    """Only the symbols of the last two cards count"""
    for written in ["7♥ 8♥", "7♥ 8♣", "8♥ 7♣", "10♥ J♣", "Q♦ K♠", "7♥ 2♣ 7♦", "7♥ 7♣ 2♦"]:
        game = student.Snap(ScriptedConsole(), cards(written))
        turn(game, times=len(game.get_deck()))
        expect(game.is_snap(), False)


@check("3.3", about="Snap.__init__")
def test_games_do_not_share_turned_cards():
    """A card turned in one game does not count in another

    Encapsulation: each game must remember its own cards. What is kept on the class is shared.
    """
    first = student.Snap(ScriptedConsole(), cards("7♥"))
    second = student.Snap(ScriptedConsole(), cards("7♣"))
    first.take_turn()
    second.take_turn()
    expect(second.is_snap(), False)


class TurningCards(Story):
    """Its operations choose the next card. The game is played once they are all chosen."""

    def begin(self, seed):
        self.chance = Random(seed)
        self.deck = [self.chance.choice(FACES)]

    def same_symbol(self, cards_back):
        earlier_card = self.deck[max(0, len(self.deck) - cards_back)]
        self.deck.append(earlier_card[:-1] + self.chance.choice(SUITS))

    def same_suit(self):
        self.deck.append(self.chance.choice(SYMBOLS) + self.deck[-1][-1])

    def finish(self):
        written = " ".join(self.deck)
        self.game = self.do(lambda: student.Snap(ScriptedConsole(), cards(written)))
        last_symbol = None
        for card in self.deck:
            self.do(lambda: self.game.take_turn())
            expect(self.do(lambda: self.game.is_snap()), card[:-1] == last_symbol)
            last_symbol = card[:-1]


@check("3.3")
def test_is_snap_after_every_card():
    """is_snap() is right after every card of any deck"""
    operations = [("same_symbol", 1), ("same_symbol", 2), ("same_suit",)]
    explore(TurningCards, operations, [(31,), (32,)], length=12)


@check("3.4")
def test_play_shuffles_once_first():
    """play() calls shuffle_deck() once, before the first turn

    Inheritance: the parent already knows how to shuffle, and the child should ask it to.
    """
    console = ScriptedConsole()
    game = student.Snap(console, cards("7♥ 7♣ 7♦"))
    shuffles = watch(student.Snap, "shuffle_deck", then=console.mark)
    game.play()
    expect(shuffles.count, 1)
    expect(calls_to(console)[:1], ["mark"])


@check("3.4")
def test_play_stops_at_the_first_snap():
    """play() turns cards up to the first snap, even the last card, and returns True"""
    keep_the_order_when_shuffling(student.Snap)
    for written, turned in [
        ("2♥ 7♣ 7♦ 9♠ 9♥", "2♥ 7♣ 7♦"),
        ("4♥ 4♣ 5♦", "4♥ 4♣"),
        ("2♥ 7♣ 7♦", "2♥ 7♣ 7♦"),
    ]:
        console = ScriptedConsole()
        expect(student.Snap(console, cards(written)).play(), True)
        expect_cards(console.cards, turned)
        expect(len(console.prompts_up_to_the_last_card), len(console.cards))


@check("3.4")
def test_play_ends_when_the_cards_run_out():
    """With no snap, play() turns every card, says that they ran out and returns False"""
    keep_the_order_when_shuffling(student.Snap)
    for written in ["2♥ 7♣ 9♦", "2♥", "", FULL_DECK]:
        console = ScriptedConsole()
        watch(student.Snap, "take_turn", then=console.mark)
        expect(student.Snap(console, cards(written)).play(), False)
        expect_cards(console.cards, written)
        expect_text(shown_after(console, "mark"))


@check("3.4", about="Snap.on_snap")
def test_on_snap_announces_the_win():
    """on_snap() shows some text on the console"""
    console = ScriptedConsole()
    game = student.Snap(console, cards("7♥ 7♣"))
    turn(game, times=2)
    console.events.clear()
    game.on_snap()
    expect_text(console.shown)


@check("3.4")
def test_play_calls_the_methods_that_children_override():
    """play() calls take_turn() for each card, and on_snap() once, only on a snap

    Inheritance: later stages change the game by overriding these two, and keep this play().
    """
    keep_the_order_when_shuffling(student.Snap)
    turns, snaps = watch(student.Snap, "take_turn"), watch(student.Snap, "on_snap")
    student.Snap(ScriptedConsole(), cards("2♥ 7♣ 7♦ 9♠")).play()
    expect(turns.count, 3)
    expect(snaps.count, 1)
    student.Snap(ScriptedConsole(), cards("2♥ 7♣")).play()
    expect_that(snaps.count, snaps.count == 1, "still 1, since the second game had no snap")
    student.Snap(ScriptedConsole(), cards("7♣ 7♦")).play()
    expect_that(snaps.count, snaps.count == 2, "2, since the third game's last card was a snap")
