"""The design is free, so each of these is an experiment on behaviour, and names no class."""

from stages.given.card_players import ScriptedPlayer, stacked_deck

from oopdeck.checks import diagnosis

from ..console_tools import ScriptedConsole
from ..last_card_tools import Meddler, choices_in, shuffled
from ..race_tools import run
from ..test_s11_design import empties_her_lists, plays_fairly, student
from .common import refuses


@diagnosis("test_each_hare_has_its_own_sleep")
def one_animal_for_every_lane(failure):
    """One hare rolled a 6, and the other one slept. Both lanes use the same object, or the sleep is
    kept once for all hares. Make a new animal for each lane, with its state on self."""
    return "Lane 2: the hare sleeps." in run(student.race, ["hare", "hare"], [6, 1, 2, 3])[:3]


@diagnosis("test_second_animal_takes_over_at_halfway")
def second_animal_starts_from_zero(failure):
    """The second animal starts again from square 0. The square belongs to the lane, and not to the
    animal that is running in it."""
    return "Lane 1: the tortoise walks to 3." in run(student.race, ["hare+tortoise", "frog"], [5])


@diagnosis("test_game_goes_on_until_all_have_passed")
def passes_are_never_forgotten(failure):
    """The game ends too early: it counts passes that were not one after another. What should happen
    to the count when somebody plays a card?"""
    hands = ["9C 10C KC AC QC", "3H 4H 6H 7H KS"]
    return choices_in(student.play_last_card, stacked_deck(hands, top="5H"), 2) == "Bo:3H"


@diagnosis("test_players_may_share_a_name")
def hands_are_kept_by_name(failure):
    """This works with two different names, so the hands must be looked up by name. A name is not a
    player. Keep each hand with its place at the table, or in an object with its player."""
    deck = stacked_deck(["3H 9C 10C KC AC", "4H KS AS 10S 9S"], top="5H")
    return choices_in(student.play_last_card, deck, 2) == "Ann:3H Bo:4H"


@diagnosis("test_callers_things_are_left_alone")
def state_on_the_callers_player(failure):
    """The game keeps something on the player, who is the caller's object and may be in two games.
    Make a small class of your own that has a player and a hand."""
    ann = ScriptedPlayer("Ann")
    student.play_last_card(shuffled(1), [ann, ScriptedPlayer("Bo")], ScriptedConsole())
    return len(vars(ann)) > len(vars(ScriptedPlayer("Ann")))


@diagnosis("test_emptying_the_lists_changes_nothing", "test_adding_to_allowed_changes_nothing")
def list_not_copied(failure):
    """choose() is given a list that the game still uses, so a player can change the game through
    it. Give it copies of both lists, and check the reply against your own."""
    deck = stacked_deck(["3H 9C 10C KC AC", "4H KS AS 10S 9S"], top="5H")

    def result(meddle):
        seated = [Meddler("Ann", meddle), ScriptedPlayer("Bo")]
        return student.play_last_card(list(deck), seated, ScriptedConsole())

    fair = result(plays_fairly)
    return refuses(result, empties_her_lists) or result(empties_her_lists) != fair
