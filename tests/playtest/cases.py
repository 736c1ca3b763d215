"""Quests and parties of every kind, each from one number."""

import random
from dataclasses import replace
from itertools import product

from gmscreen.catalog.fighter import fighter_of
from gmscreen.catalog.loadout import clash
from gmscreen.heroes.items import item_of
from gmscreen.heroes.party import Party
from gmscreen.heroes.recruiting import BASE_HEROES, recruited
from gmscreen.quest.plan.steps import SIZES
from gmscreen.quest.play.quest import QuestBegun, begin
from gmscreen.quest.play.sight import in_view_from, ways_on
from gmscreen.quest.playtest.setup import STYLES, Tactics, room_setup, setup_of
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.session.game_data import GameData, shipped_catalog, shipped_library
from tests.quest.test_playable import rolled

CATALOG = shipped_catalog()
ALL_TACTICS = [Tactics(*choice) for choice in product(STYLES, *[(False, True)] * 3)]
DREAD_SPELLS = [spell for spell in CATALOG.skills.values() if spell.school == "dread"]


def setup_for(quest, heroes=(), from_start=False):
    return setup_of(quest, CATALOG, shipped_library(), heroes, from_start)


def drawn(scenario, board=None):
    box = GameData().box
    blank = begin(QuestBegun(number=1, seed=0, size="", box=box.but(board=board or box.board)))
    return replace(blank, scenario=scenario)


def party_of(*ids):
    return recruited([fighter_of(CATALOG.figure(id), CATALOG) for id in ids], Party())


def carrying(hero, *cards):
    """A hero with more things. Gear takes the place of what it clashes with, but for weapons."""
    for card in cards:
        if card.id in CATALOG.equipment and not card.is_weapon:
            kept = (item for item in hero.inventory if not (item.gear and clash(item.gear, card)))
            hero = hero.but(inventory=tuple(kept))
        hero = hero.gaining(item_of(card).but(readied=card.id in CATALOG.equipment))
    return hero


def motley_party(rng):
    """Heroes of any box and mercenaries, with any gear and potions."""
    everyone = [figure.id for figure in CATALOG.combatants.values() if figure.type == "hero"]
    ids = [*rng.sample(BASE_HEROES, rng.randint(1, 4)), *rng.sample(everyone, rng.randint(0, 3))]
    gear, items = list(CATALOG.equipment.values()), list(CATALOG.items.values())
    reaching = [CATALOG.equipment[f"weapon.{id}"] for id in ("crossbow", "longsword", "staff")]
    return [
        carrying(hero, rng.choice(reaching + gear), *rng.sample(gear, 2), *rng.sample(items, 2))
        for hero in party_of(*ids)
    ]


def with_sorcerers(quest, rng):
    """A third of the monsters get Dread spells."""
    casters = [
        monster.but(spells=tuple(rng.sample(DREAD_SPELLS, 3)))
        for monster in quest.scenario.of_kind("monster")
        if rng.random() < 1 / 3
    ]
    return replace(quest, scenario=with_pieces(quest.scenario, *casters))


def with_armed_monsters(quest, rng):
    """Half of the monsters get a weapon that reaches, and any other gear."""
    gear = list(CATALOG.equipment.values())
    reaching = [CATALOG.equipment[f"weapon.{id}"] for id in ("elven_bow", "crossbow", "longsword")]
    armed = [
        monster.but(gear=(rng.choice(reaching), rng.choice(gear)))
        for monster in quest.scenario.of_kind("monster")
        if rng.random() < 1 / 2
    ]
    return replace(quest, scenario=with_pieces(quest.scenario, *armed))


def in_mid_play(setup, rng):
    """Some ways taken, with wounds, spent spells, slain monsters and sprung pits behind."""
    quest = setup.quest
    board, scenario, play = quest.board, quest.scenario, quest.play
    here = scenario.start.squares[0]
    play = replace(play, here=here, revealed=frozenset(in_view_from(board, scenario, here)))
    for _ in range(rng.randint(1, 8)):
        ways = ways_on(board, scenario, play)
        if ways:
            way = rng.choice(ways)
            revealed = play.revealed.union(in_view_from(board, scenario, way.beyond))
            play = replace(play, here=way.beyond, revealed=revealed, opened=play.opened | {way.id})
    met = [piece for piece in scenario.pieces.values() if play.revealed & set(piece.squares)]
    pits = [piece.id for piece in met if piece.trap and piece.trap.leaves == "pit"]
    wounds = {hero.id: rng.randrange(hero.body) for hero in play.heroes}
    wounds |= {piece.id: rng.randint(0, 2) for piece in met if piece.kind == "monster"}
    cast = {(hero.id, spell.id): 1 for hero in play.heroes for spell in hero.spells[::2]}
    spent = dict.fromkeys(pits, "sprung")
    play = replace(play, wounds=wounds, cast=cast, spent=spent, found=frozenset(pits))
    return replace(setup, quest=replace(quest, play=play))


def case(number, quest=None):
    """A rolled quest, or the one given, with some party, in some state."""
    rng = random.Random(number)
    quest = quest or rolled(number, SIZES[number % len(SIZES)])
    if rng.random() < 0.5:
        quest = with_sorcerers(quest, rng)
    if number % 3 == 1:
        quest = with_armed_monsters(quest, random.Random(-number))
    setup = setup_for(quest, motley_party(rng) if rng.random() < 0.6 else ())
    if rng.random() < 0.25:
        return in_mid_play(setup, rng)
    if rng.random() < 0.1:
        return room_setup(setup, rng.choice(sorted(quest.scenario.rooms))) or setup
    return setup


def table_case(number, quest=None):
    """A case as a whole quest, without the figures that have no stats, which the bots leave out."""
    rng = random.Random(number)
    quest = quest or rolled(number, SIZES[number // 2 % len(SIZES)])
    pieces = quest.scenario.pieces.items()
    played = {id: one for id, one in pieces if one.stats or one.kind not in ("monster", "ally")}
    quest = replace(quest, scenario=replace(quest.scenario, pieces=played))
    for change in (with_sorcerers, with_armed_monsters):
        if rng.random() < 0.4:
            quest = change(quest, rng)
    setup = setup_for(quest, motley_party(rng) if rng.random() < 0.7 else ())
    return in_mid_play(setup, rng) if rng.random() < 0.15 else setup
