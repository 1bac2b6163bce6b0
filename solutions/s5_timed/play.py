"""Call snap in time, against a friend or the computer. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

import sys

from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.match import MATCHING, Match
from ..given.opponent import USUAL_SECONDS
from ..given.prompts import ForgivesHaste, IgnoresLateReply, choose
from ..given.screen import heading, rules
from ..given.unannounced import play_unannounced
from ..s4_two_player.player import Player
from .timed_snap import TimedSnap

TITLE = "Timed Snap"
ICON = "⏰"
POSITION = 3
TIMED_REPLY = "snap"
LEVELS = {"e": "easy", "m": "medium", "h": "hard"}
KINDS = {"a": "announced", "u": "unannounced"}
AGAIN = {"y": "yes", "n": "no", "c": "change"}


def main(seed: int | None) -> None:
    console = ForgivesHaste(IgnoresLateReply(TerminalConsole(), TIMED_REPLY))
    console.show(heading(TITLE))
    match = Match(console, Player)
    ask_level(console, match)
    if "unannounced" in sys.argv[1:]:
        kind = "unannounced"
    else:
        kind = ask_kind(console) if match.computer else "announced"
    show_rules(console, match, kind)
    while True:
        game = match.new_game(TimedSnap)
        console.enter_is_a_reply = kind == "unannounced"
        if kind == "announced":
            game.play()
        else:
            play_unannounced(game, console, match.computer)
        match.show_ending(game.winner)
        choice = choose(console, "Play again? (y)es, (n)o or (c)hange the rules", AGAIN)
        if choice == "no":
            return
        if choice == "change":
            ask_level(console, match)
            kind = ask_kind(console)
            show_rules(console, match, kind)


def ask_level(console: Console, match: Match) -> None:
    if match.computer:
        level = choose(console, "Is the computer (e)asy, (m)edium or (h)ard to beat?", LEVELS)
        match.computer.seconds = USUAL_SECONDS[level]


def ask_kind(console: Console) -> str:
    console.show("Announced: the game tells you about a match. Unannounced: you must see it.")
    return choose(console, "(a)nnounced or (u)nannounced?", KINDS)


def show_rules(console: Console, match: Match, kind: str) -> None:
    points = ["The players take turns to turn a card.", MATCHING]
    if kind == "unannounced" and match.computer:
        points.append("Watch every card. On a match, answer snap before the computer does.")
    else:
        points.append("If you turn a match, you have 2 seconds to answer snap.")
        points.append("If you are late, the other player wins.")
    if kind == "unannounced":
        points.append("Nobody tells you when there is a match. A snap with no match loses.")
    console.show(rules("Call snap in time, when two cards in a row match.", *points))


if __name__ == "__main__":
    start(main)
