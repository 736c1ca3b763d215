"""The roll tree: stored outcomes at stable addresses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen, Ordered, changed, dropped, patched
from gmscreen.rolling.calls import MAX_COUNT
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import Origin

How = Literal["rolled", "typed", "picked", "edited"]


class Roll(Frozen):
    """One entry of the tree, with everything needed to show it without its table."""

    address: str
    label: str
    row: Row
    total: int
    table: str | None = None
    edition: int = 0
    notation: str = ""
    dice: tuple[int, ...] = ()
    discarded: tuple[tuple[int, ...], ...] = ()
    weights: tuple[int, ...] = ()
    origin: Origin = "source"
    how: How = "rolled"
    locked: bool = False
    ruling: str = ""
    modifier: int = 0
    """What the GM added to a table's dice. `notation` and `total` include it."""
    filled: str = ""
    """The row's text with totals beside its dice, if it has any that are rolled."""

    @property
    def text(self) -> str:
        """The result in words."""
        return self.filled or self.row.text


class Rolled(Frozen):
    """Event: rolls were made, replaced or dropped."""

    kind: Literal["rolled"] = "rolled"
    rolls: tuple[Roll, ...] = ()
    dropped: tuple[str, ...] = ()
    attempts: Ordered[str, int] = {}


@dataclass(frozen=True)
class RollTree:
    """The rolls of a quest, a dungeon or the tray, parents first, and each address's rerolls."""

    seed: int
    rolls: Mapping[str, Roll] = field(default_factory=dict)
    attempts: Mapping[str, int] = field(default_factory=dict)

    def after(self, event: Rolled) -> "RollTree":
        """The tree once the event has happened."""
        made = {roll.address: roll for roll in event.rolls}
        rolls = patched(self.rolls, made, event.dropped)
        attempts = self.attempts
        if event.attempts:
            attempts = patched(attempts, event.attempts)
        return RollTree(self.seed, rolls, attempts)

    def difference(self, later: "RollTree") -> Rolled:
        """The event that turns this tree into a later one."""
        return Rolled(
            rolls=tuple(changed(self.rolls, later.rolls).values()),
            dropped=dropped(self.rolls, later.rolls),
            attempts=changed(self.attempts, later.attempts),
        )

    def branch(self, address: str) -> list[Roll]:
        """The rolls at and below an address."""
        below = address + "/"
        return [roll for at, roll in self.rolls.items() if at == address or at.startswith(below)]


class RolledThing(NamedTuple):
    """Something that a row gives, with its number rolled and the address of the row's roll."""

    kind: str
    name: str
    number: int
    source: str


@dataclass(frozen=True, slots=True)
class RolledRow:
    """A roll and all that it and its follow-up rolls give."""

    roll: Roll
    things: list[RolledThing]

    def named(self, kind: str) -> list[str]:
        """The names of the things of one kind, each as often as its number."""
        names: list[str] = []
        for thing in self.things:
            if thing.kind != kind:
                continue
            if len(names) + thing.number > MAX_COUNT:
                label = self.roll.label
                raise GmError(f"{label} gives more than {MAX_COUNT:,} of the kind {kind}.")
            names += [thing.name] * thing.number
        return names


class UniqueNames:
    """Hands out addresses or ids, numbering one that is asked for again: "orc", "orc2"."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def take(self, stem: str) -> str:
        """The stem, or else the stem with the next number that makes it new."""
        name = stem
        while name in self._uses:
            self._uses[stem] += 1
            name = f"{stem}{self._uses[stem]}"
        self._uses[name] = 1
        return name


def within(address: str, branch: str) -> bool:
    """Whether an address is at or below another."""
    return address == branch or address.startswith(branch + "/")


def source_of(id: str) -> str:
    """The address of the roll that gave a thing, whose id is that address, "#" and a name."""
    return id.partition("#")[0]


def parent(address: str) -> str:
    """The address one level up."""
    return address.rpartition("/")[0]


def top_of(address: str, levels: int) -> str:
    """The first so many segments of an address."""
    return "/".join(address.split("/")[:levels])


def lineage(address: str) -> Iterator[str]:
    """An address and all those above it, nearest first."""
    while address:
        yield address
        address = parent(address)
