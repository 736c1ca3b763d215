"""Cards in words, made from their data so that the words cannot drift from what fights do."""

from collections.abc import Iterable

from gmscreen.base.words import counted, listed, sentence
from gmscreen.catalog import entries
from gmscreen.catalog.effects import ExtraAttack, spoken
from gmscreen.catalog.entries import Ability, Combatant, Entry, Equipment, Pack
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.loadout import conflicts

AIMS = {
    "self": "its user",
    "friend": "a friend",
    "foe": "a foe",
    "foes": "all foes nearby",
    "room": "everyone in the room",
    "line": "everyone in a line",
    "fallen": "a dead hero",
}
_FIGURE_TRAITS = {
    entries.TRAP_EXPERT: "disarms traps with no tools",
    entries.DIAGONAL: "reaches diagonally",
    "steals": "may steal one item from a hero in place of an attack",
    "hugs": "hugs a hero that it wounds, who then loses 2 Body a turn while it lives",
    "ethereal": "is hit by ordinary weapons on black shields, not on skulls",
    "fireproof": "takes no harm from fire spells",
    "spirit_bound": "is hurt by nothing but the Spirit Blade",
    "own_spells": "casts spells, which the GM chooses from its expansion",
}
_TRAITS = {
    **_FIGURE_TRAITS,
    entries.DISARMS: "serves as a tool kit",
    entries.CASTER: "reads scrolls",
    entries.THROWN: "can be thrown",
    entries.NOT_ADJACENT: "cannot hit an adjacent figure",
    entries.RUSTS: "can rust",
    entries.TWO_SPELLS: "allows two spells a turn",
    entries.LAPSES: "lapses when no monster is about",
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


def table_words(entry: Entry) -> list[str]:
    """A sentence, without its full stop, for each thing that simulated fights leave out."""
    table = entry.at_table
    does = [effect.words for effect in table.effects]
    if table.aim:
        does.append(f"aimed at {AIMS[table.aim]}")
    if table.powers and isinstance(entry, Equipment):
        does.append("once a quest")
    does += (_TRAITS[trait] for trait in entry.traits if trait in _TRAITS)
    sentences = [f"At the table: {'; '.join(does)}"] if does else []
    if isinstance(entry, Combatant):
        nature = [spoken(word) for word in dict.fromkeys(entry.nature) if word not in _TRAITS]
        sentences.append(f"Counts as {listed(nature)}" if nature else "")
    for lead, traits in (("Only for", table.only_for), ("Not for", table.not_for)):
        if traits:
            sentences.append(f"{lead}: {', '.join(map(spoken, traits))}")
    if entry.price:
        sentences.append(f"costs {entry.price:,} gold")
    return [sentence(words) for words in sentences if words]


def special_rules(traits: Iterable[str]) -> list[str]:
    """A sentence for each of a figure's traits that changes how it is played."""
    return [f"{sentence(_FIGURE_TRAITS[trait])}." for trait in traits if trait in _FIGURE_TRAITS]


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
    does = [effect.words for effect in (*entry.effects, *entry.at_table.effects)]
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
    parts = [sentence("; ".join(effect.words for effect in entry.effects))]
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
    gives_attacks = any(isinstance(effect, ExtraAttack) for effect in ability.effects)
    if gives_attacks and ability.consumes_action:
        return "it gives extra attacks, but consumesAction ends the turn before them"
    return ""


def cautions(pack: Pack) -> list[str]:
    """A line for each of a pack's entries that can never work."""
    lines = []
    for kind, cards in (("skills", pack.skills), ("items", pack.items)):
        for entry in cards:
            why = futility(entry)
            if why:
                lines.append(f"{kind} {entry.id} can never work: {why}")
    return lines


def conflict_words(fighter: Fighter) -> list[str]:
    """A line for each pair of a fighter's pieces that want the same slot."""
    return [
        f"{one.name} and {other.name} cannot be used together" for one, other in conflicts(fighter)
    ]
