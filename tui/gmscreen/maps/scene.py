"""What the players know of a quest or a dungeon.

It has no place for a secret: no seed, address or id.
"""

from dataclasses import dataclass
from typing import NamedTuple

from gmscreen.maps.chart import Chart, Square


class Standing(NamedTuple):
    """A member of the party. One with no `full` Body is the party's common purse."""

    name: str
    body: int
    full: int
    gold: int
    finds: tuple[str, ...]


class Thing(NamedTuple):
    """Something on the board."""

    kind: str
    name: str
    squares: tuple[Square, ...]


class Telling(NamedTuple):
    """Something that happened, and the line that was read aloud."""

    text: str
    say: str = ""


@dataclass(frozen=True)
class Scene:
    """Everything for players is drawn from this."""

    title: str
    briefing: str
    facts: tuple[tuple[str, str], ...]
    chart: Chart
    here: Square
    things: tuple[Thing, ...]
    party: tuple[Standing, ...]
    story: tuple[Telling, ...]
