"""Control the clock and the dice, and see what the games do. Supplied: run `python play.py`."""

import run_button  # lets you run this file by itself

from ..given.console import Console, TerminalConsole
from ..given.fakes import LoadedRoller, Reply, ScriptedConsole
from ..given.launch import start
from ..given.moves import Attack
from ..given.prompts import choose
from ..given.screen import heading

YES_OR_NO = {"y": "yes", "n": "no"}


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading("The test bench"))
    console.show("You decide what happens, and say what you expect. Then your code runs.")
    choices = {"v": "vampire", "t": "timed snap", "q": "quit"}
    while (choice := choose(console, "(v)ampire, (t)imed snap or (q)uit?", choices)) != "quit":
        if choice == "vampire":
            try_vampire(console)
        else:
            try_timed_snap(console)


def try_vampire(console: Console) -> None:
    from ..s7_combat.fighters import Vampire  # here, so that each game needs only its own stage

    console.show(f"\nA new Vampire has strength {Vampire().strength}. It is attacked.")
    roll = ask_number(console, "The attack roll", 0, 40)
    lethal = choose(console, "Is the attack lethal? (y/n)", YES_OR_NO) == "yes"
    coin = ask_number(console, "The coin for Charm", 1, 2)
    die = ask_number(console, "The defense die", 1, 6)
    expected = ask_number(console, "The strength that you expect afterwards", 0, 18)
    vampire = Vampire(LoadedRoller(d2=[coin], d6=[die]))
    console.show(f"  vampire = Vampire(LoadedRoller(d2=[{coin}], d6=[{die}]))")
    console.show(f"  vampire.defend(Attack({roll}, lethal={lethal}))")
    vampire.defend(Attack(roll, lethal))
    compare(console, "vampire.strength", vampire.strength, expected)


def try_timed_snap(console: Console) -> None:
    from ..s1_deck.card import Card
    from ..s4_two_player.player import Player
    from ..s5_timed.timed_snap import TimedSnap

    console.show("\nZora turns a 7, and then Quill turns a 7.")
    text = console.ask("What does Quill type?")
    seconds = ask_number(console, "The seconds that it takes", 0, 60)
    expected = choose(console, "Who should win: (z)ora or (q)uill?", {"z": "zora", "q": "quill"})
    script = ScriptedConsole("", "", Reply(text, after=seconds))
    sevens = [Card("♣", "7"), Card("♦", "7")]
    game = TimedSnap(script, Player("Zora"), Player("Quill"), sevens, script.clock)
    console.show(f'  console = ScriptedConsole("", "", Reply({text!r}, after={seconds}))')
    game.play()
    compare(console, "game.winner.name", game.winner and game.winner.name, expected.capitalize())


def ask_number(console: Console, what: str, lowest: int, highest: int) -> int:
    while True:
        reply = console.ask(f"{what}, from {lowest} to {highest}:").strip()
        if reply in map(str, range(lowest, highest + 1)):
            return int(reply)
        console.show("Please type a whole number in that range.")


def compare(console: Console, code: str, got: object, expected: object) -> None:
    console.show(f"  assert {code} == {expected!r}")
    if got == expected:
        console.show("That test would pass.\n")
    else:
        console.show(f"That test would fail: it is {got!r}. Is the code wrong, or the test?\n")


if __name__ == "__main__":
    start(main)
