"""The two teams as the GM builds them, with the controls and the packs added to this session."""

from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import Field

from gmscreen.base.frozen import Frozen
from gmscreen.battle.setup import Battle, Controls, Team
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


TeamsEvent = RosterChanged | ControlsSet | PackSet


@dataclass(frozen=True)
class Teams:
    """Cards are stored whole, so the teams outlive the packs that they came from."""

    battle: Battle = field(default_factory=lambda: Battle(teams=((), ())))
    custom: Pack = field(default_factory=Pack)

    def difference(self, later: "Teams") -> list[TeamsEvent]:
        """The events that turn these teams into later ones."""
        events: list[TeamsEvent] = (
            [PackSet(custom=later.custom)] if later.custom != self.custom else []
        )
        for team, (old, new) in enumerate(zip(self.battle.teams, later.battle.teams, strict=True)):
            if old != new:
                start = _shared(old, new)
                kept = _shared(old[start:][::-1], new[start:][::-1])
                added = new[start : len(new) - kept]
                events.append(
                    RosterChanged(
                        team=team, start=start, removed=len(old) - kept - start, added=added
                    )
                )
        controls = later.battle.controls
        return events + (
            [ControlsSet(controls=controls)] if controls != self.battle.controls else []
        )


def _shared(one: Team, other: Team) -> int:
    """How many cards two rosters begin with in common."""
    return next(
        (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b),
        min(len(one), len(other)),
    )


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
