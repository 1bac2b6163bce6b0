"""Choose a fighter, and beat the computer's with dice. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

import random
import sys
from collections.abc import Callable

from ..given.arena import RULES, Arena
from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.prompts import Relay
from ..given.roller import RandomRoller, Roller
from ..given.screen import ending, heading, rules
from .character import Character
from .dice import Dice
from .fighters import ROSTER
from .menu import Menu

TITLE = "Fantasy combat"
ICON = "🧛"
POSITION = 2
MOST_STRIKES = 20


class Host(Relay):
    """Follows the menu's four questions. It lets the computer choose, and ends each battle."""

    def __init__(self, console: Console, arena: Arena) -> None:
        super().__init__(console)
        self._arena = arena
        self._question = "play or quit"
        self._numbers = [str(number) for number in range(1, len(ROSTER) + 1)]

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        if self._question == "player 2":
            return self._ask_player_2(prompt)
        if self._question == "player 1":
            self._arena.show_roster(ROSTER)
        if self._question == "go on":
            self._show_ending()
        reply = super().ask(prompt, timeout)
        if self._question == "go on":
            self._question = "play or quit"
        elif self._question == "play or quit" and reply.strip() == "1":
            self._question = "player 1"
        elif self._question == "player 1" and reply.strip() in self._numbers:
            self._question = "player 2"
        return reply

    def _ask_player_2(self, prompt: str) -> str:
        reply = super().ask(f"{prompt} (Press Enter to let the computer choose.)").strip()
        self._arena.owners = ["Player 1", "Player 2"] if reply else ["You", "Computer"]
        reply = reply or random.choice(self._numbers)
        if reply in self._numbers:
            self._question = "go on"
        return reply

    def _show_ending(self) -> None:
        for fighter, owner in zip(self._arena.pair, self._arena.owners, strict=False):
            if fighter.is_alive:
                headlines = {"You": "You win!", "Computer": "You lose."}
                words = headlines.get(owner, f"{owner} is the winner!")
                outcome = "lost" if owner == "Computer" else "won"
                left = f"{fighter.name} has {fighter.strength} strength left."
                self.show(ending(outcome, f"{words}\n{left}"))


def main(seed: int | None) -> None:
    console = TerminalConsole(pace=0.8)
    console.show(heading(TITLE))
    roller = RandomRoller(seed)
    parts = {"dice": roll_dice, "fighters": try_fighters}
    if not sys.argv[1:]:
        goal = "Choose a fighter who beats the fighter of the computer, or of a friend."
        console.show(rules(goal, *RULES))
        arena = Arena(roller)
        Menu(Host(console, arena), [arena.watched(kind) for kind in ROSTER], arena).run()
    elif sys.argv[1] in parts:
        parts[sys.argv[1]](console, roller)
    else:
        console.show("For one part of the stage, give one of these words: dice, fighters")
        sys.exit(2)


def roll_dice(console: Console, roller: Roller) -> None:
    """Part 1 needs only Dice and Character."""

    class Trainee(Character):
        def describe(self) -> str:
            return f"{self.name}: attack {self.attack_dice}, defense {self.defense_dice}"

    knight = Trainee("Knight", Dice(2, 6), Dice(1, 6), 1, 10, roller)
    dummy = Trainee("Wooden dummy", Dice(1, 2), Dice(1, 4), 1, 12, roller)
    console.show(f"{knight.describe()}\n{dummy.describe()}\n")
    for _ in range(MOST_STRIKES):
        console.show(strike(knight, dummy))
        if not dummy.is_alive:
            console.show("The dummy falls.")
            return


def try_fighters(console: Console, roller: Roller) -> None:
    """Part 2 needs the fighters too. Each meets the next one, with no Battle."""
    kinds: list[Callable[[Roller], Character]] = [*ROSTER]
    for kind, other in zip(kinds, kinds[1:] + kinds[:1], strict=True):
        defender, attacker = kind(roller), other(roller)
        lines = [f"\n{defender.describe()}"]
        while defender.is_alive and len(lines) <= 4:
            lines.append(f"  {strike(attacker, defender)}")
        console.show("\n".join(lines))


def strike(attacker: Character, defender: Character) -> str:
    attack = attacker.attack()
    defense = defender.defend(attack)
    abilities = "".join(f" {move.ability}!" for move in (attack, defense) if move.ability)
    return (
        f"{attacker.name} rolls {attack.roll} against {defense.roll}: "
        f"{defense.damage} damage, {defender.strength} strength left.{abilities}"
    )


if __name__ == "__main__":
    start(main)
