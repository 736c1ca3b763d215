"""Exactly who fights: how each card differs from its template, and what fights leave out."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from gmscreen.base.words import counted, listed, plural
from gmscreen.catalog.card_words import futility
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Ability, Equipment
from gmscreen.catalog.fighter import Fighter, fighter_of
from gmscreen.catalog.loadout import clash, loadout_of
from gmscreen.catalog.outfitting import FIELDS, fields_of


def team_words(team: Sequence[Fighter], catalog: Catalog) -> str:
    """Such as "Elf with Helmet, 2 Orcs with Body 3"."""
    groups = _runs(team)
    return ", ".join(_so_many(count, card) + changes(card, catalog) for card, count in groups)


def team_lines(team: Sequence[Fighter], catalog: Catalog) -> list[str]:
    """A line for each run of like cards, with all that it fights with."""
    return [
        f"{_so_many(count, card)}{changes(card, catalog)}: {_in_full(card)}"
        for card, count in _runs(team)
    ]


def _runs(team: Sequence[Fighter]) -> list[tuple[Fighter, int]]:
    """Only neighbours are counted together, since a team acts in order."""
    return [(card, len(list(run))) for card, run in groupby(team)]


def _so_many(count: int, fighter: Fighter) -> str:
    return fighter.name if count == 1 else f"{count} {plural(fighter.name)}"


def changes(fighter: Fighter, catalog: Catalog) -> str:
    """What follows a card's name, such as " with Body 37". A card with no template has nothing."""
    template = catalog.combatants.get(fighter.template)
    if template is None:
        return ""
    usual = fighter_of(template, catalog)
    before = fields_of(usual)
    gained = [
        f"{FIELDS[field]} {text}"
        for field, text in fields_of(fighter).items()
        if field != "name" and text != before[field]
    ]
    had = _cards(usual)
    has = _cards(fighter) | _namesakes(fighter, usual, catalog)
    gained += [name for card, name in has.items() if had.get(card) != name]
    for piece in usual.equipment:
        if any(clash(piece, worn) for worn in fighter.equipment):
            del had["equipment", piece.id]
    lost = [name for card, name in had.items() if card not in has]
    words = f" with {listed(gained)}" if gained else ""
    return f"{words} without {listed(lost)}" if lost else words


def _namesakes(fighter: Fighter, usual: Fighter, catalog: Catalog) -> dict[tuple[str, str], str]:
    """The full names of the skills that it has gained, whose names alone would mean others."""
    usual_ids = {skill.id for skill in usual.skills}
    names = {}
    for skill in fighter.skills:
        if skill.id in usual_ids:
            continue
        meant = catalog.skill_named(skill.name, fighter.side == "minion", usual.skills)
        if meant and meant.id != skill.id:
            names["skill", skill.id] = full_name(skill)
    return names


def full_name(skill: Ability) -> str:
    """Such as "Sleep (water)", which tells it from another of its name."""
    return f"{skill.name} ({skill.school or skill.id})"


def _cards(fighter: Fighter) -> dict[tuple[str, str], str]:
    """The words for each of its cards, by kind and id."""
    cards = {("equipment", piece.id): piece.name for piece in fighter.equipment}
    cards |= {("skill", skill.id): skill.name for skill in fighter.skills}
    for item, count in fighter.items:
        cards["item", item.id] = item.name if count == 1 else counted(count, item.name)
    return cards


def final_stats(fighter: Fighter) -> dict[str, int]:
    """The numbers that it fights with, once its equipment is counted."""
    loadout = loadout_of(fighter)
    return {
        "attack": loadout.weapons[0].dice,
        "defense": loadout.defense,
        "body": fighter.stats.body,
        "wounds": fighter.wounds,
        "mind": fighter.stats.mind,
        "movement_dice": loadout.movement_dice,
        "move": 0 if loadout.movement_dice else fighter.stats.move or 0,
    }


def _in_full(fighter: Fighter) -> str:
    stats = [
        f"{FIELDS[stat]} {value}"
        for stat, value in final_stats(fighter).items()
        if value or stat in ("attack", "defense", "mind")
    ]
    parts = (", ".join([fighter.side, *stats]), ", ".join(_cards(fighter).values()))
    return "; ".join(filter(None, parts))


def left_out(fighter: Fighter, catalog: Catalog) -> Iterator[tuple[str, str]]:
    """The name of each thing that fights do not play as the table does, and how they differ.

    There are no words for a card that they ignore altogether.
    """
    template = catalog.combatants.get(fighter.template)
    if template and template.in_fights:
        yield template.name, template.full_description
    cards: list[Ability | Equipment] = [*fighter.equipment, *fighter.skills]
    for card in (*cards, *(item for item, _ in fighter.items)):
        if not card.effects:
            yield card.name, ""
        elif isinstance(card, Ability) and futility(card):
            yield card.name, f"It can never work: {futility(card)}."
        elif card.in_fights:
            yield card.name, card.full_description


def left_out_lines(fighters: Sequence[Fighter], catalog: Catalog) -> list[str]:
    """The same for several fighters, each thing once."""
    cards = (card for card, _ in _runs(fighters))
    things = dict.fromkeys(thing for card in cards for thing in left_out(card, catalog))
    ignored = [name for name, words in things if not words]
    lines = [f"Never used: {listed(ignored)}."] if ignored else []
    return lines + [f"{name}: {words}" for name, words in things if words]
