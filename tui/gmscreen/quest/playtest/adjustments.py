"""Small changes that make a quest harder or easier, in the order in which a GM would make them.

None empties a room or brings a new kind of monster, so the story and the descriptions stay true.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from gmscreen.catalog.loadout import is_hand_weapon
from gmscreen.quest.plan.steps import area_address
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.changing import seated, unused_id, with_pieces, without
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.roles import keeper_of, might, monsters_in
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.tree import within

MAX_RUNGS = 255
_MOST_IN_A_ROOM = 8
_GREATEST_STAT = 12
_REINFORCEMENTS = 3
"""How many rounds of more monsters come before the first round of better ones."""
_BETTERMENTS = ("attack", "body", "defense", "attack", "body", "attack", "defense", "body")


class Harm(NamedTuple):
    """What the bots met in an area: the share of plays that saw it, and the Body lost there."""

    entered: float
    body_lost: float


class Ladder:
    """Each rung is the scenario with one more change. What is locked or was seen is left alone."""

    def __init__(self, quest: Quest, harms: Mapping[str, Harm]) -> None:
        self._quest = quest
        self._harms = harms
        self._scenario = scenario = quest.scenario
        self._locked = [address for address, roll in quest.tree.rolls.items() if roll.locked]
        keepers = (keeper_of(quest.board, scenario, note) for note in scenario.twists)
        self._needed = {keeper.id for keeper in keepers if keeper}
        if scenario.story:
            self._needed.add(scenario.story.villain)
        if scenario.goal:
            self._needed.add(scenario.goal.piece)

    def harder(self) -> list[Scenario]:
        """More monsters on the heroes' way, a greater villain, then better monsters."""
        areas = sorted(self._open_rooms(), key=lambda area: -self._harms[area].entered)
        rungs = chain.from_iterable(self._harder_rounds(areas))
        return list(islice(rungs, MAX_RUNGS))

    def easier(self) -> list[Scenario]:
        """Fewer monsters where most Body is lost, a lesser villain, no traps, weaker monsters."""
        areas = sorted([*self._open_rooms(), CORRIDOR], key=lambda area: -self._lost_in(area))
        rungs = chain.from_iterable(self._easier_rounds(areas))
        return list(islice(rungs, MAX_RUNGS))

    def _harder_rounds(self, areas: Sequence[str]) -> Iterator[Iterator[Scenario]]:
        for number, stat in enumerate(_BETTERMENTS):
            yield self._reinforced(areas, number)
            yield self._changed(self._leaders(), stat, 1)
            if number >= _REINFORCEMENTS - 1:
                for area in areas:
                    yield self._changed(self._followers(area), _BETTERMENTS[number - 2], 1)

    def _easier_rounds(self, areas: Sequence[str]) -> Iterator[Iterator[Scenario]]:
        """A foe whom a campaign has built up is the last to be made less."""
        famed = {foe.piece.id for foe in self._quest.begun.sequel.foes}
        for stat in ("body", "attack", "defense") * 3:
            yield self._thinned(areas)
            yield self._changed([one for one in self._leaders() if one.id not in famed], stat, -1)
        yield self._untrapped()
        for stat in ("attack", "defense", "body") * 2:
            for area in areas:
                yield self._changed(self._followers(area), stat, -1)
        for stat in ("defense", "attack", "body") * 2:
            yield self._changed([one for one in self._leaders() if one.id in famed], stat, -1)

    def _lost_in(self, area: str) -> float:
        return self._harms[area].body_lost if area in self._harms else 0.0

    def _open_rooms(self) -> list[str]:
        """The rooms with monsters that are neither seen nor have a locked content."""
        return [
            room
            for room in sorted(self._scenario.rooms)
            if monsters_in(self._scenario, room)
            and self._quest.play.revealed.isdisjoint(self._quest.board.squares[room])
            and not any(within(at, f"{area_address(room)}/content") for at in self._locked)
        ]

    def _is_free(self, piece: Piece) -> bool:
        place = piece.squares or self._quest.board.squares[piece.area]
        is_locked = any(within(at, piece.source) or within(piece.source, at) for at in self._locked)
        return not (piece.source and is_locked) and self._quest.play.revealed.isdisjoint(place)

    def _is_leader(self, piece: Piece) -> bool:
        return piece.boss or piece == self._scenario.villain

    def _leaders(self) -> list[Piece]:
        monsters = self._scenario.of_kind("monster")
        return [
            one for one in monsters if one.stats and self._is_leader(one) and self._is_free(one)
        ]

    def _followers(self, area: str) -> list[Piece]:
        monsters = (one for one in monsters_in(self._scenario, area) if one.stats)
        return [one for one in monsters if not self._is_leader(one) and self._is_free(one)]

    def _reinforced(self, areas: Sequence[str], turn: int) -> Iterator[Scenario]:
        board = self._quest.board
        for area in areas:
            models = self._followers(area) or self._minions()
            crowd = len(monsters_in(self._scenario, area))
            if not models or crowd >= min(_MOST_IN_A_ROOM, len(board.squares[area]) // 2):
                continue
            model = models[turn % len(models)]
            taken = self._scenario.pieces.keys() | self._quest.play.wounds.keys()
            id = unused_id(model.name, taken)
            copy = model.but(id=id, area=area, source="", loot=(), note="", pinned=False, wounds=0)
            copy = seated(board, self._scenario, copy.but(squares=()), board.squares[area])
            if copy.squares:
                self._scenario = with_pieces(self._scenario, copy)
                yield self._scenario

    def _minions(self) -> list[Piece]:
        """What joins a leader who is alone."""
        wandering = self._scenario.wandering
        return [wandering] if wandering and wandering.stats else []

    def _thinned(self, areas: Sequence[str]) -> Iterator[Scenario]:
        for area in areas:
            spare = [one for one in self._followers(area) if one.id not in self._needed]
            spare = [one for one in spare if not one.loot]
            is_last = area != CORRIDOR and len(monsters_in(self._scenario, area)) == 1
            if spare and not is_last:
                self._scenario = without(self._scenario, max(spare, key=self._surplus).id)
                yield self._scenario

    def _surplus(self, monster: Piece) -> tuple[bool, int]:
        """One of a kind goes last, and otherwise the mightiest first."""
        names = [one.name for one in monsters_in(self._scenario, monster.area)]
        return names.count(monster.name) > 1, might(monster)

    def _untrapped(self) -> Iterator[Scenario]:
        for trap in self._scenario.of_kind("trap"):
            if self._is_free(trap) and not trap.loot and not trap.disguised:
                self._scenario = without(self._scenario, trap.id)
                yield self._scenario

    def _changed(self, monsters: Sequence[Piece], stat: str, by: int) -> Iterator[Scenario]:
        """One rung for a whole group, so that monsters who look alike stay alike."""
        changed = [_adjusted(monster, stat, by) for monster in monsters]
        if changed != list(monsters):
            self._scenario = with_pieces(self._scenario, *changed)
            yield self._scenario


def _adjusted(monster: Piece, stat: str, by: int) -> Piece:
    """A monster with a stat changed, unless that would go too far or leave it no Body."""
    assert monster.stats is not None, "only monsters with stats are changed"
    value = getattr(monster.stats, stat) + by
    least = 1 + monster.wounds if stat == "body" else 1
    goes_too_far = value > _GREATEST_STAT if by > 0 else value < least
    rolls_its_weapon = stat == "attack" and any(map(is_hand_weapon, monster.gear))
    if goes_too_far or rolls_its_weapon:
        return monster
    return monster.but(stats=monster.stats.but(**{stat: value}))
