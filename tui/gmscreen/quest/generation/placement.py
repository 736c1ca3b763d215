"""Setting the board. Placement is not a roll: it moves only what it must of the old board."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, zip_longest

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import apart
from gmscreen.quest.generation.floor import Floor
from gmscreen.quest.generation.joining import Corridors, hang_doors
from gmscreen.quest.generation.routes import passages
from gmscreen.quest.generation.shape import Shaper
from gmscreen.quest.generation.sketch import border
from gmscreen.quest.generation.stakes import danger, worth
from gmscreen.quest.plan.contents import Contents, in_area
from gmscreen.quest.plan.steps import BALANCE, Plan, area_of, room_address
from gmscreen.quest.play.sight import open_corridor
from gmscreen.quest.scenario.board import CORRIDOR, Adjacency, Board, bits, footprints, lowest
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.changing import with_stand_ins
from gmscreen.quest.scenario.parts import STAIRS, Door, Piece, Room
from gmscreen.quest.scenario.scenario import Scenario, Seen
from gmscreen.quest.scenario.story import Goal
from gmscreen.rolling.tree import within

_MOVED_OUT = "moved out of the stairs' room (added)"
_ORDER = ("stairs", "exit", "trap", "ally", "monster")

SQUARES_A_PIECE = 3
SAFE_START = 5
"""The steps from the stairs' room that are kept clear."""
TRAPS_APART = 3
APPROACH = 3


def crowded_out(old: Scenario, new: Scenario) -> Iterator[Piece]:
    """The pieces that the rolls still give, but that have lost their place on the board."""
    for piece in old.pieces.values():
        if piece.id in new.pieces:
            if piece.squares and not new.pieces[piece.id].squares:
                yield piece
        elif within(piece.source, BALANCE):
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


def is_rethemed(old: Room | None, new: Room | None) -> bool:
    """Whether a room's furniture is to be chosen afresh."""
    return old is None or new is None or (old.theme, old.furniture) != (new.theme, new.furniture)


class Furnisher:
    """`standing` is the furniture of rooms whose theme stands, by the room that it is in now."""

    def __init__(self, board: Board, box: Box, rooms: Mapping[str, Room], old: Scenario) -> None:
        self._board = board
        self._box = box
        self._rooms = rooms
        self._old = old
        self._used = Counter[str]()
        self.standing: dict[str, list[Piece]] = {}
        for piece in old.of_kind("furniture"):
            if piece.area in rooms and not self._is_rethemed(area_of(piece.source)):
                self.standing.setdefault(piece.area, []).append(piece)

    def furnish(self, floors: Mapping[str, Floor]) -> None:
        """Place what stands already, then one piece at a time in each newly themed room."""
        for floor in floors.values():
            looks = (piece.disguised or piece for piece in floor.placed.values())
            self._used.update(piece.figure for piece in looks if piece.kind == "furniture")
        standing = [piece for pieces in self.standing.values() for piece in pieces]
        standing.sort(key=lambda piece: not floors[piece.area].fixed(piece))

        # All that can stay does so first, or a piece that has to move could take another's squares.
        for piece, floor in self._unplaced(standing, floors):
            floor.keep([piece])
            self._used[piece.figure] += piece.id in floor.placed
        for piece, floor in self._unplaced(standing, floors):
            places = footprints(self._board, piece.area, *self._box.furniture[piece.figure].size)
            self._used[piece.figure] += floor.squeeze_in(piece.but(pinned=False), places)
        for piece, floor in self._unplaced(self._wishes(floors), floors):
            floor.keep([piece])
            width, height = self._box.furniture[piece.figure].size
            crowded = 2 * (floor.solid.bit_count() + width * height) > floor.all.bit_count()
            places = [] if crowded else footprints(self._board, piece.area, width, height)
            self._used[piece.figure] += floor.place(piece, places)

    def _unplaced(
        self, pieces: Sequence[Piece], floors: Mapping[str, Floor]
    ) -> Iterator[tuple[Piece, Floor]]:
        for piece in pieces:
            stock = self._box.furniture.get(piece.figure)
            floor = floors[piece.area]
            if stock and self._used[piece.figure] < stock.count and piece.id not in floor.placed:
                yield piece, floor

    def _is_rethemed(self, letter: str) -> bool:
        return is_rethemed(self._old.rooms.get(letter), self._rooms.get(letter))

    def _wishes(self, floors: Mapping[str, Floor]) -> list[Piece]:
        """Each newly themed room's first piece, then each one's second, and so on."""
        rethemed = filter(self._is_rethemed, self._rooms)
        wishes = [list(self._wishes_of(floors[letter])) for letter in rethemed]
        return [piece for turn in zip_longest(*wishes) for piece in turn if piece]

    def _wishes_of(self, floor: Floor) -> Iterator[Piece]:
        """What a room's theme calls for. A trapped chest is the theme's chest, not one more."""
        source = f"{room_address(floor.area)}/theme"
        disguises = [piece.trap.disguise for piece in floor.placed.values() if piece.trap]
        for number, name in enumerate(self._rooms[floor.area].furniture, 1):
            if name in disguises:
                disguises.remove(name)
                continue
            id = f"{source}#{name}-{number}"
            yield Piece(
                id=id, kind="furniture", name=name, figure=name, area=floor.area, source=source
            )


def _around(adjacency: Adjacency, squares: int, steps: int) -> int:
    for _ in range(steps):
        squares |= adjacency.step(squares)
    return squares


def posts_in_room(floor: Floor, piece: Piece) -> list[int]:
    """Where a piece belongs: a trap just inside a door, a leader or a prize far from them."""
    walled = floor.board.walled
    if piece.kind == "trap" and not piece.solid:
        return [walled.step(floor.doorways)]
    if piece.boss or piece.kind in ("trap", "ally", "exit"):
        return [~_around(walled, floor.doorways, steps) for steps in (3, 2, 1)]
    return []


def scatter(floor: Floor, pieces: Sequence[Piece]) -> None:
    """Put pieces anywhere that they fit, solid ones first."""
    places = list(bits(floor.all))
    for piece in sorted(pieces, key=lambda piece: not piece.solid):
        if not floor.place(piece, places):
            floor.wait(piece)


def post(
    corridors: Corridors, pieces: Sequence[Piece], home: str, goal: str, prizes: Mapping[str, int]
) -> None:
    """Place the corridor's new pieces. `prizes` is what each unguarded room's finds are worth."""
    new = [piece for piece in pieces if piece.id not in corridors.floor.placed]
    if not new:
        return
    corridors.grow_to(SQUARES_A_PIECE * len(pieces) + SAFE_START)
    poster = _Poster(corridors, home)
    for piece in new:
        if piece.solid:
            poster.set_rockfall(piece)
    richest = sorted(filter(prizes.get, prizes), key=prizes.__getitem__, reverse=True)
    way = corridors.ways.fewest_rooms(home, goal).rooms
    guarded = cycle([*richest[:2], goal, *reversed(way[:-1]), *richest[2:]])
    for piece in new:
        if piece.kind == "trap" and not piece.solid:
            poster.set_trap(piece, before=next(guarded))
    poster.post_guards([piece for piece in new if piece.kind != "trap"], goal)
    scatter(corridors.floor, new)


class _Poster:
    """Places pieces on the open corridor, as the heroes would come to it from the stairs."""

    def __init__(self, corridors: Corridors, home: str) -> None:
        self._corridors = corridors
        self._floor = corridors.floor
        self._board = corridors.floor.board
        self._ways = corridors.ways
        self._home = self._board.floor[home]
        self._rings = self._ways.adjacency.rings(self._home, self._ways.floor)
        self._onward = ~sum(self._rings[: SAFE_START + 1])
        self._places = list(bits(corridors.opened))

    def set_trap(self, trap: Piece, before: str) -> None:
        """On the last squares before a room, or else on the way there, and apart from others."""
        steps = self._steps_to(before)
        apart = self._apart_from_traps()
        clear = apart & self._onward
        parts = [sum(steps[-APPROACH:]) & clear, sum(steps) & clear, clear, apart, self._onward]
        self._floor.place(trap, self._places, parts)

    def set_rockfall(self, trap: Piece) -> None:
        """Where there is a way round it, or else in the mouth of a blind alley."""
        corridors = self._corridors
        bypassed = self._bypassed() & ~self._floor.doorways & ~self._floor.taken
        clear = self._onward & self._apart_from_traps()
        for square in bits(bypassed & clear):
            if corridors.is_passable_without(square) and self._floor.place(trap, [square]):
                return
        alleys = corridors.fringe() & self._board.walled.step(corridors.opened & ~self._floor.solid)
        far = self._board.walled.step(corridors.opened & self._onward)
        blocks = border(self._board, corridors.opened).bit_count()
        thrifty = sum(
            alley
            for alley in bits(alleys)
            if border(self._board, corridors.opened | alley).bit_count() <= blocks
        )
        self._floor.place(trap, list(bits(alleys)), [thrifty & far & clear, thrifty, clear])

    def post_guards(self, guards: Sequence[Piece], goal: str) -> None:
        """Along the way to the goal, the deadliest last."""
        steps = [square for square in self._steps_to(goal) if square & self._onward]
        for rank, guard in enumerate(sorted(guards, key=lambda guard: danger([guard])), 1):
            spot = steps[rank * (len(steps) - 1) // len(guards)] if steps else 0
            parts = [_around(self._board.walled, spot, reach) & self._onward for reach in (1, 3)]
            self._floor.place(guard, self._places, [*parts, self._onward])

    def _steps_to(self, letter: str) -> list[int]:
        """The squares of corridor on the shortest walk to a room, in order."""
        path = self._ways.adjacency.path(self._home, self._board.floor[letter], self._ways.floor)
        path &= self._floor.all
        return [ring & path for ring in self._rings if ring & path]

    def _apart_from_traps(self) -> int:
        traps = (piece for piece in self._floor.placed.values() if piece.kind == "trap")
        squares = self._board.mask(square for trap in traps for square in trap.squares)
        return ~_around(self._board.walled, squares, TRAPS_APART)

    def _bypassed(self) -> int:
        """The open squares in a double-width corridor, or between two plain doors of one room."""
        board = self._board
        opened = self._corridors.opened
        plain = [board.mask(door.edge) for door in self._ways.doors if not door.secret]
        squares = sum(board.lanes) & opened
        for letter in board.rooms:
            doorways = 0
            for sides in plain:
                if sides & board.floor[letter]:
                    doorways |= sides & opened
            first = lowest(doorways)
            if doorways != first:
                squares |= board.walled.path(first, doorways & ~first, opened)
        return squares
