"""A fighter's card in spans: its stat line, its fields, and what its skills, equipment and items do."""

from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.app.widgets.spans import Par, Span, Spans, keyed, par
from gmscreen.base.words import counted
from gmscreen.catalog.entries import Ability, Equipment
from gmscreen.catalog.fighter import Fighter
from gmscreen.catalog.loadout import conflicts, loadout_of
from gmscreen.catalog.outfitting import FIELDS, fields_of, quantity
from gmscreen.catalog.wording import card_words, conflict_words

LISTS = {"equipment": "Equipment", "skills": "Skills", "items": "Items"}
_MEANINGS = {
    "name": "Figures that share a name are numbered in the log.",
    "template": "Another template replaces the whole card.",
    "side": "A hero blocks with white shields, a minion with black ones.",
    "attack": "Combat dice in an attack. A weapon that sets the dice takes its place.",
    "defense": "Combat dice against an attack. Armour adds to them.",
    "body": "A figure is defeated at 0.",
    "wounds": "Body that it has lost before the fight begins.",
    "mind": "Red dice that it rolls against sleep.",
    "movement_dice": "Red dice that it rolls to move. With 0, it uses Move.",
    "move": "Squares a turn, when it has no Move dice.",
}


class Row(NamedTuple):
    """A line of a roster: the head of the card in a place, one of its fields or lists, or an entry of a list."""

    place: int
    part: str = ""
    entry: Ability | Equipment | None = None


def entries_of(fighter: Fighter, part: str) -> Sequence[Ability | Equipment]:
    """What one of a card's lists holds."""
    return [item for item, _ in fighter.items] if part == "items" else getattr(fighter, part)


def rows_of(place: int, fighter: Fighter) -> list[Row]:
    """The lines of an open card, below its head."""
    rows = [Row(place, part) for part in ("template", *FIELDS)]
    for part in LISTS:
        rows += [
            Row(place, part),
            *(Row(place, part, entry) for entry in entries_of(fighter, part)),
        ]
    return rows


def _final(fighter: Fighter) -> dict[str, int]:
    """The stats that equipment or wounds have changed, as they will be in the fight."""
    loadout = loadout_of(fighter)
    final = {
        "attack": loadout.weapons[0].dice,
        "defense": loadout.defense,
        "movement_dice": loadout.movement_dice,
    }
    final["body"] = fighter.body
    return {stat: value for stat, value in final.items() if value != getattr(fighter.stats, stat)}


def stat_line(fighter: Fighter, in_full: bool = False) -> list[Span]:
    """The final stats, the changed ones starred."""
    changed, reach = _final(fighter), loadout_of(fighter).reach
    final = fighter.stats.model_dump() | changed
    moves = f"{final['movement_dice']}D6" if final["movement_dice"] else final["move"] or 0
    parts = [(stat, FIELDS[stat], final[stat]) for stat in ("attack", "defense", "body", "mind")]
    parts += [("movement_dice", "Move", moves), *[("", "Range", reach)] * (in_full and reach != 1)]

    def words(label: str, value: object) -> str:
        return (
            f" {label}\xa0{value}"
            if in_full
            else f"{'→' if label == 'Move' else label[0]}{value}".ljust(4 if label == "Move" else 0)
        )

    return [
        (
            words(label, value) + "*" * (stat in changed) + " ",
            "flag" if stat in changed else "" if in_full else "muted",
        )
        for stat, label, value in parts
    ]


def row_spans(row: Row, fighter: Fighter, template: str) -> Spans:
    """A line of an open card."""
    if isinstance(entry := row.entry, Ability) and row.part == "items":
        return [
            (f"      {quantity(fighter, entry)} × {entry.name}", "" if entry.effects else "floor")
        ]
    if entry:
        clashes = any(entry in pair for pair in conflicts(fighter))
        return [
            (f"      {entry.name}", "" if entry.effects else "floor"),
            ("  ! slot clash" * clashes, "bad"),
        ]
    if row.part in LISTS:
        return [
            (f"    {LISTS[row.part]:<10}", "muted"),
            ("" if getattr(fighter, row.part) else "none", "floor"),
        ]
    label, text = (
        ("Template", template)
        if row.part == "template"
        else (FIELDS[row.part], fields_of(fighter)[row.part])
    )
    final = _final(fighter).get(row.part)
    return [
        (f"    {label:<10}", "muted"),
        (text, ""),
        ("" if final is None else f" → {final}*", "flag"),
    ]


def row_detail(row: Row, fighter: Fighter, name: str) -> list[Par]:
    """What the line under the cursor means, and its keys."""
    if row.entry:
        more = [("+ -", "quantity")] * (row.part == "items")
        heading = Par([(f"{row.entry.name}  ", "title"), *keyed(*more, ("x", "take away")).spans])
        return [heading, par(card_words(row.entry))]
    lines = [Par([(f"{name} ", "title"), *stat_line(fighter, in_full=True)])]
    lines += (
        par(f"! {words}; it is simulated as given.", "bad") for words in conflict_words(fighter)
    )
    if row.part in _MEANINGS:
        more = [("+ -", "by one")] * (row.part not in ("name", "template", "side"))
        return [*lines, par(_MEANINGS[row.part]), keyed(("enter", "change"), *more)]
    held = [entry.name for entry in fighter.equipment] + [
        counted(count, item.name) for item, count in fighter.items
    ]
    held += [counted(len(fighter.skills), "skill")] * bool(fighter.skills)
    keys = [
        ("enter", "choose" if row.part else "open or close"),
        ("e", "stats"),
        ("w", "equipment"),
        ("s", "skills"),
    ]
    return [
        *lines,
        par(", ".join(held) or "Carries nothing", "muted"),
        keyed(*keys, ("i", "items"), ("[ ]", "order")),
    ]
