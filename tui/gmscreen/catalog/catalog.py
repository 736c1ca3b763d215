"""Packs loaded together and checked against each other."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import ValidationError

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.files import read_json
from gmscreen.base.problems import described, refuse
from gmscreen.base.words import plural
from gmscreen.catalog.entries import Ability, Combatant, Entry, Equipment, Pack

if TYPE_CHECKING:
    from gmscreen.catalog.pack_format import WrittenPack

KINDS = ("combatants", "skills", "equipment", "items")
Key = tuple[str, str]
"""An entry's kind and id."""
MAX_TEAM = 128
P = TypeVar("P", bound=Pack)
_MAX_HINTS = 5
_REFERENCES = {
    "defaultSkills": "skills",
    "defaultSkillGroups": "schools",
    "defaultEquipment": "equipment",
    "defaultItems": "items",
}


@dataclass(frozen=True)
class Catalog:
    """Every figure and card, by id."""

    combatants: Mapping[str, Combatant] = field(default_factory=dict)
    skills: Mapping[str, Ability] = field(default_factory=dict)
    equipment: Mapping[str, Equipment] = field(default_factory=dict)
    items: Mapping[str, Ability] = field(default_factory=dict)

    def plus(self, *packs: Pack) -> "Catalog":
        """This catalog with more entries; a later id replaces an earlier one."""
        entries = {kind: dict(getattr(self, kind)) for kind in KINDS}
        for pack in packs:
            for kind in KINDS:
                entries[kind].update((entry.id, entry) for entry in getattr(pack, kind))
        return Catalog(**entries)

    def as_pack(self) -> Pack:
        """All its entries."""
        return Pack(**{kind: tuple(getattr(self, kind).values()) for kind in KINDS})

    def read(self, paths: Iterable[Path]) -> list[Pack]:
        """Packs that may refer to this catalog and to each other.

        One fault refuses them all, naming every fault.
        """
        return self.validate({path: read_json(path) for path in paths}, Pack)

    def validate(
        self,
        documents: Mapping[Path, Any],
        shape: type[P],
        reader: "type[WrittenPack] | None" = None,
        known_to: "Catalog | None" = None,
    ) -> list[P]:
        """Parsed JSON as packs, or as a shape that extends them and has a reader of its own.

        With `known_to`, they may refer to that larger catalog, but inherit only from this one.
        """
        from gmscreen.catalog.lenient import stored
        from gmscreen.catalog.pack_format import WrittenPack, with_spells_as_skills

        reader = reader or WrittenPack
        documents = {
            path: self._with_inheritance(with_spells_as_skills(data))
            for path, data in documents.items()
        }
        known = (known_to or self)._known_ids(documents.values())
        packs = []
        problems = []
        for path, data in documents.items():
            try:
                packs.append(stored(reader.model_validate(data), shape))
            except ValidationError as error:
                problems += described(error, data, path)
            if shape is Pack and isinstance(data, dict) and data.keys().isdisjoint(KINDS):
                problems.append(f"{path}: a pack needs one of these lists: {', '.join(KINDS)}")
            for problem in (*_repeated_ids(data), *_missing_references(data, known)):
                problems.append(f"{path}: {problem}")
        refuse(problems)
        return packs

    def _with_inheritance(self, data: Any) -> Any:
        """An entry that replaces one of ours keeps each `INHERITED` field that it does not give."""
        for kind in KINDS:
            if _raw_entries(data, kind):
                ours = getattr(self, kind)
                data = data | {kind: [_inheriting(entry, ours) for entry in data[kind]]}
        return data

    def _known_ids(self, documents: Iterable[Any]) -> dict[str, set[str]]:
        known = {kind: set(getattr(self, kind)) for kind in (*KINDS, "schools")}
        for data in documents:
            for kind in KINDS:
                known[kind].update(_raw_ids(data, kind))
            skills = _raw_entries(data, "skills")
            known["schools"].update(str(skill.get("school")) for skill in skills)
        return known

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
        """An id wins over a label, that over a name, and that over a plural or an alias."""
        figures = list(self.combatants.values())
        names = {}
        for figure in figures:
            for alias in figure.aliases:
                names[alias] = figure
                names[plural(alias)] = figure
        names |= {plural(figure.name): figure for figure in reversed(figures)}
        names |= {figure.name: figure for figure in reversed(figures)}
        names |= {figure.label: figure for figure in figures if figure.label}
        names |= self.combatants
        return {name.casefold(): figure for name, figure in names.items()}

    @cached_property
    def _cards_by_name(self) -> dict[str, Entry]:
        cards: list[Entry] = [*self.items.values(), *self.equipment.values(), *self.skills.values()]
        by_name = {card.name: card for card in reversed(cards)}
        by_id = {card.id: card for card in cards}
        return by_name | by_id

    def find_figure(self, name: str) -> Combatant | None:
        """The figure with this id, label, name or plural, whatever its case."""
        return self._figures_by_name.get(" ".join(name.split()).casefold())

    def figure(self, name: str) -> Combatant:
        """As `find_figure`, but an unknown name is refused with a suggestion."""
        found = self.find_figure(name)
        if found:
            return found
        raise self.no_such_figure(name)

    def no_such_figure(self, name: str) -> GmError:
        """The refusal of an unknown name."""
        names = (figure.label or figure.name for figure in self.combatants.values())
        return GmError(f'There is no figure called "{name}".{suggest(name, names)}')

    def skill_named(
        self, name: str, is_monster: bool, held: Iterable[Ability] = ()
    ) -> Ability | None:
        """The skill with this name or id. Of two, it is the one `held`, or else its side's."""
        skills = sorted(self.skills.values(), key=lambda one: (one.school == "dread") != is_monster)
        for skill in (*held, *skills):
            if name.casefold() in (skill.name.casefold(), skill.id):
                return skill
        return None

    def gear_named(self, name: str, held: Iterable[Equipment] = ()) -> Equipment | None:
        """The equipment with this name or id, whatever its case. Of two, it is the one `held`."""
        for gear in (*held, *self.equipment.values()):
            if name.casefold() in (gear.name.casefold(), gear.id.casefold()):
                return gear
        return None

    def card(self, name: str) -> Entry | None:
        """The item, equipment or skill with this id or name."""
        return self._cards_by_name.get(name)


def entries_of(pack: Pack) -> dict[Key, Entry]:
    """A pack's entries."""
    return {(kind, entry.id): entry for kind in KINDS for entry in getattr(pack, kind)}


def pack_of(entries: Mapping[Key, Entry]) -> Pack:
    """Some entries as a pack."""
    lists: dict[str, list[Entry]] = {kind: [] for kind in KINDS}
    for (kind, _), entry in entries.items():
        lists[kind].append(entry)
    return Pack(**lists)


def _has_id(entry: Any) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("id"), str)


def _raw_entries(data: Any, kind: str) -> list[dict[str, Any]]:
    """Ids are checked in the raw data, so that their faults are named beside all the others."""
    if not isinstance(data, dict) or not isinstance(data.get(kind), list):
        return []
    return list(filter(_has_id, data[kind]))


def _raw_ids(data: Any, kind: str) -> list[str]:
    return [entry["id"].strip() for entry in _raw_entries(data, kind)]


def _inheriting(entry: Any, ours: Mapping[str, Entry]) -> Any:
    from gmscreen.catalog.pack_format import inheriting

    replaced = ours.get(entry["id"].strip()) if _has_id(entry) else None
    return inheriting(entry, replaced) if replaced else entry


def _repeated_ids(data: Any) -> Iterator[str]:
    for kind in KINDS:
        for id, count in Counter(_raw_ids(data, kind)).items():
            if count > 1:
                yield f"{kind} {id}, id: stands {count} times"


def _missing_references(data: Any, known: Mapping[str, set[str]]) -> Iterator[str]:
    missing = 0
    for figure in _raw_entries(data, "combatants"):
        for key, kind in _REFERENCES.items():
            ids = figure.get(key)
            if not isinstance(ids, list | tuple | dict):
                continue
            for id in ids:
                if isinstance(id, str) and id.strip() not in known[kind]:
                    missing += 1
                    hint = suggest(id, known[kind]) if missing <= _MAX_HINTS else ""
                    yield f'combatants {figure["id"]}, {key}: there is no "{id}".{hint}'
