"""A figure together with its cards, needing no catalog to be understood."""

from collections.abc import Iterable

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.catalog.catalog import Catalog, Key
from gmscreen.catalog.entries import Ability, Combatant, Equipment, Side, Stats


class Fighter(Frozen):
    """A member of a party or a team. Each item comes with its quantity."""

    name: str
    side: Side
    stats: Stats
    skills: tuple[Ability, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    items: tuple[tuple[Ability, int], ...] = ()
    wounds: int = 0
    template: str = ""
    traits: tuple[str, ...] = ()
    hero_id: str = ""
    """The member of a party that this card was made from, if any."""

    @property
    def body(self) -> int:
        """The Body that it starts a fight with."""
        return self.stats.body - self.wounds


def keys_of(fighter: Fighter) -> list[Key]:
    """The entries that a card is made of: its template, and all that it has."""
    return [
        ("combatants", fighter.template),
        *(("skills", skill.id) for skill in fighter.skills),
        *(("equipment", piece.id) for piece in fighter.equipment),
        *(("items", item.id) for item, _ in fighter.items),
    ]


def skill_ids(catalog: Catalog, skills: Iterable[str], groups: Iterable[str]) -> tuple[str, ...]:
    """Some skills and those of some spell groups, each once."""
    in_groups = [id for group in groups for id in catalog.schools.get(group, ())]
    return tuple(dict.fromkeys([*skills, *in_groups]))


def fighter_of(template: Combatant, catalog: Catalog) -> Fighter:
    """A template with its default cards."""
    skills = skill_ids(catalog, template.default_skills, template.default_skill_groups)
    equipment = dict.fromkeys(template.default_equipment)
    items = {id: count for id, count in template.default_items.items() if count}
    try:
        return Fighter(
            template=template.id,
            name=template.name,
            side=template.type,
            stats=template.stats,
            traits=template.traits,
            skills=tuple(catalog.skills[id] for id in skills),
            equipment=tuple(catalog.equipment[id] for id in equipment),
            items=tuple((catalog.items[id], count) for id, count in items.items()),
        )
    except KeyError as error:
        raise GmError(
            f"{template.name} needs the card {error}, which is no longer in any pack."
        ) from error
