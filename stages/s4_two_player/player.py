"""Someone who plays, game after game."""


class Player:
    """A name and a count of wins."""

    def __init__(self, name: str) -> None:
        """Keep `name` without the spaces around it. Raise ValueError if it is blank."""
        raise NotImplementedError("Task 4.1: Make a player")

    @property
    def name(self) -> str:
        """The player's name. Read-only."""
        raise NotImplementedError("Task 4.1: Make a player")

    def __str__(self) -> str:
        """Return text that contains the name."""
        raise NotImplementedError("Task 4.1: Make a player")

    @property
    def wins(self) -> int:
        """How many games the player has won, starting at 0. Read-only."""
        raise NotImplementedError("Task 4.2: Count wins")

    def record_win(self) -> None:
        """Add one win."""
        raise NotImplementedError("Task 4.2: Count wins")
