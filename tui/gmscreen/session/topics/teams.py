"""The two teams as the GM builds them, with the controls and the session's own packs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import Field

from gmscreen.base.frozen import Frozen, changed, dropped, patched
from gmscreen.battle.controls import Controls
from gmscreen.battle.setup import Battle, Team
from gmscreen.catalog.entries import Pack


class RosterChanged(Frozen):
    """Event: from `start`, so many cards of a team gave way to others."""

    kind: Literal["roster_changed"] = "roster_changed"
    team: int = Field(ge=0, le=1)
    start: int
    removed: int
    added: Team


class ControlsSet(Frozen):
    """Event: the battle's controls were changed."""

    kind: Literal["controls_set"] = "controls_set"
    controls: Controls


class PackSet(Frozen):
    """Event: these are now the session's custom entries."""

    kind: Literal["pack_set"] = "pack_set"
    custom: Pack


class PackFileSeen(Frozen):
    """Event: this is what a pack's file held when it was read or saved. None forgets the file."""

    kind: Literal["pack_file_seen"] = "pack_file_seen"
    path: str
    pack: Pack | None


TeamsEvent = RosterChanged | ControlsSet | PackSet | PackFileSeen


@dataclass(frozen=True)
class Teams:
    """Cards are stored whole, so the teams outlive the packs that they came from.

    `files` has the packs that the session follows, by address, as it last saw them.
    """

    battle: Battle = field(default_factory=lambda: Battle(teams=((), ())))
    custom: Pack = field(default_factory=Pack)
    files: Mapping[str, Pack] = field(default_factory=dict)

    def difference(self, later: "Teams") -> list[TeamsEvent]:
        """The events that turn these teams into later ones."""
        events: list[TeamsEvent] = []
        if later.custom != self.custom:
            events.append(PackSet(custom=later.custom))
        for path in (*changed(self.files, later.files), *dropped(self.files, later.files)):
            events.append(PackFileSeen(path=path, pack=later.files.get(path)))
        for team, old in enumerate(self.battle.teams):
            new = later.battle.teams[team]
            if new != old:
                events.append(_roster_change(team, old, new))
        if later.battle.controls != self.battle.controls:
            events.append(ControlsSet(controls=later.battle.controls))
        return events


def _roster_change(team: int, old: Team, new: Team) -> RosterChanged:
    """Only the cards between those that the rosters share at each end are stored."""
    start = _shared(old, new)
    old_rest = old[start:]
    new_rest = new[start:]
    kept_at_end = _shared(old_rest[::-1], new_rest[::-1])
    return RosterChanged(
        team=team,
        start=start,
        removed=len(old_rest) - kept_at_end,
        added=new_rest[: len(new_rest) - kept_at_end],
    )


def _shared(one: Team, other: Team) -> int:
    """How many cards two rosters begin with in common."""
    shortest = min(len(one), len(other))
    for place in range(shortest):
        if one[place] != other[place]:
            return place
    return shortest


def fold(teams: Teams | None, event: TeamsEvent) -> Teams:
    """The teams after one more event."""
    teams = teams or Teams()
    match event:
        case RosterChanged(team=team, start=start):
            old = teams.battle.teams[team]
            new = old[:start] + event.added + old[start + event.removed :]
            return replace(teams, battle=teams.battle.with_team(team, new))
        case ControlsSet():
            return replace(teams, battle=teams.battle.but(controls=event.controls))
        case PackSet():
            return replace(teams, custom=event.custom)
        case PackFileSeen(pack=Pack() as pack):
            return replace(teams, files=patched(teams.files, {event.path: pack}))
        case PackFileSeen():
            return replace(teams, files=patched(teams.files, {}, [event.path]))
