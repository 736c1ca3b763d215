"""The quest's villain: its archenemy, or else a monster that is promoted or added for the part."""

from collections import Counter
from collections.abc import Sequence

from gmscreen.base.errors import GmError
from gmscreen.base.words import slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.quest.generation.contents import piece_for
from gmscreen.quest.generation.steps import Plan, figure_of
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Goal, Persona
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.editing import given_name
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import within

VILLAIN = "quest/villain"
_FIGURE = f"{VILLAIN}/figure"
_FIGURES = "heroquest.villains"
_STATS = {"Attack": "attack", "Defend": "defense", "Body": "body", "Mind": "mind"}


def cast_villain(
    plan: Plan, goal: Goal, roller: Roller, catalog: Catalog, old: Scenario, told: bool
) -> tuple[Piece, Persona]:
    """Put a named villain into the plan. Once the players are `told` of one, that one stays."""
    promised = old.villain if told else None
    piece = _from_the_plan(plan, goal, old.villain, told)
    if piece is None:
        room = promised.area if promised and promised.area in plan.rooms else goal.room
        if promised and promised.source != _FIGURE:
            piece = promised.but(area=room, squares=(), pinned=False, source=VILLAIN)
        else:
            piece = _newcomer(plan, room, roller, catalog)
    sort = _sort_of(piece, roller, catalog)
    persona = _persona(piece, sort, roller, told)
    if not piece.boss:
        piece = _promoted(piece, sort)
    piece = piece.but(name=persona.full_name)
    contents = plan.contents[piece.area]
    others = (other for other in contents.pieces if other.id != piece.id)
    contents.pieces = [piece, *others]
    return piece, persona


def _from_the_plan(plan: Plan, goal: Goal, old: Piece | None, told: bool) -> Piece | None:
    monsters = {piece.id: piece for room in plan.contents.values() for piece in room.monsters}
    if goal.kind == "archenemy":
        return monsters[goal.piece]
    if told and old:
        return monsters.get(old.id)

    def claim(piece: Piece) -> tuple[bool, bool, int]:
        stats = piece.stats
        strength = stats.attack + stats.defense + stats.body if stats else 0
        return piece.boss, piece.area == goal.room, strength

    suitors = (
        piece
        for piece in monsters.values()
        if piece.boss or (piece.area == goal.room and piece.source not in plan.edited)
    )
    return max(suitors, key=claim, default=None)


def _newcomer(plan: Plan, room: str, roller: Roller, catalog: Catalog) -> Piece:
    """A monster of a kind that the quest already has, if it has any."""
    present = Counter(piece.figure for area in plan.contents.values() for piece in area.monsters)
    weights = [present[figure_of(row, catalog)] for row in roller.library[_FIGURES].outcomes]
    things = roller.table(_FIGURES, _FIGURE, weights=weights if any(weights) else ()).things
    monster = next((thing for thing in things if thing.kind == "monster"), None)
    if monster is None:
        raise GmError("The villain must be a monster.")
    return piece_for(monster, things, f"{_FIGURE}#{slug(monster.name)}", room, catalog)


def _sort_of(piece: Piece, roller: Roller, catalog: Catalog) -> Row:
    """The row that says what sort of villain a figure makes. One with no row gains a Body point."""
    if piece.source == _FIGURE:
        return roller.rolls[_FIGURE].row
    rows = roller.library[_FIGURES].outcomes
    unlisted = Row(text=piece.figure, gives={"gains": ("1 Body",)})
    return next((row for row in rows if figure_of(row, catalog) == piece.figure), unlisted)


def _promoted(piece: Piece, sort: Row) -> Piece:
    stats = piece.stats
    for gain in map(parse_call, sort.gives.get("gains", ())):
        if gain.name not in _STATS:
            raise GmError(f"A villain cannot gain {gain.name}, only {', '.join(_STATS)}.")
        if stats:
            stat = _STATS[gain.name]
            stats = stats.but(**{stat: min(MAX_STAT, getattr(stats, stat) + gain.number)})
    return piece.but(stats=stats, boss=True)


def _persona(piece: Piece, sort: Row, roller: Roller, told: bool) -> Persona:
    """An archenemy whom the GM has named keeps that name."""
    called = sort.gives.get("called", (piece.figure,))[0]
    source = roller.rolls.get(piece.source)
    if piece.boss and source and given_name(source.row):
        return Persona(name=piece.name, called=called)
    kin = sort.gives.get("kin", ("any",))[0]
    name = _suited_word("name", kin, roller, told)
    title = _suited_word("title", kin, roller, told)
    return Persona(name=name, title=title, called=called)


def _suited_word(part: str, kin: str, roller: Roller, told: bool) -> str:
    """Each kin has its own address, so a villain of another kin is named afresh.

    A word that the GM chose, or that the players have heard, stays.
    """
    table = roller.library[f"heroquest.villain_{part}s"]
    address = f"{VILLAIN}/{part}-{slug(kin)}"
    for earlier in _addresses_of(part, roller):
        roll = roller.rolls.get(earlier)
        if roll is None or told or roll.locked or roll.how != "rolled":
            address = earlier
    weights = [
        odds if kin in row.gives.get("suits", (kin,)) else 0
        for row, odds in zip(table.rows, table.weights, strict=True)
    ]
    return roller.table(table.id, address, weights=weights if any(weights) else ()).roll.text


def _addresses_of(part: str, roller: Roller) -> Sequence[str]:
    """Where a name or a title is stored, or is being picked or typed."""
    addresses = list(roller.rolls)
    if roller.override and within(roller.override.address, VILLAIN):
        addresses.append(roller.override.address)
    return [address for address in addresses if address.startswith(f"{VILLAIN}/{part}-")]
