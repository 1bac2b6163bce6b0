"""Call snap in time, against a friend or the computer. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

import sys

from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.match import Match
from ..given.opponent import USUAL_SECONDS
from ..given.prompts import IgnoresLateReply, choose
from ..given.screen import heading
from ..given.unannounced import play_unannounced
from ..s4_two_player.player import Player
from .timed_snap import TimedSnap

TITLE = "Timed Snap"
TIMED_REPLY = "snap"
LEVELS = {"e": "easy", "m": "medium", "h": "hard"}
RULES = {"a": "announced", "u": "unannounced"}
AGAIN = {"y": "yes", "n": "no", "c": "change"}


def main(seed: int | None) -> None:
    console = IgnoresLateReply(TerminalConsole(), TIMED_REPLY)
    console.show(heading(TITLE))
    console.show("Two cards in a row with the same symbol are a match.")
    match = Match(console, Player)
    ask_level(console, match)
    if "unannounced" in sys.argv[1:]:
        rules = "unannounced"
    else:
        rules = ask_rules(console) if match.computer else "announced"
    show_rules(console, match, rules)
    while True:
        game = match.new_game(TimedSnap)
        if rules == "announced":
            game.play()
        else:
            play_unannounced(game, console, match.computer)
        match.show_score()
        choice = choose(console, "Play again? (y)es, (n)o or (c)hange the rules", AGAIN)
        if choice == "no":
            return
        if choice == "change":
            ask_level(console, match)
            rules = ask_rules(console)
            show_rules(console, match, rules)


def ask_level(console: Console, match: Match) -> None:
    if match.computer:
        level = choose(console, "Is the computer (e)asy, (m)edium or (h)ard to beat?", LEVELS)
        match.computer.seconds = USUAL_SECONDS[level]


def ask_rules(console: Console) -> str:
    console.show("Announced: the game tells you about a match. Unannounced: you must see it.")
    return choose(console, "(a)nnounced or (u)nannounced?", RULES)


def show_rules(console: Console, match: Match, rules: str) -> None:
    if rules == "unannounced" and match.computer:
        console.show("Watch every card. On a match, type snap and press Enter.")
        console.show("Be quicker than the computer, and you win.")
    else:
        console.show("If you turn a match, you have 2 seconds to type snap and press Enter.")
        console.show("If you are late, the other player wins.")
    if rules == "unannounced":
        console.show("Nobody tells you when there is a match. A snap with no match loses.")


if __name__ == "__main__":
    start(main)
