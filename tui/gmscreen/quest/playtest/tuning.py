"""Tuning a quest by small changes that make it harder or easier, in the order that a GM would.

None empties a room or brings a new kind of monster, so the story and the descriptions stay true.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from gmscreen.base.words import listed, sentence, tallied
from gmscreen.catalog.loadout import is_hand_weapon
from gmscreen.quest.generation.generate import edited
from gmscreen.quest.plan.steps import area_address
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.results import BANDS, Difficulty, Results
from gmscreen.quest.playtest.setup import Setup, Tactics
from gmscreen.quest.scenario.board import CORRIDOR, area_name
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

AIMS: dict[Difficulty, float] = {"easy": 0.05, "fair": 0.22, "hard": 0.47, "deadly": 0.72}
_ROUGH_RUNS = 250
_FINE_RUNS = 800
_MARGIN = 0.025
"""A quest that is this far inside its band is left as it is."""
_STATS = {"attack": "Attack", "defense": "Defend", "body": "Body"}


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


@dataclass(frozen=True)
class Tuning:
    """The scenario that came nearest, and the chance of a death `before` and `after`."""

    scenario: Scenario
    before: float
    after: float
    changes: list[str]


def tuned(setup: Setup, difficulty: Difficulty) -> Tuning:
    """The fewest changes that bring careful heroes' chance of a death to a band's middle."""
    setup.gaps.refuse()
    quest = setup.quest
    first = _played(setup, quest.scenario, _FINE_RUNS)
    before = first.death.value
    if _is_well_inside(before, difficulty):
        return Tuning(quest.scenario, before, before, [])
    harms = {
        area.area: Harm(area.entered / first.runs, area.body_lost / first.runs)
        for area in first.areas
    }
    aim = AIMS[difficulty]
    ladder = Ladder(quest, harms)
    is_too_easy = before < aim
    changed = ladder.harder() if is_too_easy else ladder.easier()
    rungs = [quest.scenario, *changed]
    past = _first_past(setup, rungs, aim, is_too_easy)
    deaths = {0: before}
    for place in {past - 1, min(past, len(rungs) - 1)} - {0}:
        deaths[place] = _played(setup, rungs[place], _FINE_RUNS).death.value
    best = min(deaths, key=lambda place: abs(deaths[place] - aim))
    return Tuning(rungs[best], before, deaths[best], _changes(quest.scenario, rungs[best]))


def _is_well_inside(death: float, difficulty: Difficulty) -> bool:
    """Whether a chance is in a band, and clear of the bands beside it."""
    low, high = BANDS[difficulty]
    is_hard_enough = low == 0 or death >= low + _MARGIN
    is_easy_enough = high == 1 or death <= high - _MARGIN
    return is_hard_enough and is_easy_enough


def _played(setup: Setup, scenario: Scenario, runs: int) -> Results:
    quest = setup.quest if scenario is setup.quest.scenario else edited(setup.quest, scenario)
    return playtest(Packed(replace(setup, quest=quest)), Tactics(), runs)


def _first_past(setup: Setup, rungs: Sequence[Scenario], aim: float, is_rising: bool) -> int:
    """The first rung that is past the aim, or the number of rungs if none is."""
    short = 0
    past = len(rungs)
    while past - short > 1:
        # Most quests need few changes, so the search leans to the low rungs.
        parts = 3 if short == 0 else 2
        middle = short + max(1, (past - short) // parts)
        death = _played(setup, rungs[middle], _ROUGH_RUNS).death.value
        if (death >= aim) == is_rising:
            past = middle
        else:
            short = middle
    return past


def _changes(before: Scenario, after: Scenario) -> list[str]:
    """What differs, a line for each area."""
    lines = []
    for area in sorted({*before.by_area, *after.by_area}):
        was = {piece.id: piece for piece in before.by_area.get(area, ())}
        now = {piece.id: piece for piece in after.by_area.get(area, ())}
        added = tallied(piece.name for id, piece in now.items() if id not in was)
        removed = tallied(piece.name for id, piece in was.items() if id not in now)
        parts = [f"added {listed(added)}"] if added else []
        if removed:
            parts.append(f"took out {listed(removed)}")
        kept = ((was[id], piece) for id, piece in now.items() if id in was and piece != was[id])
        parts += dict.fromkeys(_stat_changes(*pair) for pair in kept)
        if parts:
            lines.append(f"{sentence(area_name(area))}: {'; '.join(parts)}.")
    return lines


def _stat_changes(was: Piece, now: Piece) -> str:
    pairs = {
        label: (getattr(was.stats, stat), getattr(now.stats, stat))
        for stat, label in _STATS.items()
    }
    changed = (f"{label} {old} to {new}" for label, (old, new) in pairs.items() if old != new)
    return f"{now.name}: {', '.join(changed)}"
