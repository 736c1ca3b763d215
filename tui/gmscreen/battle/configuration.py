"""A battle as a file: its controls, its cards, and the custom entries that they need."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import Field, ValidationError, field_validator
from pydantic.alias_generators import to_camel

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.frozen import Frozen
from gmscreen.base.problems import described, refuse
from gmscreen.battle.controls import Controls, WrittenControls
from gmscreen.battle.setup import MAX_CARDS, Battle, check_team
from gmscreen.catalog.catalog import KINDS, MAX_TEAM, Catalog
from gmscreen.catalog.effects import MAX_STAT, Stat
from gmscreen.catalog.entries import Combatant, Pack, Stats
from gmscreen.catalog.fighter import Fighter, fighter_of, skill_ids
from gmscreen.catalog.lenient import LENIENT, Lenient, stored, without_slips
from gmscreen.catalog.pack_format import (
    SCHEMA_VERSION,
    WrittenName,
    WrittenPack,
    WrittenSide,
    WrittenStats,
    as_written,
    uninherited,
)

E = TypeVar("E")


class WrittenFighter(Lenient):
    """One figure of a team. Its fields replace its template's, except `stats`, which merges."""

    template: WrittenName | None = None
    name: WrittenName | None = None
    type: WrittenSide | None = None
    stats: dict[str, Any] = {}
    skills: tuple[WrittenName, ...] | None = Field(default=None, max_length=MAX_CARDS)
    skill_groups: tuple[WrittenName, ...] | None = Field(default=None, max_length=MAX_CARDS)
    equipment: tuple[WrittenName, ...] | None = Field(default=None, max_length=MAX_CARDS)
    items: dict[WrittenName, Stat] | None = Field(default=None, max_length=MAX_CARDS)
    current_body: int | None = Field(default=None, ge=1, le=MAX_STAT)

    @field_validator("stats")
    @classmethod
    def _refuse_slips_in_stats(cls, stats: dict[str, Any]) -> Any:
        """Once merged with a template's, a mistyped stat would look like another tool's key."""
        return {to_camel(key): value for key, value in without_slips(Stats, stats).items()}


class _Configuration(Pack):
    """A pack that also holds two teams."""

    controls: Controls
    teams: tuple[tuple[WrittenFighter, ...], ...]


class _WrittenConfiguration(WrittenPack, _Configuration):
    model_config = LENIENT

    controls: WrittenControls = Field(default_factory=WrittenControls)

    @field_validator("teams", mode="before")
    @classmethod
    def _two_teams(cls, teams: Any) -> Any:
        if not isinstance(teams, list) or len(teams) != 2:
            raise ValueError("should be a list of two teams")
        if any(isinstance(team, list) and len(team) > MAX_TEAM for team in teams):
            raise ValueError(f"the limit is {MAX_TEAM} figures a team")
        return teams


class _WithStats(Lenient):
    stats: WrittenStats


class Loaded(NamedTuple):
    """What a configuration holds."""

    battle: Battle
    custom: Pack


def is_configuration(data: Any) -> bool:
    """Whether parsed JSON is meant as a configuration rather than a pack."""
    return isinstance(data, dict) and not data.keys().isdisjoint(("teams", "controls"))


def load(path: Path, data: Any, catalog: Catalog) -> Loaded:
    """The battle in a file's parsed JSON. One fault refuses it, naming every fault."""
    (configuration,) = catalog.validate({path: data}, _Configuration, _WrittenConfiguration)
    catalog = catalog.plus(configuration)
    teams: tuple[list[Fighter], list[Fighter]] = ([], [])
    problems: list[str] = []
    for team, cards in enumerate(configuration.teams):
        for place, card in enumerate(cards, 1):
            try:
                teams[team].append(_CardReader(card, catalog).fighter())
            except GmError as error:
                where = f"{path}: team {team + 1}, card {place}"
                problems += (f"{where}, {line}" for line in str(error).splitlines())
    refuse(problems)
    battle = Battle(teams=(tuple(teams[0]), tuple(teams[1])), controls=configuration.controls)
    custom = Pack(**{kind: getattr(configuration, kind) for kind in KINDS})
    return Loaded(battle, custom)


class _CardReader:
    """Makes a fighter of a card, gathering all the card's faults on the way."""

    def __init__(self, card: WrittenFighter, catalog: Catalog) -> None:
        self._card = card
        self._catalog = catalog
        self._problems: list[str] = []

    def fighter(self) -> Fighter:
        card = self._card
        template = self._template()
        usual = fighter_of(template, self._catalog) if template else None
        changes = self._cards(template)
        stats = self._stats(template)
        refuse(self._problems)
        assert stats
        blank = usual or Fighter(name="", side="minion", stats=stats)
        fighter = blank.but(
            name=card.name or blank.name,
            side=card.type or blank.side,
            stats=stats,
            wounds=stats.body - (card.current_body or stats.body),
            **changes,
        )
        check_team((fighter,))
        return fighter

    def _template(self) -> Combatant | None:
        if not self._card.template:
            for key in ("name", "type"):
                if getattr(self._card, key) is None:
                    self._problems.append(f"{key}: is missing")
            return None
        try:
            return self._catalog.figure(self._card.template)
        except GmError as error:
            raise GmError(f"template: {error}") from error

    def _cards(self, template: Combatant | None) -> dict[str, Any]:
        """The skills, equipment and items that replace the template's."""
        card = self._card
        catalog = self._catalog
        changes: dict[str, Any] = {}
        if card.skills is not None or card.skill_groups is not None:
            groups = self._known("skillGroups", card.skill_groups or (), catalog.schools)
            own = card.skills
            if own is None:
                own = template.default_skills if template else ()
            skills = self._known("skills", skill_ids(catalog, own, groups), catalog.skills)
            changes["skills"] = tuple(skills.values())
        if card.equipment is not None:
            equipment = self._known("equipment", card.equipment, catalog.equipment)
            changes["equipment"] = tuple(equipment.values())
        if card.items is not None:
            items = self._known("items", card.items, catalog.items)
            held = [(item, card.items[id]) for id, item in items.items()]
            changes["items"] = tuple((item, count) for item, count in held if count)
        return changes

    def _known(self, key: str, ids: Iterable[str], entries: Mapping[str, E]) -> dict[str, E]:
        missing = [id for id in ids if id not in entries]
        for id in missing:
            hint = suggest(id, entries) if id == missing[0] else ""
            self._problems.append(f'{key}: there is no "{id}".{hint}')
        return {id: entries[id] for id in ids if id in entries}

    def _stats(self, template: Combatant | None) -> Stats | None:
        usual = _camel_fields(template.stats) if template else {}
        data = {"stats": usual | self._card.stats}
        try:
            stats = stored(_WithStats.model_validate(data).stats, Stats)
        except ValidationError as error:
            self._problems += described(error, data, "")
            return None
        if (self._card.current_body or 0) > stats.body:
            self._problems.append(f"currentBody: should be at most its body, {stats.body}")
        return stats


def dump(battle: Battle, custom: Pack, catalog: Catalog, built_in: Catalog) -> str:
    """A configuration that gives this battle on any machine.

    It carries every entry that is not built in.
    """
    carried = Catalog().plus(custom, _entries_used(battle, custom, catalog))
    data = {
        "schemaVersion": SCHEMA_VERSION,
        "controls": _without_nulls(_camel_fields(battle.controls)),
        "teams": [[_card(fighter, carried) for fighter in team] for team in battle.teams],
        **_entries_beyond(built_in, carried),
    }
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def _entries_used(battle: Battle, custom: Pack, catalog: Catalog) -> Pack:
    """The battle's templates, and the cards of its fighters and of every template."""
    ids = [fighter.template for fighter in battle.fighters]
    templates = [catalog.combatants[id] for id in ids if id in catalog.combatants]
    fighters = [fighter_of(template, catalog) for template in (*custom.combatants, *templates)]
    fighters += battle.fighters
    return Pack(
        combatants=tuple(templates),
        skills=tuple(skill for fighter in fighters for skill in fighter.skills),
        equipment=tuple(piece for fighter in fighters for piece in fighter.equipment),
        items=tuple(item for fighter in fighters for item, _ in fighter.items),
    )


def _entries_beyond(built_in: Catalog, carried: Catalog) -> dict[str, Any]:
    """The JSON lists of the entries that are not as they are built in."""
    lists = {}
    for kind in KINDS:
        usual = getattr(built_in, kind)
        own = [entry for id, entry in getattr(carried, kind).items() if entry != usual.get(id)]
        lists[kind] = as_written(Pack(**{kind: own})).get(kind, ())
        for entry, written in zip(own, lists[kind], strict=True):
            written.update(uninherited(entry, usual.get(entry.id)))
    return lists


def _card(fighter: Fighter, carried: Catalog) -> dict[str, Any]:
    card = WrittenFighter(
        template=fighter.template if fighter.template in carried.combatants else None,
        name=fighter.name,
        type=fighter.side,
        stats=_camel_fields(fighter.stats),
        skills=tuple(skill.id for skill in fighter.skills),
        equipment=tuple(piece.id for piece in fighter.equipment),
        items={item.id: count for item, count in fighter.items},
        current_body=fighter.body if fighter.wounds else None,
    )
    return _without_nulls(_camel_fields(card))


def _camel_fields(model: Frozen) -> dict[str, Any]:
    return {to_camel(name): value for name, value in model}


def _without_nulls(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value is not None}
