"""The order in which a quest is rolled: the generator's seven steps."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from gmscreen.base.frozen import Frozen
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.plan.contents import Contents
from gmscreen.quest.plan.sequel import Sequel
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Piece, Room
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import RolledRow, within

SIZES = ("4D6-2", "1D6", "1D6+6", "1D6+12", "1D6+18", "2D6", "2D6+6", "3D6")
CORRIDORS = "quest/corridor"
BALANCE = "quest/balance"
PLAY = "quest/play"
THEME = "quest/theme"
THEMES = "heroquest.quest_theme"
Stride = Literal["roll", "room", "step", "all"]


class Step(IntEnum):
    """The steps, in order."""

    SIZE = 1
    ROOMS = 2
    DOORS = 3
    CONTENTS = 4
    CORRIDORS = 5
    THEMES = 6
    STORY = 7
    BOARD = 8
    DONE = 9


STEP_NAMES = {
    Step.SIZE: "Number of rooms",
    Step.ROOMS: "Rooms",
    Step.DOORS: "Doors",
    Step.CONTENTS: "Room contents",
    Step.CORRIDORS: "Corridors",
    Step.THEMES: "Room themes",
    Step.STORY: "Quest theme",
    Step.BOARD: "Set the board",
}


class Progress(Frozen):
    """Event: the next roll to make is in this step, and for this room."""

    kind: Literal["progressed"] = "progressed"
    step: Step = Step.SIZE
    room: str = ""


@dataclass
class Plan:
    """What the rolls so far call for, before any of it has a square."""

    rooms: dict[str, Room] = field(default_factory=dict)
    contents: dict[str, Contents] = field(default_factory=lambda: {CORRIDOR: Contents(CORRIDOR)})
    wandering: Piece | None = None
    theme: RolledRow | None = None
    sequel: Sequel = field(default_factory=Sequel)
    has_villain: bool = False
    lair: str = ""
    """The room of the goal before this pass, if the quest had one."""
    edited: set[str] = field(default_factory=set)
    """The addresses of the rows that the GM has reworded."""
    stocked: set[str] = field(default_factory=set)
    """The areas into which the GM has put monsters or traps."""
    touched: set[str] = field(default_factory=set)
    """The ids of the rolled monsters that the GM has moved, changed or removed."""
    seen: set[str] = field(default_factory=set)
    """The rolled rooms that the players have seen. Nothing is added to them."""
    kept: set[str] = field(default_factory=set)
    """Those, and the ones whose door they have seen. These stay, whichever rooms are rolled."""
    barred: set[str] = field(default_factory=set)
    """The unrolled rooms that they have seen, such as an added entrance. No roll fills them."""


def room_address(room: str) -> str:
    """Where a room's rolls are."""
    return f"quest/room/{room}"


def area_address(area: str) -> str:
    """Where a room's rolls are, or the corridors'."""
    return CORRIDORS if area == CORRIDOR else room_address(area)


def area_of(address: str) -> str:
    """The room or the corridor that an address is about, or ""."""
    if address.startswith("quest/room/"):
        return address.split("/")[2]
    return CORRIDOR if within(address, CORRIDORS) else ""


def figure_of(row: Row, catalog: Catalog) -> str:
    """The miniature of the monster that a row gives."""
    phrases = row.gives.get("monster")
    name = parse_call(phrases[0]).name if phrases else row.text
    return miniature_of(name, catalog)


def miniature_of(name: str, catalog: Catalog) -> str:
    """The key in the box of the monster that a table calls by a name."""
    figure = catalog.find_figure(name)
    return figure.name if figure else name
