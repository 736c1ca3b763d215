"""What only a real board knows of an entry, in words."""

from gmscreen.base.words import counted, listed, sentence
from gmscreen.catalog import at_table, entries
from gmscreen.catalog.entries import Combatant, Entry, Equipment

AIMS = {
    "self": "its user",
    "friend": "a friend",
    "foe": "a foe",
    "foes": "all foes nearby",
    "room": "everyone in the room",
    "line": "everyone in a line",
    "fallen": "a dead hero",
}
_EDGES = {
    "unblockable": "the next attack allows no defence",
    "lucky": "one die of the next attack is rolled again",
}
_TRAITS = {
    entries.TRAP_EXPERT: "disarms traps with no tools",
    entries.DISARMS: "serves as a tool kit",
    entries.CASTER: "reads scrolls",
    entries.DIAGONAL: "reaches diagonally",
    entries.THROWN: "can be thrown",
    entries.NOT_ADJACENT: "cannot hit an adjacent figure",
    entries.RUSTS: "can rust",
    entries.TWO_SPELLS: "allows two spells a turn",
    entries.LAPSES: "lapses when no monster is about",
}


def _spoken(word: str) -> str:
    return word.replace("_", " ")


def power_words(effect: at_table.TableEffect) -> str:
    """What one effect of `atTable` does."""
    match effect:
        case at_table.Enthral():
            first = ", the first at once" if effect.at_once else ""
            return f"{effect.state} until it passes a Mind roll{first}"
        case at_table.Hold():
            return "a turn missed, unless it passes a Mind roll"
        case at_table.Summon():
            return "summons " + ", or ".join(map(_summons_words, effect.rows))
        case at_table.Ruin():
            return f"ruins a piece of gear with the trait {_spoken(effect.trait)}"
        case at_table.Destroy():
            return f"destroys a figure that is {_spoken(effect.trait)}"
        case at_table.Revive():
            return "brings a dead hero back whole"
        case at_table.Recall():
            return "a spell that was cast can be cast again"
        case at_table.Edge():
            return _EDGES[effect.state]
        case at_table.Reminder():
            return effect.text.rstrip(".") or "a reminder with no words"
        case at_table.AddStat():
            return f"{effect.value:+} {effect.stat.title()}"
        case at_table.Bane():
            gains = [f"+{counted(effect.dice, 'die')}"] if effect.dice else []
            if effect.attacks:
                gains.append(f"+{counted(effect.attacks, 'attack')}")
            return f"{listed(gains) or 'nothing more'} against any {_spoken(effect.trait)}"


def _summons_words(row: at_table.Summons) -> str:
    ids = dict.fromkeys(row.figures)
    names = {id: _spoken(id.rpartition(".")[2]) for id in ids}
    figures = listed(counted(row.figures.count(id), name) for id, name in names.items())
    return f"{figures or 'nobody'} on up to {row.up_to}"


def table_words(entry: Entry) -> list[str]:
    """A sentence, without its full stop, for each thing that simulated fights leave out."""
    table = entry.at_table
    does = list(map(power_words, table.effects))
    if table.aim:
        does.append(f"aimed at {AIMS[table.aim]}")
    if table.powers and isinstance(entry, Equipment):
        does.append("once a quest")
    does += (_TRAITS[trait] for trait in entry.traits if trait in _TRAITS)
    sentences = [f"At the table: {'; '.join(does)}"] if does else []
    if isinstance(entry, Combatant):
        nature = [_spoken(word) for word in dict.fromkeys(entry.nature) if word not in _TRAITS]
        sentences.append(f"Counts as {listed(nature)}" if nature else "")
    for lead, traits in (("Only for", table.only_for), ("Not for", table.not_for)):
        if traits:
            sentences.append(f"{lead}: {', '.join(map(_spoken, traits))}")
    if entry.price:
        sentences.append(f"costs {entry.price:,} gold")
    return [sentence(words) for words in sentences if words]
