"""Someone who plays, game after game."""


class Player:
    """A name and a count of wins."""

    def __init__(self, name: str) -> None:
        """Keep `name` without the spaces around it. Raise ValueError if it is blank."""
        if not name.strip():
            raise ValueError("a player needs a name")
        self._name = name.strip()
        self._wins = 0

    @property
    def name(self) -> str:
        """The player's name. Read-only."""
        return self._name

    def __str__(self) -> str:
        """Return text that contains the name."""
        return self.name

    def __repr__(self) -> str:
        return f"Player({self.name!r})"

    @property
    def wins(self) -> int:
        """How many games the player has won, starting at 0. Read-only."""
        return self._wins

    def record_win(self) -> None:
        """Add one win."""
        self._wins += 1
