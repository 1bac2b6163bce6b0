from oopdeck.checks import diagnosis, watch

from ..card_tools import cards, faces
from ..console_tools import ScriptedConsole
from ..test_s3_snap import calls_to, earlier, student, turn
from .common import changes_its_class

RUNS_OUT = "test_play_ends_when_the_cards_run_out"
EVERY_TASK = "3.1", "3.2", "3.3", "3.4"


def is_snap_after(written):
    game = student.Snap(ScriptedConsole(), cards(written))
    turn(game, times=len(written.split()))
    return game.is_snap()


@diagnosis(*EVERY_TASK, about="Snap")
def does_not_extend_card_game(failure):
    """Snap does not extend stage 2's CardGame, the one in dealing.py, so it does not inherit
    dealing and shuffling. Check the class's first line, and which CardGame is imported."""
    return not issubclass(student.Snap, earlier.CardGame)


@diagnosis(*EVERY_TASK, about="Snap.__init__")
def constructor_starts_the_game(failure):
    """The constructor already plays. It should only set the game up, and leave it to the caller
    to call play() when ready."""
    console = ScriptedConsole()
    student.Snap(console, cards("7♥ 7♣"))
    return console.prompts or console.cards


@diagnosis(*EVERY_TASK, about="Snap.__init__")
def name_not_passed_on(failure):
    """The cards have ended up as the game's name. The parent's constructor takes the name first,
    and then the cards."""
    return isinstance(student.Snap(ScriptedConsole(), cards("K♥")).name, list)


@diagnosis(*EVERY_TASK, about="Snap.__init__")
def second_deck(failure):
    """The game keeps a second deck of its own, and the inherited methods know nothing of that
    one. A Snap is a CardGame: use the deck and the methods that it inherits."""
    game = student.Snap(ScriptedConsole(), cards("K♥ 2♣ 3♥"))
    return any(
        isinstance(value, earlier.CardGame)
        or (isinstance(value, list) and len(value) in (3, 52) and isinstance(faces(value), str))
        for name, value in vars(game).items()
        if name not in ("_deck_of_cards", "name") and value is not game._deck_of_cards
    )


@diagnosis(*EVERY_TASK, about="Snap.__init__")
def cards_not_passed_on(failure):
    """The given cards never reach the parent's constructor, so it builds all 52. Pass them on."""
    return len(student.Snap(ScriptedConsole(), cards("K♥ 2♣")).get_deck()) == 52


@diagnosis(*EVERY_TASK, about="Snap.__init__")
def constructor_shuffles(failure):
    """The constructor shuffles, so given cards lose their order. Shuffling is play()'s first
    step."""
    shuffles = watch(student.Snap, "shuffle_deck")
    student.Snap(ScriptedConsole(), cards("K♥ 2♣"))
    return shuffles.count


@diagnosis("test_turn_asks_with_turn_prompt")
def prompt_is_written_twice(failure):
    """take_turn() asks with text of its own. Have it call turn_prompt(), so that a subclass can
    change the question without rewriting the turn."""
    return isinstance(failure.got, list) and len(failure.got) == 1


@diagnosis("test_turn_deals_with_deal_card")
def deal_card_is_bypassed(failure):
    """The turn reaches into the deck itself. The inherited deal_card() does that, and guards
    against an empty deck."""
    return failure.got == 0


@diagnosis("3.2", "3.4")
def two_cards_a_turn(failure):
    """Each call of deal_card() takes another card. Call it once, and keep the card in a
    variable."""
    deals = watch(student.Snap, "deal_card")
    student.Snap(ScriptedConsole(), cards("K♥ 2♣ 3♥ 4♥ 5♥")).take_turn()
    return deals.count > 1


@diagnosis("3.2", "3.4", about="Snap.take_turn")
def card_not_shown_with_show_card(failure):
    """The card never reaches console.show_card(). That is the method that draws it, on whatever
    kind of console the game has."""
    console = ScriptedConsole()
    student.Snap(console, cards("K♥ 2♣")).take_turn()
    return calls_to(console) == ["ask"] and failure.got in (["ask"], ["ask", "mark"], "[]")


@diagnosis("test_on_snap_announces_the_win", RUNS_OUT)
def print_for_console_show(failure):
    """The message is printed, and print() goes past the console. Use the console's show(), so
    that the game works in a terminal, in a notebook and in a check."""
    return failure.got == "nothing" and failure.uses("print(", within=failure.about)


@diagnosis("test_games_do_not_share_turned_cards", "test_no_snap_before_two_cards")
def state_on_the_class(failure):
    """The turned cards are kept on the class, where every game shares them. Start them afresh in
    __init__, on self."""
    game = student.Snap(ScriptedConsole(), cards("K♥"))
    return changes_its_class(student.Snap, game.take_turn)


@diagnosis("3.3", "3.4", about="Snap.is_snap")
def too_few_cards_to_compare(failure):
    """is_snap() looks at cards that have not been turned yet. Deal first with the case of fewer
    than two."""
    is_lookup = isinstance(failure.got, IndexError) or "NoneType" in str(failure.got)
    return is_lookup and failure.raised_in == "is_snap"


@diagnosis("3.3", "3.4", about="Snap.is_snap")
def card_compared_with_itself(failure):
    """Any two cards count as a snap. Are two different cards being compared? If the previous one
    is overwritten too soon, the new card is compared with itself."""
    return all(is_snap_after(written) is True for written in ("7♥ 9♣", "2♦ K♠", "7♥ 7♣"))


@diagnosis("3.3", "3.4", about="Snap.is_snap")
def matches_on_suit(failure):
    """Two cards of one suit count as a snap. It is the symbols that must match, as in 7♥ and 7♣."""
    return is_snap_after("7♥ 9♥") and not is_snap_after("7♥ 9♣")


@diagnosis("3.3", "3.4", about="Snap.is_snap")
def matches_whole_cards(failure):
    """Whole cards are compared, and no two in a deck are equal. Compare only their symbols."""
    return is_snap_after("7♥ 7♥") and not is_snap_after("7♥ 7♣")


@diagnosis("3.4", RUNS_OUT, about="Snap.play")
def running_out_is_not_handled(failure):
    """The loop stops only for a snap, and about 1 game in 22 has none. What should end it when no
    cards are left?"""
    ran_dry = isinstance(failure.got, IndexError) and failure.raised_in == "deal_card"
    if failure.check == RUNS_OUT and failure.timed_out:
        return student.Snap(ScriptedConsole(), cards("7♥ 7♣")).play() is True
    return ran_dry


@diagnosis("test_play_shuffles_once_first")
def no_shuffle(failure):
    """play() never calls shuffle_deck(). A new deck is in order, so every game would be the same.
    Call the inherited method first."""
    return failure.got == 0


@diagnosis("test_play_shuffles_once_first")
def shuffles_again_and_again(failure):
    """The deck is shuffled more than once. Is the call inside the loop?"""
    return type(failure.got) is int and failure.got > 1


@diagnosis("3.4")
def snap_on_the_last_card_is_missed(failure):
    """A snap on the very last card is missed. After each turn, look for a snap before looking at
    whether the deck is empty."""
    play = [student.Snap(ScriptedConsole(), cards(deck)).play() for deck in ("7♥ 7♣", "7♥ 7♣ 7♦")]
    return play == [False, True]
