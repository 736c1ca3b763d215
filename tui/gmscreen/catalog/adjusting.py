"""The changes to a card that take one key."""

from gmscreen.base.words import number
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import Ability, Equipment
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.outfitting import (
    FIELDS,
    fields_of,
    quantity,
    toggle_equipment,
    toggle_skills,
    with_fields,
    with_quantity,
)

STATS = tuple(field for field in FIELDS if field not in ("name", "side"))


def on_other_side(fighter: Fighter) -> Fighter:
    """A hero as a minion, or a minion as a hero."""
    side = "minion" if fighter.side == "hero" else "hero"
    return with_fields(fighter, {"side": side})


def with_stat_nudged(fighter: Fighter, stat: str, step: int) -> Fighter:
    """A fighter with one of the STATS raised or lowered."""
    value = int(fields_of(fighter)[stat]) + step
    return with_fields(fighter, {stat: str(value)})


def with_typed_quantity(fighter: Fighter, item: Ability, text: str) -> Fighter:
    """A fighter with as many of an item as the GM typed."""
    return with_quantity(fighter, item, number(text, "Quantity", 0, MAX_STAT))


def with_quantity_nudged(fighter: Fighter, item: Ability, step: int) -> Fighter:
    """A fighter with more or fewer of an item."""
    count = quantity(fighter, item) + step
    return with_typed_quantity(fighter, item, str(count))


def toggled(fighter: Fighter, part: str, entry: Ability | Equipment, swap: bool = True) -> Fighter:
    """A fighter with an entry added to its equipment, skills or items, or taken from them."""
    if isinstance(entry, Equipment):
        return toggle_equipment(fighter, piece=entry, swap=swap)
    if part == "skills":
        return toggle_skills(fighter, skills=[entry])
    count = 0 if quantity(fighter, entry) else 1
    return with_quantity(fighter, entry, count)
