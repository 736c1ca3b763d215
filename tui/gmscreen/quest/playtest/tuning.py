"""Tuning a quest to a difficulty, by playing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gmscreen.base.words import listed, sentence, tallied
from gmscreen.quest.generation.generate import edited
from gmscreen.quest.playtest.adjustments import Harm, Ladder
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.results import BANDS, Difficulty, Results
from gmscreen.quest.playtest.setup import Setup, Tactics
from gmscreen.quest.scenario.board import area_name
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.scenario import Scenario

AIMS: dict[Difficulty, float] = {"easy": 0.05, "fair": 0.22, "hard": 0.47, "deadly": 0.72}
_ROUGH_RUNS = 250
_FINE_RUNS = 800
_MARGIN = 0.025
"""A quest that is this far inside its band is left as it is."""
_STATS = {"attack": "Attack", "defense": "Defend", "body": "Body"}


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
