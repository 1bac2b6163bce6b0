import ast
import enum
import re

from oopdeck.checks import diagnosis

from ..console_tools import ScriptedConsole
from ..test_s9_hand import card, hand_of, student
from .common import refuses

JOINED_ERRORS = r"except \(?\w+ (or|and) "


def options():
    return student.PlayingCard.__dataclass_params__


def new_game(**stake):
    return student.Showdown(ScriptedConsole(), hand_of("KH"), hand_of("9D"), **stake)


@diagnosis("9.1")
def suit_does_not_extend_enum(failure):
    """Suit is an ordinary class, so Suit.CLUBS is only a text. An enum names Enum among its
    parents, in the brackets of its class line."""
    return not issubclass(student.Suit, enum.Enum)


@diagnosis("9.2", about="PlayingCard", at=r"^\s*(value|suit)\s*=")
def fields_without_a_colon(failure):
    """This line has an = in it, so it is not a field. A field is a name, a colon and a type, as in
    the README's `month: int`."""
    written = {"value", "suit"} & set(vars(student.PlayingCard))
    return written and not student.PlayingCard.__annotations__


@diagnosis("9.2")
def fields_without_dataclass(failure):
    """The fields are listed, but nothing has written an __init__ from them. That is the job of the
    @dataclass line, which goes just above the class line."""
    return student.PlayingCard.__init__ is object.__init__


@diagnosis("test_cards_have_an_order")
def dataclass_has_no_order(failure):
    """A dataclass gets == by itself, but < and > only if you ask for an order."""
    return not options().order and "__lt__" not in vars(student.PlayingCard)


@diagnosis("test_cards_have_an_order", "test_suit_decides_a_tie", about="Suit")
def suits_have_no_order(failure):
    """When two values are equal, Python compares the suits, and the members of a plain Enum have no
    order. Look at the parents of Size in the README."""
    return options().order and refuses(lambda: student.Suit.CLUBS < student.Suit.SPADES)


@diagnosis("9.3", about="PlayingCard.__str__")
def member_for_its_letter(failure):
    """The text has the whole member in it, such as Suit.HEARTS. A member keeps its letter in its
    `value`."""
    return "HEARTS" in str(card("KH"))


@diagnosis("test_card_from_text", at=r"\[(0|1|:1|1:)\]")
def ten_has_two_characters(failure):
    """This works for "KH", but the symbol of a ten is two characters long. The suit is always
    the last character, and the symbol is everything before it."""
    make = student.PlayingCard.from_text
    return make("KH") == card("KH") and refuses(make, "10S")


@diagnosis("9.4", about="Hand.__iter__", at=r"^return")
def list_for_an_iterator(failure):
    """__iter__ returns a list. A list holds the cards, but a loop needs an iterator, which
    remembers how far the loop has got. The function iter() makes one from a list."""
    return isinstance(hand_of("KH").__iter__(), list | tuple)


@diagnosis("9.4", about="Hand.__iter__", at=r"^return")
def one_iterator_for_every_loop(failure):
    """Every loop gets the same iterator, so one loop uses up the cards of another. __iter__ must
    return a new iterator each time. The function iter() makes one from a list."""
    hand = hand_of("KH 2C")
    return iter(hand) is iter(hand)


@diagnosis("test_from_text_makes_the_class_it_is_called_on", at=r"\bHand\(")
def class_name_for_cls(failure):
    """from_text always makes a Hand, even when it is called on a child class. Its first parameter
    is the class that it was called on: call `cls` in place of Hand."""
    return type(type("Child", (student.Hand,), {}).from_text("KH")) is student.Hand


@diagnosis("9.5", about="Hand.__repr__")
def repr_has_no_quotes(failure):
    """The cards in this code have no quotes around them, so Python cannot run it. The quotes must
    be part of the text that you return."""
    return "(KH 2C)" in repr(hand_of("KH 2C"))


@diagnosis("9.6", at=r"\.(extend|append)\(|\+=")
def plus_changes_the_hand(failure):
    """+ changes the hand on its left. As with numbers, it should leave both sides alone and return
    a new Hand. On a list, +=, append and extend change the list, and + does not."""
    first = hand_of("KH")
    first + hand_of("2C")
    return len(first) == 2


@diagnosis("test_remove_takes_out_one_card", at=r"!=|\.remove\(|^del ")
def every_equal_card_is_removed(failure):
    """Every card that is equal to this one is taken out. Only the first of them should go."""
    hand = hand_of("KH 2C KH")
    hand.remove(card("KH"))
    return list(hand) == [card("2C")]


@diagnosis("test_constructor_refuses_a_wrong_stake", about="Showdown.__init__")
def constructor_goes_round_the_setter(failure):
    """The setter refuses a wrong stake, but the constructor does not use it. An assignment runs
    the setter only if it uses the property's own name, with no underscore."""
    return refuses(setattr, new_game(), "stake", 6) and not refuses(lambda: new_game(stake=6))


@diagnosis("test_wrong_stake_is_refused", at=r"^self\.\w+ = ")
def stored_before_it_is_checked(failure):
    """The setter raises the error, but it has already kept the wrong stake. Check first."""
    game = new_game()
    return refuses(setattr, game, "stake", 6) and game.stake == 6


@diagnosis("test_wrong_reply_is_asked_again", about="Showdown", at=JOINED_ERRORS)
def errors_joined_by_or(failure):
    """With `or` or `and` between them, only one of these errors is caught. To catch both, write
    them in brackets with a comma between them, or give each an `except` of its own."""
    return any(re.search(JOINED_ERRORS, ast.unparse(each.node)) for each in failure.functions)


@diagnosis("test_wrong_reply_is_asked_again")
def error_is_not_caught(failure):
    """A wrong reply raised this error, and nothing caught it, so the game ended. An `except`
    catches only the kinds that it names, and only from the lines inside its `try`."""
    return type(failure.got).__name__ in ("NotInHandError", "ValueError")


@diagnosis("test_suit_decides_a_tie")
def values_for_cards(failure):
    """The round compares the two values, so the suit makes no difference. Your cards know their own
    order: compare the cards."""
    return failure.uses(".value", within="Showdown") and card("9S") > card("9D")
