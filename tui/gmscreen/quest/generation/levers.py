"""The aid and the hardships that suit a quest to its party. They take nothing off the board."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.recruiting import base_party
from gmscreen.maps.chart import Square, apart
from gmscreen.quest.generation.estimate import Estimator, log_odds
from gmscreen.quest.generation.stakes import danger
from gmscreen.quest.generation.twist_sites import TwistSites, families_of, lasting_notes
from gmscreen.quest.plan.steps import BALANCE
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import Board
from gmscreen.quest.scenario.changing import (
    as_ally,
    has_room_for_more,
    is_own,
    middle_of,
    monster_of,
    next_mark,
    recruit,
    seated,
    with_note,
    with_pieces,
    with_stand_ins,
    without,
)
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.scenario.roles import might, monsters_in
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import source_of, within

AID = "heroquest.aid"
HARDSHIPS = "heroquest.hardships"
FAIR = 0.25
"""The estimate that a rolled quest is brought near. Most quests play a little under theirs."""
FAIR_FROM_BELOW = 0.33
"""The same for a quest that begins under `FAIR`: a party that outmatches one shrugs off more."""
MOST_ROLLED = 5
_NEAR_ENOUGH = 0.35
"""In log odds: from 19% to 32% around `FAIR`."""
_WORTH_A_NOTE = 0.6
"""The share of what is wanted, or of what the strongest lever does, that a lever must do."""
_SLIGHT = 0.25
"""What a lever may lack of that share, so that a small gap can be closed in many ways."""
_PLACES = ("start", "first", "hardest", "lightest", "last", "villain")


class Pull(NamedTuple):
    """A scenario with one more lever, and what that adds to the log odds of a death."""

    scenario: Scenario
    shift: float


class Levers:
    """Puts rows of aid or hardship into a scenario, but into none of the `closed` rooms."""

    def __init__(
        self, board: Board, catalog: Catalog, estimator: Estimator, closed: Collection[str] = ()
    ) -> None:
        self._board = board
        self._catalog = catalog
        self._estimator = estimator
        self._closed = closed

    def pulled(
        self, scenario: Scenario, row: Row, id: str, mark: str, room: str = ""
    ) -> Pull | None:
        """A row's note and figures in a `room` if that suits it, or else in the best there is."""
        rooms = self._rooms_for(scenario, row)
        sites = TwistSites(self._board, scenario, self._catalog)
        for letter in sorted(rooms, key=lambda letter: letter != room):
            square = self._square_in(scenario, letter)
            staffed = self._with_figures(scenario, row, id, letter)
            if square and staffed and sites.suits(row, square):
                later = with_note(staffed, sites.note_at(row, square).but(id=id, mark=mark))
                judge = self._estimator.log_odds
                return Pull(later, judge(later) - judge(scenario))
        return None

    def _rooms_for(self, scenario: Scenario, row: Row) -> list[str]:
        """Those on the heroes' way that are the row's kind of place, the best first."""
        place = next(iter(row.gives.get("at", ())), "hardest")
        if place not in _PLACES:
            raise GmError(f'"{row.text}": at must be one of {", ".join(_PLACES)}.')
        estimator = self._estimator
        lair = scenario.villain.area if scenario.villain else estimator.way[-1]
        between = [room for room in estimator.way if room not in (estimator.home, lair)]
        fights = {room: estimator.threat(monsters_in(scenario, room)) for room in between}
        by_threat = sorted(filter(fights.get, between), key=fights.__getitem__)
        rooms = {
            "start": [estimator.home],
            "first": between,
            "hardest": by_threat[::-1],
            "lightest": by_threat,
            "last": between[::-1],
            "villain": [lair],
        }[place]
        noted = [self._board.area[note.squares[0]] for note in scenario.twists]
        rooms = [room for room in rooms if room in scenario.rooms and room not in self._closed]
        able = row.gives.get("keeper")
        if able:
            rooms = [
                room
                for room in rooms
                if all(monster.figure in able for monster in monsters_in(scenario, room))
            ]
        return sorted(rooms, key=noted.count)

    def _square_in(self, scenario: Scenario, room: str) -> Square | None:
        parts: list[Note | Piece] = [*scenario.by_area.get(room, ()), *scenario.notes.values()]
        free = self._board.squares[room].difference(scenario.rock, *(one.squares for one in parts))
        middle = middle_of(self._board, room)
        return min(sorted(free), key=lambda square: apart(square, middle), default=None)

    def _with_figures(self, scenario: Scenario, row: Row, id: str, room: str) -> Scenario | None:
        """With a row's friends and guards, or None if they do not all fit in the room."""
        figures: list[Piece] = []
        for name in row.gives.get("friend", ()):
            friend = self._catalog.find_figure(name)
            if friend is None:
                return None
            figures.append(as_ally(monster_of(friend, id, room, self._catalog)))
        for guards in map(parse_call, row.gives.get("guards", ())):
            model = _model_for_guards(scenario, room)
            if model is None:
                return None
            figures += [model] * guards.number
        source = "" if is_own(id) else source_of(id)
        for number, figure in enumerate(figures, 1):
            figure = recruit(self._board, scenario, figure, f"{id}-{number}", room)
            if not figure.squares or not may_join(self._board, scenario, figure):
                return None
            scenario = with_pieces(scenario, figure.but(source=source))
        return scenario


def may_join(board: Board, scenario: Scenario, figure: Piece) -> bool:
    """Whether a room can take a figure, and still be a lesser fight than the villain's."""
    if figure.kind != "monster":
        return True
    if not has_room_for_more(board, scenario, figure.area):
        return False
    lair = scenario.villain.area if scenario.villain else figure.area
    fight = danger([figure, *monsters_in(scenario, figure.area)])
    return lair == figure.area or fight < danger(monsters_in(scenario, lair))


def _model_for_guards(scenario: Scenario, room: str) -> Piece | None:
    """The mightiest ordinary monster of a room, or else the wandering monster."""
    ordinary = [one for one in monsters_in(scenario, room) if one.stats and not one.has_own_name]
    ordinary = [one for one in ordinary if not one.boss]
    model = max(ordinary, key=might, default=scenario.wandering)
    return model if model and model.stats else None


def fitting(shifts: Mapping[int, float], wanted: float) -> list[int]:
    """The keys of the shifts that do most of what is wanted, and go no way past it."""
    sizes = {key: abs(shift) for key, shift in shifts.items() if shift * wanted > 0}
    short = {key: size for key, size in sizes.items() if size <= abs(wanted) + _NEAR_ENOUGH}
    enough = _WORTH_A_NOTE * min(abs(wanted), max(short.values(), default=0)) - _SLIGHT
    return [key for key, size in short.items() if size >= enough]


def balanced(quest: Quest, scenario: Scenario, roller: Roller, catalog: Catalog) -> Scenario:
    """A rolled scenario with the aid or the hardships that make it fair for the quest's party.

    They are chosen when the board is set, or when all of them are rerolled. Any other change
    keeps them as they are, so that rerolling one room alters no other.
    """
    heroes = quest.play.heroes or base_party(catalog)
    estimator = Estimator(quest.board, scenario, heroes)
    balancer = _Balancer(quest, roller, Levers(quest.board, catalog, estimator))
    is_choosing = not quest.finished or roller.overrides(BALANCE)
    aim = FAIR_FROM_BELOW if estimator.chance(scenario) < FAIR else FAIR
    for number in range(1, MOST_ROLLED + 1):
        address = f"{BALANCE}/{number}"
        earlier = roller.rolls.get(address) or (None if is_choosing else roller.earlier(address))
        wanted = log_odds(aim) - estimator.log_odds(scenario)
        if earlier and earlier.table:
            scenario = balancer.again(scenario, address, earlier.table, earlier.row)
        elif is_choosing and abs(wanted) > _NEAR_ENOUGH:
            table = HARDSHIPS if wanted > 0 else AID
            later = balancer.rolled(scenario, address, table, wanted)
            is_choosing = later is not scenario
            scenario = later
    return with_stand_ins(scenario, quest.begun.box)


class _Balancer:
    """Makes the rolls. One that has been seen, or moved by the GM, stays where it is."""

    def __init__(self, quest: Quest, roller: Roller, levers: Levers) -> None:
        self._quest = quest
        self._roller = roller
        self._levers = levers

    def again(self, scenario: Scenario, address: str, table: str, row: Row) -> Scenario:
        """A stored roll or, if it is being rerolled, one of about its strength."""
        if address in self._roller.rolls:
            return self._placed(scenario, self._roller.table(table, address).roll.row, address)
        pull = self._pull(scenario, row, address)
        return self.rolled(scenario, address, table, pull.shift if pull else 0.0, instead_of=row)

    def rolled(
        self,
        scenario: Scenario,
        address: str,
        table_id: str,
        wanted: float,
        instead_of: Row | None = None,
    ) -> Scenario:
        """With a new roll among the rows that come near a `wanted` shift, if there are any."""
        table = self._roller.library[table_id]
        others = (roll for at, roll in self._roller.rolls.items() if within(at, BALANCE))
        taken = {family for roll in others for family in families_of(roll.row)}
        shifts = {}
        for index, row in enumerate(table.outcomes):
            pull = taken.isdisjoint(families_of(row)) and self._pull(scenario, row, address)
            if pull:
                shifts[index] = pull.shift
        fresh = {index: shifts[index] for index in shifts if table.outcomes[index] != instead_of}
        best = fitting(fresh, wanted) or (list(fresh or shifts) if instead_of else [])
        if not best and not instead_of:
            return scenario
        placeable = [table.outcomes[index] for index in shifts]
        ban = Ban(
            lambda row: bool(placeable) and row not in placeable,
            "This quest has no place for that twist, or has one like it.",
        )
        weights = [odds if index in best else 0 for index, odds in enumerate(table.weights)]
        roll = self._roller.table(table_id, address, weights=weights if best else (), ban=ban).roll
        return self._placed(scenario, roll.row, address)

    def _pull(self, scenario: Scenario, row: Row, address: str) -> Pull | None:
        id = f"{address}#{slug(row.text)}"
        old = self._quest.rolled.notes.get(id)
        room = self._quest.board.area[old.squares[0]] if old else ""
        return self._levers.pulled(scenario, row, id, self._mark(scenario, address), room)

    def _mark(self, scenario: Scenario, address: str) -> str:
        """The letter that an entry had, or else the next."""
        staying = [*scenario.notes.values(), *lasting_notes(self._quest, self._roller, address)]
        if not self._roller.overrides(BALANCE):
            for note in self._quest.rolled.notes.values():
                is_free = all(note.mark != other.mark for other in staying)
                if source_of(note.id) == address and is_free:
                    return note.mark
        return next_mark(staying)

    def _placed(self, scenario: Scenario, row: Row, address: str) -> Scenario:
        quest = self._quest
        old = quest.rolled.notes.get(f"{address}#{slug(row.text)}")
        figures = _brought_by(quest.rolled, old) if old else []
        if old and not quest.play.revealed.isdisjoint(old.squares):
            return with_pieces(with_note(scenario, old), *figures)
        pull = self._pull(scenario, row, address)
        if pull is None:
            return scenario
        scenario = pull.scenario
        for figure in figures:
            if figure.pinned and figure.id in scenario.pieces and scenario.uses(figure.area):
                floor = quest.board.squares[figure.area]
                is_free = all(
                    other.id == figure.id or other.squares != figure.squares
                    for other in scenario.pieces.values()
                )
                put = figure if is_free else seated(quest.board, scenario, figure, floor)
                scenario = with_pieces(scenario, put)
        return scenario


def _brought_by(scenario: Scenario, note: Note) -> Sequence[Piece]:
    return [piece for piece in scenario.pieces.values() if piece.id.startswith(f"{note.id}-")]


def parts_of(scenario: Scenario, note: Note) -> list[str]:
    """The ids of a lever's note, and of the figures that came with it."""
    return [note.id, *(piece.id for piece in _brought_by(scenario, note))]


def lever_of(note: Note) -> str:
    """The slug of the row that a note came from, whether it was rolled or put in by tuning."""
    name = note.id.partition("#")[2]
    return name.rpartition("-")[0] if is_own(note.id) else name


def without_levers(scenario: Scenario) -> Scenario:
    """A rolled scenario as it would be for any party."""
    rolled = (note for note in scenario.twists if within(source_of(note.id), BALANCE))
    return without(scenario, *(id for note in rolled for id in parts_of(scenario, note)))
