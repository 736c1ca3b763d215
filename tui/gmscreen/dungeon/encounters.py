"""From what the tables give to an encounter, with profiles copied from the library."""

import re
from collections import Counter
from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed, slug
from gmscreen.dungeon.state import Encounter, Group, Trap, Treasure
from gmscreen.rolling.library import Library
from gmscreen.rolling.profiles import Profile
from gmscreen.rolling.roller import RolledThing
from gmscreen.rolling.tree import within

MAX_MONSTERS = 200
MAX_THINGS = 30
_THINGS = ("furniture", "feature", "ransom", "trap", "treasure", "event")
RANSOM_A_LEVEL = 100
_TYPED_PROFILE = re.compile(r"(.+?) +W ?([0-9]{1,4})(?: +G ?([0-9]{1,6}))?", re.IGNORECASE)


def encounter_of(
    blank: Encounter, gifts: Sequence[RolledThing], library: Library, level: int
) -> Encounter:
    """A blank encounter, filled with gifts."""
    _check_limits(gifts)

    def below(gift: RolledThing, kind: str) -> list[RolledThing]:
        return [
            other for other in gifts if other.kind == kind and within(other.source, gift.source)
        ]

    ids = Counter[str]()

    def id_of(gift: RolledThing) -> str:
        ids[id := f"{gift.source}#{slug(gift.name)}"] += 1
        return id if ids[id] == 1 else f"{id}{ids[id]}"

    furniture: list[str] = []
    features, groups, traps, treasure = [], [], [], []
    for gift in gifts:
        match gift.kind:
            case "furniture":
                furniture += [gift.name] * gift.number
            case "feature" | "ransom":
                who = [other.name for other in below(gift, "kind of monster")][:1]
                kind = f" ({who[0]})" if who and gift.name.startswith(("dead", "prisoner")) else ""
                features.append(
                    (counted(gift.number, gift.name) if gift.number > 1 else gift.name) + kind
                )
                if gift.kind == "ransom":
                    gold = RANSOM_A_LEVEL * level * gift.number
                    treasure.append(
                        Treasure(
                            id=id_of(gift),
                            name=f"Reward for {counted(gift.number, gift.name)}",
                            gold=gold,
                        )
                    )
            case "monster":
                arms = (other.name.partition(": ") for other in below(gift, "arms"))
                name, profile = _profile(gift.name, library)
                carried = listed(weapon for who, _, weapon in arms if who == name)
                groups.append(
                    Group(
                        id=id_of(gift), name=name, count=gift.number, profile=profile, arms=carried
                    )
                )
            case "trap":
                details = ", ".join(other.name for other in below(gift, "detail"))
                effect = " ".join(other.name for other in below(gift, "effect"))
                name = gift.name + (f" ({details})" if details else "")
                traps += [
                    Trap(id=id_of(gift), name=name, effect=effect) for _ in range(gift.number)
                ]
            case "treasure":
                worth, gold = (
                    sum(other.number for other in below(gift, kind)) for kind in ("worth", "gold")
                )
                treasure += [
                    Treasure(id=id_of(gift), name=gift.name, worth=worth, gold=gold)
                    for _ in range(gift.number)
                ]
            case "event":
                features.append(gift.name)
    return blank.but(
        furniture=tuple(furniture),
        features=tuple(features),
        groups=tuple(groups),
        traps=tuple(traps),
        treasure=tuple(treasure),
        unread=tuple(gift.name for gift in gifts if gift.kind == "ask"),
        locked=any(gift.kind == "lock" for gift in gifts),
    )


def _check_limits(gifts: Sequence[RolledThing]) -> None:
    """Refuse more than a tile can hold, however many rolls it comes from."""
    monsters = 0
    things = Counter[str]()
    for gift in gifts:
        number = max(1, gift.number)
        if gift.kind == "monster":
            monsters += number
        elif gift.kind in _THINGS:
            things[gift.name] += number
            if things[gift.name] > MAX_THINGS:
                raise GmError(f"One tile can hold at most {MAX_THINGS} of {gift.name}.")
    if monsters > MAX_MONSTERS:
        raise GmError(f"One tile can hold at most {MAX_MONSTERS} monsters.")


def _profile(name: str, library: Library) -> tuple[str, Profile | None]:
    """A monster's proper name and profile: from the library, or from a name typed as "Mummy W40 G450"."""
    if typed := _TYPED_PROFILE.fullmatch(name):
        return typed[1], Profile(
            name=typed[1], stats={"W": int(typed[2]), "Gold": int(typed[3] or 0)}
        )
    profile = library.profiles.get(name.casefold())
    return (profile.name, profile.as_met()) if profile else (name, None)
