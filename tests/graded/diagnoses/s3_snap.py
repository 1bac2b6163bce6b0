from oopdeck.checks import diagnosis, watch

from ..card_tools import cards
from ..console_tools import ScriptedConsole
from ..test_s3_snap import earlier, keep_the_order_when_shuffling, student, turn

RUNS_OUT = "test_play_ends_when_the_cards_run_out"
EVERY_TASK = "3.1", "3.2", "3.3", "3.4"


def is_snap_after(written):
    game = student.Snap(ScriptedConsole(), cards(written))
    turn(game, times=len(written.split()))
    return game.is_snap()


@diagnosis(*EVERY_TASK, about="Snap", at=r"s1_deck.* import .*CardGame")
def does_not_extend_card_game(failure):
    """Snap does not extend stage 2's CardGame, the one in dealing.py, so it does not inherit
    dealing and shuffling. Check the class's first line, and which CardGame is imported."""
    return not issubclass(student.Snap, earlier.CardGame)


@diagnosis(*EVERY_TASK, about="Snap.__init__", at=r"\.(play|take_turn|ask)\(")
def constructor_starts_the_game(failure):
    """The constructor already plays. It should only set the game up, and leave it to the caller
    to call play() when ready."""
    console = ScriptedConsole()
    student.Snap(console, cards("7♥ 7♣"))
    return console.prompts or console.cards


@diagnosis(*EVERY_TASK, about="Snap.__init__", at=r"shuffle")
def constructor_shuffles(failure):
    """The constructor shuffles, so given cards lose their order. Move the shuffle to the start of
    play()."""
    shuffles = watch(student.Snap, "shuffle_deck")
    student.Snap(ScriptedConsole(), cards("K♥ 2♣"))
    return shuffles.count


@diagnosis("test_turn_asks_with_turn_prompt", at=r"\.ask\(")
def prompt_is_written_twice(failure):
    """take_turn() asks with text of its own. Have it call turn_prompt(), so that a subclass can
    change the question without rewriting the turn."""
    return (
        isinstance(failure.got, list)
        and [type(prompt) for prompt in failure.got] == [str]
        and not failure.ran("Snap.turn_prompt")
    )


@diagnosis("3.3", "3.4", about="Snap.is_snap", at=r"\[-?\d\]|symbol")
def too_few_cards_to_compare(failure):
    """is_snap() looks at a card that has not been turned yet. Test for that first: with fewer than
    two turned cards, the answer is False."""
    is_lookup = isinstance(failure.got, IndexError) or "NoneType" in str(failure.got)
    if not (is_lookup and failure.raised_in == "is_snap"):
        return False
    is_snap_after("7♥ 7♣")  # if this raises too, the number of cards is not the cause
    return True


@diagnosis("3.3", "3.4", about="Snap.is_snap")
def card_compared_with_itself(failure):
    """Any two cards count as a snap, as if the new card were compared with itself. Check which two
    cards is_snap() reads, and that take_turn() keeps the previous card before it stores the new."""
    return all(is_snap_after(written) is True for written in ("7♥ 9♣", "2♦ K♠", "7♥ 7♣"))


@diagnosis("3.3", "3.4", about="Snap.is_snap", at=r"\D ==")
def matches_whole_cards(failure):
    """Whole cards are compared, and no two in a deck are equal. Compare only their symbols."""
    return is_snap_after("7♥ 7♥") and not any(map(is_snap_after, ("7♥ 7♣", "7♥ 9♥")))


@diagnosis("3.3", "3.4", about="Snap.is_snap", at=r" in |count\(|set\(")
def matches_any_earlier_card(failure):
    """A card counts as a snap with any card that came before it. Only the last two turned count."""
    games = "7♥ 2♣ 7♦", "2♣ 7♥ 9♣ 7♦", "7♥ 2♣ 9♦"
    return [is_snap_after(written) for written in games] == [True, True, False]


@diagnosis("3.3", "3.4", about="Snap.is_snap", at=r"deck")
def looks_at_cards_not_yet_turned(failure):
    """is_snap() looks at cards that are still in the deck. A turned card has left the deck, so the
    game has to remember the last two by itself."""
    decks = (student.Snap(ScriptedConsole(), cards(each)) for each in ("7♥ 7♣", "7♥ 9♣"))
    return [game.is_snap() for game in decks] == [True, False]


@diagnosis("3.4", about="Snap.play", at=r"^if .*deck")
def last_card_cannot_win(failure):
    """A snap on the last card counts as a loss, though an earlier snap wins. The deck is empty
    then too, so decide the result by whether there was a snap."""
    keep_the_order_when_shuffling(student.Snap)
    games = (student.Snap(ScriptedConsole(), cards(each)) for each in ("7♣ 7♦", "7♣ 7♦ 2♥"))
    return failure.got is False and [game.play() for game in games] == [False, True]


@diagnosis("3.4", RUNS_OUT, about="Snap.play", at=r"^(while|for) ")
def running_out_is_not_handled(failure):
    """The game continues when no cards are left. About 1 game in 22 has no snap, so the loop must
    also end when the deck is empty."""
    ran_dry = isinstance(failure.got, IndexError) and failure.raised_in == "deal_card"
    if failure.check == RUNS_OUT and failure.timed_out:
        return student.Snap(ScriptedConsole(), cards("7♥ 7♣")).play() is True
    return ran_dry and failure.check == RUNS_OUT
