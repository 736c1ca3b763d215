"""Making a quest's rolls, step by step, into a plan."""

from collections import Counter
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.stakes import lairs
from gmscreen.quest.plan.contents import Contents, piece_for
from gmscreen.quest.plan.steps import (
    CORRIDORS,
    THEME,
    THEMES,
    Plan,
    Progress,
    Step,
    Stride,
    figure_of,
    miniature_of,
    room_address,
)
from gmscreen.quest.scenario.board import CORRIDOR, board_of
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.parts import Room
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import Table, TableRow
from gmscreen.rolling.tree import Roll, RolledThing, lineage, within

SUITED_WEIGHT = 6
UNUSED_WEIGHT = 8
_SMALL_ROOM = 6
_MIDDLING_ROOM = 16

_HOSTS = "heroquest.monsters"
_WHETHER = "heroquest.guests"
_WHO = "heroquest.guest_monsters"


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
        rolls = self._roller.rolls
        taken = {at: roll.row for at, roll in rolls.items() if at.startswith("quest/rooms/")}
        for number in range(1, len(table.rows) + 1):
            address = f"quest/rooms/{number}"
            if len(letters) >= self._count or not self._due(address):
                break
            ban = Ban(lambda row: row in taken.values(), "Those rooms are already in use.")
            pack = self._roller.table(table.id, address, label=f"Pack {number}", ban=ban)
            taken[address] = pack.roll.row
            named = (letter for letter in pack.named("room") if letter not in self.plan.barred)
            letters |= dict.fromkeys(named)
        strangers = letters.keys() - set(self._board.rooms)
        if strangers:
            raise GmError(
                f"Table {table.id} names room {min(strangers)}, which is not on the board."
            )
        if not (letters or self.plan.kept or self.upcoming):
            raise GmError(f"Table {table.id} gives no rooms.")
        kept = self.plan.kept
        kept_first = [*kept, *(letter for letter in letters if letter not in kept)]
        for letter in sorted(kept_first[: max(self._count, len(kept))]):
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
            for number in range(1, _content_rolls(squares) + 1):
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
        self._stock_corridors("trap", "heroquest.traps", [])
        self._stock_corridors("monster", wandering.id, weights)
        if self._due("quest/wandering"):
            things = self._roller.table(wandering.id, "quest/wandering", weights=weights).things
            monsters = [thing for thing in things if thing.kind == "monster"]
            if not monsters:
                raise GmError("The wandering monster must be a monster.")
            self.plan.wandering = piece_for(
                monsters[0], things, "wandering", CORRIDOR, self._catalog
            )

    def _stock_corridors(self, noun: str, table: str, weights: list[int]) -> None:
        address = f"{CORRIDORS}/{noun}s"
        if not self._due(address):
            return
        count = self._roller.dice("1D6", address, f"{noun.title()}s", partial(counted, name=noun))
        for number in range(1, count.total + 1):
            label = f"{noun.title()} {number}"
            outcome = self._roller.table(table, f"{address}/{number}", label=label, weights=weights)
            self.plan.contents[CORRIDOR].add(outcome.things, self._catalog)

    def _themes(self) -> None:
        table = self._roller.library["heroquest.room_themes"]
        for letter, room in self.plan.rooms.items():
            address = f"{room_address(letter)}/theme"
            if self._due(address, letter):
                weights = []
                if address not in self._roller.rolls:
                    weights = self._odds_of_themes(table, letter)
                theme = self._roller.table(table.id, address, weights=weights)
                furniture = tuple(theme.named("furniture"))
                self.plan.rooms[letter] = room.but(
                    theme=theme.roll.text, say=theme.roll.row.say, furniture=furniture
                )

    def _odds_of_themes(self, themes: Table, letter: str) -> list[int]:
        """A theme seldom comes twice and never thrice, and a villain's room is fit for one."""
        plan = self.plan
        uses = Counter(
            roll.row.text for roll in self._roller.rolls.values() if roll.table == themes.id
        )
        suited = _suited(themes, plan.contents[letter].traits())
        novelty = {0: UNUSED_WEIGHT, 1: 1}
        fresh = [
            odds * novelty.get(uses[row.text], 0)
            for row, odds in zip(themes.rows, suited, strict=True)
        ]
        is_lair = plan.has_villain and (letter == plan.lair or letter in lairs(plan))
        stately = [
            odds if is_lair and "villain" in row.gives.get("suits", ()) else 0
            for row, odds in zip(themes.rows, fresh, strict=True)
        ]
        return next(filter(any, (stately, fresh)), suited)

    def _story(self) -> None:
        if self._due(THEME):
            self.plan.theme = self._roller.table(THEMES, THEME)


def _content_rolls(squares: int) -> int:
    """How often a room of a size is rolled for."""
    if squares <= _SMALL_ROOM:
        return 1
    return 2 if squares <= _MIDDLING_ROOM else 3


def _suited(themes: Table, traits: set[str]) -> list[int]:
    def weight(row: TableRow) -> int:
        shared = traits.intersection(row.gives.get("suits", ()))
        return row.weight * (1 + SUITED_WEIGHT * len(shared))

    return [0 if row.reroll else weight(row) for row in themes.rows]


class Guests:
    """Rolls below a roll of monsters, and only together with it: no rolled room changes later."""

    def __init__(self, roller: Roller, box: Box, catalog: Catalog) -> None:
        self._roller = roller
        self._box = box
        self._catalog = catalog
        self._are_owned = any(map(self._is_owned, roller.library[_WHO].outcomes))

    def among(self, things: list[RolledThing]) -> list[RolledThing]:
        """What a room's content gives, once guests have taken their places."""
        for host in self._hosts(things):
            guests = self._instead_of(host)
            if guests:
                others = [thing for thing in things if not within(thing.source, host.address)]
                things = [*others, *guests]
        return things

    def _hosts(self, things: list[RolledThing]) -> list[Roll]:
        addresses = dict.fromkeys(at for thing in things for at in lineage(thing.source))
        rolls = map(self._roller.rolls.get, addresses)
        return [roll for roll in rolls if roll and roll.table == _HOSTS and roll.how != "edited"]

    def _instead_of(self, host: Roll) -> list[RolledThing]:
        roller = self._roller
        address = f"{host.address}/guests"
        if not self._is_due(host, address):
            return []
        things = []
        for id in roller.table(_WHETHER, address).named("guests")[:1]:
            weights = self._weights(roller.library[id])
            things += roller.table(id, f"{address}/who", weights=weights).things
        return [thing for thing in things if thing.kind != "kin"]

    def _is_due(self, host: Roll, address: str) -> bool:
        """Monsters that the GM picked stay, and so do those rolled before an expansion came."""
        if host is self._roller.earlier(host.address):
            return self._roller.earlier(address) is not None
        return self._are_owned and host.how != "picked"

    def _weights(self, table: Table) -> list[int]:
        """The odds of the rows that are owned, and of the quest's kin if any such is owned."""
        met = (roll.row for roll in self._roller.rolls.values() if roll.table == table.id)
        kins = {row.gives.get("kin") for row in met}
        rows = list(zip(table.outcomes, table.weights, strict=True))
        owned = [odds if self._is_owned(row) else 0 for row, odds in rows]
        akin = [
            odds if row.gives.get("kin") in kins else 0
            for row, odds in zip(table.outcomes, owned, strict=True)
        ]
        return next(filter(any, (akin, owned)), [])

    def _is_owned(self, row: Row) -> bool:
        names = [parse_call(phrase).name for phrase in row.gives.get("monster", ())]
        miniatures = (miniature_of(name, self._catalog) for name in names)
        return bool(names) and all(map(self._box.count_of, miniatures))
