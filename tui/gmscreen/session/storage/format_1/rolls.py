"""Format 1's rolls, dungeons and tray."""

from collections.abc import Callable

from gmscreen.rolling.traits import read_traits
from gmscreen.session.storage.format_1 import Json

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
