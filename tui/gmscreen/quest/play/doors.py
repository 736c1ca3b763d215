"""The numbers of the doors and corners that the party could go through next."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from gmscreen.maps.chart import Square, bearing
from gmscreen.maps.lettering import renumbered
from gmscreen.quest.play.events import Discovered, Forgotten, Revealed
from gmscreen.quest.play.quest import Quest, once_a_state
from gmscreen.quest.play.sight import Way, ways_on
from gmscreen.quest.play.state import Play
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.scenario import Scenario


@dataclass(frozen=True)
class _Layout:
    """A scenario on its board as a cache's key, since a scenario has no hash of its own."""

    identity: int
    board: Board = field(compare=False)
    scenario: Scenario = field(compare=False)


@once_a_state
def door_numbers(quest: Quest) -> dict[str, int]:
    """Each way's number by its id: the lowest that was free when the party came upon it."""
    layout = _Layout(id(quest.scenario), quest.board, quest.scenario)
    numbers: dict[str, int] = {}
    for revealed, found in _discoveries(quest.play):
        numbers = renumbered(numbers, _way_ids(layout, revealed, found))
    return numbers


def way_name(quest: Quest, way: Way) -> str:
    """Such as "Room K, north" or "Corner, east", as seen from where the party is."""
    area = quest.board.area[way.beyond]
    if way.id not in quest.scenario.doors:
        name = "Corner"
    elif area == CORRIDOR:
        name = "Door"
    else:
        name = f"Room {area}"
    return f"{name}, {bearing(quest.play.here or way.beyond, way.beyond)}"


def _discoveries(play: Play) -> Iterator[tuple[frozenset[Square], frozenset[str]]]:
    """What was revealed and what was found, after each deed that changed either."""
    revealed: frozenset[Square] = frozenset()
    found: frozenset[str] = frozenset()
    for deed in play.deeds:
        before = (revealed, found)
        for outcome in deed.outcomes:
            # isinstance is slow on a model, and most outcomes are none of these.
            if type(outcome) is Revealed:
                revealed = revealed.union(outcome.squares)
            elif type(outcome) is Discovered:
                found = found.union(outcome.ids)
            elif type(outcome) is Forgotten:
                found = found.difference(outcome.ids)
        if (revealed, found) != before:
            yield revealed, found


@lru_cache(maxsize=256)
def _way_ids(
    layout: _Layout, revealed: frozenset[Square], found: frozenset[str]
) -> tuple[str, ...]:
    ways = ways_on(layout.board, layout.scenario, Play(revealed=revealed, found=found))
    return tuple(way.id for way in sorted(ways, key=lambda way: way.beyond))
