"""The party as the GM chooses it: who takes each seat, under what name, with which spells."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, distinct, listed, sentence
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import MAX_NAME, Combatant
from gmscreen.catalog.fighter import fighter_of, skill_ids
from gmscreen.heroes.outfitting import without_winnings
from gmscreen.heroes.party import COMMON, Party
from gmscreen.heroes.recruiting import recognised, unused_id
from gmscreen.heroes.sheet import Hero, hero_of

MAX_SEATS = 6


class Seat(NamedTuple):
    """A place in the party. `hero_id` is whoever sat there before, if anyone did."""

    template: str
    name: str
    groups: tuple[str, ...] = ()
    hero_id: str = ""


_NOBODY = Seat("nobody", "")
_LIKENESSES: tuple[Callable[[Seat, Hero], bool], ...] = (
    lambda seat, hero: seat.template == hero.template and seat.name == hero.name,
    lambda seat, hero: seat.template == hero.template and seat.hero_id == hero.id,
    lambda seat, hero: seat.template == hero.template,
)


def seat_of(hero: Hero) -> Seat:
    """The seat that leaves a hero as they are."""
    groups = dict.fromkeys(spell.school for spell in hero.spells if spell.school)
    return Seat(hero.template, hero.name, tuple(groups), hero.id)


def usual_seat(template: Combatant, catalog: Catalog) -> Seat:
    """A hero as the pack has them."""
    return seat_of(hero_of(fighter_of(template, catalog), id=""))


def playable(catalog: Catalog) -> list[Combatant]:
    """The figures of all packs that are on the heroes' side."""
    return [figure for figure in catalog.combatants.values() if figure.type == "hero"]


def heroes_groups(catalog: Catalog) -> list[str]:
    """The spell groups, without those that only monsters know."""
    known: dict[str, set[str]] = {"hero": set(), "minion": set()}
    for figure in catalog.combatants.values():
        ids = skill_ids(catalog, figure.default_skills, figure.default_skill_groups)
        known[figure.type].update(catalog.skills[id].school for id in ids if id in catalog.skills)
    return sorted(set(catalog.schools) - (known["minion"] - known["hero"]))


def seated(
    seats: Sequence[Seat], party: Party, catalog: Catalog, allies: Sequence[Hero] = ()
) -> tuple[Hero, ...]:
    """A sheet for each seat. One of the same kind as a hero of the party is that same person."""
    if not 1 <= len(seats) <= MAX_SEATS:
        raise GmError(f"A party has 1 to {MAX_SEATS} heroes.")
    if not all(0 < len(seat.name) <= MAX_NAME for seat in seats):
        raise GmError(f"A name must have 1 to {MAX_NAME} characters.")
    others = [COMMON.name, *(ally.name for ally in allies)]
    names = distinct([seat.name for seat in seats], others)
    seats = [seat._replace(name=name) for seat, name in zip(seats, names, strict=True)]
    candidates = [hero for hero in (*party.heroes, *party.absent) if hero not in allies]
    fallen = {hero.id for hero in party.fallen}
    # One who takes a dead hero's seat is new, whoever of that class is at home.
    claims = [_NOBODY if seat.hero_id in fallen else seat for seat in seats]
    known = recognised(claims, candidates, _LIKENESSES)
    taken = {holder.id for holder in party.holders}
    heroes = []
    for place, seat in enumerate(seats):
        if place in known:
            hero = without_winnings(known[place])
        else:
            card = fighter_of(catalog.figure(seat.template), catalog)
            hero = hero_of(card, unused_id(seat.name, taken))
        taken.add(hero.id)
        heroes.append(_with_groups(hero.but(name=seat.name), seat.groups, catalog))
    return tuple(heroes)


def _with_groups(hero: Hero, groups: Sequence[str], catalog: Catalog) -> Hero:
    """The groups that the hero had stay as they were, and so do spells of no group."""
    kept = [spell for spell in hero.spells if not spell.school or spell.school in groups]
    new_groups = [group for group in groups if group not in seat_of(hero).groups]
    for group in new_groups:
        if group not in catalog.schools:
            raise GmError(f'There is no spell group called "{group}".')
    learnt = [catalog.skills[id] for id in skill_ids(catalog, (), new_groups)]
    return hero.but(spells=(*kept, *learnt))


def against_seating(heroes: Sequence[Hero], catalog: Catalog) -> list[str]:
    """A sentence for each way in which the party's spell groups break the rules."""
    groups = {hero.name: seat_of(hero).groups for hero in heroes}
    shared: dict[str, list[str]] = {}
    for group in dict.fromkeys(chain.from_iterable(groups.values())):
        casters = [name for name, known in groups.items() if group in known]
        if len(casters) > 1:
            shared.setdefault(listed(casters), []).append(sentence(group))
    reasons = [f"{who} would share the {listed(names)} spells." for who, names in shared.items()]
    for hero in heroes:
        template = catalog.combatants.get(hero.template)
        if template is None:
            continue
        allowed = len(usual_seat(template, catalog).groups)
        if len(groups[hero.name]) > allowed:
            most = f"only {counted(allowed, 'spell group')}" if allowed else "no spell group"
            reasons.append(f"{hero.name} may have {most}.")
    return reasons
