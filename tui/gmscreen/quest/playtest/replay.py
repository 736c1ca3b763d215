"""One play, move by move, in the scenario's own terms."""

from dataclasses import dataclass
from typing import NamedTuple

from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Square
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.usables import Usable
from gmscreen.quest.playtest.engine import Table
from gmscreen.quest.playtest.figures import Arms, arms_of, spare_for
from gmscreen.quest.playtest.kernel.layout import NONE, Event, Status
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics
from gmscreen.quest.scenario.parts import Door, Note, Piece
from gmscreen.rolling.rows import Row


class Move(NamedTuple):
    """One event. `who` and `whom` are ids of the recording's figures.

    `numbers` are those that `Event` lists. Where one of them stands for a door, a trap, a card, a
    weapon, a twist or a treasure card, that is `what`; for a cell or a zone, its `squares`.
    """

    event: Event
    who: str = ""
    whom: str = ""
    what: Door | Piece | Note | Usable | Arms | Row | None = None
    squares: tuple[Square, ...] = ()
    numbers: tuple[int, int, int] = (0, 0, 0)


@dataclass(frozen=True)
class Recording:
    """The moves before the first round reveal and place what is known at the start.

    An ally is placed when seen, and joins later. `bodies` is each figure's Body at the start.
    """

    figures: dict[str, Figure]
    bodies: dict[str, int]
    moves: list[Move]


def record_play(packed: Packed, tactics: Tactics, seed: int, number: int) -> Recording:
    """The play of a seed with this number, just as it went in the playtest."""
    table = Table(packed, tactics)
    table.record["recording"] = True
    table.play(seed, range(number, number + 1))
    reader = _Reader(packed)
    events = table.record["events"][: table.record["event_count"]].tolist()
    moves = [reader.move(*event) for event in (*_opening(packed), *events)]
    return Recording({figure.id: figure for figure in reader.figures}, reader.bodies, moves)


def _opening(packed: Packed) -> list[tuple[int, ...]]:
    table = packed.array[0]
    seen = int(table["first_play"]["seen"])
    zones = (zone for zone in range(len(packed.ground.zones)) if seen >> zone & 1)
    events: list[tuple[int, ...]] = [(Event.REVEALED, NONE, zone, 0, 0) for zone in zones]
    for number, figure in enumerate(table["first_figures"][: len(packed.figures)]):
        if figure["status"] in (Status.UP, Status.BOUND):
            events.append((Event.PLACED, number, int(figure["cell"]), NONE, 0))
    return events


class _Reader:
    """Turns numbers back into things, and keeps track of the figures that arrive."""

    def __init__(self, packed: Packed) -> None:
        self._packed = packed
        self.figures = list(packed.figures)
        self._ruined: set[tuple[int, int]] = set()
        bodies = packed.array[0]["first_figures"]["body"].tolist()
        self.bodies = {figure.id: body for figure, body in zip(self.figures, bodies, strict=False)}

    def move(self, kind: int, figure: int, first: int, second: int, third: int) -> Move:
        packed, ground = self._packed, self._packed.ground
        event = Event(kind)
        if event == Event.PLACED and second != NONE:
            self._add_newcomer(second)
        who = self.figures[figure].id if figure != NONE else ""
        move = Move(event, who, numbers=(first, second, third))
        match event:
            case Event.STEPPED | Event.PLACED:
                return move._replace(squares=(ground.square(first),))
            case Event.REVEALED:
                return move._replace(squares=ground.board.unmask(ground.zones[first].floor))
            case Event.OPENED | Event.FOUND_DOOR:
                return move._replace(what=ground.doors[first])
            case Event.FOUND_TRAP | Event.JUMPED | Event.DISARMED | Event.SPRANG:
                return move._replace(what=ground.traps[first])
            case Event.ARMED | Event.RUINED if first != NONE:
                return move._replace(what=self._weapon(event, figure, first))
            case Event.ATTACKED:
                return move._replace(whom=self.figures[first].id)
            case Event.USED:
                return move._replace(what=packed.cards.usables[first], whom=self.figures[second].id)
            case Event.FOUND_CARD:
                return move._replace(what=packed.cards.usables[first])
            case Event.TWISTED | Event.TWIST_OVER:
                return move._replace(what=packed.twists[first])
            case Event.DREW:
                return move._replace(what=packed.deck[first])
        return move

    def _weapon(self, event: Event, figure: int, slot: int) -> Arms:
        """A spare, or bare hands, take the place of a weapon that has been ruined."""
        owner = self.figures[figure]
        if isinstance(owner, Hero) and (figure, slot) in self._ruined:
            return spare_for(owner, arms_of(owner)[slot])
        if event == Event.RUINED:
            self._ruined.add((figure, slot))
        return arms_of(owner)[slot]

    def _add_newcomer(self, kind: int) -> None:
        arrivals = len(self.figures) - len(self._packed.figures)
        monster = self._packed.kinds[kind].but(id=f"newcomer {arrivals + 1}")
        self.figures.append(monster)
        self.bodies[monster.id] = int(self._packed.array[0]["kinds"][kind]["body"])
