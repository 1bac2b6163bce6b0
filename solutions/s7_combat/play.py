"""Choose two fighters, and watch them fight with dice. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

import sys
from collections.abc import Callable

from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.roller import RandomRoller, Roller
from ..given.screen import heading
from .character import Character
from .dice import Dice
from .fighters import ROSTER
from .menu import Menu

TITLE = "Fantasy combat"
MOST_STRIKES = 20


def main(seed: int | None) -> None:
    console = TerminalConsole(pace=0.8)
    console.show(heading(TITLE))
    roller = RandomRoller(seed)
    parts = {"dice": roll_dice, "fighters": try_fighters}
    if not sys.argv[1:]:
        Menu(console, roller=roller).run()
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
