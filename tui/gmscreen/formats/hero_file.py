"""A hero as a file, with a copy of each card, to take to another session."""

import json
import re
from pathlib import Path
from typing import Any

from gmscreen.base.errors import GmError
from gmscreen.base.files import read_json
from gmscreen.base.problems import refuse, validated
from gmscreen.base.words import MAX_GOLD, MAX_TYPED
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import MAX_NAME
from gmscreen.heroes.outfitting import displaced_by
from gmscreen.heroes.sheet import Hero

FORMAT = "gmscreen hero"
VERSION = 1
MAX_CARDS = 500
"""Of things carried, and of spells."""
_FORMAT_KEY = re.compile(rf'"format"\s*:\s*"{FORMAT}"')


def says_it_is_a_hero(text: str) -> bool:
    """Whether a file's text has the key that marks a hero file, sound or not."""
    return bool(_FORMAT_KEY.search(text))


def hero_json(hero: Hero) -> str:
    """A hero with all that they own. Wounds and cast spells belong to a quest, and stay there."""
    from gmscreen.campaign.ending import settled

    keys = settled(hero).model_dump(mode="json", exclude_defaults=True, exclude={"id"})
    document = {"format": FORMAT, "version": VERSION, **keys}
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def read_hero(path: Path) -> Hero:
    """The hero in a file, who has no id until they join a party."""
    from gmscreen.campaign.ending import settled

    keys: Any = read_json(path)
    if not isinstance(keys, dict) or keys.pop("format", None) != FORMAT:
        raise GmError(f'{path} is not a hero file. One has the key "format": "{FORMAT}".')
    version = keys.pop("version", None)
    if type(version) is not int or version < 1:
        raise GmError(f'{path}: after its format, it needs the key "version": {VERSION}.')
    if version > VERSION:
        raise GmError(f"{path} is a hero file of a later version. Update gmscreen to open it.")
    hero = validated(Hero, keys | {"id": ""}, path)
    hero = hero.but(name=hero.name.strip())
    refuse([f"{path}: {fault}." for fault in _out_of_bounds(hero) or _misworn(hero)])
    return settled(hero)


def _out_of_bounds(hero: Hero) -> list[str]:
    bounds = [
        ("name", len(hero.name), 1, MAX_NAME, " characters"),
        ("gold", hero.gold, 0, MAX_GOLD, ""),
        ("unarmed", hero.unarmed, 0, MAX_STAT, ""),
        ("inventory", len(hero.inventory), 0, MAX_CARDS, " things"),
        ("spells", len(hero.spells), 0, MAX_CARDS, " spells"),
    ]
    for number, item in enumerate(hero.inventory, start=1):
        bounds.append((f"inventory {number}, name", len(item.name), 1, MAX_TYPED, " characters"))
        bounds.append((f"inventory {number}, credit", item.credit, 0, MAX_GOLD, ""))
    return [
        f"{key}: must be from {least} to {most:,}{unit}"
        for key, value, least, most, unit in bounds
        if not least <= value <= most
    ]


def _misworn(hero: Hero) -> list[str]:
    """What could not be in use, by itself or beside what comes before it."""
    faults = []
    wearer = hero.but(inventory=())
    for item in hero.inventory:
        if not item.readied:
            continue
        if item.gear is None:
            faults.append(f"the {item.name} is readied, but is nothing to wear or wield")
        for other in displaced_by(wearer, item):
            faults.append(f"the {other.name} and the {item.name} cannot both be readied")
        wearer = wearer.gaining(item)
    return faults
