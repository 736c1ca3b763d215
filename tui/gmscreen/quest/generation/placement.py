"""Setting the board. Placement is not a roll: it moves only what it must of the old board."""

from collections.abc import Iterator

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import apart
from gmscreen.quest.generation.contents import Contents, in_area
from gmscreen.quest.generation.corridors import Corridors
from gmscreen.quest.generation.doors import hang_doors
from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.generation.furnishing import Furnisher, is_rethemed
from gmscreen.quest.generation.posts import post, posts_in_room, scatter
from gmscreen.quest.generation.shape import Shaper
from gmscreen.quest.generation.stakes import danger, worth
from gmscreen.quest.generation.steps import Plan, area_of
from gmscreen.quest.generation.ways import passages
from gmscreen.quest.play.sight import open_corridor
from gmscreen.quest.scenario.board import CORRIDOR, Board, footprints
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.editing import with_stand_ins
from gmscreen.quest.scenario.parts import STAIRS, Door, Piece, Room
from gmscreen.quest.scenario.scenario import Scenario, Seen
from gmscreen.quest.scenario.story import Goal

_MOVED_OUT = "moved out of the stairs' room (added)"
_ORDER = ("stairs", "exit", "trap", "ally", "monster")


def crowded_out(old: Scenario, new: Scenario) -> Iterator[Piece]:
    """The pieces that the rolls still give, but that have lost their place on the board."""
    for piece in old.pieces.values():
        if piece.id in new.pieces:
            if piece.squares and not new.pieces[piece.id].squares:
                yield piece
        elif piece.kind == "furniture" and piece.source:
            home = area_of(piece.source)
            if not is_rethemed(old.rooms.get(home), new.rooms.get(home)):
                yield piece


def _bypass_a_secret(corridors: Corridors, home: str, goal: str) -> bool:
    """Open more corridor if a change has left two secret doors on the only way, and it can be."""
    ways = corridors.ways
    if len(ways.fewest_secrets(home, goal).secrets) < 2:
        return False
    board = ways.board
    way = ways.adjacency.path(board.floor[home], board.floor[goal], ways.floor)
    passed = (passage for passage in passages(board, corridors.opened) if passage & way)
    return any(map(corridors.join_nearest, passed))


class Placer:
    """Turns a plan into a scenario. Without a goal it makes a draft: no stairs and no blocks."""

    def __init__(
        self, board: Board, box: Box, plan: Plan, old: Scenario, seen: Seen, seed: int
    ) -> None:
        self._board = board
        self._box = box
        self._plan = plan
        self._old = old
        self._seen = seen
        self._seed = seed
        self._rooms = {
            letter: room.but(finds=tuple(plan.contents[letter].finds))
            for letter, room in plan.rooms.items()
        }
        self._wanted = {area: list(contents.pieces) for area, contents in plan.contents.items()}

    def lay_out(self, goal: Goal | None) -> Scenario:
        """The layout, still without its story."""
        homes = self._stair_rooms(goal) if goal else []
        earlier, opened = self._groundwork(goal, homes)
        doors = hang_doors(self._board, self._rooms, earlier, opened, self._seen, self._seed)
        self._follow_moves()
        doorways = self._board.mask(square for door in doors.values() for square in door.edge)
        floors = {
            area: Floor(self._board, area, doorways, self._old, self._seen, self._seed)
            for area in self._wanted
        }
        hallway = Floor(self._board, CORRIDOR, doorways, earlier, self._seen, self._seed)
        floors[CORRIDOR] = hallway
        hallway.keep(sorted(self._wanted[CORRIDOR], key=lambda piece: not hallway.fixed(piece)))
        if goal:
            corridors = Corridors(hallway, doors.values(), opened, earlier, self._seen)
            home = self._lay_corridors(corridors, homes, goal)
            self._wanted[home].append(Piece(id=STAIRS, kind="stairs", name="Stairs", area=home))
        else:
            scatter(hallway, self._wanted[CORRIDOR])
        # In the order of the rolls, however they were placed: stand-ins and the story follow it.
        in_order = {piece.id: hallway.placed[piece.id] for piece in self._wanted[CORRIDOR]}
        hallway.placed = in_order | hallway.placed
        furnisher = Furnisher(self._board, self._box, self._rooms, self._old)
        for letter in self._rooms:
            self._fill(floors[letter], furnisher.standing.get(letter, []))
        furnisher.furnish(floors)
        pieces = {id: piece for floor in floors.values() for id, piece in floor.placed.items()}
        scenario = Scenario(self._rooms, doors, pieces, wandering=self._plan.wandering)
        return with_stand_ins(scenario, self._box)

    def _stair_rooms(self, goal: Goal) -> list[str]:
        """The rooms that may hold the stairs. If none will do, one is added or cleared."""
        stairs = self._old.pieces.get(STAIRS)
        if stairs and (stairs.pinned or STAIRS in self._seen.ids):
            meant = {piece.id for piece in self._old.by_area[stairs.area]} | self._plan.edited
            self._clear(stairs.area, meant)
            return [stairs.area]
        others = [letter for letter in self._rooms if letter != goal.room]
        quiet = [letter for letter in others if self._is_quiet(letter)]
        if quiet:
            return quiet
        home = self._entrance(goal, stairs) or min(others, key=self._unfitness)
        self._clear(home, set())
        return [home]

    def _is_quiet(self, letter: str) -> bool:
        return letter not in self._plan.stocked and self._unfitness(letter) == (False, 0)

    def _unfitness(self, letter: str) -> tuple[bool, int]:
        """Whether a room has only secret doors, and how many perils it holds."""
        return all(self._rooms[letter].doors), len(self._plan.contents[letter].perils)

    def _entrance(self, goal: Goal, stairs: Piece | None) -> str:
        """An unused room to add for the stairs, far from the goal, or "" if all are in use."""
        unused = [letter for letter in self._board.rooms if letter not in self._rooms]
        was_added = stairs and stairs.area in unused and self._old.rooms[stairs.area].added
        if stairs and was_added and self._same_goal_room(goal):
            return stairs.area
        squares = self._board.squares
        corner = min(squares[goal.room])
        return max(unused, key=lambda letter: apart(min(squares[letter]), corner), default="")

    def _clear(self, home: str, meant: set[str]) -> None:
        """Make a room fit for the stairs. Its perils go to the corridor, but for those `meant`."""
        if home not in self._rooms:
            say = "The stair ends in a bare, cold landing."
            self._rooms[home] = Room(doors=(False,), theme="Entrance", say=say, added=True)
        perils = self._plan.contents.get(home, Contents(home)).perils
        leaving = [piece for piece in perils if meant.isdisjoint((piece.id, piece.source))]
        self._wanted[home] = [piece for piece in self._wanted.get(home, ()) if piece not in leaving]
        self._wanted[CORRIDOR] += [
            in_area(piece, CORRIDOR).but(note=_MOVED_OUT) for piece in leaving
        ]

    def _same_goal_room(self, goal: Goal) -> bool:
        return self._old.goal is not None and self._old.goal.room == goal.room

    def _groundwork(self, goal: Goal | None, homes: list[str]) -> tuple[Scenario, int]:
        """The layout to depart from, and its open corridor: the old one, or a new shape."""
        if goal is None:
            return self._old, self._board.floor[CORRIDOR]
        if self._can_start_afresh():
            shaper = Shaper(self._board, self._rooms, self._dangers(), goal.room, homes)
            sketch = shaper.best(self._seed)
            if sketch is None:
                return Scenario(), 0
            return Scenario(doors={door.id: door for door in sketch.doors}), sketch.corridor
        return self._old, open_corridor(self._board, self._old)

    def _can_start_afresh(self) -> bool:
        """Whether there is no board yet, or most rooms are new and nothing is seen or pinned."""
        old = self._old
        if not old.rooms:
            return True
        parts: list[Door | Piece] = [*old.doors.values(), *old.pieces.values()]
        if self._seen.squares or any(part.pinned for part in parts):
            return False
        new = [
            letter
            for letter, room in self._rooms.items()
            if letter not in old.rooms or old.rooms[letter].doors != room.doors
        ]
        return len(new) > max(2, len(self._rooms) // 2)

    def _dangers(self) -> dict[str, int]:
        return {letter: danger(self._wanted[letter]) for letter in self._rooms}

    def _lay_corridors(self, corridors: Corridors, homes: list[str], goal: Goal) -> str:
        """Open, fill and shut the corridor, and return the room for the stairs."""
        stairs = self._old.start
        favourite = stairs.area if stairs else ""
        corridors.mend()
        home = corridors.ways.farthest(homes, goal.room, favourite)
        while _bypass_a_secret(corridors, home, goal.room):
            home = corridors.ways.farthest(homes, goal.room, favourite)
        prizes = {
            letter: worth(self._rooms[letter].finds)
            for letter, points in self._dangers().items()
            if not points and letter != home
        }
        post(corridors, self._wanted[CORRIDOR], home, goal.room, prizes)
        corridors.mend()
        corridors.shut()
        return corridors.ways.farthest(homes, goal.room, favourite)

    def _follow_moves(self) -> None:
        """A piece that the GM moved to another area stays there."""
        for area, pieces in self._wanted.items():
            for piece in list(pieces):
                old = self._old.pieces.get(piece.id)
                if old and old.pinned and old.area != area and old.area in self._wanted:
                    pieces.remove(piece)
                    self._wanted[old.area].append(in_area(piece, old.area))

    def _fill(self, floor: Floor, furniture: list[Piece]) -> None:
        pieces = sorted(
            self._wanted[floor.area], key=lambda piece: (_ORDER.index(piece.kind), not piece.boss)
        )
        floor.keep(filter(floor.fixed, [*pieces, *furniture]))
        # Figures can wait as reinforcements, so the rest goes first and may push them aside.
        for kinds in (("stairs",), ("exit", "trap"), ("ally", "monster")):
            batch = [piece for piece in pieces if piece.kind in kinds]
            floor.keep(batch)
            for piece in batch:
                side = 2 if piece.id == STAIRS else 1
                places = footprints(self._board, floor.area, side, side)
                if floor.place(piece, places, posts_in_room(floor, piece)):
                    continue
                if piece.id == STAIRS:
                    raise GmError(f"The stairs would not fit in room {floor.area}.")
                floor.wait(piece)
