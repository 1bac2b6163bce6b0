"""What fighters hand to each other in combat."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Attack:
    """One blow. A lethal one takes all of the defender's strength."""

    roll: int
    lethal: bool = False
    ability: str | None = None


@dataclass(frozen=True)
class Defense:
    """How a blow was met, and the damage that it did."""

    roll: int
    damage: int
    ability: str | None = None
