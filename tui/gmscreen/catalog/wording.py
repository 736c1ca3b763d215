"""Cards in words, made from their data so that the words cannot drift from what fights do."""

from gmscreen.base.words import counted, listed, sentence
from gmscreen.catalog import effects
from gmscreen.catalog.entries import Ability, Combatant, Entry, Equipment, Pack
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.loadout import conflicts
from gmscreen.catalog.table_wording import power_words, table_words

SYMBOLS = {"whiteShield": "white shield", "blackShield": "black shield", "skull": "skull"}
_DURATIONS = {
    "battle": "for the battle",
    "next_attack": "for the next attack",
    "next_move": "for the next move",
    "next_defense": "for the next defence",
    "until_damaged": "until wounded",
}
_SETTINGS = {
    "set_attack_dice": "attack dice",
    "set_attack_range": "range",
    "set_movement_dice": "movement dice",
}
NOUNS = {
    "combatants": "figure",
    "skills": "skill",
    "equipment": "piece of equipment",
    "items": "item",
}
TARGETS = {"enemy": "an enemy", "ally_or_self": "an ally or its user", "self": "its user"}
_WHEN = {
    "always": "",
    "enemy_alive": "",
    "has_attack_target": "when a weapon reaches the target",
    "out_of_range": "when no weapon reaches the target",
    "self_missing_body": "when the user misses {} Body or more",
    "ally_missing_body": "when an ally misses {} Body or more",
    "not_buffed": "when it is not in effect already",
}


def effect_words(effect: effects.Effect | effects.GearEffect) -> str:
    """What one effect does."""
    match effect:
        case effects.DirectDamage(save_dice=dice, save_symbol=symbol) if dice and symbol:
            save = f"{SYMBOLS[symbol]} on {counted(dice, 'die')}"
            return f"{effect.damage} damage, less 1 for each {save}"
        case effects.DirectDamage():
            return f"{effect.damage} damage"
        case effects.Heal():
            return f"heals {effect.amount} Body"
        case effects.MissTurns():
            return f"{counted(effect.turns, 'turn')} missed"
        case effects.Sleep():
            return f"sleep, until a Mind die shows {effect.save_target} or more"
        case effects.SpecialAttack():
            return f"an attack with {counted(effect.dice, 'die')}"
        case effects.ExtraAttack():
            return counted(effect.attacks, "extra attack")
        case effects.Modifier():
            return _modifier_words(effect)
        case effects.DiceSetting():
            return f"{_SETTINGS[effect.type]} {effect.value}"
        case effects.Armour():
            return f"{effect.value:+} Defend"
        case effects.BlocksSlot():
            return f"blocks the {effect.slot.replace('_', ' ')} slot"


def _modifier_words(effect: effects.Modifier) -> str:
    changes = {
        f"{effect.attack_bonus:+} Attack": effect.attack_bonus,
        f"{effect.defense_bonus:+} Defend": effect.defense_bonus,
        f"move ×{effect.move_multiplier:g}": effect.move_multiplier != 1,
        "ignores blocking": effect.ignore_blocking,
        "ignores terrain": effect.ignore_terrain,
    }
    changed = listed(words for words, applies in changes.items() if applies) or "no change"
    if isinstance(effect.duration, int):
        words = f"{changed} for {counted(effect.duration, 'turn')}"
    else:
        words = f"{changed} {_DURATIONS[effect.duration]}"
    return f"{words}, stacking" if effect.stacking else words


def use_words(ability: Ability) -> str:
    """When a fighter uses a skill or an item, and what that costs."""
    parts = [
        "before an attack" if ability.timing == "before_attack" else "before moving",
        _WHEN[ability.ai.use_when].format(ability.ai.min_missing),
        "once a battle" if ability.once_per_battle else "",
        "ends the turn" if ability.consumes_action else "free",
        f"priority {ability.priority:g}",
    ]
    return ", ".join(filter(None, parts))


def gist(entry: Entry) -> str:
    """What a card does at the table: its description, or else its effects."""
    if entry.description or not isinstance(entry, Ability | Equipment):
        return entry.description
    does = [*map(effect_words, entry.effects), *map(power_words, entry.at_table.effects)]
    return sentence("; ".join(does) + ".") if does else ""


def figure_words(figure: Combatant) -> str:
    """What a figure's stat line does not tell."""
    shields = "white" if figure.type == "hero" else "black"
    parts = [f"Blocks with {shields} shields", *table_words(figure)]
    return " ".join([". ".join(parts) + ".", figure.full_description]).strip()


def card_words(entry: Ability | Equipment, in_full: bool = False) -> str:
    """All about a card: its effect, target, range, use and source.

    Its description speaks for what only the table knows, unless that is wanted `in_full`.
    """
    parts = [sentence("; ".join(map(effect_words, entry.effects)))]
    if isinstance(entry, Ability) and entry.effects:
        parts.append(f"On {TARGETS[entry.target]}, range {entry.range}")
        parts.append(f"Used {use_words(entry)}")
        if futility(entry):
            parts.append(f"It can never work: {futility(entry)}")
    if in_full or not entry.description:
        parts += table_words(entry)
    if entry.source:
        parts.append(f"From {entry.source}")
    parts.append(entry.full_description.rstrip("."))
    distinct_parts = dict.fromkeys(filter(None, parts))
    return ". ".join(distinct_parts) + "."


def pack_words(pack: Pack) -> str:
    """Such as "1 figure and 2 skills"."""
    counts = {noun: len(getattr(pack, kind)) for kind, noun in NOUNS.items()}
    return listed(counted(count, noun) for noun, count in counts.items() if count) or "no entries"


def futility(ability: Ability) -> str:
    """Why an entry can never work, or ""."""
    if ability.effects and ability.target == "enemy" and not ability.range:
        return 'its target is "enemy", but range 0 reaches only its user'
    gives_attacks = any(isinstance(effect, effects.ExtraAttack) for effect in ability.effects)
    if gives_attacks and ability.consumes_action:
        return "it gives extra attacks, but consumesAction ends the turn before them"
    return ""


def cautions(pack: Pack) -> list[str]:
    """A line for each of a pack's entries that can never work."""
    lines = []
    for kind, entries in (("skills", pack.skills), ("items", pack.items)):
        for entry in entries:
            why = futility(entry)
            if why:
                lines.append(f"{kind} {entry.id} can never work: {why}")
    return lines


def conflict_words(fighter: Fighter) -> list[str]:
    """A line for each pair of a fighter's pieces that want the same slot."""
    return [
        f"{one.name} and {other.name} cannot be used together" for one, other in conflicts(fighter)
    ]
