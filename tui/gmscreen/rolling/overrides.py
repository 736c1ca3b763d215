"""The four ways in which the GM overrides one address."""

from dataclasses import dataclass

from gmscreen.rolling.tables import Row


@dataclass(frozen=True)
class Reroll:
    """Roll an entry again, or everything below a heading that is not locked. `skip` passes over so many attempts."""

    address: str
    skip: int = 0


@dataclass(frozen=True)
class Pick:
    """Choose the total, and so the row."""

    address: str
    total: int


@dataclass(frozen=True)
class RealDice:
    """Use the faces of dice thrown at the table."""

    address: str
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Edit:
    """Replace the row with the GM's own. This locks the entry."""

    address: str
    row: Row


Override = Reroll | Pick | RealDice | Edit
