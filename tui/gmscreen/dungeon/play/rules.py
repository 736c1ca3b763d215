"""Warhammer Quest's rules, as pure functions of dice that were rolled or typed."""

MAX_SKILL = 10
FEAR_PENALTY = 1
TERROR_PENALTY = 2
TRIPPED_BONUS = 2
SPELL_BONUS = 2
"""What Ogre Strength adds to Strength, and Iron Skin to Toughness."""


def to_hit(attacker: int, defender: int) -> int:
    """The least roll on 1D6 that hits, from the two Weapon Skills."""
    if attacker > defender:
        return 2 if attacker > 2 * defender else 3
    if defender <= 2 * attacker:
        return 4
    return 5 if defender <= 3 * attacker else 6


def modified(needed: int, bonus: int) -> int:
    """The least roll that hits with a bonus or a penalty. A 1 always misses and a 6 always hits."""
    return max(2, min(needed - bonus, 6))


def wounds_caused(damage: int, protection: int) -> int:
    """What is left of dice and Strength after Toughness, armour and Ignore Pain."""
    return max(0, damage - protection)


def great_axe(one: int, other: int) -> int:
    """The better of two dice, or both if they match. A double 1 is a trip, and does nothing."""
    if one == other == 1:
        return 0
    return one + other if one == other else max(one, other)


def keeps_nerve(die: int, level: int, fear: int) -> bool:
    """Whether a warrior beats a monster's Fear or Terror."""
    return die + level > fear


def breaks_free(die: int, strength: int) -> bool:
    """Whether a warrior gets out of a web."""
    return die + strength >= 7


def goes_berserk(die: int, kills: int) -> bool:
    """Whether the Barbarian gains an attack. A 1 never does it."""
    return die > 1 and die + kills >= 6


def runs_away(die: int, left: int) -> bool:
    """Whether monsters that Break do so, after a turn with losses."""
    return die >= left


def dies_leaping(die: int) -> bool:
    """Whether a Deathleap is the end of the monster."""
    return die >= 3
