"""Between cards and templates: making one of a card, and cards that follow theirs."""

from collections.abc import Sequence
from typing import TypeVar

from gmscreen.base.errors import GmError
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Ability, Combatant, Equipment
from gmscreen.catalog.fighter import Fighter, fighter_of, keys_of
from gmscreen.catalog.outfitting import quantity, with_quantity

_Held = TypeVar("_Held", Ability, Equipment)


def template_of(fighter: Fighter, catalog: Catalog) -> Combatant:
    """A card as it stands, unwounded, with whatever else its own template says."""
    plain = Combatant(id="custom", name=fighter.name, type=fighter.side, stats=fighter.stats)
    template = catalog.combatants.get(fighter.template, plain)
    for kind, id in keys_of(fighter)[1:]:
        if id not in getattr(catalog, kind):
            raise GmError(f"{fighter.name} has the card {id}, which is no longer in any pack.")
    known = [skill.id for skill in fighter.skills]
    schools = catalog.schools
    groups = [
        group
        for group in template.default_skill_groups
        if group in schools and set(schools[group]).issubset(known)
    ]
    in_groups = {id for group in groups for id in schools[group]}
    return template.but(
        name=fighter.name,
        type=fighter.side,
        stats=fighter.stats,
        traits=fighter.traits,
        default_skills=tuple(id for id in known if id not in in_groups),
        default_skill_groups=tuple(groups),
        default_equipment=tuple(piece.id for piece in fighter.equipment),
        default_items={item.id: count for item, count in fighter.items},
    )


def following(fighter: Fighter, before: Catalog, after: Catalog) -> Fighter:
    """A card with the changes to its template, except where it differed from that already."""
    old_template = before.combatants.get(fighter.template)
    new_template = after.combatants.get(fighter.template)
    if old_template is None or new_template is None or old_template == new_template:
        return fighter
    old = fighter_of(old_template, before)
    new = fighter_of(new_template, after)
    usual = [
        key for key in ("name", "side", "traits") if getattr(fighter, key) == getattr(old, key)
    ]
    usual_stats = [stat for stat, value in fighter.stats if value == getattr(old.stats, stat)]
    stats = fighter.stats.but(**{stat: getattr(new.stats, stat) for stat in usual_stats})
    followed = fighter.but(
        **{key: getattr(new, key) for key in usual},
        stats=stats,
        wounds=min(fighter.wounds, stats.body - 1),
        skills=_cards_following(fighter.skills, old.skills, new.skills),
        equipment=_cards_following(fighter.equipment, old.equipment, new.equipment),
    )
    for item, _ in (*old.items, *new.items):
        if quantity(fighter, item) == quantity(old, item):
            followed = with_quantity(followed, item, quantity(new, item))
    return followed


def _cards_following(
    held: Sequence[_Held], old: Sequence[_Held], new: Sequence[_Held]
) -> tuple[_Held, ...]:
    old_ids = {card.id for card in old}
    dropped = old_ids - {card.id for card in new}
    cards = {card.id: card for card in held if card.id not in dropped}
    cards |= {card.id: card for card in new if card.id not in old_ids}
    return tuple(cards.values())
