"""The shape of a new quest: a way that leads through rooms to the goal, with side branches.

The way is laid backward from the goal, through rooms that rolled two doors. The other rooms then
open on its passages, the richer and deadlier ones later. The best of several tries is kept.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from gmscreen.maps.chart import apart
from gmscreen.quest.generation.routes import Ways
from gmscreen.quest.generation.sketch import BLOCKED_SQUARES, Sketch, border
from gmscreen.quest.generation.stakes import worth
from gmscreen.quest.scenario.board import Board
from gmscreen.quest.scenario.parts import Room
from gmscreen.rolling.chance import Chance

TRIES = 12
ROOMS_TRIED = 110
"""Large quests get fewer tries, which are slower, unless none so far was sound."""
LONGEST_WAY = 4
SOUND_WAY = 2
"""The rooms before the goal's: at most, and enough."""
LONG_BRANCH = 14
SHARED_IN_TEN = 8
WORTH_A_DANGER = 5
WORTH_A_STEP = 40
WHIM = 16
STEPS_A_RANK = 8
"""How much farther the way will go for the next deadlier room."""


class Faults(NamedTuple):
    """What is wrong with a try, worst first."""

    extra_secrets: int
    extra_blocks: int
    too_shallow: int
    blemishes: int

    @property
    def is_sound(self) -> bool:
        """Whether nothing is wrong but blemishes."""
        return not (self.extra_secrets or self.extra_blocks or self.too_shallow)


def _throughs(rooms: Mapping[str, Room], goal: str) -> list[str]:
    """The rooms that a way could lead through."""
    return [
        letter
        for letter, room in rooms.items()
        if letter != goal and len(room.doors) > 1 and not all(room.doors)
    ]


def longest_way(rooms: Mapping[str, Room], goal: str) -> int:
    """How many rooms the rolled doors allow before the goal's, with one secret door at most."""
    throughs = _throughs(rooms, goal)
    plain = sum(not any(rooms[letter].doors) for letter in throughs)
    may_hide = not all(rooms[goal].doors)
    return plain + (may_hide and len(throughs) > plain)


class Shaper:
    """Lays out rooms that have no doors yet. `homes` are those that may hold the stairs."""

    def __init__(
        self,
        board: Board,
        rooms: Mapping[str, Room],
        dangers: Mapping[str, int],
        goal: str,
        homes: Sequence[str],
    ) -> None:
        self._board = board
        self._rooms = rooms
        self._dangers = dangers
        self._goal = goal
        self._homes = homes
        self._worths = {letter: worth(room.finds) for letter, room in rooms.items()}
        self._corners = {letter: min(board.squares[letter]) for letter in rooms}
        self._throughs = _throughs(rooms, goal)
        spare = dict(rooms)
        if set(homes) <= set(self._throughs):
            del spare[max(homes, key=lambda letter: any(rooms[letter].doors))]
        self._length = min(LONGEST_WAY, (len(rooms) + 2) // 4, longest_way(spare, goal))

    def best(self, seed: int) -> Sketch | None:
        """The try with the fewest faults, or None if none could hang every door."""
        tries: list[tuple[Faults, int, Sketch]] = []
        for number, length in enumerate(self._lengths()):
            sketch = self._try(Chance(seed, "shape", number), length, WHIM + 4 * number)
            if sketch is None:
                continue
            tries.append((self._faults(sketch), number, sketch))
            least = min(tries)[0]
            is_late = number >= min(TRIES, ROOMS_TRIED // len(self._rooms)) - 1
            if not any(least) or (is_late and least.is_sound):
                break
        return min(tries)[2] if tries else None

    def _lengths(self) -> list[int]:
        """How many rooms each try puts before the goal's. Those that keep failing ask for less."""
        full = self._length
        sound = min(SOUND_WAY, full)
        return [full, max(sound, full - 1)] * 4 + [sound] * 24 + [min(1, full)] * 8 + [0] * 24

    def _faults(self, sketch: Sketch) -> Faults:
        ways = Ways(self._board, sketch.doors, sketch.corridor)
        home = ways.farthest(self._homes, self._goal)
        route = ways.fewest_rooms(home, self._goal)
        secrets = route.secrets
        if secrets:
            secrets = ways.fewest_secrets(home, self._goal).secrets
        dangers = [self._dangers[letter] for letter in route.rooms[:-1]]
        falls = sum(later < earlier for earlier, later in pairwise(dangers))
        needless = bool(secrets) and not all(self._rooms[self._goal].doors)
        is_gift = 0 < self._worths[home] == max(self._worths.values())
        blocks = border(self._board, sketch.corridor).bit_count()
        return Faults(
            extra_secrets=max(0, len(secrets) - 1),
            extra_blocks=max(0, blocks - BLOCKED_SQUARES),
            too_shallow=max(0, min(SOUND_WAY, self._length) - len(dangers)),
            blemishes=max(0, self._length - len(dangers)) + 2 * (falls + needless + is_gift),
        )

    def _try(self, chance: Chance, length: int, whim: int) -> Sketch | None:
        """One layout. `whim` is how many steps chance may add to any room's distance."""
        sketch = Sketch(self._board, self._rooms, chance)
        home = max(
            self._homes, key=lambda letter: self._fitness_as_home(letter) + chance.below(whim)
        )
        way = [self._goal]
        while len(way) <= length:
            onward = self._lead_back(sketch, way, home, chance, whim)
            if not onward:
                break
            way.append(onward)
        last = way[-1]
        if not sketch.begin_passage(last, home, secret=False):
            return None
        first_passage = len(sketch.passages) - 1
        sketch.join(last, first_passage)
        sketch.join(home, first_passage)
        if any(sketch.wanted[letter] for letter in (home, *way)):
            return None
        sides = [letter for letter in self._rooms if letter not in way and letter != home]
        if not self._join_sides(sketch, sides, chance):
            return None
        sketch.spare_blocks()
        return sketch

    def _fitness_as_home(self, letter: str) -> int:
        """Its distance from the goal, less if it holds finds or if the way needs the room."""
        if letter in self._throughs and len(self._throughs) <= 2 * self._length:
            return -WHIM
        distance = apart(self._corners[letter], self._corners[self._goal])
        return distance - self._worths[letter] // WORTH_A_STEP

    def _lead_back(
        self, sketch: Sketch, way: list[str], home: str, chance: Chance, whim: int
    ) -> str:
        """Put one more room before those of the way, and return it, or "" if none will do."""
        room = way[-1]
        options = [letter for letter in self._throughs if letter not in way and letter != home]
        dangers = sorted({self._dangers[letter] for letter in options}, reverse=True)

        avoids_secrets = chance.below(4) > 0

        def unfitness(letter: str) -> tuple[bool, int]:
            distance = apart(self._corners[letter], self._corners[room])
            rank = dangers.index(self._dangers[letter])
            hides = any(self._rooms[letter].doors)
            return hides and avoids_secrets, distance + STEPS_A_RANK * rank + chance.below(whim)

        for letter in sorted(options, key=unfitness):
            if self._link(sketch, way, letter, chance):
                return letter
        return ""

    def _link(self, sketch: Sketch, way: list[str], before: str, chance: Chance) -> bool:
        """Lead from a room to the head of the way. A secret door of its own faces the goal."""
        room = way[-1]
        secret = any(sketch.wanted[before])
        is_hidden = any(any(self._rooms[letter].doors) for letter in way[1:])
        if secret and is_hidden:
            return False
        is_goal_hidden = all(self._rooms[self._goal].doors)
        can_share = sketch.wanted[room] == [secret] and before in self._board.door_places[room]
        if secret and is_goal_hidden and not (can_share and room == self._goal):
            return False
        if can_share and (secret or chance.below(10) < SHARED_IN_TEN):
            sketch.share_door(room, before, secret)
            return True
        if not sketch.begin_passage(room, before, secret):
            return False
        sketch.join(room, len(sketch.passages) - 1)
        return True

    def _join_sides(self, sketch: Sketch, sides: list[str], chance: Chance) -> bool:
        """Open the side rooms on the passages, which are numbered from the goal's end."""
        sides = sorted(sides, key=self._stake, reverse=True)
        self._hide_behind_others(sketch, sides, chance)
        passages = range(len(sketch.passages))
        for rank, letter in enumerate(sides):
            if not sketch.wanted[letter]:
                continue
            ideal = rank * len(passages) // len(sides)
            longest = LONG_BRANCH
            if letter in self._homes:
                ideal = passages[-1]
                longest *= 2
            lengths = {}
            for passage in sorted(passages, key=lambda passage: abs(passage - ideal)):
                length = sketch.path_to(letter, passage).bit_count()
                if length:
                    lengths[passage] = length
                if 0 < length <= longest:
                    break
            if not lengths or not sketch.join(letter, min(lengths, key=lengths.__getitem__)):
                return False
        return True

    def _stake(self, letter: str) -> int:
        return self._dangers[letter] + self._worths[letter] // WORTH_A_DANGER

    def _hide_behind_others(self, sketch: Sketch, sides: list[str], chance: Chance) -> None:
        """Let rooms with one door open on a neighbour with two: the richest on the deadliest."""
        for letter in sorted(sides, key=self._worths.__getitem__, reverse=True):
            doors = self._rooms[letter].doors
            if len(doors) > 1:
                continue
            fronts = [
                other
                for other in self._board.door_places[letter]
                if other in sides
                and len(sketch.wanted[other]) > 1
                and doors[0] in sketch.wanted[other]
            ]
            if fronts and (self._worths[letter] or chance.below(10) < SHARED_IN_TEN):
                sketch.share_door(letter, max(fronts, key=self._dangers.__getitem__), doors[0])
