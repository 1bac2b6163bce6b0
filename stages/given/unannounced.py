"""Snap in which nobody tells you about a match. You must see it, and a false snap loses."""

import time
from typing import Any

from .console import Console
from .opponent import Computer

SECONDS_TO_LOOK = 2


def play_unannounced(game: Any, console: Console, computer: Computer | None = None) -> None:
    """Play a TwoPlayerSnap or a TimedSnap by these rules, in place of its own play().

    Of two people, the one who turned the card may call. A person races the computer on every card.
    """
    game.shuffle_deck()
    while game.get_deck():
        game.take_turn()
        caller = _other(game, computer.player) if computer else game.current_player
        seconds = computer.reaction_time() if computer else SECONDS_TO_LOOK
        has_called = _calls_snap(console, caller.name, seconds)
        if has_called and game.is_snap():
            console.show("SNAP!")
            game.declare_winner(caller)
            return
        if has_called or game.is_snap():
            if has_called:
                console.show("A false snap: the last two cards do not match.")
            elif computer:
                console.show(f"A match! {computer.player.name} calls it in {seconds} seconds.")
            else:
                console.show(f"That was a match, and {caller.name} missed it.")
            game.declare_winner(_other(game, caller))
            return
    console.show("The cards ran out with no snap.")


def _calls_snap(console: Console, name: str, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    reply = console.ask(f"{name}, type snap for a match. Press Enter if there is none:", seconds)
    return reply.strip().lower() == "snap" and time.monotonic() <= deadline


def _other(game: Any, player: Any) -> Any:
    first, second = game.players
    return second if player is first else first
