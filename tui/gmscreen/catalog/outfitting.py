"""Changing a fighter: its fields as the GM types them, and its cards."""

from collections.abc import Mapping, Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed, number
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import MAX_NAME, Ability, Equipment, Stats
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.loadout import clash

FIELDS = {
    "name": "Name",
    "side": "Type",
    "attack": "Attack",
    "defense": "Defend",
    "body": "Body",
    "wounds": "Wounds",
    "mind": "Mind",
    "movement_dice": "Move dice",
    "move": "Move",
}
_SIDES = {"hero": "hero", "minion": "minion", "monster": "minion"}


def custom_fighter() -> Fighter:
    """A plain card for the GM to fill in."""
    return Fighter(
        name="Custom", side="minion", stats=Stats(move=6, attack=2, defense=2, body=1, mind=2)
    )


def fields_of(fighter: Fighter) -> dict[str, str]:
    """Each field as it would be typed."""
    own = {"name": fighter.name, "side": fighter.side.title(), "wounds": str(fighter.wounds)}
    return {
        field: own[field] if field in own else str(getattr(fighter.stats, field) or 0)
        for field in FIELDS
    }


def with_fields(fighter: Fighter, changes: Mapping[str, str]) -> Fighter:
    """A fighter with some fields retyped. A bad value is refused, naming its field."""
    fields = fields_of(fighter) | dict(changes)
    if not 0 < len(fields["name"]) <= MAX_NAME:
        raise GmError(f"Name must have 1 to {MAX_NAME} characters.")
    if (side := _SIDES.get(fields["side"].lower())) is None:
        raise GmError("Type must be Hero or Minion.")
    stats = {
        stat: number(fields[stat], FIELDS[stat], int(stat == "body"), MAX_STAT)
        for stat in Stats.model_fields
    }
    wounds = number(fields["wounds"], "Wounds", 0, stats["body"] - 1)
    retyped = {
        stat: value for stat, value in stats.items() if value != (getattr(fighter.stats, stat) or 0)
    }
    return fighter.but(
        name=fields["name"], side=side, stats=fighter.stats.but(**retyped), wounds=wounds
    )


def toggle_skills(fighter: Fighter, skills: Sequence[Ability]) -> Fighter:
    """Take some skills away if it has them all, else give it the rest."""
    known, ids = {skill.id for skill in fighter.skills}, {skill.id for skill in skills}
    if ids <= known:
        return fighter.but(skills=tuple(skill for skill in fighter.skills if skill.id not in ids))
    return fighter.but(
        skills=(*fighter.skills, *(skill for skill in skills if skill.id not in known))
    )


def toggle_equipment(fighter: Fighter, piece: Equipment, swap: bool = True) -> Fighter:
    """Take a piece off, or put it on. With `swap`, it replaces the pieces that want its slot."""
    others = tuple(worn for worn in fighter.equipment if worn.id != piece.id)
    if len(others) < len(fighter.equipment):
        return fighter.but(equipment=others)
    return fighter.but(
        equipment=(*(worn for worn in others if not (swap and clash(worn, piece))), piece)
    )


def quantity(fighter: Fighter, item: Ability) -> int:
    """How many of an item it has."""
    return next((count for held, count in fighter.items if held.id == item.id), 0)


def with_quantity(fighter: Fighter, item: Ability, count: int) -> Fighter:
    """A fighter with so many of an item."""
    items = {held.id: (held, number) for held, number in fighter.items} | {item.id: (item, count)}
    return fighter.but(items=tuple(pair for pair in items.values() if pair[1] > 0))


def refreshed(fighter: Fighter, catalog: Catalog) -> Fighter:
    """A fighter whose cards are as the catalog has them now. It keeps those that the catalog has lost."""
    return fighter.but(
        skills=tuple(catalog.skills.get(skill.id, skill) for skill in fighter.skills),
        equipment=tuple(catalog.equipment.get(piece.id, piece) for piece in fighter.equipment),
        items=tuple((catalog.items.get(item.id, item), count) for item, count in fighter.items),
    )


def _cards(fighter: Fighter) -> dict[str, str]:
    cards = {f"skill {skill.id}": skill.name for skill in fighter.skills}
    cards |= {f"piece {piece.id}": piece.name for piece in fighter.equipment}
    return cards | {
        f"item {item.id} {count}": counted(count, item.name) for item, count in fighter.items
    }


def change_words(old: Fighter, new: Fighter) -> str:
    """Such as "Body 7" or "Battle Axe in place of Broadsword and Shield"."""
    before, had, has = fields_of(old), _cards(old), _cards(new)
    parts = [
        f"{FIELDS[field]} {text}" for field, text in fields_of(new).items() if text != before[field]
    ]
    gained, lost = (
        listed(has[id] for id in has if id not in had),
        listed(had[id] for id in had if id not in has),
    )
    cards = (
        f"{gained} in place of {lost}"
        if gained and lost
        else f"gains {gained}"
        if gained
        else f"drops {lost}"
    )
    return ", ".join(parts + [cards] * bool(gained or lost))
