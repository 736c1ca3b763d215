"""A dungeon as the GM's map, and as the players' scene."""

from collections.abc import Mapping
from functools import lru_cache

from gmscreen.dungeon import foes
from gmscreen.dungeon.pieces import Tile, TileDoor
from gmscreen.dungeon.play.warrior_sheets import warrior_sheet
from gmscreen.dungeon.scores import summary
from gmscreen.dungeon.shapes import SHAPES
from gmscreen.dungeon.state import ENTRANCE, Dungeon, Monster, tile_address
from gmscreen.dungeon.tile_key import telling
from gmscreen.maps.chart import Area, Chart, DoorKind, Edge, Mark, Picture, Square, block
from gmscreen.maps.lettering import furniture, kind_glyphs
from gmscreen.maps.scene import MarkedMonster, Scene, Telling, Thing
from gmscreen.maps.shown_dice import Throw, throws_of

_ENTRANCE = Mark("≡≡", "stairs", "Entrance", picture=Picture(squares=ENTRANCE))
_OBJECTIVE = Mark("★ ", "goal", "Objective")
_TRAP = Mark("^^", "trap", "Trap")
_TREASURE = Mark("$ ", "treasure", "Treasure")


@lru_cache(maxsize=2048)
def _area(number: int, squares: tuple[Square, ...], tint: int) -> Area:
    return Area(str(number), frozenset(squares), "lit", tint)


@lru_cache(maxsize=1024)
def _figure(name: str, glyph: str) -> Mark:
    return Mark(glyph, "monster", name)


def positions(dungeon: Dungeon) -> dict[Square, Monster]:
    """Living monsters fill their tile from its far end. Those that do not fit wait."""
    placed: dict[Square, Monster] = {}
    for tile, monsters in dungeon.living.items():
        far_end_first = reversed(dungeon.squares_of(tile))
        placed.update(zip(far_end_first, monsters, strict=False))
    return placed


def chart_of(dungeon: Dungeon, secrets: bool = True, keyed: bool = False) -> Chart:
    """The map. Without secrets it has no tile numbers, traps or treasure.

    If `keyed`, the monsters in the fight are drawn by their keys.
    """
    areas = [_area(0, ENTRANCE, 0)]
    marks = dict.fromkeys(ENTRANCE, _ENTRANCE)
    placed = positions(dungeon)
    glyphs = kind_glyphs(monster.group.name for monster in placed.values())
    keys = foes.keys(dungeon) if keyed else {}
    for square, monster in placed.items():
        if monster.id in keys:
            marks[square] = Mark(f"{keys[monster.id]} ", "met", foes.numbered_name(monster))
        else:
            marks[square] = _figure(monster.group.name, glyphs[monster.group.name])
    doors: dict[Edge, DoorKind] = {}
    for door in dungeon.doors.values():
        if door.state != "bricked":
            doors.update(dict.fromkeys(door.doorway.edges, _door_kind(door)))
    doorways = {square for edge in doors for square in edge}
    for tile in dungeon.tiles.values():
        tint = tile.number if SHAPES[tile.shape].use else 0
        areas.append(_area(tile.number, tile.squares, tint))
        free = [square for square in tile.squares if square not in marks]
        free.sort(key=doorways.__contains__)
        marks |= _furnished(
            number=tile.number if secrets else 0,
            corner=tile.squares[0],
            free_squares=tuple(free),
            contents=tuple(_contents(dungeon, tile, secrets)),
            names=dungeon.encounters[tile_address(tile.number)].furniture,
        )
    party = frozenset(dungeon.squares_of(foes.fight_tile(dungeon)))
    return Chart(tuple(areas), marks, doors, party=party, has_wide_doors=True)


@lru_cache(maxsize=2048)
def _furnished(
    number: int,
    corner: Square,
    free_squares: tuple[Square, ...],
    contents: tuple[Mark, ...],
    names: tuple[str, ...],
) -> Mapping[Square, Mark]:
    """One tile's number unless it is 0, its contents and its furniture."""
    free = list(free_squares)
    marks = _label(number, corner, free) if number else {}
    for mark in contents:
        marks.update(dict.fromkeys(_take(free, 1), mark))
    for name in names:
        footprint = _take(free, 2)
        piece = furniture(name, footprint)._replace(picture=Picture(name))
        marks.update(dict.fromkeys(footprint, piece))
    return marks


def _take(free: list[Square], width: int) -> tuple[Square, ...]:
    """Remove and return the first free squares that lie in a row, or else just the first."""
    rows = (block(x, y, width, 1) for x, y in free)
    taken = next((row for row in rows if all(map(free.__contains__, row))), tuple(free[:1]))
    for square in taken:
        free.remove(square)
    return taken


def _label(tile: int, corner: Square, free: list[Square]) -> dict[Square, Mark]:
    """A tile's number, such as "#12". On a full tile it takes a monster's place."""
    number = str(tile)
    footprint = _take(free, 1 if len(number) == 1 else 2) or (corner,)
    mark = Mark(f"#{number}"[-2:], "label", captions=(f"#{number}", number), footprint=footprint)
    return dict.fromkeys(footprint, mark)


def _contents(dungeon: Dungeon, tile: Tile, secrets: bool) -> list[Mark]:
    """The marks for all on a tile but monsters and furniture, the most important first."""
    encounter = dungeon.encounters[tile_address(tile.number)]
    marks = [_OBJECTIVE] if tile.objective else []
    if secrets:
        marks += [_TRAP for trap in encounter.traps if trap.id not in dungeon.settled]
        marks += [_TREASURE for item in encounter.treasure if item.id not in dungeon.settled]
    return marks


def _door_kind(door: TileDoor) -> DoorKind:
    if door.state == "open":
        return "open"
    return "secret" if door.hidden else "closed"


def told(dungeon: Dungeon, count: int | None = None) -> list[Telling]:
    """The story so far, or its latest entries."""
    if count is None:
        count = len(dungeon.story)
    story = []
    for entry in dungeon.story.last(count):
        if isinstance(entry, str):
            story.append(telling(dungeon.encounters[entry], phase=entry not in dungeon.tiles))
        else:
            story.append(Telling(entry.text))
    return story


def scene_of(dungeon: Dungeon) -> Scene:
    """What the players know."""
    chart = chart_of(dungeon, secrets=False)
    marks = sorted(chart.marks.items())
    pieces = dict.fromkeys((mark, mark.footprint or (square,)) for square, mark in marks)
    newest_tile = len(dungeon.tiles)
    opening = Telling("The warriors stand before the entrance door.")
    keeps_score = dungeon.way != "reveal"
    warriors = dungeon.warriors.values() if keeps_score else ()
    return Scene(
        title=dungeon.title,
        briefing="",
        facts=tuple(summary(dungeon)),
        chart=chart,
        here=dungeon.squares_of(newest_tile)[0],
        things=tuple(Thing(mark.role, mark.name, squares) for mark, squares in pieces),
        party=(),
        story=(opening, *told(dungeon)),
        sheets=tuple(warrior_sheet(one, dungeon.turn) for one in warriors),
        throws=_latest_throws(dungeon),
        marked=_marked(dungeon) if keeps_score else (),
    )


def _marked(dungeon: Dungeon) -> tuple[MarkedMonster, ...]:
    return tuple(
        MarkedMonster(foes.numbered_name(monster), tuple(one.word for one in conditions))
        for monster in foes.in_the_fight(dungeon)
        if (conditions := dungeon.turn.shown(monster.id))
    )


def _latest_throws(dungeon: Dungeon) -> tuple[Throw, ...]:
    deeds = (entry for entry in dungeon.story.last(1) if not isinstance(entry, str))
    return throws_of(thrown for deed in deeds for thrown in deed.dice)
