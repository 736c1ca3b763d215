"""Which of the shipped cards, figures, traps and twists some plays have brought into play."""

import random
from dataclasses import replace
from functools import partial

from gmscreen.catalog.entries import Equipment
from gmscreen.heroes.items import item_of
from gmscreen.quest.generation.twist_sites import TABLE, TwistSites
from gmscreen.quest.playtest.cards import is_played
from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.replay import record_play
from gmscreen.quest.scenario.changing import monster_of, with_pieces
from gmscreen.quest.scenario.traps import known_traps
from gmscreen.rolling.chance import Chance
from gmscreen.session.game_data import shipped_library
from tests.playtest.cases import ALL_TACTICS, CATALOG, DREAD_SPELLS, party_of, setup_for
from tests.quest.test_playable import rolled

TWISTS = shipped_library()[TABLE].outcomes
CARDS = {**CATALOG.skills, **CATALOG.items, **CATALOG.equipment}
NEVER_PLAYED = {card.id for card in CATALOG.items.values() if not any(map(is_played, card.steps))}
"""Items that only tell the GM to move figures. The playtest names them as left out."""
EVERYTHING = frozenset(
    [
        *(("card", id) for id in CARDS.keys() - NEVER_PLAYED),
        *(("figure", id) for id in CATALOG.combatants),
        *(("trap", id) for id in known_traps()),
        *(("twist", row.text) for row in TWISTS),
    ]
)
_HERO_SPELLS = [one for one in CATALOG.skills.values() if one.school not in ("", "dread")]
_MOST_SHOWCASES = 150


def covered_by(recording):
    """What was cast, used, struck with, worn under a blow, fought, sprung or set off."""
    covered = set()
    for move in recording.moves:
        figure = recording.figures.get(move.who)
        if move.event == Event.USED:
            covered.add(("card", move.what.card.id))
        elif move.event == Event.ARMED:
            innate = (spell for spell in figure.spells if spell.type == "trait")
            covered.update(("card", card.id) for card in (move.what.gear, *innate) if card)
            covered.add(("figure", figure.template))
        elif move.event == Event.DEFENDED:
            covered.update(("card", gear.id) for gear in figure.gear if not gear.is_weapon)
            covered.add(("figure", figure.template))
        elif move.event == Event.SPRANG:
            covered.add(("trap", move.what.trap.id))
        elif move.event == Event.TWISTED:
            covered.add(("twist", move.what.text.partition(".")[0]))
    return covered


def showcases():
    """Plays of small quests, each made and picked for what those before it have not covered."""
    missing = set(EVERYTHING)
    for seed in range(_MOST_SHOWCASES):
        if not missing:
            return
        packed = Packed(_showcase(seed, missing))
        covers = {one: covered_by(record_play(packed, one, seed, 0)) for one in ALL_TACTICS[::3]}
        tactics = max(covers, key=lambda one: len(covers[one] & missing))
        if covers[tactics] & missing:
            missing -= covers[tactics]
            yield packed, tactics, seed


def _showcase(seed, missing):
    rng = random.Random(seed)

    def wanted(kind, things, count, name=lambda thing: thing.id):
        things = rng.sample(list(things), len(things))
        return sorted(things, key=lambda thing: (kind, name(thing)) not in missing)[:count]

    quest = rolled(
        seed, "6" if seed < _MOST_SHOWCASES // 2 else "14"
    )  # Some twists need more rooms.
    sites = TwistSites(quest.board, replace(quest.scenario, notes={}), CATALOG)
    for row in wanted("twist", TWISTS, 6, lambda row: row.text):
        note = sites.note_for(row, Chance(seed, row.text), None)
        if note:
            sites = sites.with_note(note.but(id=row.text))
    heroes = [figure for figure in CATALOG.combatants.values() if figure.type == "hero"]
    kinds = [figure for figure in CATALOG.combatants.values() if figure.type != "hero"]
    pieces = sites.scenario.of_kind("monster")[::2]
    monsters = [
        _replaced(piece, kind, wanted("card", DREAD_SPELLS, rng.randint(0, 1)))
        for piece, kind in zip(pieces, wanted("figure", kinds, len(pieces)), strict=True)
    ]
    party = party_of(*(hero.id for hero in wanted("figure", heroes, 4)))
    party = [_outfitted(hero, partial(wanted, "card")) for hero in party]
    return setup_for(replace(quest, scenario=with_pieces(sites.scenario, *monsters)), party)


def _replaced(piece, kind, spells):
    monster = monster_of(kind, piece.id, piece.area, CATALOG)
    return monster.but(squares=piece.squares, loot=piece.loot, spells=(*monster.spells, *spells))


def _outfitted(hero, wanted):
    weapons = [gear for gear in CATALOG.equipment.values() if gear.is_weapon]
    others = [gear for gear in CATALOG.equipment.values() if not gear.is_weapon]
    cards = (*wanted(weapons, 1), *wanted(others, 1), *wanted(CATALOG.items.values(), 3))
    inventory = tuple(item_of(card).but(readied=isinstance(card, Equipment)) for card in cards)
    return hero.but(inventory=inventory, spells=(*hero.spells, *wanted(_HERO_SPELLS, 2)))
