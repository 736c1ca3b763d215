"""One play, move by move, in the scenario's own terms."""

from dataclasses import dataclass
from typing import NamedTuple

from gmscreen.heroes.items import Item
from gmscreen.maps.chart import Square
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.usables import Usable
from gmscreen.quest.playtest.engine import PackedCopy
from gmscreen.quest.playtest.figures import Arms, arms_of
from gmscreen.quest.playtest.kernel.layout import NONE, Event, Status
from gmscreen.quest.playtest.kits import to_be_ruined
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics
from gmscreen.quest.scenario.parts import Door, Note, Piece
from gmscreen.rolling.rows import Row

_BOOKKEEPING = (Event.THREW, Event.TRIED, Event.REACHED, Event.WAITED, Event.NO_ROOM)


class RecordedEvent(NamedTuple):
    """One event. `who` and `whom` are ids of the recording's figures.

    `numbers` are those that `Event` lists. Where one of them stands for a door, a trap, a card, a
    weapon, gear, a twist or a treasure card, that is `what`; for a cell or a zone, its `squares`.
    """

    event: Event
    who: str = ""
    whom: str = ""
    what: Door | Piece | Note | Usable | Arms | Item | Row | None = None
    squares: tuple[Square, ...] = ()
    numbers: tuple[int, int, int] = (0, 0, 0)


@dataclass(frozen=True)
class Recording:
    """The moves before the first round reveal and place what is known at the start.

    An ally is placed when seen, and joins later. `bodies` is each figure's Body at the start.
    `in_full` is all that the kernel recorded, with the other dice and the table's time.
    """

    figures: dict[str, Figure]
    bodies: dict[str, int]
    moves: list[RecordedEvent]
    in_full: list[RecordedEvent]


def record_play(packed: Packed, tactics: Tactics, seed: int, number: int) -> Recording:
    """The play of a seed with this number, just as it went in the playtest."""
    game = PackedCopy(packed, tactics)
    game.record["recording"] = True
    game.play(seed, range(number, number + 1))
    reader = _Reader(packed)
    events = game.record["events"][: game.record["event_count"]].tolist()
    moves = [reader.move(*event) for event in _opening(packed)]
    in_full = [reader.move(*event) for event in events]
    moves += (move for move in in_full if move.event not in _BOOKKEEPING)
    figures = {figure.id: figure for figure in reader.figures}
    return Recording(figures, reader.bodies, moves, in_full)


def _opening(packed: Packed) -> list[tuple[int, ...]]:
    game = packed.array[0]
    seen = int(game["first_play"]["seen"])
    zones = (zone for zone in range(len(packed.ground.zones)) if seen >> zone & 1)
    events: list[tuple[int, ...]] = [(Event.REVEALED, NONE, zone, 0, 0) for zone in zones]
    for number, figure in enumerate(game["first_figures"][: len(packed.figures)]):
        if figure["status"] in (Status.UP, Status.BOUND):
            events.append((Event.PLACED, number, int(figure["cell"]), NONE, 0))
    return events


class _Reader:
    """Turns numbers back into things, and keeps track of the figures that arrive."""

    def __init__(self, packed: Packed) -> None:
        self._packed = packed
        self.figures = list(packed.figures)
        self._sheets = dict(enumerate(packed.party))
        bodies = packed.array[0]["first_figures"]["body"].tolist()
        self.bodies = {figure.id: body for figure, body in zip(self.figures, bodies, strict=False)}

    def move(self, kind: int, figure: int, first: int, second: int, third: int) -> RecordedEvent:
        packed, ground = self._packed, self._packed.ground
        event = Event(kind)
        if event == Event.PLACED and second != NONE:
            self._add_newcomer(second)
        who = self.figures[figure].id if figure != NONE else ""
        move = RecordedEvent(event, who, numbers=(first, second, third))
        match event:
            case Event.STEPPED | Event.PLACED:
                return move._replace(squares=(ground.square(first),))
            case Event.REVEALED:
                return move._replace(squares=ground.board.unmask(ground.zones[first].floor))
            case Event.OPENED | Event.FOUND_DOOR:
                return move._replace(what=ground.doors[first])
            case Event.FOUND_TRAP | Event.TRIED | Event.JUMPED | Event.DISARMED | Event.SPRANG:
                return move._replace(what=ground.traps[first])
            case Event.ARMED:
                owner = self._sheets.get(figure, self.figures[figure])
                return move._replace(what=arms_of(owner)[first])
            case Event.FOUND_GEAR | Event.RUINED:
                return move._replace(what=self._change_gear(figure, first, second))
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

    def _change_gear(self, figure: int, number: int, kit: int) -> Item | None:
        """The piece that is found or ruined."""
        kits = self._packed.kits
        change, before = kits.changes[number], self._sheets[figure]
        self._sheets[figure] = kits.sheets[kit]
        return to_be_ruined(before, change) if isinstance(change, str) else change

    def _add_newcomer(self, kind: int) -> None:
        arrivals = len(self.figures) - len(self._packed.figures)
        monster = self._packed.kinds[kind].but(id=f"newcomer {arrivals + 1}")
        self.figures.append(monster)
        self.bodies[monster.id] = int(self._packed.array[0]["kinds"][kind]["body"])
