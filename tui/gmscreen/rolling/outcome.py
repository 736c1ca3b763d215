"""What a roll on a table gives."""

from dataclasses import dataclass
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.rolling.calls import MAX_COUNT
from gmscreen.rolling.tree import Roll


class RolledThing(NamedTuple):
    """Something that a row gives, with its number rolled and the address of the row's roll."""

    kind: str
    name: str
    number: int
    source: str


@dataclass(frozen=True, slots=True)
class Outcome:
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
