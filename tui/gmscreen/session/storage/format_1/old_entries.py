"""A format-1 session, entry by entry."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gmscreen.base.frozen import Frozen
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.traits import read_traits
from gmscreen.session.storage.database import JournalEntry
from gmscreen.session.storage.format_1 import Json, old_cards, old_quests
from gmscreen.session.topics.registry import StoredEvent, event_type, stored

_ROW = {
    "roll": [],
    "gives": {},
    "returns": False,
    "ask": False,
    "say": "",
    "note": "",
    "as_written": False,
}
_ROLL: Json = {
    "table": None,
    "edition": 0,
    "notation": "",
    "dice": [],
    "discarded": [],
    "weights": [],
    "origin": "source",
    "how": "rolled",
    "locked": False,
    "ruling": "",
    "modifier": 0,
    "filled": "",
}
_ENCOUNTER: Json = {
    "say": "",
    "note": "",
    "furniture": [],
    "features": [],
    "groups": [],
    "traps": [],
    "treasure": [],
    "locked": False,
    "unread": [],
}
_SCORED: Json = {
    "text": "",
    "details": [],
    "wounds": {},
    "settled": [],
    "gold": 0,
    "forgotten": [],
    "paid": [],
    "gone": [],
    "shared": 0,
    "spoils": [],
    "warriors": [],
    "retired": [],
    "turn": None,
    "ends_turn": False,
    "ending": "",
}
_OBJECTIVE_WAITS = "The objective does not fit here; it waits behind the next door."


def rolled(event: Json) -> Json:
    """Rolls were made."""
    event = {"rolls": [], "dropped": [], "attempts": {}} | event
    return event | {"rolls": [_ROLL | roll | {"row": _row(roll["row"])} for roll in event["rolls"]]}


def _row(row: Json) -> Json:
    """A row no longer keeps what was only needed to choose it."""
    kept = {field: row.get(field, default) for field, default in _ROW.items()}
    return kept | {"text": row["text"], "unremarkable": row["text"] == "No notable use"}


def explored(event: Json) -> Json:
    """A dungeon's map changed."""

    def each(field: str, migrate: Callable[[Json], Json]) -> Json:
        return {key: migrate(value) for key, value in event.get(field, {}).items()}

    return (
        {"dropped": [], "objective_waits": False}
        | event
        | {
            "tiles": each("tiles", _tile),
            "doors": each(
                "doors", lambda door: {"state": "closed", "to": 0, "hidden": False} | door
            ),
            "encounters": each("encounters", _encounter),
        }
    )


def _tile(tile: Json) -> Json:
    tile = {"objective": False, "say": "", "note": "", "ruling": ""} | tile
    return tile | {"defers_objective": tile["ruling"] == _OBJECTIVE_WAITS}


def _encounter(encounter: Json) -> Json:
    encounter = _ENCOUNTER | encounter
    return encounter | {
        "groups": [_group(group) for group in encounter["groups"]],
        "traps": [{"effect": "", "harm": None} | trap for trap in encounter["traps"]],
        "treasure": [{"worth": 0, "gold": 0} | treasure for treasure in encounter["treasure"]],
    }


def _group(group: Json) -> Json:
    profile = group.get("profile")
    return {"arms": ""} | group | {"profile": profile and _profile(profile)}


def _profile(profile: Json) -> Json:
    """Traits were a line of words."""
    return profile | {"traits": read_traits(profile.get("traits", "")).model_dump(mode="json")}


def scored(event: Json) -> Json:
    """The warriors did something."""
    return _SCORED | event


def noted(event: Json) -> Json:
    """The GM wrote a note."""
    return {"address": "", "adventure": 0} | event


def shown(event: Json) -> Json:
    """The GM showed something."""
    return {"address": ""} | event


_SAME_KIND: dict[str, Callable[[Json], Json]] = {
    "quest_begun": old_quests.quest_begun,
    "progressed": old_quests.progressed,
    "rolled": rolled,
    "dungeon_begun": dict,
    "explored": explored,
    "scored": scored,
    "tray_used": dict,
    "noted": noted,
    "shown": shown,
    "roster_changed": old_cards.roster_changed,
    "controls_set": old_cards.controls_set,
    "pack_set": old_cards.pack_set,
    "simulated": old_cards.simulated,
}


class _Known(NamedTuple):
    """What has to be known of a quest to read its next event."""

    scenario: Scenario = Scenario()
    heroes: frozenset[str] = frozenset()


class Migration:
    """Takes a session's entries in order."""

    def __init__(self) -> None:
        self._after: dict[int, _Known] = {}

    def migrate(self, entry: JournalEntry, events: Sequence[StoredEvent]) -> list[StoredEvent]:
        """An entry's events as today's."""
        known = self._after.get(entry.target, _Known())
        migrated = []
        for kind, body, _ in events:
            old = json.loads(body)
            event: Frozen
            if kind == "placed":
                event = old_quests.placed(old, known.scenario)
                known = known._replace(scenario=known.scenario.after(event))
            elif kind == "played":
                known = known._replace(heroes=known.heroes | old_quests.names_in(old))
                event = old_quests.played(old, known.heroes)
            else:
                event = event_type(entry.topic, kind).model_validate(_SAME_KIND[kind](old))
            migrated.append(stored(entry.topic, event))
        self._after[entry.number] = known
        return migrated
