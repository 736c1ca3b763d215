"""Tuning a quest by small changes that make it harder or easier, in the order that a GM would.

Aid and hardships come first, and then monsters are added or taken out. No change empties a room
or alters an ordinary monster, so the story, the descriptions and the cards stay true.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from gmscreen.base.words import listed, sentence, slug, tallied
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.loadout import is_hand_weapon
from gmscreen.quest.generation.estimate import Estimator, log_odds
from gmscreen.quest.generation.generate import edited
from gmscreen.quest.generation.levers import (
    AID,
    HARDSHIPS,
    Levers,
    Pull,
    fitting,
    lever_of,
    may_join,
    parts_of,
)
from gmscreen.quest.generation.twist_sites import families_of
from gmscreen.quest.generation.villain import least_stats
from gmscreen.quest.plan.steps import area_address
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.results import BANDS, Difficulty, Results
from gmscreen.quest.playtest.setup import Setup, Tactics
from gmscreen.quest.scenario.board import CORRIDOR, area_name
from gmscreen.quest.scenario.changing import (
    next_mark,
    recruit,
    unused_id,
    with_pieces,
    without,
)
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.roles import keeper_of, might, monsters_in
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import source_of, within

MAX_RUNGS = 255
_GREATEST_STAT = 12
_GENTLE_SHARE = 0.2
"""So many of the monsters come or go before a leader is changed past its first ranks."""
_RANKS = ("attack", "body", "defense")
_RANKS_BEFORE_A_HORDE = 3
_ROUNDS = 8
_PASSES = 3
"""A strong lever can step over a band. The next pass starts from there, with the weaker ones."""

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

    def __init__(self, setup: Setup, scenario: Scenario, harms: Mapping[str, Harm]) -> None:
        self._setup = setup
        self._quest = quest = setup.quest
        self._harms = harms
        self._start = self._scenario = scenario
        self._locked = [address for address, roll in quest.tree.rolls.items() if roll.locked]
        keepers = (keeper_of(quest.board, scenario, note) for note in scenario.twists)
        self._needed = {keeper.id for keeper in keepers if keeper}
        if scenario.story:
            self._needed.add(scenario.story.villain)
        if scenario.goal:
            self._needed.add(scenario.goal.piece)

    def harder(self, wanted: float) -> list[Scenario]:
        """Less aid, hardships, a greater villain, and more monsters on the heroes' way.

        `wanted` is about how far to go, in the log odds of a death.
        """
        areas = sorted(self._open_rooms(), key=lambda area: -self._harms[area].entered)
        reinforced = chain.from_iterable(self._reinforced(areas, turn) for turn in range(_ROUNDS))
        rungs = chain(
            self._released(AID),
            self._levered(HARDSHIPS, wanted),
            self._promoted(),
            self._gently(reinforced),
            *(self._promoted() for _ in range(_RANKS_BEFORE_A_HORDE)),
            *(chain(self._promoted(), self._reinforced(areas, turn)) for turn in range(_ROUNDS)),
        )
        return list(islice(rungs, MAX_RUNGS))

    def easier(self, wanted: float) -> list[Scenario]:
        """Fewer hardships, aid, fewer monsters where most Body is lost, no traps, lesser leaders.

        A villain is changed last of all, so that it stays the hardest fight.
        """
        areas = sorted([*self._open_rooms(), CORRIDOR], key=lambda area: -self._lost_in(area))
        thinned = chain.from_iterable(self._thinned(areas) for _ in range(_ROUNDS))
        rungs = chain(
            self._released(HARDSHIPS),
            self._levered(AID, wanted),
            self._gently(thinned),
            self._untrapped(),
            thinned,
            *(self._changed(stat, -1) for stat in _RANKS * 3),
        )
        return list(islice(rungs, MAX_RUNGS))

    def _gently(self, rungs: Iterator[Scenario]) -> Iterator[Scenario]:
        """As many as leave most of the monsters as they were before tuning."""
        first, now = (
            {monster.id for monster in scenario.of_kind("monster")}
            for scenario in (self._quest.scenario, self._scenario)
        )
        yield from islice(rungs, max(0, int(_GENTLE_SHARE * len(first)) - len(first ^ now)))

    def _released(self, table: str) -> Iterator[Scenario]:
        """Without each lever of a table that was rolled or pulled before, the latest first."""
        names = {slug(row.text) for row in self._setup.library[table].outcomes}
        for note in reversed(self._scenario.twists):
            is_locked = source_of(note.id) in self._locked
            is_seen = not self._quest.play.revealed.isdisjoint(note.squares)
            if lever_of(note) in names and not is_locked and not is_seen:
                self._scenario = without(self._scenario, *parts_of(self._scenario, note))
                yield self._scenario

    def _levered(self, table: str, wanted: float) -> Iterator[Scenario]:
        """The fewest levers that may do what is wanted, and then the rest, the weakest first."""
        setup, board = self._setup, self._quest.board
        estimator = Estimator(board, self._quest.scenario, self._quest.play.heroes)
        closed = {room for room in self._scenario.rooms if not self._is_open(room)}
        levers = Levers(board, setup.catalog, estimator, closed)
        aim = estimator.log_odds(self._start) + wanted
        while pulls := self._pulls(levers, setup.library[table].outcomes):
            shifts = {index: pull.shift for index, pull in enumerate(pulls)}
            left = aim - estimator.log_odds(self._scenario)
            best = [pulls[index] for index in fitting(shifts, left)] if left * wanted > 0 else []
            pull = max(best, key=_strength) if best else min(pulls, key=_strength)
            self._scenario = pull.scenario
            yield self._scenario

    def _pulls(self, levers: Levers, rows: Sequence[Row]) -> list[Pull]:
        """What each row would make of the scenario, but for those of a family that it has."""
        scenario = self._scenario
        pulled = {lever_of(note) for note in scenario.twists}
        taken = {family for row in rows if slug(row.text) in pulled for family in families_of(row)}
        mark = next_mark(scenario.notes.values())
        ids = scenario.notes.keys() | self._quest.play.twists_ended
        pulls = (
            levers.pulled(scenario, row, unused_id(row.text, ids), mark)
            for row in rows
            if taken.isdisjoint(families_of(row))
        )
        return [pull for pull in pulls if pull]

    def _promoted(self) -> Iterator[Scenario]:
        for stat in _RANKS:
            yield from self._changed(stat, 1)

    def _lost_in(self, area: str) -> float:
        return self._harms[area].body_lost if area in self._harms else 0.0

    def _is_open(self, room: str) -> bool:
        """Whether a room is neither seen nor has a locked content."""
        is_locked = any(within(at, f"{area_address(room)}/content") for at in self._locked)
        is_unseen = self._quest.play.revealed.isdisjoint(self._quest.board.squares[room])
        return is_unseen and not is_locked

    def _open_rooms(self) -> list[str]:
        rooms = filter(self._is_open, sorted(self._scenario.rooms))
        return [room for room in rooms if monsters_in(self._scenario, room)]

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
            if not models:
                continue
            model = models[turn % len(models)]
            id = unused_id(
                model.name, self._scenario.pieces.keys() | self._quest.play.wounds.keys()
            )
            copy = recruit(board, self._scenario, model, id, area)
            if copy.squares and may_join(board, self._scenario, copy):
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

    def _changed(self, stat: str, by: int) -> Iterator[Scenario]:
        """One rung for all the leaders."""
        leaders = self._leaders()
        changed = [_adjusted(leader, stat, by, self._setup.catalog) for leader in leaders]
        if changed != leaders:
            self._scenario = with_pieces(self._scenario, *changed)
            yield self._scenario


def _strength(pull: Pull) -> float:
    return abs(pull.shift)


def _adjusted(leader: Piece, stat: str, by: int, catalog: Catalog) -> Piece:
    """A leader with a stat changed, unless that would go too far or leave it no Body."""
    assert leader.stats is not None, "only monsters with stats are changed"
    value = getattr(leader.stats, stat) + by
    least = getattr(least_stats(leader, leader.wounds, catalog), stat)
    goes_too_far = value > _GREATEST_STAT if by > 0 else value < least
    rolls_its_weapon = stat == "attack" and any(map(is_hand_weapon, leader.gear))
    if goes_too_far or rolls_its_weapon:
        return leader
    return leader.but(stats=leader.stats.but(**{stat: value}))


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
    scenario = start = setup.quest.scenario
    results = _played(setup, scenario, _FINE_RUNS)
    before = results.death.value
    for _ in range(_PASSES):
        if _is_well_inside(results.death.value, difficulty):
            break
        nearer, results = _nearer(setup, scenario, results, AIMS[difficulty])
        if nearer is scenario:
            break
        scenario = nearer
    return Tuning(scenario, before, results.death.value, _changes(setup, start, scenario))


def _nearer(
    setup: Setup, scenario: Scenario, results: Results, aim: float
) -> tuple[Scenario, Results]:
    """The rung of a ladder from a scenario whose chance of a death is nearest to an aim."""
    harms = {
        area.area: Harm(area.entered / results.runs, area.body_lost / results.runs)
        for area in results.areas
    }
    ladder = Ladder(setup, scenario, harms)
    wanted = log_odds(aim) - log_odds(results.death.value)
    is_too_easy = wanted > 0
    rungs = [scenario, *(ladder.harder(wanted) if is_too_easy else ladder.easier(wanted))]
    past = _first_past(setup, rungs, aim, is_too_easy)
    played = {0: results}
    for place in {past - 1, min(past, len(rungs) - 1)} - {0}:
        played[place] = _played(setup, rungs[place], _FINE_RUNS)
    best = min(played, key=lambda place: abs(played[place].death.value - aim))
    return rungs[best], played[best]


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


def _changes(setup: Setup, before: Scenario, after: Scenario) -> list[str]:
    """What differs, a line for each area."""

    def notes_only_in(scenario: Scenario, other: Scenario, area: str) -> Iterator[str]:
        for note in scenario.twists:
            if note.id not in other.notes and setup.quest.board.area[note.squares[0]] == area:
                yield f'note {note.mark}, "{note.text.partition(". ")[0]}"'

    lines = []
    for area in sorted({*before.by_area, *after.by_area, *after.rooms}):
        was = {piece.id: piece for piece in before.by_area.get(area, ())}
        now = {piece.id: piece for piece in after.by_area.get(area, ())}
        added = tallied(piece.name for id, piece in now.items() if id not in was)
        removed = tallied(piece.name for id, piece in was.items() if id not in now)
        added = [*notes_only_in(after, before, area), *added]
        removed = [*notes_only_in(before, after, area), *removed]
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
