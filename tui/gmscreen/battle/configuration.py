"""A battle as a file: its controls, its cards, and the custom entries that they need."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import Field, ValidationError, field_validator
from pydantic.alias_generators import to_camel

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.problems import described, refuse
from gmscreen.battle.setup import MAX_CARDS, Battle, Controls, check_team
from gmscreen.catalog.catalog import KINDS, MAX_TEAM, Catalog
from gmscreen.catalog.effects import MAX_STAT, PackModel, Stat, without_slips
from gmscreen.catalog.entries import Name, Pack, Side, Stats
from gmscreen.catalog.fighter import Fighter, fighter_of, skill_ids

E = TypeVar("E")


class Card(PackModel):
    """One figure of a team. Its fields replace its template's, except `stats`, which merges."""

    template: Name | None = None
    name: Name | None = None
    type: Side | None = None
    stats: dict[str, Any] = {}
    skills: tuple[Name, ...] | None = Field(default=None, max_length=MAX_CARDS)
    skill_groups: tuple[Name, ...] | None = Field(default=None, max_length=MAX_CARDS)
    equipment: tuple[Name, ...] | None = Field(default=None, max_length=MAX_CARDS)
    items: dict[Name, Stat] | None = Field(default=None, max_length=MAX_CARDS)
    current_body: int | None = Field(default=None, ge=1, le=MAX_STAT)

    @field_validator("stats")
    @classmethod
    def _refuse_slips_in_stats(cls, stats: dict[str, Any]) -> Any:
        """Once merged with a template's, a mistyped stat would look like another tool's key."""
        return {to_camel(key): value for key, value in without_slips(Stats, stats).items()}


class Configuration(Pack):
    """A pack that also holds two teams."""

    controls: Controls = Field(default_factory=Controls)
    teams: tuple[tuple[Card, ...], ...]

    @field_validator("teams", mode="before")
    @classmethod
    def _two_teams(cls, teams: Any) -> Any:
        if not isinstance(teams, list) or len(teams) != 2:
            raise ValueError("should be a list of two teams")
        if any(isinstance(team, list) and len(team) > MAX_TEAM for team in teams):
            raise ValueError(f"the limit is {MAX_TEAM} figures a team")
        return teams


class Loaded(NamedTuple):
    """What a configuration holds."""

    battle: Battle
    custom: Pack


def is_configuration(data: Any) -> bool:
    """Whether parsed JSON is meant as a configuration rather than a pack."""
    return isinstance(data, dict) and not data.keys().isdisjoint(("teams", "controls"))


def load(path: Path, data: Any, catalog: Catalog) -> Loaded:
    """The battle in a file's parsed JSON. One fault refuses it, naming every fault."""
    (configuration,) = catalog.validate({path: data}, Configuration)
    catalog = catalog.plus(configuration)
    teams: tuple[list[Fighter], list[Fighter]] = ([], [])
    problems: list[str] = []
    for team, cards in enumerate(configuration.teams):
        for place, card in enumerate(cards, 1):
            try:
                teams[team].append(_fighter(card, catalog))
            except GmError as error:
                problems += (
                    f"{path}: team {team + 1}, card {place}, {line}"
                    for line in str(error).splitlines()
                )
    refuse(problems)
    custom = Pack(schema_version=1, **{kind: getattr(configuration, kind) for kind in KINDS})
    return Loaded(
        Battle(teams=(tuple(teams[0]), tuple(teams[1])), controls=configuration.controls), custom
    )


def _fighter(card: Card, catalog: Catalog) -> Fighter:
    try:
        template = catalog.figure(card.template) if card.template else None
    except GmError as error:
        raise GmError(f"template: {error}") from error
    usual = fighter_of(template, catalog) if template else None
    problems = [
        f"{key}: is missing" for key in ("name", "type") if not usual and getattr(card, key) is None
    ]

    def known(key: str, ids: Iterable[str], entries: Mapping[str, E]) -> dict[str, E]:
        missing = [id for id in ids if id not in entries]
        problems.extend(
            f'{key}: there is no "{id}".{suggest(id, entries) if id == missing[0] else ""}'
            for id in missing
        )
        return {id: entries[id] for id in ids if id in entries}

    groups = known("skillGroups", card.skill_groups or (), catalog.schools)
    own = card.skills if card.skills is not None else template.default_skills if template else ()
    changes: dict[str, Any] = {}
    if card.skills is not None or card.skill_groups is not None:
        changes["skills"] = tuple(
            known("skills", skill_ids(catalog, own, groups), catalog.skills).values()
        )
    if card.equipment is not None:
        changes["equipment"] = tuple(known("equipment", card.equipment, catalog.equipment).values())
    if card.items is not None:
        items = known("items", card.items, catalog.items)
        changes["items"] = tuple(
            (item, card.items[id]) for id, item in items.items() if card.items[id]
        )
    data = {"stats": (usual.stats.model_dump(by_alias=True) if usual else {}) | card.stats}
    try:
        stats = _WithStats.model_validate(data).stats
    except ValidationError as error:
        problems += described(error, data, "")
    else:
        if (card.current_body or 0) > stats.body:
            problems.append(f"currentBody: should be at most its body, {stats.body}")
    refuse(problems)
    blank = usual or Fighter(name="", side="minion", stats=stats)
    wounds = stats.body - (card.current_body or stats.body)
    fighter = blank.but(
        name=card.name or blank.name,
        side=card.type or blank.side,
        stats=stats,
        wounds=wounds,
        **changes,
    )
    check_team((fighter,))
    return fighter


class _WithStats(PackModel):
    stats: Stats


def dump(battle: Battle, custom: Pack, catalog: Catalog, built_in: Catalog) -> str:
    """A configuration that gives this battle on any machine: it carries every entry that is not built in."""
    templates = [
        catalog.combatants[f.template] for f in battle.fighters if f.template in catalog.combatants
    ]
    fighters = [
        *(fighter_of(template, catalog) for template in (*custom.combatants, *templates)),
        *battle.fighters,
    ]
    used = Pack(
        schema_version=1,
        combatants=tuple(templates),
        skills=tuple(skill for fighter in fighters for skill in fighter.skills),
        equipment=tuple(piece for fighter in fighters for piece in fighter.equipment),
        items=tuple(item for fighter in fighters for item, _ in fighter.items),
    )
    carried = Catalog().plus(custom, used)
    data = {
        "schemaVersion": 1,
        "controls": battle.controls.model_dump(by_alias=True, exclude_none=True),
        "teams": [[_card(fighter, carried) for fighter in team] for team in battle.teams],
    }
    for kind in KINDS:
        entries = [
            entry
            for id, entry in getattr(carried, kind).items()
            if entry != getattr(built_in, kind).get(id)
        ]
        data[kind] = [entry.model_dump(by_alias=True, exclude_defaults=True) for entry in entries]
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def _card(fighter: Fighter, carried: Catalog) -> dict[str, Any]:
    card = Card(
        template=fighter.template if fighter.template in carried.combatants else None,
        name=fighter.name,
        type=fighter.side,
        stats=fighter.stats.model_dump(by_alias=True),
        skills=tuple(skill.id for skill in fighter.skills),
        equipment=tuple(piece.id for piece in fighter.equipment),
        items={item.id: count for item, count in fighter.items},
        current_body=fighter.body if fighter.wounds else None,
    )
    return {
        key: value for key, value in card.model_dump(by_alias=True).items() if value is not None
    }
