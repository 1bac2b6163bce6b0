"""A visit to the pets that you made. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ..given.console import TerminalConsole
from ..given.launch import start
from ..given.screen import heading


def main(seed: int | None) -> None:
    console = TerminalConsole(pace=0.4)
    console.show(heading("A visit to the pets"))
    for name, scene in SCENES.items():
        try:
            # Each file is imported only now, so that the finished ones can be seen first.
            console.show(scene(import_module(f"stages.s0_warmup.{name}")))
        except Exception:
            task = f"Task 0.{int(name[2:4])}, in {name}.py"
            console.show(f"\nThe story needs a task that is still to do. {task}")
            console.show("Next: oopdeck check 0")
            return
    console.show("\nYou made all of these. Next: stage 1.")


def ball(file: Any) -> str:
    return f"A new {type(file.Ball()).__name__} rolls across the floor."


def dog(file: Any) -> str:
    rex = file.Dog("Rex", 4)
    return f"{rex.name}, who is {rex.age}, runs after it."


def bowl(file: Any) -> str:
    dinner = file.Bowl()
    dinner.fill(3)
    dinner.fill(2)
    return f"You put 3 biscuits in his bowl, and then 2. Now it holds {dinner.biscuits}."


def cats(file: Any) -> str:
    return f"{file.tom.name} ({file.tom.age}) and {file.luna.name} ({file.luna.age}) watch."


def parrot(file: Any) -> str:
    polly = file.Parrot("Polly")
    polly.learn("biscuit")
    return f"{polly.talk()}!"


def fish(file: Any) -> str:
    if file.Fish.__str__ is object.__str__:
        raise NotImplementedError
    return f"{file.Fish('Goldie')} says nothing."


def rabbit(file: Any) -> str:
    return f"The rabbit is called {file.Rabbit('Clover').name}, and nobody can change that."


def cage(file: Any) -> str:
    try:
        file.Cage(0)
    except ValueError as error:
        return f"You ask for a cage of size 0. The shop says no: {error}"
    raise NotImplementedError


def basket(file: Any) -> str:
    toys, empty = file.Basket(["rope", "bone"]), file.Basket([])
    return f"One basket has {toys.count():d} toys. The first toy in the other is {empty.first()}."


def duck(file: Any) -> str:
    dot = file.Duck("Dot")
    return f"{dot.sound()}! A moment later, {dot.sleep()}."


SCENES: dict[str, Callable[[Any], str]] = {
    "ex01_class": ball,
    "ex02_state": dog,
    "ex03_method": bowl,
    "ex04_two_objects": cats,
    "ex05_self": parrot,
    "ex07_str": fish,
    "ex08_property": rabbit,
    "ex09_raise": cage,
    "ex10_type_hints": basket,
    "ex12_subclass": duck,
}

if __name__ == "__main__":
    start(main)
