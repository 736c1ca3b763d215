"""The order in which a quest is rolled: the generator's seven steps."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Literal

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.words import counted
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.contents import Contents, piece_for
from gmscreen.quest.generation.guests import Guests
from gmscreen.quest.generation.sequel import Sequel
from gmscreen.quest.scenario.board import CORRIDOR, board_of
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.parts import Piece, Room
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.roller import Ban, Outcome, Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import Table, TableRow
from gmscreen.rolling.tree import within

SIZES = ("4D6-2", "1D6", "1D6+6", "1D6+12", "1D6+18", "2D6", "2D6+6", "3D6")
CORRIDORS = "quest/corridor"
THEME = "quest/theme"
THEMES = "heroquest.quest_theme"
SUITED_WEIGHT = 6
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
    theme: Outcome | None = None
    sequel: Sequel = field(default_factory=Sequel)
    edited: set[str] = field(default_factory=set)
    """The addresses of the rows that the GM has reworded."""
    stocked: set[str] = field(default_factory=set)
    """The areas into which the GM has put monsters or traps."""
    touched: set[str] = field(default_factory=set)
    """The ids of the rolled monsters that the GM has moved, changed or removed."""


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
    figure = catalog.find_figure(name)
    return figure.name if figure else name


class QuestRoller:
    """Visits the rolls made so far, and makes those that an override or a stride calls for.

    A roll is made together with its follow-up rolls, so no entry is ever left half rolled.
    """

    def __init__(
        self,
        roller: Roller,
        box: Box,
        catalog: Catalog,
        size: str,
        progress: Progress,
        stride: Stride | None,
    ) -> None:
        self.plan = Plan()
        self.upcoming: Progress | None = None
        self.first_rolled = ""
        self._roller = roller
        self._board = board_of(box.board)
        self._guests = Guests(roller, box, catalog)
        self._catalog = catalog
        self._size = size
        self._reached = progress
        self._stride = stride
        self._step = Step.SIZE
        self._count = 0

    def run(self) -> None:
        """Fill the plan, up to the end of the first step that still lacks a roll."""
        steps = (
            self._number,
            self._rooms,
            self._doors,
            self._contents,
            self._corridors,
            self._themes,
            self._story,
        )
        for self._step, visit in zip(Step, steps, strict=False):
            visit()
            if self.upcoming:
                return
        self._step = Step.BOARD
        if self._due("quest/goal"):
            self.upcoming = Progress(step=Step.DONE)

    def _due(self, address: str, room: str = "") -> bool:
        """Whether the entry at an address is stored, or is to be rolled now."""
        if address in self._roller.rolls or self._step < self._reached.step:
            return True
        if self._roller.overrides(address) and self._step < Step.BOARD:
            return True
        in_step = self._step == self._reached.step
        in_room = in_step and room == self._reached.room
        due = {
            "roll": not self.first_rolled,
            "room": in_room,
            "step": in_step,
            "all": True,
            None: False,
        }[self._stride]
        if due:
            self.first_rolled = self.first_rolled or address
        elif self.upcoming is None:
            self.upcoming = Progress(step=self._step, room=room)
        return due

    def _number(self) -> None:
        most = len(self._board.rooms)

        def used(total: int) -> int:
            return max(1, min(total, most))

        if self._due("quest/size"):
            roll = self._roller.dice(
                self._size, "quest/size", "Number of rooms", lambda n: counted(used(n), "room")
            )
            self._count = used(roll.total)

    def _rooms(self) -> None:
        if not self._due("quest/rooms"):
            return
        packs = self._roller.table("heroquest.rooms_to_use", "quest/rooms").named("packs")
        if not packs:
            raise GmError(
                "The row on heroquest.rooms_to_use must give `packs`, the id of a table of rooms."
            )
        table = self._roller.library[packs[0]]
        letters: dict[str, None] = {}
        for number in range(1, len(table.rows) + 1):
            address = f"quest/rooms/{number}"
            if len(letters) >= self._count or not self._due(address):
                break
            taken = [
                roll.row for at, roll in self._roller.rolls.items() if at.startswith("quest/rooms/")
            ]
            ban = Ban(taken.__contains__, "Those rooms are already in use.")
            letters |= dict.fromkeys(
                self._roller.table(table.id, address, label=f"Pack {number}", ban=ban).named("room")
            )
        strangers = letters.keys() - set(self._board.rooms)
        if strangers:
            raise GmError(
                f"Table {table.id} names room {min(strangers)}, which is not on the board."
            )
        if not letters and not self.upcoming:
            raise GmError(f"Table {table.id} gives no rooms.")
        for letter in sorted(list(letters)[: self._count]):
            self.plan.rooms[letter] = Room()
            self.plan.contents[letter] = Contents(letter)

    def _doors(self) -> None:
        for letter, room in self.plan.rooms.items():
            address = f"{room_address(letter)}/doors"
            if self._due(address, letter):
                kinds = self._roller.table("heroquest.room_doors", address).named("door")
                if not 1 <= len(kinds) <= len(self._board.door_places[letter][CORRIDOR]):
                    raise GmError(
                        f"Room {letter} cannot have {len(kinds)} doors; it needs at least one."
                    )
                self.plan.rooms[letter] = room.but(doors=tuple(kind == "secret" for kind in kinds))

    def _contents(self) -> None:
        for letter in self.plan.rooms:
            squares = len(self._board.squares[letter])
            for number in range(1, 2 + (squares > 6) + (squares > 16)):
                address = f"{room_address(letter)}/content/{number}"
                if self._due(address, letter):
                    outcome = self._roller.table(
                        "heroquest.room_content", address, label=f"Content {number}"
                    )
                    things = self._guests.among(outcome.things)
                    self.plan.contents[letter].add(things, self._catalog)

    def _corridors(self) -> None:
        wandering = self._roller.library["heroquest.wandering_monsters"]
        present = Counter(
            piece.figure for contents in self.plan.contents.values() for piece in contents.monsters
        )
        weights = [present[figure_of(row, self._catalog)] for row in wandering.outcomes]
        weights = weights if any(weights) else []
        for noun, table, odds in (
            ("trap", "heroquest.traps", []),
            ("monster", wandering.id, weights),
        ):
            address = f"{CORRIDORS}/{noun}s"
            if self._due(address):
                count = self._roller.dice(
                    "1D6", address, f"{noun.title()}s", partial(counted, name=noun)
                )
                for number in range(1, count.total + 1):
                    label = f"{noun.title()} {number}"
                    outcome = self._roller.table(
                        table, f"{address}/{number}", label=label, weights=odds
                    )
                    self.plan.contents[CORRIDOR].add(outcome.things, self._catalog)
        if self._due("quest/wandering"):
            things = self._roller.table(wandering.id, "quest/wandering", weights=weights).things
            monsters = [thing for thing in things if thing.kind == "monster"]
            if not monsters:
                raise GmError("The wandering monster must be a monster.")
            self.plan.wandering = piece_for(
                monsters[0], things, "wandering", CORRIDOR, self._catalog
            )

    def _themes(self) -> None:
        table = self._roller.library["heroquest.room_themes"]
        for letter, room in self.plan.rooms.items():
            address = f"{room_address(letter)}/theme"
            if self._due(address, letter):
                weights = (
                    ()
                    if address in self._roller.rolls
                    else _suited(table, self.plan.contents[letter].traits())
                )
                theme = self._roller.table(table.id, address, weights=weights)
                furniture = tuple(theme.named("furniture"))
                self.plan.rooms[letter] = room.but(
                    theme=theme.roll.text, say=theme.roll.row.say, furniture=furniture
                )

    def _story(self) -> None:
        if self._due(THEME):
            self.plan.theme = self._roller.table(THEMES, THEME)


def _suited(themes: Table, traits: set[str]) -> list[int]:
    def weight(row: TableRow) -> int:
        return row.weight * (
            1 + SUITED_WEIGHT * len(traits.intersection(row.gives.get("suits", ())))
        )

    return [0 if row.reroll else weight(row) for row in themes.rows]
