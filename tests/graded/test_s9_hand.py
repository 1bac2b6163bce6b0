"""Stage 9: an enum, a dataclass, and a hand that Python treats as one of its own."""

import dataclasses
import enum
import random
import re

from oopdeck.checks import (
    StudentCode,
    Text,
    Verdict,
    backstage,
    check,
    expect,
    expect_error,
    expect_read_only,
    expect_that,
    seen_through,
    student_files,
)

from .console_tools import ScriptedConsole, expect_text, mentions, shown_after
from .enum_tools import grade_enums_alike

student = StudentCode(
    "s9_hand", playing_card="Suit PlayingCard", hand="Hand NotInHandError", showdown="Showdown"
)

grade_enums_alike("s9_hand")

SUITS = {"C": "CLUBS", "D": "DIAMONDS", "H": "HEARTS", "S": "SPADES"}
VALUES = {symbol: n for n, symbol in enumerate("2 3 4 5 6 7 8 9 10 J Q K A".split(), start=2)}
SYMBOLS = {value: symbol for symbol, value in VALUES.items()}


def expect_begun(file, name, task):
    """A class that the student types has no `raise` line to say that it is still to do."""
    text = student_files("s9_hand").get(file, "")
    if f"class {name}" in text.replace(f"the class {name}", ""):
        return
    code = re.sub(r'(?s)""".*?"""|#[^\n]*', "", text)
    if code.count("class ") == 1 and name not in code and task in text:
        line = text.count("\n", 0, text.index(task)) + 1
        message = f"Still to do: {task}. Write the class {name}."
        raise Verdict(message, f"s9_hand/{file}:{line}", todo=True)


def expect_fields(name):
    """The card's class is there from the start, but is still to do until it has fields."""
    expect_begun("playing_card.py", "Suit", "Task 9.1: Name the suits")
    kind = getattr(student, name)
    if kind.__init__ is object.__init__ and not kind.__annotations__:
        message = "Still to do: Task 9.2: A dataclass card. Give PlayingCard its fields."
        raise Verdict(message, todo=True)


@backstage
def card(written):
    """Your PlayingCard for this text: "KH" is the king of hearts. It does not use from_text."""
    expect_fields("PlayingCard")
    return student.PlayingCard(VALUES[written[:-1]], student.Suit[SUITS[written[-1]]])


@backstage
def cards(written):
    """A list of your PlayingCards, one for each word of the text."""
    return [card(word) for word in written.split()]


def hand_of(written):
    """Your Hand, with one card for each word of the text. It does not use from_text."""
    return student.Hand(cards(written))


@backstage
def face(thing):
    """Gives "KH" for the king of hearts, from its fields. Anything else gives its repr."""
    if isinstance(thing, student.PlayingCard) and isinstance(thing.suit, student.Suit):
        return Text(f"{SYMBOLS.get(thing.value, repr(thing.value))}{thing.suit.name[0]}")
    return Text(repr(thing))


@backstage
def faces(things):
    """Gives "KH 2C" for those two cards, in a list or a hand."""
    return Text(" ".join(map(face, things)) or "no cards")


@seen_through(face)
def expect_card(got, written):
    expect_that(face(got), face(got) == written, f"the card {written}")


@seen_through(faces)
def expect_cards(got, written):
    expect(faces(got), Text(written or "no cards"))


def expect_hand(got, written):
    expect_that(got, isinstance(got, student.Hand), "a Hand")
    expect_cards(got, written)


@check("9.1")
def test_suit_is_an_enum():
    """Suit is an enum, with four members that each have a letter

    An enum's members are the only objects of their class, so a suit cannot be misspelled.
    """
    expect_begun("playing_card.py", "Suit", "Task 9.1: Name the suits")
    expect(issubclass(student.Suit, enum.Enum), True)
    expect(sorted(student.Suit.__members__), ["CLUBS", "DIAMONDS", "HEARTS", "SPADES"])
    for letter, name in SUITS.items():
        expect(student.Suit[name].value, letter)


@check("9.2")
def test_card_is_a_dataclass():
    """PlayingCard is a dataclass, whose fields are the value and then the suit"""
    expect_fields("PlayingCard")
    expect(dataclasses.is_dataclass(student.PlayingCard), True)
    king = card("KH")
    expect(king.value, 13)
    expect(king.suit, student.Suit.HEARTS)


@check("9.2")
def test_card_is_frozen():
    """A card cannot be changed"""
    king = card("KH")
    expect_read_only(king, "value", 14)
    expect_read_only(king, "suit", student.Suit.CLUBS)


@check("9.2")
def test_equal_cards():
    """Cards with the same value and suit are equal, and count as one in a set"""
    expect(card("KH") == card("KH"), True)
    expect(card("KH") == card("KS"), False)
    expect(card("KH") == card("QH"), False)
    expect(len({card("KH"), card("KH"), card("KS")}), 2)


@check("9.2")
def test_cards_have_an_order():
    """The higher value is the higher card, and the suit decides a tie

    Once < works on two cards, sorted() and max() work on any number of them.
    """
    expect(card("10S") < card("KC"), True)
    expect(card("10S") > card("KC"), False)
    expect(card("KC") < card("KS"), True)
    expect_cards(sorted(cards("7S AC 7D 2S 7H 7C")), "2S 7C 7D 7H 7S AC")


@check("9.3", about="PlayingCard.__str__")
def test_card_as_text():
    """str(card) is the symbol and then the suit's letter"""
    for written in ["KH", "2C", "10S", "JD", "QC", "AH", "9S"]:
        expect(str(card(written)), written)


@check("9.3")
def test_card_from_text():
    """PlayingCard.from_text makes each of the 52 cards

    A class method is a second way to make an object. It works out the arguments, and calls cls.
    """
    for written in ["KH", *(symbol + letter for symbol in VALUES for letter in SUITS)]:
        expect_card(student.PlayingCard.from_text(written), written)


@check("9.3")
def test_text_that_is_no_card():
    """Text that is no card raises ValueError"""
    for text in ["1H", "KX", "", "K", "H", "15S", "11S", "KHH", "banana"]:
        with expect_error(ValueError):
            student.PlayingCard.from_text(text)


@check("9.4", about="Hand.__len__")
def test_len_counts_the_cards():
    """len(hand) is the number of cards"""
    expect(len(hand_of("KH 2C")), 2)
    expect(len(hand_of("KH KH 2C")), 3)
    expect(len(hand_of("")), 0)


@check("9.4", about="Hand.__iter__")
def test_for_gives_the_cards_every_time():
    """A loop gives the cards in order, every time, and also inside another loop

    Each loop needs a new iterator, because an iterator remembers how far it has got.
    """
    hand = hand_of("KH 2C 7D")
    expect_cards(list(hand), "KH 2C 7D")
    expect_cards(list(hand), "KH 2C 7D")
    expect(len([(first, second) for first in hand for second in hand]), 9)


@check("9.4", about="Hand.__contains__")
def test_in_finds_an_equal_card():
    """`card in hand` says whether the hand holds an equal card"""
    hand = hand_of("KH 2C")
    expect(card("KH") in hand, True)
    expect(card("2C") in hand, True)
    expect(card("KC") in hand, False)


@check("9.4", about="Hand.__getitem__")
def test_cards_by_position():
    """hand[position] works as it does for a list"""
    hand = hand_of("KH 2C 7D")
    expect_card(hand[0], "KH")
    expect_card(hand[1], "2C")
    expect_card(hand[-1], "7D")
    with expect_error(IndexError):
        hand[3]


@check("9.4")
def test_hand_keeps_its_own_list():
    """A hand shares its cards with no list and no other hand"""
    dealt = cards("KH 2C")
    hand = student.Hand(dealt)
    dealt.clear()
    other = hand_of("7D")
    expect_cards(list(hand), "KH 2C")
    expect_cards(list(other), "7D")


@check("9.4", about="Hand.__iter__")
def test_pythons_own_functions_work():
    """sorted, max and random.choice work on a hand

    Polymorphism: these functions were written long before your Hand, and work on it all the same.
    """
    hand = hand_of("7D KH 2C")
    expect_cards(sorted(hand), "2C 7D KH")
    expect_card(max(hand), "KH")
    expect_card(random.choice(hand_of("7D")), "7D")


@check("9.5")
def test_hand_from_text():
    """Hand.from_text makes a hand of the cards that the text names"""
    for written in ["KH 2C 10S", "AS", "7D 7D", ""]:
        expect_hand(student.Hand.from_text(written), written)
    with expect_error(ValueError):
        student.Hand.from_text("KH banana")


@check("9.5")
def test_from_text_makes_the_class_it_is_called_on():
    """On a child class, from_text makes an object of that class

    `cls` is whichever class the method was called on, as `self` is whichever object.
    """

    class PokerHand(student.Hand):
        pass

    expect(type(PokerHand.from_text("KH 2C")), PokerHand)


def made_by(code):
    """The cards of the hand that this code makes, or None if it makes no hand."""
    names = {name: getattr(student, name) for name in ("Hand", "PlayingCard", "Suit")}
    try:
        made = eval(code, names)
    except (SyntaxError, NameError, TypeError, ValueError):
        return None
    return " ".join(map(face, made)) if isinstance(made, student.Hand) else None


@check("9.5", about="Hand.__repr__")
def test_repr_is_code_for_the_hand():
    """repr(hand) is Python code that makes a hand with the same cards"""
    for written in ["KH 2C", "10S", ""]:
        code = repr(hand_of(written))
        expect_that(code, made_by(code) == written, f'code such as "Hand.from_text({written!r})"')


@check("9.6")
def test_plus_makes_a_new_hand():
    """first + second is a new hand, and both stay as they were"""
    first, second = hand_of("KH 2C"), hand_of("7D KH")
    expect_hand(first + second, "KH 2C 7D KH")
    expect_cards(list(first), "KH 2C")
    expect_cards(list(second), "7D KH")
    expect(first + hand_of("") is first, False)


@check("9.6")
def test_only_hands_can_be_added():
    """A hand plus a number or a text raises TypeError"""
    for other in [5, "2C"]:
        with expect_error(TypeError):
            hand_of("KH") + other


@check("9.7", about="NotInHandError")
def test_error_is_a_class_of_its_own():
    """NotInHandError is a new kind of Exception"""
    expect_begun("hand.py", "NotInHandError", "Task 9.7: An error of your own")
    expect(issubclass(student.NotInHandError, Exception), True)
    expect(student.NotInHandError.__module__ == "builtins", False)


@check("9.7")
def test_remove_takes_out_one_card():
    """remove() takes out the first equal card, and the rest keep their order"""
    hand = hand_of("7D KH 2C KH")
    hand.remove(card("KH"))
    expect_cards(list(hand), "7D 2C KH")


def message_of(action, *arguments):
    """The message of the error that the call raises."""
    try:
        action(*arguments)
    except Exception as error:
        return str(error)
    return ""


@check("9.7")
def test_removing_a_card_that_is_not_there():
    """Removing a card that is not there raises NotInHandError, which names the card

    With an error of its own, a game can catch this one case, and let real bugs be seen.
    """
    hand = hand_of("7D KH")
    hand.remove(card("7D"))
    with expect_error(student.NotInHandError):
        hand.remove(card("7D"))
    expect_cards(list(hand), "KH")
    expect_text(message_of(hand.remove, card("10S")), "10S")


@check("9.8", about="Showdown.__init__")
def test_new_game():
    """A new game has its console and the two hands, a stake of 1 and a score of 0"""
    console, mine, theirs = ScriptedConsole(), hand_of("KH"), hand_of("9D")
    game = student.Showdown(console, mine, theirs)
    expect(game.console, console)
    expect(game.mine, mine)
    expect(game.theirs, theirs)
    expect(game.stake, 1)
    expect(game.score, 0)


@check("9.8", about="Showdown.__init__")
def test_each_game_has_its_own_state():
    """Making a second game leaves the first as it was

    Encapsulation: each object holds its own state. What is kept on the class is shared by all.
    """
    console, mine, theirs = ScriptedConsole(), hand_of("KH"), hand_of("9D")
    game = student.Showdown(console, mine, theirs)
    student.Showdown(ScriptedConsole(), hand_of("2C"), hand_of("3C"))
    expect((game.console, game.mine, game.theirs), (console, mine, theirs))


@check("9.8")
def test_stake_can_be_set():
    """The stake can be set from 1 to 5, and each game has its own"""
    game = student.Showdown(ScriptedConsole(), hand_of("KH"), hand_of("9D"))
    other = student.Showdown(ScriptedConsole(), hand_of("KH"), hand_of("9D"), stake=2)
    for points in [3, 5, 1, 4]:
        game.stake = points
        expect(game.stake, points)
        expect(other.stake, 2)


@check("9.8")
def test_wrong_stake_is_refused():
    """Any other stake raises ValueError, and the stake stays as it was

    Encapsulation: it looks like a plain attribute, but the game cannot be given a wrong stake.
    """
    game = student.Showdown(ScriptedConsole(), hand_of("KH"), hand_of("9D"), stake=2)
    for points in [6, 0, -1, 100]:
        with expect_error(ValueError):
            game.stake = points
        expect(game.stake, 2)


@check("9.8", about="Showdown.__init__")
def test_constructor_refuses_a_wrong_stake():
    """A game cannot be made with a wrong stake"""
    for points in [6, 0]:
        with expect_error(ValueError):
            student.Showdown(ScriptedConsole(), hand_of("KH"), hand_of("9D"), stake=points)


@check("9.9")
def test_higher_card_wins_the_stake():
    """The higher card wins the stake, and both cards leave their hands"""
    for reply, left, score in [("KC", "2S 9S 9C", 3), ("2S", "KC 9S 9C", -3)]:
        console = ScriptedConsole(reply)
        game = student.Showdown(console, hand_of("KC 2S 9S 9C"), hand_of("9D"), stake=3)
        game.play_round()
        expect(game.score, score)
        expect_cards(list(game.mine), left)
        expect_cards(list(game.theirs), "")


@check("9.9")
def test_suit_decides_a_tie():
    """Between two cards of one value, the suit decides"""
    for reply, score in [("9S", 1), ("9C", -1)]:
        game = student.Showdown(ScriptedConsole(reply), hand_of("9S 9C"), hand_of("9D"))
        game.play_round()
        expect(game.score, score)


@check("9.9")
def test_score_adds_up():
    """The score adds up from round to round, each at the stake of that round"""
    console = ScriptedConsole("KC", "2S", "AS")
    game = student.Showdown(console, hand_of("KC 2S AS"), hand_of("9D 8D 7D"))
    for points, score in [(5, 5), (2, 3), (1, 4)]:
        game.stake = points
        game.play_round()
        expect(game.score, score)


@check("9.9")
def test_each_game_has_its_own_score():
    """A round changes no other game's score, and nor does a new game"""
    other = student.Showdown(ScriptedConsole(), hand_of("2C"), hand_of("3C"))
    game = student.Showdown(ScriptedConsole("KC"), hand_of("KC"), hand_of("9D"))
    game.play_round()
    score = game.score
    expect(other.score, 0)
    student.Showdown(ScriptedConsole(), hand_of("2C"), hand_of("3C"))
    expect(game.score, score)


def shown_before_asking(console):
    """The texts shown before the first question."""
    methods = [method for method, _ in console.events]
    return console.shown[: methods[: [*methods, "ask"].index("ask")].count("show")]


def cards_that_get_played(rounds):
    """Which of 7D, 8H and 9S the computer plays and shows, in so many new games."""
    played = set()
    for _ in range(rounds):
        console = ScriptedConsole("KC")
        game = student.Showdown(console, hand_of("KC"), hand_of("7D 8H 9S"))
        game.play_round()
        gone = {"7D", "8H", "9S"} - set(map(face, game.theirs))
        played |= {each for each in gone if mentions(console.shown, each)}
    return Text(" ".join(sorted(played)) or "none that was shown")


@check("9.9")
def test_computer_shows_a_random_card_first():
    """The computer's card is shown before the question, and can be any in its hand"""
    console = ScriptedConsole("KC")
    student.Showdown(console, hand_of("KC"), hand_of("10D")).play_round()
    expect_text(shown_before_asking(console), "10D")
    # A fair choice misses one of three cards in 60 rounds with chance 3 * (2/3)**60 < 1e-10.
    expect(cards_that_get_played(rounds=60), Text("7D 8H 9S"))


@check("9.9")
def test_reply_may_be_untidy():
    """The reply may have small letters, and spaces around it"""
    for reply in ["kc", "  KC "]:
        console = ScriptedConsole(reply, "2S")
        game = student.Showdown(console, hand_of("KC 2S"), hand_of("9D"))
        game.play_round()
        expect_cards(list(game.mine), "2S")


def shown_between_questions(console):
    """The texts shown after the first question and before the last."""
    first = [method for method, _ in console.events].index("ask")
    shown = [value for method, value in console.events[first:] if method == "show"]
    return shown[: len(shown) - len(shown_after(console, "ask"))]


@check("9.9")
def test_wrong_reply_is_asked_again():
    """A reply that is no card, or is not in the hand, gets a message and the question again

    An error that you expect can be caught, so that a typing mistake does not end the game.
    """
    for replies in [["AS", "KC"], ["banana", "KC"], ["", "9D", "1H", "AS", "KC"]]:
        console = ScriptedConsole(*replies)
        game = student.Showdown(console, hand_of("KC 2S"), hand_of("9D 8D"))
        game.play_round()
        expect(len(console.prompts), len(replies))
        expect_text(shown_between_questions(console))
        expect([game.score, len(game.mine), len(game.theirs)], [1, 1, 1])
