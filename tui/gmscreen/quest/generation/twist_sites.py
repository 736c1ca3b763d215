"""Rolling a quest's twists, and finding each its place in the scenario."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from string import ascii_uppercase
from typing import get_args

from gmscreen.base.errors import GmError
from gmscreen.base.problems import validated
from gmscreen.base.words import counted, filled, slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.finds import FindReader
from gmscreen.maps.chart import Square
from gmscreen.quest.generation.routes import Ways
from gmscreen.quest.generation.stakes import danger
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.changing import is_own, middle_of, with_note
from gmscreen.quest.scenario.findings import within_reach
from gmscreen.quest.scenario.parts import Note
from gmscreen.quest.scenario.roles import keeper_of, monsters_in, toughest
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.twists import ON_FIGURES, Twist, TwistKind, Whom
from gmscreen.rolling.calls import Call, parse_call
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import source_of, within

MOST_DANGER_SUMMONED = 100
"""About two Abominations. A mightier wandering monster comes alone."""
_EFFECTS = get_args(TwistKind)
_LESS = {"less_attack": "attack", "less_defend": "defend"}
_GIFTS = {"give": "", "give_each": "heroes"}
_PLACES = ("guarded", "quiet", "any", "start", "villain")
_ROOMS = ("goal", "vault", "neighbour", "here", "everywhere")

TABLE = "heroquest.twists"
ADDRESS = "quest/twists"
HOW_MANY = "1D3+1"


def _first(row: Row, kind: str) -> str:
    return next(iter(row.gives.get(kind, ())), "")


def _calls(row: Row) -> Iterator[tuple[str, Call]]:
    """Each effect that a row gives, with its kind as the row has it."""
    for kind, phrases in row.gives.items():
        if _LESS.get(kind, kind) in _EFFECTS or kind in _GIFTS:
            for phrase in phrases:
                yield kind, parse_call(phrase)


class TwistSites:
    """A scenario as the places that it offers to twists."""

    def __init__(self, board: Board, scenario: Scenario, catalog: Catalog) -> None:
        self._board = board
        self._catalog = catalog
        self.scenario = scenario
        self._goal = scenario.goal.room if scenario.goal else ""
        self._home = scenario.start.area if scenario.start else ""
        self._villain = scenario.villain
        self._reaches: dict[tuple[str, bool], int] = {}
        self._hosts: dict[Hashable, bool] = {}

    def with_note(self, note: Note) -> "TwistSites":
        """The stage with one more twist on it. Only a lock changes what it offers to the next."""
        stage = TwistSites(self._board, with_note(self.scenario, note), self._catalog)
        if note.twist and all(effect.does != "unlock" for effect in note.twist.effects):
            stage._reaches = self._reaches
            stage._hosts = self._hosts
        stage._way = self._way
        return stage

    def can_host(self, row: Row) -> bool:
        """Whether a twist has a place here."""
        needs = tuple(row.gives.items())
        if needs not in self._hosts:
            self._hosts[needs] = any(self.suits(row, square) for square in self._squares_for(row))
        return self._hosts[needs]

    def note_for(self, row: Row, chance: Chance, old: Note | None) -> Note | None:
        """A twist's note where it was, if it can be, or else in a room that has none yet.

        A key is best off the way to the goal, and all else on it, where the heroes will meet it.
        """
        squares = [square for square in self._squares_for(row) if self.suits(row, square)]
        area = self._board.area
        noted = {area[note.squares[0]] for note in self.scenario.twists}
        as_before = [square for square in squares if old and area[square] == area[old.squares[0]]]
        fresh = [square for square in squares if area[square] not in noted]
        is_key = "unlock" in row.gives
        best = [square for square in fresh if (area[square] in self._way) != is_key]
        choices = as_before or best or fresh or squares
        return self.note_at(row, chance.choice(choices)) if choices else None

    def note_at(self, row: Row, square: Square) -> Note:
        """A twist's note on a square, still without an id or a mark."""
        keeper = keeper_of(self._board, self.scenario, Note(id="", squares=(square,)))
        names = {
            "keeper": keeper.name if keeper else "guard",
            "villain": self._villain.name if self._villain else "the master of this place",
        }
        after = _first(row, "after")
        keys = {
            "when": _first(row, "when") or "revealed",
            "after": parse_call(after).number if after else 0,
            "omen": filled(_first(row, "omen"), names),
            "effects": list(self._effects(row, self._board.area[square])),
        }
        try:
            twist = validated(Twist, keys)
        except GmError as error:
            raise GmError(f'The twist "{row.text}": {error}') from error
        text = f"{row.text}. {filled(row.note, names)}".strip()
        return Note(id="", text=text, say=filled(row.say, names), squares=(square,), twist=twist)

    def _effects(self, row: Row, area: str) -> Iterator[dict[str, object]]:
        for kind, call in _calls(row):
            if kind in _GIFTS:
                gifts = FindReader(self._catalog).several(call.number, call.name)
                for gift in gifts:
                    yield {"does": "give", "on": _GIFTS[kind], "item": gift.item, "gold": gift.gold}
                continue
            does = _LESS.get(kind, kind)
            amount = -call.number if kind in _LESS else call.number
            if does == "summon":
                amount = min(amount, self._most_summoned)
            target = self._target(does, call.name, area)
            if target is not None:
                yield {"does": does, "amount": amount, **target}

    def _target(self, does: str, name: str, area: str) -> dict[str, object] | None:
        """The keys that say what an effect is on, or None if it names a room that is not there."""
        if name not in _ROOMS:
            return {"on": name}
        room = self._room_called(name, area)
        if room is None:
            return None
        if does == "summon":
            room = ""
        whom: Whom = "monsters" if does in ON_FIGURES else ""
        return {"room": room, "on": whom}

    @property
    def _most_summoned(self) -> int:
        wandering = self.scenario.wandering
        each = danger([wandering]) if wandering else 0
        return max(1, MOST_DANGER_SUMMONED // max(1, each))

    def _room_called(self, name: str, area: str) -> str | None:
        """The letter that a row's word stands for: "" for everywhere, or None if there is none."""
        match name:
            case "goal":
                return self._goal or None
            case "vault":
                return self._vault if self._vault != area else None
            case "neighbour":
                return self._neighbour(area)
        return area if name == "here" and area != CORRIDOR else ""

    @cached_property
    def _vault(self) -> str | None:
        """The richest room with something to find that nothing else lies beyond."""
        scenario, floor = self.scenario, self._board.floor
        rich = [room for room in self._side_rooms if scenario.treasure_in(room)]
        rich.sort(key=lambda room: -len(scenario.treasure_in(room)))
        for room in rich:
            lost = self._reach_without("") & ~self._reach_without(room) & ~floor[room]
            if not any(lost & floor[other] for other in scenario.rooms):
                return room
        return None

    def _neighbour(self, area: str) -> str | None:
        """A side room with monsters, whose plain door opens from an area."""
        for door in self.scenario.doors.values():
            sides = {self._board.area[square] for square in door.edge}
            if door.secret or area not in sides:
                continue
            for room in sides - {area}:
                if room in self._side_rooms and monsters_in(self.scenario, room):
                    return room
        return None

    @cached_property
    def _side_rooms(self) -> list[str]:
        """Those other than the stairs', the goal's and the villain's."""
        special = (self._home, self._goal, self._villain.area if self._villain else "")
        return [room for room in sorted(self.scenario.rooms) if room not in special]

    @cached_property
    def _way(self) -> tuple[str, ...]:
        """The rooms that the heroes must enter to come to the goal."""
        if self._home not in self.scenario.rooms:
            return ()
        return Ways.of(self._board, self.scenario).fewest_rooms(self._home, self._goal).rooms

    def _reach_without(self, room: str, by_luck: bool = True) -> int:
        """What can be reached without going through a room. A door with no clue takes luck."""
        if (room, by_luck) not in self._reaches:
            inside = self._board.squares.get(room, frozenset())
            doors = {
                id: door
                for id, door in self.scenario.doors.items()
                if inside.isdisjoint(door.edge) and (by_luck or door.clue or not door.secret)
            }
            reach = within_reach(self._board, replace(self.scenario, doors=doors))
            self._reaches[room, by_luck] = reach
        return self._reaches[room, by_luck]

    def _squares_for(self, row: Row) -> Iterator[Square]:
        place = _first(row, "at") or "any"
        if place not in _PLACES:
            raise GmError(f'The twist "{row.text}": at must be one of {", ".join(_PLACES)}.')
        if place == "villain":
            if self._villain:
                yield from self._villain.squares[:1]
            return
        rooms = [self._home] if place == "start" else self._side_rooms
        for room in rooms:
            square = self._square_in(room, place, row)
            if square:
                yield square

    def _square_in(self, room: str, place: str, row: Row) -> Square | None:
        """Where a twist would stand in a room, if that is its kind of place."""
        if room not in self.scenario.rooms:
            return None
        if place == "quiet" and monsters_in(self.scenario, room):
            return None
        keeper = None
        if place == "guarded":
            able = row.gives.get("keeper")
            monsters = monsters_in(self.scenario, room)
            keeper = toughest([one for one in monsters if not able or one.figure in able])
            if keeper is None:
                return None
        furniture = row.gives.get("beside")
        if furniture:
            pieces = self.scenario.by_area.get(room, ())
            return next((one.squares[0] for one in pieces if one.figure in furniture), None)
        return keeper.squares[0] if keeper else self._open_square(room)

    def _open_square(self, room: str) -> Square:
        middle = middle_of(self._board, room)
        pieces = self.scenario.by_area.get(room, ())
        free = self._board.squares[room].difference(*(piece.squares for piece in pieces))
        return middle if middle in free or not free else min(free)

    def suits(self, row: Row, square: Square) -> bool:
        """Whether all that a twist speaks of is there, and it comes in time to matter."""
        area = self._board.area[square]
        is_at_villain = bool(self._villain and area == self._villain.area)
        for kind, call in _calls(row):
            if kind in _GIFTS:
                continue
            if not self._can_do(kind, call.name, area):
                return False
            is_ahead = call.name in ("goal", "villain") and not is_at_villain
            if is_ahead and not self._reach_without(self._goal) & self._board.floor[area]:
                return False
        return True

    def _can_do(self, kind: str, target: str, area: str) -> bool:
        scenario, goal = self.scenario, self.scenario.goal
        room = self._room_called(target, area) if target in _ROOMS else ""
        if room is None or (target == "villain" and self._villain is None):
            return False
        match kind:
            case "unlock":
                is_in_reach = self._reach_without(room, by_luck=False) & self._board.floor[area]
                return bool(room) and room != self._home and bool(is_in_reach)
            case "summon":
                is_way_home = goal is None or goal.kind not in ("exit", "archenemy")
                return scenario.wandering is not None and (target != "stairs" or is_way_home)
            case "escape":
                keepers = [monster.id for monster in monsters_in(scenario, area)]
                is_needed = goal is not None and (goal.piece in keepers or goal.kind == "kills")
                is_frail = self._villain and self._villain.stats and self._villain.stats.body < 2
                return not is_needed and not (target == "villain" and is_frail)
            case "show_traps" | "disarm":
                return any(room in ("", trap.area) for trap in scenario.of_kind("trap"))
            case "show_doors":
                return any(door.secret for door in scenario.doors.values())
            case "delay" if target == "here":
                return len(monsters_in(scenario, area)) > 1
        return True


def with_twists_rolled(
    quest: Quest, scenario: Scenario, roller: Roller, catalog: Catalog
) -> Scenario:
    """A finished scenario with a lettered note for each of its twists.

    One that was rolled before keeps its place if it can, and all of it once it is seen.
    """
    count = roller.dice(HOW_MANY, ADDRESS, "Twists", partial(counted, name="twist"), "added").total
    stage = TwistSites(quest.board, scenario, catalog)
    rolled = (roller.rolls.get(f"{ADDRESS}/{number}") for number in range(1, count + 1))
    families = {roll.address: families_of(roll.row) for roll in rolled if roll}
    other_marks = {note.mark for note in lasting_notes(quest, roller, ADDRESS)}
    marks = (letter for letter in ascii_uppercase if letter not in other_marks)
    for number, mark in zip(range(1, count + 1), marks, strict=False):
        address = f"{ADDRESS}/{number}"
        taken = set().union(*(families[at] for at in families if at != address))

        def is_unfit(row: Row, taken: set[str] = taken, stage: TwistSites = stage) -> bool:
            return not taken.isdisjoint(families_of(row)) or not stage.can_host(row)

        if address not in roller.rolls and all(map(is_unfit, roller.library[TABLE].outcomes)):
            break
        ban = Ban(is_unfit, "This quest has no place for that twist, or has one like it.")
        row = roller.table(TABLE, address, label=f"Twist {mark}", ban=ban).roll.row
        families[address] = families_of(row)
        id = f"{address}#{slug(row.text)}"
        note = quest.rolled.notes.get(id)
        if note is None or quest.play.revealed.isdisjoint(note.squares):
            note = stage.note_for(row, Chance(quest.tree.seed, id), note)
        if note:
            stage = stage.with_note(note.but(id=id, mark=mark))
    return stage.scenario


def families_of(row: Row) -> tuple[str, ...]:
    """What a quest has only one of."""
    return row.gives.get("family") or (row.text,)


def lasting_notes(quest: Quest, roller: Roller, address: str) -> list[Note]:
    """The notes whose letters the rolls at an address must leave alone."""
    return [
        note
        for note in quest.scenario.notes.values()
        if is_own(note.id)
        or not (within(source_of(note.id), address) or roller.overrides(source_of(note.id)))
    ]
