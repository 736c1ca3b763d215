"""The quest's villain: its archenemy, or else a monster that is promoted or added for the part."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import cycle, islice

from gmscreen.base.errors import GmError
from gmscreen.base.words import slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import MAX_STAT
from gmscreen.catalog.entries import Stats
from gmscreen.quest.generation.routes import Ways
from gmscreen.quest.generation.stakes import danger
from gmscreen.quest.plan.contents import Contents, piece_for
from gmscreen.quest.plan.sequel import Foe
from gmscreen.quest.plan.steps import Plan, figure_of
from gmscreen.quest.scenario.board import CORRIDOR, Board
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.roles import monsters_in
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Goal, Persona
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.editing import given_name
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import within

VILLAIN = "quest/villain"
_FIGURE = f"{VILLAIN}/figure"
FIGURES = "heroquest.villains"
_CALLED = f"{FIGURES}.called"
ARCHENEMIES = "heroquest.archenemy"
_STATS = {"Attack": "attack", "Defend": "defense", "Body": "body", "Mind": "mind"}
LEAST_ATTACK = 3
LEAST_BODY = 2
_GROWTH = ("body", "attack", "body", "defense")
_MOST_GROWTH = 12


def cast_villain(
    plan: Plan, goal: Goal, roller: Roller, catalog: Catalog, old: Scenario, told: bool
) -> tuple[Piece, Persona]:
    """Put a named villain into the plan.

    One that the players were `told` of stays, and so does one that the GM has worked on.
    """
    if plan.sequel.villain:
        return _cast_beforehand(plan, plan.sequel.villain, goal, old.villain if told else None)
    promised = old.villain if told or _is_adopted(old.villain, plan) else None
    piece = _from_the_plan(plan, goal, promised)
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


def with_villain_unrivalled(board: Board, scenario: Scenario, told: Piece | None) -> Scenario:
    """With the villain grown until no fight on the way is harder than the one in its room.

    A villain whom the players were `told` of has grown already, and stays as it was.
    """
    villain = scenario.villain
    if villain is None or villain.stats is None or scenario.start is None:
        return scenario
    if told and told.id == villain.id:
        return with_pieces(scenario, villain.but(stats=told.stats))
    way = Ways.of(board, scenario).fewest_rooms(scenario.start.area, villain.area).rooms
    fights = [monsters_in(scenario, room) for room in way if room != villain.area]
    fights += ([guard] for guard in monsters_in(scenario, CORRIDOR))
    hardest = max(map(danger, fights), default=0)
    court = danger(one for one in monsters_in(scenario, villain.area) if one.id != villain.id)
    for stat in islice(cycle(_GROWTH), _MOST_GROWTH):
        if court + danger([villain]) > hardest:
            break
        villain = _raised(villain, stat, 1)
    return with_pieces(scenario, villain)


def least_stats(boss: Piece, wounds: int, catalog: Catalog) -> Stats:
    """Never less than its figure or than any villain, and with Body to outlive its wounds."""
    assert boss.stats is not None, "only a boss with stats is changed"
    figure = catalog.combatants.get(boss.template)
    usual = figure.stats if figure else boss.stats.but(attack=0, body=0)
    return usual.but(
        attack=max(usual.attack, LEAST_ATTACK), body=max(usual.body, LEAST_BODY, wounds + 1)
    )


def _cast_beforehand(
    plan: Plan, villain: Foe, goal: Goal, promised: Piece | None
) -> tuple[Piece, Persona]:
    """The campaign's own villain, with any henchmen."""
    room = goal.room
    if promised and promised.area in plan.rooms and goal.kind != "archenemy":
        room = promised.area
    pieces = [foe.piece.but(area=room) for foe in plan.sequel.foes]
    plan.contents[room].pieces[:0] = pieces
    return pieces[0], villain.persona


def foe_of(piece: Piece, persona: Persona) -> Foe:
    """A monster as it will come into a later quest, with ids that no roll there can give."""
    id = f"{VILLAIN}#{slug(persona.full_name)}"
    piece = piece.but(
        id=id,
        name=persona.full_name,
        source=VILLAIN,
        area="",
        squares=(),
        loot=tuple(find.but(id=f"{id}-{number}") for number, find in enumerate(piece.loot, 1)),
        boss=True,
        wounds=0,
        stand_in="",
        pinned=False,
    )
    return Foe(persona=persona, piece=piece)


def rolled_foe(table: str, figures: Collection[str], roller: Roller, catalog: Catalog) -> Foe:
    """A named villain from a table of monsters or of archenemies: one of `figures`, if any are."""
    is_offered = any(row.text in figures for row in roller.library[table].outcomes)
    ban = Ban(lambda row: is_offered and row.text not in figures, "The story needs another.")
    contents = Contents("")
    contents.add(roller.table(table, VILLAIN, ban=ban).things, catalog)
    if not contents.monsters:
        raise GmError("The villain must be a monster.")
    piece = contents.monsters[0]
    sort = _sort_of(piece, roller, catalog)
    persona = _persona(piece, sort, roller, told=False)
    if not piece.boss:
        piece = _promoted(piece, sort)
    return foe_of(piece, persona)


def spent_words(personas: Collection[Persona]) -> dict[str, tuple[str, ...]]:
    """By table, the names and titles that some villains have used up, and what they were called."""
    return {
        _CALLED: tuple(persona.called for persona in personas),
        "heroquest.villain_names": tuple(persona.name for persona in personas),
        "heroquest.villain_titles": tuple(persona.title for persona in personas),
    }


def with_own_names(
    scenario: Scenario, edited: Scenario, was: Scenario, rerolled: Collection[str]
) -> Scenario:
    """With the GM's name still on each monster that a reroll has made, or unmade, the villain."""
    if any(within(address, VILLAIN) for address in rerolled):
        return scenario
    for rolled in was.of_kind("monster"):
        own, now = edited.pieces.get(rolled.id), scenario.pieces.get(rolled.id)
        if own and now and own.name != rolled.name and rolled.source not in rerolled:
            scenario = with_pieces(scenario, now.but(name=own.name))
    return scenario


def _is_adopted(villain: Piece | None, plan: Plan) -> bool:
    """Whether the GM has worked on a villain that the rolls can still give."""
    if villain is None or villain.id not in plan.touched:
        return False
    ids = (piece.id for room in plan.contents.values() for piece in room.monsters)
    return villain.source == _FIGURE or villain.id in ids


def _from_the_plan(plan: Plan, goal: Goal, promised: Piece | None) -> Piece | None:
    monsters = {piece.id: piece for room in plan.contents.values() for piece in room.monsters}
    if goal.kind == "archenemy":
        return monsters[goal.piece]
    if promised:
        return monsters.get(promised.id)

    def claim(piece: Piece) -> tuple[bool, bool, int]:
        stats = piece.stats
        strength = stats.attack + stats.defense + stats.body if stats else 0
        return piece.boss, piece.area == goal.room, strength

    def may_be_promoted(piece: Piece) -> bool:
        is_the_gms = piece.source in plan.edited or piece.id in plan.touched
        return piece.area == goal.room and not is_the_gms

    suitors = (piece for piece in monsters.values() if piece.boss or may_be_promoted(piece))
    return max(suitors, key=claim, default=None)


def _newcomer(plan: Plan, room: str, roller: Roller, catalog: Catalog) -> Piece:
    """A monster of a kind that the quest already has, if it has any."""
    present = Counter(piece.figure for area in plan.contents.values() for piece in area.monsters)
    weights = [present[figure_of(row, catalog)] for row in roller.library[FIGURES].outcomes]
    things = roller.table(FIGURES, _FIGURE, weights=weights if any(weights) else ()).things
    monster = next((thing for thing in things if thing.kind == "monster"), None)
    if monster is None:
        raise GmError("The villain must be a monster.")
    return piece_for(monster, things, f"{_FIGURE}#{slug(monster.name)}", room, catalog)


def _sort_of(piece: Piece, roller: Roller, catalog: Catalog) -> Row:
    """The row that says what sort of villain a figure makes. One with no row gains a Body point."""
    if piece.source == _FIGURE:
        return roller.rolls[_FIGURE].row
    rows = roller.library[FIGURES].outcomes
    unlisted = Row(text=piece.figure, gives={"gains": ("1 Body",)})
    return next((row for row in rows if figure_of(row, catalog) == piece.figure), unlisted)


def _promoted(piece: Piece, sort: Row) -> Piece:
    for gain in map(parse_call, sort.gives.get("gains", ())):
        if gain.name not in _STATS:
            raise GmError(f"A villain cannot gain {gain.name}, only {', '.join(_STATS)}.")
        piece = _raised(piece, _STATS[gain.name], gain.number)
    stats = piece.stats
    if stats:
        stats = stats.but(attack=max(stats.attack, LEAST_ATTACK), body=max(stats.body, LEAST_BODY))
    return piece.but(stats=stats, boss=True)


def _raised(piece: Piece, stat: str, gain: int) -> Piece:
    if piece.stats is None:
        return piece
    raised = min(MAX_STAT, getattr(piece.stats, stat) + gain)
    return piece.but(stats=piece.stats.but(**{stat: raised}))


def _persona(piece: Piece, sort: Row, roller: Roller, told: bool) -> Persona:
    """An archenemy whom the GM has named keeps that name."""
    spent = Counter(roller.withheld.get(_CALLED, ()))
    called = min(sort.gives.get("called", (piece.figure,)), key=spent.__getitem__)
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
