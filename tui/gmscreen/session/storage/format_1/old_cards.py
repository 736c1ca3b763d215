"""Format 1's cards, teams and runs."""

from collections.abc import Mapping

from gmscreen.catalog.entries import DISARMS, TRAP_EXPERT, Entry
from gmscreen.session.game_data import shipped_catalog
from gmscreen.session.storage.format_1 import Json

_ABILITY = {
    "school": "",
    "type": "",
    "timing": "action",
    "target": "self",
    "range": 0,
    "priority": 0.0,
    "once_per_battle": False,
    "consumes_action": True,
}
_EFFECTS: dict[str, Json] = {
    "direct_damage_with_combat_save": {"save_dice": 0, "save_symbol": None},
    "sleep_with_mind_save": {"save_target": 6},
    "status_modifier": {
        "attack_bonus": 0,
        "defense_bonus": 0,
        "move_multiplier": 1.0,
        "ignore_blocking": False,
        "ignore_terrain": False,
        "duration": "battle",
        "stacking": False,
    },
}
_COMBATANT: Json = {
    "label": "",
    "aliases": [],
    "default_skills": [],
    "default_skill_groups": [],
    "default_equipment": [],
    "default_items": {},
    "tags": [],
}
_FIGHTER: Json = {"skills": [], "equipment": [], "items": [], "wounds": 0, "template": ""}
_CONTROLS = {
    "iterations": 1000,
    "distance": "adjacent",
    "format": "text",
    "log_buffer": 50,
    "round_limit": 100,
    "seed": None,
    "first_team": 1,
    "targeting": "weakest",
    "frontage": 0,
}


def stats(line: Json) -> Json:
    """A stat line."""
    return {"move": None, "movement_dice": 0} | line


def traits(template: str, name: str) -> list[str]:
    """A figure's traits. Format 1 knew a dwarf by the word."""
    built_in = shipped_catalog().combatants.get(template)
    known = list(built_in.traits) if built_in else []
    if "dwarf" in (template or name).casefold() and TRAP_EXPERT not in known:
        known.append(TRAP_EXPERT)
    return known


def _entry(entry: Json, built_in: Mapping[str, Entry]) -> Json:
    """What a built-in card has gained since comes from today's."""
    about, fights, left_out = f" {entry.get('description', '')}".partition(" Fights ")
    today = built_in.get(entry["id"])
    return (
        {"source": ""}
        | entry
        | {
            "description": about.removeprefix(" "),
            "in_fights": fights.lstrip() + left_out,
            "traits": today.traits if today else [],
            "at_table": today.at_table if today else {},
        }
    )


def _effect(effect: Json) -> Json:
    if effect["type"] == "blocks_equipment_slot":
        return {"type": effect["type"], "slot": effect.get("slot") or effect.get("value", "")}
    return _EFFECTS.get(effect["type"], {}) | effect


def _ability(card: Json, built_in: Mapping[str, Entry]) -> Json:
    return (
        _ABILITY
        | _entry(card, built_in)
        | {
            "ai": {"use_when": "always", "min_missing": 1} | card.get("ai", {}),
            "effects": [_effect(effect) for effect in card["effects"]],
        }
    )


def _skill(card: Json) -> Json:
    return _ability(card, shipped_catalog().skills)


def _item(card: Json) -> Json:
    return _ability(card, shipped_catalog().items)


def _equipment(card: Json) -> Json:
    gear = {"slot": ""} | _entry(card, shipped_catalog().equipment)
    if card["name"] == "Tool Kit":
        gear["traits"] = [DISARMS]
    return gear | {"effects": [_effect(effect) for effect in card["effects"]]}


def _combatant(card: Json) -> Json:
    changes = {"stats": stats(card["stats"]), "traits": traits(card["id"], card["name"])}
    return _COMBATANT | _entry(card, shipped_catalog().combatants) | changes


def fighter(card: Json) -> Json:
    """A figure with its cards."""
    card = _FIGHTER | card
    return card | {
        "stats": stats(card["stats"]),
        "skills": [_skill(skill) for skill in card["skills"]],
        "equipment": [_equipment(gear) for gear in card["equipment"]],
        "items": [[_item(item), count] for item, count in card["items"]],
        "traits": traits(card["template"], card["name"]),
    }


def roster_changed(event: Json) -> Json:
    """A team changed."""
    return event | {"added": [fighter(card) for card in event["added"]]}


def controls_set(event: Json) -> Json:
    """The battle's controls changed."""
    return event | {"controls": _CONTROLS | event["controls"]}


def pack_set(event: Json) -> Json:
    """The session's own entries changed."""
    kinds = {"combatants": _combatant, "skills": _skill, "equipment": _equipment, "items": _item}
    pack = event["custom"]
    custom = {
        kind: [migrate(card) for card in pack.get(kind, ())] for kind, migrate in kinds.items()
    }
    return event | {"custom": custom}


def simulated(event: Json) -> Json:
    """A run finished."""
    battle, results = event["battle"], event["results"]
    teams = [[fighter(card) for card in team] for team in battle["teams"]]
    rounds = sorted((int(length), fights) for length, fights in results["rounds"].items())
    return event | {
        "battle": {"teams": teams, "controls": _CONTROLS | battle.get("controls", {})},
        "results": results | {"rounds": rounds},
    }
