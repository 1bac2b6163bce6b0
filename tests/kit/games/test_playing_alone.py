"""The computer opponent, and Snap in which the match is not announced."""

import time

import pytest
from solutions.given.fakes import FakeClock, Reply, ScriptedConsole
from solutions.given.match import Match
from solutions.given.prompts import IgnoresLateReply
from solutions.given.unannounced import play_unannounced
from solutions.s1_deck.card import Card
from solutions.s4_two_player.player import Player
from solutions.s5_timed.timed_snap import TimedSnap


@pytest.fixture
def clock(monkeypatch):
    clock = FakeClock()
    monkeypatch.setattr(time, "monotonic", clock)
    monkeypatch.setattr(time, "sleep", clock.advance)
    return clock


def start(clock, second, symbols, replies, reaction=None):
    console = ScriptedConsole("Zora", second, *replies, clock=clock)
    match = Match(console, Player)
    if reaction:
        match.computer.reaction_time = lambda: reaction
    cards = [Card("♠", symbol) for symbol in symbols]
    game = match.new_game(lambda *given: TimedSnap(*given, cards, clock))
    game.shuffle_deck = lambda: None
    return game, console, match


@pytest.mark.parametrize(("reaction", "winner"), [(1.9, "Computer"), (2.1, "Zora")])
def test_the_computer_calls_its_own_match_if_it_is_quick_enough(clock, reaction, winner):
    game, console, _ = start(clock, "", "77", [], reaction)
    game.play()
    assert game.winner.name == winner
    assert console.prompts[2:] == ["Zora, press Enter to turn a card."]


def test_a_person_answers_for_their_own_match(clock):
    game, _, _ = start(clock, "", "277", ["", "", "snap"], reaction=0.1)
    game.play()
    assert game.winner.name == "Zora"


def test_the_reaction_time_varies_round_the_usual_one(clock):
    computer = start(clock, "", "", [])[2].computer
    computer.seconds = 1
    times = {computer.reaction_time() for _ in range(200)}
    assert len(times) > 3 and 0.6 <= min(times) and max(times) <= 1.4


@pytest.mark.parametrize(
    ("second", "symbols", "replies", "winner"),
    [
        ("Quill", "77", ["", "", "", " SNAP "], "Quill"),
        ("Quill", "77", ["", "", "", ""], "Zora"),
        ("Quill", "77", ["", "", "", Reply("snap", after=2.1)], "Zora"),
        ("Quill", "78", ["", "", "", "snap"], "Zora"),
        ("Quill", "78", ["", "snap"], "Quill"),
        ("Quill", "78", ["", "sn", "", Reply("snap", after=3)], None),
        ("", "77", ["", "", Reply("snap", after=0.9)], "Zora"),
        ("", "77", ["", "", Reply("snap", after=1.1)], "Computer"),
        ("", "78", ["", "", "snap"], "Computer"),
    ],
)
def test_unannounced_rules(clock, second, symbols, replies, winner):
    game, console, match = start(clock, second, symbols, replies, None if second else 1)
    play_unannounced(game, console, match.computer)
    assert (game.winner and game.winner.name) == winner
    assert sum(player.wins for player in game.players) == bool(winner)


@pytest.mark.parametrize("second", ["Quill", ""])
def test_nothing_gives_an_unannounced_match_away(clock, second):
    seen = []
    for symbols in ("77", "78"):
        game, console, match = start(clock, second, symbols, [], None if second else 1)
        play_unannounced(game, console, match.computer)
        last_question = max(n for n, (method, _) in enumerate(console.events) if method == "ask")
        events = console.events[: last_question + 1]
        seen.append(([event for event in events if event[0] != "show_card"], console.timeouts))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("replies", "answer"),
    [(["", "ap", "y"], "y"), (["", "Snap", "n"], "n"), (["", "n"], "n"), (["snap", "p"], "p")],
)
def test_the_end_of_a_late_snap_is_no_answer(replies, answer):
    console = IgnoresLateReply(ScriptedConsole(*replies), "snap")
    console.ask("Snap?", timeout=2)
    assert console.ask("Again?") == answer
