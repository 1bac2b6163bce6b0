"""Questions that several of the games ask."""

from .console import Console


def choose(console: Console, prompt: str, choices: dict[str, str]) -> str:
    """Ask until the reply is one of the keys of `choices` or its word. Return the word."""
    while True:
        reply = console.ask(prompt).strip().lower()
        if reply in choices or reply in choices.values():
            return choices.get(reply, reply)
        console.show(f"Please type one of: {', '.join(choices)}")


def play_again(console: Console) -> bool:
    """Ask whether the players want another game."""
    return choose(console, "Play again? (y/n)", {"y": "yes", "n": "no"}) == "yes"
