"""The profile behind a monster's name: as a table file has it, at a rank, or typed after it."""

import re

from gmscreen.base.words import plural
from gmscreen.dungeon.armies import Rank, armies
from gmscreen.dungeon.play.rules import MAX_SKILL
from gmscreen.dungeon.stat_lines import in_order, read_stat_line
from gmscreen.rolling.library import Library
from gmscreen.rolling.profiles import Profile, single_spaced

_DAMAGE_DICE = re.compile(r"([0-9])(?=D6)")
_GOLD_STEP = 10
_MAX_AMOUNT = 99


def profile_of(text: str, library: Library) -> Profile | None:
    """The profile for a name. Stats typed after the name are laid over what is known."""
    known = known_profile(text, library)
    if known:
        return known
    typed = read_stat_line(text)
    known = known_profile(typed.name, library)
    if known is None:
        return typed if typed.stats else None
    traits = typed.traits if str(typed.traits) else known.traits
    return known.but(stats=in_order(known.stats | typed.stats), traits=traits)


def known_profile(name: str, library: Library) -> Profile | None:
    """The profile of a name, singular or plural, that is in a table file or is a rank of one."""
    name = single_spaced(name)
    profiles = library.profiles
    written = profiles.get(name.casefold()) or profiles.get(plural(name).casefold())
    if written:
        return written.as_met()
    monster, rank = armies().untitled(name)
    if not rank:
        return None
    plain = profiles[monster.casefold()].as_met()
    return _promoted(plain, armies().rank[rank - 1]).but(name=armies().titled(monster, rank))


def gold_of(monster: str, rank: int, library: Library) -> int:
    """What one figure is worth at a rank, or 0 if its profile does not say."""
    own = library.profiles.get(armies().titled(monster, rank).casefold())
    gold = (own or library.profiles[monster.casefold()]).stats.get("Gold")
    if not isinstance(gold, int):
        return 0
    return gold if own else _raised_gold(gold, armies().rank[rank - 1])


def _raised_gold(gold: int, rank: Rank) -> int:
    factor, bonus = rank.gold
    return _GOLD_STEP * round((gold * factor + bonus) / _GOLD_STEP)


def _promoted(profile: Profile, rank: Rank) -> Profile:
    """Special stats stay special."""
    stats = {"Armour": 0, **profile.stats}
    for name, value in stats.items():
        if isinstance(value, int):
            stats[name] = _raised(name, value, rank)
        elif name == "Damage":
            stats[name] = _DAMAGE_DICE.sub(lambda dice: str(int(dice[1]) + rank.dice), value)
    traits = profile.traits
    if traits.fear:
        traits = traits.but(fear=min(traits.fear + rank.fear, _MAX_AMOUNT))
    if traits.bow:
        traits = traits.but(bow=min(traits.bow + rank.stats["S"], _MAX_AMOUNT))
    return profile.but(stats=in_order(stats), traits=traits)


def _raised(stat: str, value: int, rank: Rank) -> int:
    if stat == "Gold":
        return _raised_gold(value, rank)
    if stat == "W":
        factor, bonus = rank.wounds
        return round(value * factor) + bonus
    raised = value + rank.stats.get(stat, 0)
    return min(raised, MAX_SKILL) if stat == "WS" else raised
