"""Choose two teams of fighters, and see which lasts. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

import random

from ..given import fairness
from ..given.arena import RULES, Arena
from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.prompts import play_again
from ..given.roller import RandomRoller
from ..given.screen import ending, heading, rules
from ..s7_combat.character import Character
from ..s7_combat.fighters import ROSTER
from .champion import Champion
from .tournament import Tournament

TITLE = "Tournament"
ICON = "🏆"
POSITION = 5
GOAL = "Choose a line of fighters that lasts longer than the other player's."
LINES = "The two at the front fight. The winner goes to the back of its line, and the loser is out."
SIX: list[fairness.Kind] = [*ROSTER, Champion]
KINDS = {str(number): kind for number, kind in enumerate(SIX, start=1)}


def main(seed: int | None) -> None:
    console, arena = TerminalConsole(pace=0.5), Arena(RandomRoller(seed))
    console.show(f"{heading(TITLE)}\n{rules(GOAL, LINES, *RULES)}")
    rates = fairness.table(fairness.win_rates(Champion, ROSTER))
    console.show(f"Your champion is {Champion().describe()}\nHow often it wins:\n{rates}")
    wins: list[int | None] = []
    while not wins or play_again(console):
        arena.show_roster(SIX)
        listing = [f"  {number}. {kind(arena).describe()}" for number, kind in KINDS.items()]
        console.show("\n" + "\n".join(listing))
        first = ask_line_up(console, "Player 1, your line-up (such as 6 1 3):")
        question = "Player 2, your line-up (such as 6 1 3). Press Enter to let the computer choose."
        second = ask_line_up(console, question, may_be_empty=True)
        is_alone = not second
        arena.owners = ["You", "Computer"] if is_alone else ["Player 1", "Player 2"]
        second = second or random.choices(list(KINDS), k=len(first))
        wins.append(Tournament(line_up(first, arena), line_up(second, arena), console).play())
        show_ending(console, wins, is_alone)


def ask_line_up(console: Console, question: str, may_be_empty: bool = False) -> list[str]:
    while True:
        numbers = console.ask(question).replace(",", " ").split()
        if (numbers or may_be_empty) and all(number in KINDS for number in numbers):
            return numbers
        console.show(f"Please type numbers from 1 to {len(KINDS)}, with spaces between them.")


def line_up(numbers: list[str], arena: Arena) -> list[Character]:
    return [arena.watched(KINDS[number])(arena) for number in numbers]


def show_ending(console: Console, wins: list[int | None], is_alone: bool) -> None:
    if wins[-1] is None:
        outcome, words = "tied", "Nobody wins."
    elif not is_alone:
        outcome, words = "won", f"Player {wins[-1]} is the winner!"
    elif wins[-1] == 1:
        outcome, words = "won", "You win!"
    else:
        outcome, words = "lost", "You lose."
    score = f"Score: Player 1 has {wins.count(1)}, Player 2 has {wins.count(2)}"
    console.show(ending(outcome, f"{words}\n{score}"))


if __name__ == "__main__":
    start(main)
