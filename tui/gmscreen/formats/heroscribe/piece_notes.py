"""Notes that say what an icon cannot: a piece's name, stats, gear and spells.

The export writes them for people to read, and the import reads them back.
"""

import re
from typing import get_args

from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Ability, Equipment, Stats
from gmscreen.formats.heroscribe.icons import BOARD, extent, name_in
from gmscreen.maps.chart import Square, block
from gmscreen.quest.plan.contents import spell_called
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.editing import monster_of
from gmscreen.quest.scenario.parts import STAIRS, Piece, PieceKind, stat_line
from gmscreen.quest.scenario.traps import trap_called
from gmscreen.session.game_data import shipped_catalog

_WANDERING = "The monster that wanders"
_NO_GEAR = "none"
_PLACE = re.compile(r"The piece at column (\d\d?), row (\d\d?), (\d\d?) by (\d\d?)")
_STATS = re.compile(
    r"Move (\d{1,3})(D6)? . Attack (\d{1,3}) . Defend (\d{1,3}) . Body (\d{1,3}) . Mind (\d{1,3})"
)
_KINDS: dict[str, PieceKind] = {kind: kind for kind in get_args(PieceKind)}
_KINDS |= {"archenemy": "monster", "start": "stairs"}


def piece_note(piece: Piece) -> str:
    """The note for a piece. One with no squares is the wandering monster."""
    heading = _WANDERING
    if piece.squares:
        x, y = min(piece.squares)
        width, height = extent(piece.squares)
        heading = f"The piece at column {x + 1}, row {y + 1}, {width} by {height}"
    kind: str = piece.kind
    if piece.boss:
        kind = "archenemy"
    elif piece.id == STAIRS:
        kind = "start"
    fields = [
        ("Name", piece.name),
        ("Kind", kind),
        ("Figure", piece.figure),
        ("Entry", piece.template),
        ("Trap", piece.trap.id if piece.trap else ""),
        ("Stats", stat_line(piece.stats) if piece.stats else ""),
        ("Wounds", piece.wounds),
        *(("Gear", name) for name in _gear_names(piece)),
        *(("Spell", spell.name) for spell in piece.spells),
    ]
    return "\n".join([heading, *(f"{label}: {value}" for label, value in fields if value)])


def _gear_names(piece: Piece) -> list[str]:
    """A note that names no gear leaves a monster what its kind has."""
    usual = shipped_catalog().combatants.get(piece.template)
    if piece.kind == "monster" and not piece.gear and usual and usual.default_equipment:
        return [_NO_GEAR]
    return [gear.name for gear in piece.gear]


def _gear_called(name: str, catalog: Catalog) -> Equipment:
    """Gear that is in no pack is the GM's to settle."""
    return catalog.gear_named(name) or Equipment(id=name, name=name, effects=())


def noted_piece(note: str, catalog: Catalog) -> Piece | None:
    """The piece that such a note describes, with no area yet, or None for any other note."""
    heading, _, rest = note.partition("\n")
    squares = _squares(heading.strip())
    if not squares and heading.strip() != _WANDERING:
        return None
    lines = [line.strip().partition(": ") for line in rest.splitlines()]
    fields = {label: name_in(value) for label, _, value in lines}
    kind = _KINDS.get(fields.get("Kind", ""))
    name = fields.get("Name")
    stats = _stats(fields.get("Stats", ""))
    needs_stats = kind == "monster" or "Stats" in fields
    if not name or not kind or (needs_stats and not stats):
        return None
    template = catalog.combatants.get(fields.get("Entry", ""))
    wounds = fields.get("Wounds", "")
    spells: list[Ability] = [
        spell_called(name_in(value), catalog)
        for label, _, value in lines
        if label == "Spell" and value.strip()
    ]
    names = [name_in(value) for label, _, value in lines if label == "Gear" and value.strip()]
    gear = tuple(_gear_called(name, catalog) for name in names if name != _NO_GEAR)
    if template and stats and kind == "monster" and not names:
        gear = monster_of(template, "", CORRIDOR, catalog).with_stats(stats).gear
    return Piece(
        id=STAIRS if fields["Kind"] == "start" else "",
        kind=kind,
        name=name,
        area=CORRIDOR,
        squares=squares,
        figure=fields.get("Figure", ""),
        template=template.id if template else "",
        stats=stats,
        traits=template.nature if template else (),
        wounds=min(int(wounds), stats.body) if stats and wounds.isdecimal() else 0,
        spells=tuple(spells),
        gear=gear,
        boss=fields["Kind"] == "archenemy",
        trap=trap_called(fields.get("Trap") or name) if kind == "trap" else None,
    )


def _squares(heading: str) -> tuple[Square, ...]:
    place = _PLACE.fullmatch(heading)
    if not place:
        return ()
    left, top, width, height = map(int, place.groups())
    fits = 0 < left <= BOARD[0] - width + 1 and 0 < top <= BOARD[1] - height + 1
    return block(left - 1, top - 1, width, height) if fits else ()


def _stats(line: str) -> Stats | None:
    found = _STATS.fullmatch(line)
    if not found:
        return None
    move, dice, attack, defense, body, mind = found.groups()
    numbers = {"attack": attack, "defense": defense, "body": body, "mind": mind}
    numbers["movement_dice" if dice else "move"] = move
    return stats_of(numbers)


def stats_of(numbers: dict[str, str]) -> Stats | None:
    """Stats from their digits, or None if they are not a figure's."""
    try:
        return Stats.model_validate({name: int(digits) for name, digits in numbers.items()})
    except ValueError:
        return None
