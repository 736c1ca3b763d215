"""Changing a fighter: its fields as the GM types them, and its cards."""

from collections.abc import Mapping, Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed, number
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import MAX_NAME, Ability, Equipment, Side, Stats
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.loadout import clash, is_hand_weapon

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


def custom_fighter(side: Side = "minion") -> Fighter:
    """A plain card for the GM to fill in."""
    stats = Stats(move=6, attack=2, defense=2, body=1, mind=2)
    return Fighter(name="Custom", side=side, stats=stats)


def fields_of(fighter: Fighter) -> dict[str, str]:
    """Each field as it would be typed."""
    texts = {stat: str(value or 0) for stat, value in fighter.stats}
    texts |= {"name": fighter.name, "side": fighter.side.title(), "wounds": str(fighter.wounds)}
    return {field: texts[field] for field in FIELDS}


def with_fields(fighter: Fighter, changes: Mapping[str, str]) -> Fighter:
    """A fighter with some fields retyped. A bad value is refused, naming its field."""
    fields = fields_of(fighter) | dict(changes)
    if not 0 < len(fields["name"]) <= MAX_NAME:
        raise GmError(f"Name must have 1 to {MAX_NAME} characters.")
    side = _SIDES.get(fields["side"].lower())
    if side is None:
        raise GmError("Type must be Hero or Minion.")
    retyped = {}
    for stat, old in fighter.stats:
        least = 1 if stat == "body" else 0
        new = number(fields[stat], FIELDS[stat], least, MAX_STAT)
        if new != (old or 0):
            retyped[stat] = new
    stats = fighter.stats.but(**retyped)
    wounds = number(fields["wounds"], "Wounds", 0, stats.body - 1)
    return fighter.but(name=fields["name"], side=side, stats=stats, wounds=wounds)


def toggle_skills(fighter: Fighter, skills: Sequence[Ability]) -> Fighter:
    """Take some skills away if it has them all, else give it the rest."""
    known = {skill.id for skill in fighter.skills}
    lacking = tuple(skill for skill in skills if skill.id not in known)
    if lacking:
        return fighter.but(skills=fighter.skills + lacking)
    ids = {skill.id for skill in skills}
    return fighter.but(skills=tuple(skill for skill in fighter.skills if skill.id not in ids))


def toggle_equipment(fighter: Fighter, piece: Equipment, swap: bool = True) -> Fighter:
    """Take a piece off, or put it on. With `swap`, it replaces the pieces that want its slot."""
    others = tuple(worn for worn in fighter.equipment if worn.id != piece.id)
    if len(others) < len(fighter.equipment):
        return fighter.but(equipment=others)
    if swap:
        others = tuple(worn for worn in others if not clash(worn, piece))
    return fighter.but(equipment=(*others, piece))


def _has_own_dice(piece: Equipment) -> bool:
    return any(effect.type == "set_attack_dice" for effect in piece.effects)


def without_hand_weapons(fighter: Fighter, among: Sequence[Equipment]) -> Fighter:
    """A fighter without those of some pieces that only put their dice in place of its Attack."""
    dropped = list(filter(is_hand_weapon, among))
    return fighter.but(equipment=tuple(worn for worn in fighter.equipment if worn not in dropped))


def check_attack_counts(fighter: Fighter) -> None:
    """Refuse a fighter whose Attack stat would never be rolled."""
    weapons = [piece for piece in fighter.equipment if piece.is_weapon]
    if weapons and all(map(_has_own_dice, weapons)):
        raise GmError(
            f"{fighter.name} rolls the dice of the {weapons[0].name}, so Attack changes nothing."
        )


def quantity(fighter: Fighter, item: Ability) -> int:
    """How many of an item it has."""
    return next((count for held, count in fighter.items if held.id == item.id), 0)


def with_quantity(fighter: Fighter, item: Ability, count: int) -> Fighter:
    """A fighter with so many of an item."""
    items = {held.id: (held, so_many) for held, so_many in fighter.items}
    items[item.id] = (item, count)
    if count <= 0:
        del items[item.id]
    return fighter.but(items=tuple(items.values()))


def refreshed(fighter: Fighter, catalog: Catalog) -> Fighter:
    """A fighter with its cards as the catalog has them now. It keeps those that are gone."""
    return fighter.but(
        skills=tuple(catalog.skills.get(skill.id, skill) for skill in fighter.skills),
        equipment=tuple(catalog.equipment.get(piece.id, piece) for piece in fighter.equipment),
        items=tuple((catalog.items.get(item.id, item), count) for item, count in fighter.items),
    )


def _card_names(fighter: Fighter) -> dict[tuple[str, str, int], str]:
    """By each card's kind, id and quantity."""
    names = {("skill", skill.id, 1): skill.name for skill in fighter.skills}
    names |= {("piece", piece.id, 1): piece.name for piece in fighter.equipment}
    names |= {("item", item.id, count): counted(count, item.name) for item, count in fighter.items}
    return names


def change_words(old: Fighter, new: Fighter) -> str:
    """Such as "Body 7" or "Battle Axe in place of Broadsword and Shield"."""
    before = fields_of(old)
    after = fields_of(new)
    parts = [f"{FIELDS[field]} {text}" for field, text in after.items() if text != before[field]]
    had = _card_names(old)
    has = _card_names(new)
    gained = listed(name for card, name in has.items() if card not in had)
    lost = listed(name for card, name in had.items() if card not in has)
    if gained and lost:
        parts.append(f"{gained} in place of {lost}")
    elif gained:
        parts.append(f"gains {gained}")
    elif lost:
        parts.append(f"drops {lost}")
    return ", ".join(parts)
