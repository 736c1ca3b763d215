"""Packs loaded together and checked against each other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.files import read_json
from gmscreen.base.problems import described, refuse
from gmscreen.base.words import plural, roll_call
from gmscreen.catalog.entries import (
    Ability,
    Combatant,
    Entry,
    Equipment,
    Pack,
    with_spells_as_skills,
)

KINDS = ("combatants", "skills", "equipment", "items")
MAX_TEAM = 128
P = TypeVar("P", bound=Pack)


@dataclass(frozen=True)
class Catalog:
    """Every figure and card, by id."""

    combatants: Mapping[str, Combatant] = field(default_factory=dict)
    skills: Mapping[str, Ability] = field(default_factory=dict)
    equipment: Mapping[str, Equipment] = field(default_factory=dict)
    items: Mapping[str, Ability] = field(default_factory=dict)

    def plus(self, *packs: Pack) -> "Catalog":
        """This catalog with more entries; a later id replaces an earlier one."""
        return Catalog(
            *(
                {
                    **getattr(self, kind),
                    **{entry.id: entry for pack in packs for entry in getattr(pack, kind)},
                }
                for kind in KINDS
            )
        )

    def read(self, paths: Iterable[Path]) -> list[Pack]:
        """Packs that may refer to this catalog and to each other. One fault refuses them all, naming every fault."""
        return self.validate({path: read_json(path) for path in paths}, Pack)

    def validate(self, documents: Mapping[Path, Any], shape: type[P]) -> list[P]:
        """Parsed JSON as packs, or as a shape that extends them."""
        documents = {path: with_spells_as_skills(data) for path, data in documents.items()}
        known = {kind: set(getattr(self, kind)) for kind in KINDS} | {"schools": set(self.schools)}
        for data in documents.values():
            for kind in KINDS:
                known[kind].update(entry["id"].strip() for entry in _raw_entries(data, kind))
            known["schools"].update(
                str(entry.get("school")) for entry in _raw_entries(data, "skills")
            )
        packs, problems = [], []
        for path, data in documents.items():
            try:
                packs.append(shape.model_validate(data))
            except ValidationError as error:
                problems += described(error, data, path)
            if shape is Pack and isinstance(data, dict) and not data.keys() & KINDS:
                problems.append(f"{path}: a pack needs one of these lists: {', '.join(KINDS)}")
            problems += (f"{path}: {problem}" for problem in _id_problems(data, known))
        refuse(problems)
        return packs

    @cached_property
    def schools(self) -> dict[str, list[str]]:
        """The ids of the skills in each spell group."""
        schools: dict[str, list[str]] = {}
        for skill in self.skills.values():
            if skill.school:
                schools.setdefault(skill.school, []).append(skill.id)
        return schools

    @cached_property
    def _figures_by_name(self) -> dict[str, Combatant]:
        figures = list(self.combatants.values())
        names = {
            name: figure
            for figure in figures
            for alias in figure.aliases
            for name in (alias, plural(alias))
        }
        names |= {plural(figure.name): figure for figure in reversed(figures)}
        names |= {figure.name: figure for figure in reversed(figures)}
        names |= {figure.label: figure for figure in figures if figure.label}
        return {name.casefold(): figure for name, figure in (names | dict(self.combatants)).items()}

    @cached_property
    def _cards_by_name(self) -> dict[str, Entry]:
        cards: list[Entry] = [*self.items.values(), *self.equipment.values(), *self.skills.values()]
        return {card.name: card for card in reversed(cards)} | {card.id: card for card in cards}

    def find_figure(self, name: str) -> Combatant | None:
        """The figure with this id, label, name or plural, whatever its case."""
        return self._figures_by_name.get(" ".join(name.split()).casefold())

    def figure(self, name: str) -> Combatant:
        """As `find_figure`, but an unknown name is refused with a suggestion."""
        if figure := self.find_figure(name):
            return figure
        names = (figure.label or figure.name for figure in self.combatants.values())
        raise GmError(f'There is no figure called "{name}".{suggest(name, names)}')

    def muster(self, text: str) -> list[Combatant]:
        """The figures in a list such as "2 orcs, goblin and zombie". A name that has "and" in it stays whole."""
        return [self.figure(name) for name in roll_call(text, MAX_TEAM, self.find_figure)]

    def card(self, name: str) -> Entry | None:
        """The item, equipment or skill with this id or name."""
        return self._cards_by_name.get(name)


def _raw_entries(data: Any, kind: str) -> list[dict[str, Any]]:
    entries = data.get(kind) if isinstance(data, dict) else None
    if not isinstance(entries, list):
        return []
    return [
        entry for entry in entries if isinstance(entry, dict) and isinstance(entry.get("id"), str)
    ]


def _id_problems(data: Any, known: Mapping[str, set[str]]) -> Iterator[str]:
    """Duplicate ids and missing references, read from the raw data so that they are named beside other faults."""
    for kind in KINDS:
        for id, count in Counter(entry["id"].strip() for entry in _raw_entries(data, kind)).items():
            if count > 1:
                yield f"{kind} {id}, id: stands {count} times"
    fields = {
        "defaultSkills": "skills",
        "defaultSkillGroups": "schools",
        "defaultEquipment": "equipment",
        "defaultItems": "items",
    }
    hints = 5
    for entry in _raw_entries(data, "combatants"):
        for key, kind in fields.items():
            ids = entry.get(key)
            for id in ids if isinstance(ids, Sequence | dict) and not isinstance(ids, str) else ():
                if isinstance(id, str) and id.strip() not in known[kind]:
                    hints -= 1
                    hint = suggest(id, known[kind]) if hints >= 0 else ""
                    yield f'combatants {entry["id"]}, {key}: there is no "{id}".{hint}'
