"""Choose two teams of fighters, and see which lasts. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

from ..given import fairness
from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.prompts import play_again
from ..given.roller import RandomRoller, Roller
from ..given.screen import heading
from ..s7_combat.character import Character
from ..s7_combat.fighters import ROSTER
from .champion import Champion
from .tournament import Tournament

TITLE = "Tournament"
SIX: list[fairness.Kind] = [*ROSTER, Champion]
KINDS = {str(number): kind for number, kind in enumerate(SIX, start=1)}


def main(seed: int | None) -> None:
    console, roller = TerminalConsole(pace=0.5), RandomRoller(seed)
    console.show(f"{heading('Your champion')}\n{Champion().describe()}")
    console.show(fairness.table(fairness.win_rates(Champion, ROSTER)))
    wins: list[int | None] = []
    while not wins or play_again(console):
        listing = "\n".join(
            f"  {number}. {kind(roller).describe()}" for number, kind in KINDS.items()
        )
        console.show(f"{heading(TITLE)}\n{listing}")
        first, second = (ask_line_up(console, player, roller) for player in (1, 2))
        wins.append(Tournament(first, second, console).play())
        console.show(f"Score: Player 1 has {wins.count(1)}, Player 2 has {wins.count(2)}")


def ask_line_up(console: Console, player: int, roller: Roller) -> list[Character]:
    while True:
        reply = console.ask(f"Player {player}, your line-up (such as 6 1 3):")
        numbers = reply.replace(",", " ").split()
        if numbers and all(number in KINDS for number in numbers):
            return [KINDS[number](roller) for number in numbers]
        console.show(f"Please type numbers from 1 to {len(KINDS)}, with spaces between them.")


if __name__ == "__main__":
    start(main)
