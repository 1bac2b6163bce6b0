"""Each game says its goal first, and ends by telling a win from a loss."""

import random
import sys
import time
from importlib import import_module

import pytest
from solutions.given import arena
from solutions.given.fakes import FakeClock, LoadedRoller, Reply, ScriptedConsole
from solutions.given.prompts import ForgivesHaste
from solutions.s7_combat.battle import Battle
from solutions.s7_combat.fighters import Barbarian, Vampire


class Player(ScriptedConsole):
    """Gives the reply for the first of `replies` that is in the question, and leaves at the end."""

    def __init__(self, replies):
        super().__init__()
        self.answers = replies

    def ask(self, prompt, timeout=None):
        if "***" in "".join(self.shown):
            raise EOFError
        if prompt.endswith(")") and "Which card" in prompt:
            return prompt.rpartition("(")[2].strip(")").split("/")[0]
        return next((reply for words, reply in self.answers.items() if words in prompt), "")


@pytest.mark.parametrize(
    ("stage", "replies", "signs_of_a_win"),
    [
        ("s3_snap", {}, ["SNAP!"]),
        ("s4_two_player", {"Player 1": "Ada"}, ["Ada wins"]),
        ("s5_timed", {"Player 1": "A", "(e)": "h", "(a)": "a", "snap": "Snap!"}, ["A wins"]),
        ("s6_blackjack", {"(h)it": "s"}, ["you win"]),
        ("s7_combat", {"1 to play": "1", "Player 1": "1"}, ["(Player 1) wins"]),
        ("s8_tournament", {"Player 1": "1 6"}, ["Player 1 wins"]),
        ("s9_hand", {"stake": "1"}, ["points: 1", "points: 3", "points: 5"]),
        ("s11_design", {"(r)ace": "r"}, ["Lane 1: the hare wins"]),
        ("s11_design", {"(r)ace": "l", "Action": "y", "Choose": "1"}, ["Ann: 0"]),
    ],
)
def test_the_ending_agrees_with_the_game(monkeypatch, stage, replies, signs_of_a_win):
    game = import_module(f"solutions.{stage}.play")
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setattr(sys, "argv", ["play.py"])
    monkeypatch.setattr("solutions.given.fairness.FIGHTS_PER_SEAT", 1)
    wins = set()
    for seed in range(100):
        random.seed(seed)
        player = Player(replies)
        monkeypatch.setattr(game, "TerminalConsole", lambda pace=0, player=player: player)
        with pytest.raises(EOFError):
            game.main(seed)
        shown = "\n".join(player.shown)
        has_won = "*** You win! ***" in shown
        assert shown.index("Goal: ") < shown.index("***")
        assert has_won == any(sign in shown for sign in signs_of_a_win), shown
        wins.add(has_won)
        if len(wins) == 2:
            break
    assert wins == {True, False}


@pytest.mark.parametrize(
    ("replies", "enter_is_a_reply", "answer"),
    [
        (["Snap!"], False, "Snap"),
        (["", "snap"], False, "snap"),
        ([Reply("", after=2), "snap"], False, ""),
        (["", "snap"], True, ""),
    ],
)
def test_haste_does_not_lose_a_timed_question(monkeypatch, replies, enter_is_a_reply, answer):
    clock = FakeClock()
    monkeypatch.setattr(time, "monotonic", clock)
    console = ForgivesHaste(ScriptedConsole(*replies, clock=clock))
    console.enter_is_a_reply = enter_is_a_reply

    assert console.ask("Snap?", timeout=2) == answer


def test_the_arena_sees_each_die_and_keeps_the_fighters_on_their_sides(monkeypatch):
    pictures = []
    monkeypatch.setattr(arena, "picture", lambda kind, fighters, caption: pictures.append(fighters))
    ring = arena.Arena(LoadedRoller(d2=[2], d6=[6, 5, 1, 2, 3], d12=[9]))

    Battle(*(ring.watched(k)(ring) for k in (Barbarian, Vampire)), ScriptedConsole()).play_round()

    assert [[(each["dice"], each["strength"], each["most"]) for each in p] for p in pictures] == [
        [([6, 5], 12, 12), ([1], 9, 18)],
        [([2, 3], 8, 12), ([9], 9, 18)],
    ]
