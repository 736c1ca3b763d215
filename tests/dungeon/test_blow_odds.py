"""Every way that a blow's dice can fall, through the real rules, against icepool."""

from collections import Counter
from dataclasses import replace
from functools import partial

import icepool
import pytest
from icepool import d6

from gmscreen.dungeon.play import monster_attacks, warrior_attacks
from tests.dungeon.fights import facing, outcomes

GREAT_AXE = icepool.map(lambda a, b: -99 if a == b == 1 else a + b if a == b else max(a, b), d6, d6)


def wounds(hits, damage):
    return hits.if_else(damage.clip(0, None), 0)


def exact(die):
    return {wounds: die.probability(wounds) for wounds in die.outcomes() if die.quantity(wounds)}


def afraid(fear, needed):
    """Whether a level 1 warrior hits a monster that causes Fear."""
    return (d6 + 1 > fear).if_else(d6 >= needed, d6 >= needed + 1)


@pytest.mark.parametrize(
    ("by", "shoots", "monster", "expected"),
    [
        ("barbarian", False, "Black Orc", wounds(d6 >= 4, d6 + 4 - 4 - 1)),
        ("wizard", False, "Chaos Warrior", wounds(d6 >= 5, d6 + 3 - 4 - 2)),
        ("elf", False, "Troll", wounds(afraid(6, 3), d6 + 3 - 4)),
        ("elf", True, "Black Orc", wounds(d6 >= 4, d6 + 3 - 4 - 1)),
        ("elf", False, "Dark Elf Warrior", wounds((d6 >= 4) & (d6 < 6), d6 + 3 - 3 - 1)),
        ("elf", False, "Daemonette of Slaanesh", wounds(afraid(6, 5), d6 + 3 - 3)),
        ("dwarf", False, "Minotaur", wounds(afraid(5, 4), GREAT_AXE + 3 - 4)),
    ],
)
def test_a_warriors_blow(session, by, shoots, monster, expected):
    dungeon = facing(session, monster)
    (target,) = dungeon.monsters.values()
    dungeon = replace(dungeon, turn=dungeon.turn.but(ambushed=(target.group.id,)))
    strike = partial(warrior_attacks.strike, by=by, target=target.id, shoots=shoots)
    odds = Counter()
    for later, chance in outcomes(dungeon, strike):
        odds[target.left - later.monsters[target.id].left] += chance
    assert odds == exact(expected)


OGRE = d6.map(lambda hit: 0 if hit < 4 else ((2 if hit >= 5 else 1) @ d6 + 4 - 5).clip(0, None))


@pytest.mark.parametrize(
    ("monster", "target", "expected"),
    [
        ("Orc", "barbarian", wounds(d6 >= 4, d6 + 3 - 4)),
        ("Orc", "elf", wounds((d6 >= 4) & (d6 < 6), d6 + 3 - 3)),
        ("Giant Rat", "dwarf", wounds(d6 >= 4, 2 @ d6 + 2 - 5)),
        ("Ghoul", "wizard", 2 @ wounds(d6 >= 4, d6 + 3 - 3)),
        ("Gigantic Spider", "wizard", wounds(d6 >= 3, d6)),
        ("Ogre", "dwarf", 2 @ OGRE),
    ],
)
def test_a_monsters_attacks(session, monster, target, expected):
    dungeon = facing(session, monster)
    tough = dungeon.warriors[target].but(wounds=99, left=99)
    dungeon = replace(dungeon, warriors={target: tough})
    order = monster_attacks.Order(*dungeon.monsters, target)
    odds = Counter()
    for later, chance in outcomes(dungeon, partial(monster_attacks.single_attack, order=order)):
        odds[99 - later.warriors[target].left] += chance
    assert odds == exact(expected)
