"""A monster's stats as the GM types them: in a line after its name, or in a form."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.dungeon.play.monster_profiles import SPECIAL, read_damage
from gmscreen.dungeon.play.rules import MAX_SKILL
from gmscreen.dungeon.play.typed_sheets import MAX_STAT, NAME, checked_name
from gmscreen.rolling.calls import Call, parse_call
from gmscreen.rolling.editing import LIST_COMMA
from gmscreen.rolling.profiles import Profile
from gmscreen.rolling.traits import read_traits

MAX_WOUNDS = 9999
TRAITS = "Traits"
TypedStats = dict[str, int | str]


class _Stat(NamedTuple):
    """A stat's label in the form, its other spellings in a line, and its range."""

    label: str
    spellings: tuple[str, ...] = ()
    least: int = 0
    most: int = MAX_STAT


_STATS = {
    "W": _Stat("Wounds", least=1, most=MAX_WOUNDS),
    "M": _Stat("Move"),
    "WS": _Stat("Weapon Skill", most=MAX_SKILL),
    "BS": _Stat("Ballistic Skill"),
    "S": _Stat("Strength"),
    "T": _Stat("Toughness"),
    "I": _Stat("Initiative"),
    "A": _Stat("Attacks"),
    "Gold": _Stat("Gold", ("G",), most=MAX_GOLD),
    "Armour": _Stat("Armour", ("Armor", "Arm")),
    "Damage": _Stat("Damage", ("Dam", "Dmg")),
}
_NEEDED_TO_FIGHT = ("W", "WS", "S", "T", "A", "Gold", "Damage")
_BY_SPELLING = {
    spelling.casefold(): key
    for key, stat in _STATS.items()
    for spelling in (key, stat.label, *stat.spellings)
}
_VALUE = r"[0-9]?D6(?:/[0-9]D6 ?\([2-6]\+\))?|[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9}\+?"
_STAT = rf"(?P<stat>{'|'.join(_BY_SPELLING)})[:=]? ?(?P<value>{_VALUE}|-|(?<=[ :=])S)(?![\w-])"
_NEXT_STAT = re.compile(rf"(?:^|[ ,;:/(]{{1,4}}){_STAT}", re.IGNORECASE)
_BETWEEN_MONSTERS = re.compile(rf"(?:{LIST_COMMA}| \+ )(?![^()]*\))")
"""A comma or a plus, unless it groups thousands or is in brackets."""


def in_order(stats: Mapping[str, int | str]) -> TypedStats:
    """The stats in the book's order, and then any others."""
    return {key: stats[key] for key in _STATS if key in stats} | dict(stats)


def read_stat_line(text: str) -> Profile:
    """Such as "Cockatrice W27 M4 WS3 Fear 10": a name, and then stats and traits in any order."""
    first = _NEXT_STAT.search(text)
    if first is None:
        return Profile(name=text, stats={})
    name, rest = text[: first.start()], text[first.start() :]
    typed = {
        _BY_SPELLING[one["stat"].casefold()]: one["value"] for one in _NEXT_STAT.finditer(rest)
    }
    if "(" in first[0].partition(first["stat"])[0]:
        rest = rest.removesuffix(")")
    traits = _NEXT_STAT.sub(";", rest).strip(" ,;.")
    return Profile(name=name, stats=_read_stats(typed), traits=read_traits(traits))


def monsters_in(listing: str) -> list[str]:
    """The phrases of a typed list. A comma or a plus between two stats does not end one."""
    phrases: list[str] = []
    for phrase in map(str.strip, _BETWEEN_MONSTERS.split(listing)):
        if phrases and _NEXT_STAT.match(phrase):
            phrases[-1] += f" {phrase}"
        elif phrase:
            phrases.append(phrase)
    return phrases


def can_fight(profile: Profile) -> bool:
    """Whether it has every stat that the console uses."""
    return all(key in profile.stats for key in _NEEDED_TO_FIGHT)


def profile_fields(profile: Profile) -> dict[str, str]:
    """A profile, by the labels of the form's fields."""
    stats = {stat.label: str(profile.stats.get(key, "")) for key, stat in _STATS.items()}
    return {NAME: profile.name, **stats, TRAITS: str(profile.traits)}


def typed_profile(profile: Profile, fields: Mapping[str, str]) -> Profile:
    """The profile as typed in the form. Any stat that the form lacks is kept."""
    name = checked_name(fields[NAME])
    is_plain = parse_call(name) == Call(name) and monsters_in(name) == [name]
    if not is_plain or read_stat_line(name).stats:
        raise GmError("Give just the name, with no number, comma or stats.")
    stats = _read_stats({key: fields[stat.label] for key, stat in _STATS.items()})
    if "W" not in stats:
        raise GmError("It needs Wounds.")
    others = {key: value for key, value in profile.stats.items() if key not in _STATS}
    return Profile(name=name, stats=stats | others, traits=read_traits(fields[TRAITS]))


def _read_stats(typed: Mapping[str, str]) -> TypedStats:
    given = {key: text.upper() for key, text in typed.items() if text not in ("", "-")}
    return in_order({key: _read_stat(key, text) for key, text in given.items()})


def _read_stat(key: str, text: str) -> int | str:
    stat = _STATS[key]
    if text == SPECIAL and key not in ("W", "Gold"):
        return text
    if key == "BS":
        needed = number("1" if text == "A" else text.removesuffix("+"), stat.label, 1, 6)
        return f"{needed}+"
    if key != "Damage":
        return number(text, stat.label, stat.least, stat.most)
    if read_damage(text) is None:
        raise GmError("Damage is dice, such as 2D6 or 1D6/2D6(5+), or S for special.")
    return f"{text}D6" if text.isdigit() else text
