"""The warriors as sheets and as records. The players may see all of this."""

from collections import Counter

from gmscreen.base.words import sentence
from gmscreen.dungeon.play.turn_state import Turn
from gmscreen.dungeon.play.warriors import Warrior, WarriorItem
from gmscreen.maps.scene import Carried, HeroSheet, KnownSpell
from gmscreen.rolling.records import Record


def profile_words(warrior: Warrior) -> str:
    """Such as "WS3 BS5+ S4 T3+1 I3 A1"."""
    return (
        f"WS{warrior.skill} BS{warrior.shooting}+ S{warrior.strength} "
        f"T{_toughness(warrior)} I{warrior.initiative} A{warrior.attacks}"
    )


def _toughness(warrior: Warrior) -> str:
    """Such as "3+1", with armour."""
    return f"{warrior.toughness}+{warrior.armour}" if warrior.armour else str(warrior.toughness)


def _figures(warrior: Warrior) -> tuple[tuple[str, str], ...]:
    figures: dict[str, object] = {
        "Level": warrior.level,
        "Move": warrior.move,
        "WS": warrior.skill,
        "BS": f"{warrior.shooting}+",
        "Strength": warrior.strength,
        "Tough": _toughness(warrior),
        "Initiative": warrior.initiative,
        "Attacks": warrior.attacks,
    }
    if warrior.spells:
        figures["Power"] = warrior.reserve
    return tuple((name, str(value)) for name, value in figures.items())


def states_of(warrior: Warrior, turn: Turn) -> tuple[str, ...]:
    """A word for each thing that is the matter with a warrior, or in their favour."""
    if warrior.dead:
        return ("dead",)
    states = dict.fromkeys(condition.word for condition in turn.shown(warrior.id))
    return tuple(states) if warrior.left else ("down", *states)


def stacks(warrior: Warrior) -> Counter[WarriorItem]:
    """Things with their likes, in the order of the sheet's `items`."""
    return Counter(warrior.items)


def _powers(item: WarriorItem) -> list[str]:
    powers = {
        f"+{item.armour} Toughness.": item.armour,
        f"+{item.damage} damage.": item.damage,
        f"Shoots with Strength {item.bow}.": item.bow,
        "A magic weapon.": item.magic,
        "The better of two damage dice, or both on a double; a double 1 trips.": item.great_axe,
    }
    return [words for words, has in powers.items() if has]


def _carried(item: WarriorItem, quantity: int) -> Carried:
    powers = _powers(item)
    about = list(powers)
    if item.use:
        about.append(str(item.use))
    if item.doses > 1:
        about.append(f"{item.doses} doses.")
    if item.worth:
        about.append(f"Worth {item.worth:,} gold.")
    return Carried(item.name, quantity, " ".join(about), readied=bool(powers))


def warrior_sheet(warrior: Warrior, turn: Turn) -> HeroSheet:
    """A warrior's sheet."""
    spells = (
        KnownSpell(f"{spell.name} ({spell.cost})", sentence(spell.school), str(spell.effect))
        for spell in warrior.spells
    )
    profile = f"Level {warrior.level} M{warrior.move} {profile_words(warrior)}"
    if warrior.spells:
        profile += f" Spare Power {warrior.reserve}"
    return HeroSheet(
        name=warrior.name,
        body=warrior.left,
        full=warrior.wounds,
        move=str(warrior.move),
        gold=warrior.gold,
        items=tuple(_carried(item, quantity) for item, quantity in stacks(warrior).items()),
        spells=tuple(spells),
        effects=states_of(warrior, turn),
        profile=profile,
        figures=_figures(warrior),
    )


def warrior_record(warrior: Warrior) -> Record:
    """A warrior as `--format json` prints it."""
    return warrior.model_dump(exclude={"items", "spells"}) | {
        "armour": warrior.armour,
        "items": [item.name for item in warrior.items],
        "spells": [spell.name for spell in warrior.spells],
    }
