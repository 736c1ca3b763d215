"""A team as it is typed: "barbarian with battle axe and helmet, 2 orcs with body 3"."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import count_and_name, number, plural, typed
from gmscreen.catalog.catalog import MAX_TEAM, Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import Ability, Entry, Equipment
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.catalog.lineup import full_name
from gmscreen.catalog.outfitting import (
    FIELDS,
    check_attack_counts,
    quantity,
    toggle_equipment,
    toggle_skills,
    with_fields,
    with_quantity,
    without_hand_weapons,
)

STAT_NAMES = {label.lower(): stat for stat, label in FIELDS.items() if stat != "name"} | {
    "defense": "defense",
    "defence": "defense",
    "movement dice": "movement_dice",
}
"""The fields that can be typed, by each of their names."""
_ANY_STAT = "|".join(sorted(STAT_NAMES, key=len, reverse=True))
_STAT_FIRST = re.compile(rf"(?P<stat>{_ANY_STAT}) (?P<value>-?[0-9]\S*|hero|minion|monster)")
_STAT_LAST = re.compile(rf"(?P<value>-?[0-9]\S*) (?P<stat>{_ANY_STAT})(?: dice| points?)?")
_JOINT = re.compile(r"([,;+]|(?<![^ ,;+])(?:and|&|with|without)(?![^ ,;+]))", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an?|the) ")
_MOST_JOINTS_IN_NAME = 4

Change = Callable[[Fighter, bool], Fighter]
"""Gives a fighter something, or with False takes it away."""


class _Phrase(NamedTuple):
    """The words between two joints, and the joint before them."""

    joint: str
    words: str


@dataclass
class _Group:
    """So many like figures. `giving` is True after "with", and False after "without"."""

    count: int
    fighter: Fighter
    giving: bool | None = None
    fields: dict[str, str] = field(default_factory=dict)
    changes: list[tuple[Change, bool]] = field(default_factory=list)

    def fighters(self) -> list[Fighter]:
        fighter = with_fields(self.fighter, self.fields) if self.fields else self.fighter
        for change, giving in self.changes:
            fighter = change(fighter, giving)
        if "attack" in self.fields:
            fighter = without_hand_weapons(fighter, among=self.fighter.equipment)
            check_attack_counts(fighter)
        return [fighter] * self.count


def muster(text: str, catalog: Catalog, others: Sequence[Fighter] = ()) -> tuple[Fighter, ...]:
    """The cards of a typed team. It may name `others`, where the catalog has no such figure."""
    groups = _TeamReader(catalog, others).groups(text)
    if sum(group.count for group in groups) > MAX_TEAM:
        raise GmError(f"That is too many figures: the limit is {MAX_TEAM}.")
    return tuple(fighter for group in groups for fighter in group.fighters())


class _TeamReader:
    def __init__(self, catalog: Catalog, others: Sequence[Fighter]) -> None:
        self._catalog = catalog
        self._others = {name: card for card in others for name in _names(card.name)}
        self._changes = dict(_changes(catalog))

    def groups(self, text: str) -> list[_Group]:
        groups: list[_Group] = []
        for joint, words in self._phrases(text):
            last = groups[-1] if groups else None
            if joint in ("with", "without"):
                if last is None or not words:
                    raise GmError(f'"{joint}" needs a figure before it, and a card or stat after.')
                last.giving = joint == "with"
                self._amend(last, words)
            elif words and last and self._goes_on(last, joint, words):
                self._amend(last, words)
            elif words:
                groups.append(self._group(words))
        return groups

    def _phrases(self, text: str) -> Iterator[_Phrase]:
        """A name that has a joint in it, such as "Hammer and Tongs", stays whole."""
        parts = ["", *_JOINT.split(" ".join(typed(text).split()))]
        at = 0
        while at < len(parts):
            furthest = min(len(parts), at + 2 + 2 * _MOST_JOINTS_IN_NAME)
            for end in range(furthest, at, -2):
                words = "".join(parts[at + 1 : end]).strip()
                if self._figure(words) or self._change(words):
                    break
            yield _Phrase(parts[at].lower(), words)
            at = end

    def _goes_on(self, group: _Group, joint: str, words: str) -> bool:
        """Whether some words add to what a group has, rather than name the next figure."""
        if group.giving is None:
            return False
        is_extra = bool(self._change(words) or _stat(words))
        if joint in ("and", "&"):
            return is_extra or not self._figure(words)
        return is_extra and not self._figure(words)

    def _figure(self, words: str) -> _Group | None:
        for count, name in ((1, words), count_and_name(words)):
            template = self._catalog.find_figure(name)
            if template:
                return _Group(count, fighter_of(template, self._catalog))
            if name.casefold() in self._others:
                return _Group(count, self._others[name.casefold()])
        return None

    def _group(self, words: str) -> _Group:
        group = self._figure(words)
        if group:
            return group
        if self._change(words) or _stat(words):
            raise GmError(f'"{words}" is not a figure. Give it to one, as in "orc with {words}".')
        raise self._catalog.no_such_figure(count_and_name(words)[1])

    def _change(self, words: str) -> Change | None:
        words = words.casefold()
        for count, name in ((1, words), count_and_name(words), (1, _ARTICLE.sub("", words))):
            if name in self._changes:
                return partial(self._changes[name], count)
        return None

    def _amend(self, group: _Group, words: str) -> None:
        change = self._change(words)
        stat = _stat(words)
        if change:
            group.changes.append((change, bool(group.giving)))
        elif stat and group.giving:
            group.fields |= stat
        elif stat:
            raise GmError(f'A stat cannot be taken away. Write "with {words}".')
        elif words.casefold() in STAT_NAMES:
            raise GmError(f'"{words}" needs a value, as in "with body 3".')
        else:
            catalog = self._catalog
            kinds = (catalog.equipment, catalog.skills, catalog.items, catalog.combatants)
            hint = suggest(words, (entry.name for kind in kinds for entry in kind.values()))
            raise GmError(f'There is no card or stat called "{words}".{hint}')


def _stat(words: str) -> dict[str, str]:
    """The field that "body 3" or "3 Body" sets, if any."""
    found = _STAT_FIRST.fullmatch(words.lower()) or _STAT_LAST.fullmatch(words.lower())
    return {STAT_NAMES[found["stat"]]: found["value"]} if found else {}


def _names(name: str) -> tuple[str, str]:
    return plural(name).casefold(), name.casefold()


def _changes(catalog: Catalog) -> Iterator[tuple[str, Callable[[int, Fighter, bool], Fighter]]]:
    """What each name of a card does. Of two cards with one name, the later has it."""
    for school, ids in catalog.schools.items():
        spells = [catalog.skills[id] for id in ids]
        yield f"{school} spells".casefold(), partial(_learn, spells)
    cards: list[tuple[Entry, Callable[[int, Fighter, bool], Fighter]]] = []
    cards += ((item, partial(_carry, item)) for item in catalog.items.values())
    cards += ((skill, partial(_learn_by_name, catalog, skill)) for skill in catalog.skills.values())
    cards += ((piece, partial(_wear, piece)) for piece in catalog.equipment.values())
    yield from ((name, change) for card, change in cards for name in _names(card.name))
    yield from ((card.id.casefold(), change) for card, change in cards)
    for skill in catalog.skills.values():
        for name in (skill.id, full_name(skill)):
            yield name.casefold(), partial(_learn, [skill])


def _check(fighter: Fighter, name: str, count: int, giving: bool, has_it: bool) -> None:
    if count != 1:
        raise GmError(f"Only items come in numbers, and {name} is not one.")
    if not giving and not has_it:
        raise GmError(f"{fighter.name} has no {name} to go without.")


def _wear(piece: Equipment, count: int, fighter: Fighter, giving: bool) -> Fighter:
    has_it = any(worn.id == piece.id for worn in fighter.equipment)
    _check(fighter, piece.name, count, giving, has_it)
    return fighter if has_it == giving else toggle_equipment(fighter, piece)


def _learn(skills: Sequence[Ability], count: int, fighter: Fighter, giving: bool) -> Fighter:
    ids = {skill.id for skill in skills}
    known = [skill for skill in fighter.skills if skill.id in ids]
    _check(fighter, skills[0].name, count, giving, bool(known))
    if not giving:
        return toggle_skills(fighter, known)
    return fighter if len(known) == len(ids) else toggle_skills(fighter, skills)


def _learn_by_name(
    catalog: Catalog, skill: Ability, count: int, fighter: Fighter, giving: bool
) -> Fighter:
    namesake = catalog.skill_named(skill.name, fighter.side == "minion", fighter.skills)
    return _learn([namesake or skill], count, fighter, giving)


def _carry(item: Ability, count: int, fighter: Fighter, giving: bool) -> Fighter:
    _check(fighter, item.name, 1, giving, quantity(fighter, item) > 0)
    count = number(str(count), f"The number of {plural(item.name)}", 0, MAX_STAT)
    return with_quantity(fighter, item, count if giving else 0)
