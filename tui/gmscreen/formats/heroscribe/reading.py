"""A HeroScribe file as a scenario, with nothing added to what it says."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.heroscribe import icons, notes
from gmscreen.formats.heroscribe.elements import Unreadable, flowed, quest_element, raw_text
from gmscreen.formats.heroscribe.icons import name_in
from gmscreen.formats.heroscribe.notes import noted_piece, stats_of
from gmscreen.formats.heroscribe.objects import ObjectReader, dark_squares, icons_on, monster_for
from gmscreen.formats.imported import NO_START, Imported, Remark, SeveralBoards
from gmscreen.formats.quest_file.usual import standard_box
from gmscreen.maps.chart import Square, apart
from gmscreen.quest.scenario.board import CORRIDOR, Board, board_of
from gmscreen.quest.scenario.box import Box
from gmscreen.quest.scenario.changing import with_stand_ins
from gmscreen.quest.scenario.parts import STAIRS, Piece, Room
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.quest.scenario.story import Story

MAX_NOTES = 500
_WANDERING = "own#wandering"
_QUOTED = re.compile('["“„]([^"“”„]*)["”“]')
"""A briefing is shown in quotation marks, so it needs none of its own."""
_STAT_NAMES = {
    "move": "move",
    "attack": "attack",
    "defense": "defend",
    "body": "body",
    "mind": "mind",
}


@dataclass
class _Texts:
    """The file's notes, sorted by what they are. `marked` pairs each text with its mark, or ""."""

    marked: list[tuple[str, str]] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    wandering: Piece | None = None
    remarks: list[Remark] = field(default_factory=list)


def read_heroscribe(path: Path, catalog: Catalog, box: Box, number: int | None = None) -> Imported:
    """The quest in a file of format 1.4, 1.5 or 2.0. Any fault is one `GmError`.

    `number` chooses among several boards, counting from 1.
    """
    try:
        root = quest_element(path)
        return _imported(root, _chosen_board(path, root, number), path.stem, catalog, box)
    except Unreadable as error:
        raise GmError(f"{path} {error}.") from error


def _imported(
    root: Element, drawing: Element, file_name: str, catalog: Catalog, box: Box
) -> Imported:
    rows = standard_box().board
    board = board_of(rows)
    dark = dark_squares(drawing)
    described = _described_monsters(root, catalog)
    is_european = icons.is_european(root)
    placer = ObjectReader(board, dark, catalog, described, is_european)
    for icon in icons_on(drawing):
        placer.place(icon)
    texts = _texts(root, placer, catalog, described)
    placed = _with_noted(placer, texts.pieces)
    pieces = _identified(placed, board)
    floor = _floor(board, dark, placed)
    areas = {board.area[square] for square in floor} | {piece.area for piece in pieces.values()}
    areas.add(CORRIDOR)
    doorways = {square for door in placer.doors.values() for square in door.edge}
    marks = {
        mark: [_on_floor(square, floor, doorways) for square in squares]
        for mark, squares in placer.marks.items()
    }
    scenario = Scenario(
        rooms={letter: Room() for letter in board.rooms if letter in areas},
        doors=placer.doors,
        pieces=pieces,
        story=_story(root, file_name),
        wandering=texts.wandering.but(id=_WANDERING) if texts.wandering else None,
        notes=notes.notes_of(texts.marked, marks),
        rock=frozenset(square for square in dark - floor if board.area[square] in areas),
    )
    remarks = [
        *_board_remarks(scenario),
        *([icons.REMARK] if is_european else []),
        *placer.remarks,
        *texts.remarks,
        *notes.note_remarks(scenario.notes.values()),
    ]
    return Imported(with_stand_ins(scenario, box), remarks, () if rows == box.board else rows)


def _chosen_board(path: Path, root: Element, number: int | None) -> Element:
    boards = root.findall("board")
    if not boards:
        raise Unreadable("is not a HeroScribe quest: it has no board")
    drawn = [board for board in boards if board.find("object") is not None] or boards[:1]
    if number is None and len(drawn) > 1:
        raise SeveralBoards(
            f"{path} is a quest on {len(drawn)} boards, and the console plays on one. "
            "Choose it with: gmscreen import FILE --session SESSION "
            f"--board 1 (up to {len(drawn)}).",
            len(drawn),
        )
    if number and number > len(drawn):
        raise Unreadable(f"has no board {number}: it has {counted(len(drawn), 'board')}")
    name = name_in(root.get("boardName", ""))
    if name.casefold() not in ("", "heroquest"):
        raise Unreadable(f'is drawn on the board "{name}". Only the standard board can be imported')
    return drawn[(number or 1) - 1]


def _story(root: Element, file_name: str) -> Story:
    titles = (root.get("name", ""), *map(raw_text, root.iterfind("title")), file_name, "Quest")
    told = [element for tag in ("speech", "questtext") for element in root.iterfind(tag)]
    briefing = flowed("\n\n".join(map(raw_text, told)))
    quoted = _QUOTED.fullmatch(briefing)
    if quoted:
        briefing = quoted[1].strip()
    return Story(title=next(filter(None, map(name_in, titles))), briefing=briefing)


def _described_monsters(root: Element, catalog: Catalog) -> dict[str, Piece]:
    """The monsters that format 2.0 gives stats for, by their icons."""
    monsters = {}
    for element in root.iterfind("monsterstat"):
        id = name_in(element.get("heroscribe_symbol_id", ""))
        name = name_in(element.get("name", "")) or id
        stats = stats_of({ours: element.get(theirs, "") for ours, theirs in _STAT_NAMES.items()})
        if id and stats:
            unknown = Piece(id="", kind="monster", name=name, area=CORRIDOR, figure=name)
            monsters[id] = (monster_for(id, catalog) or unknown).but(name=name, stats=stats)
    return monsters


def _texts(
    root: Element, placer: ObjectReader, catalog: Catalog, described: dict[str, Piece]
) -> _Texts:
    tags = ("subtitle", "note", "notes", "mark", "monsterstat")
    elements = [element for element in root.iter() if element.tag in tags]
    if len(elements) > MAX_NOTES:
        raise Unreadable(f"is too large: the limit is {MAX_NOTES} notes")
    texts = _Texts()
    wandering = [name_in(each.get("id", "")) for each in root.iterfind("wanderingmonster/monster")]
    written = [_stat_text(one) if one.tag == "monsterstat" else raw_text(one) for one in elements]
    for element, text in zip(elements, written, strict=True):
        piece = noted_piece(text, catalog)
        words = notes.wandering_words(text)
        if element.tag == "mark":
            texts.marked.append((name_in(element.get("id", "")), text))
        elif piece and piece.squares:
            texts.pieces.append(piece)
        elif piece and piece.kind == "monster":
            texts.wandering = piece
        elif words is not None:
            wandering.append(words)
        elif text:
            texts.marked.append(notes.split_mark(text, placer.marks, written, catalog))
    if texts.wandering is None:
        _choose_wandering(texts, list(filter(None, wandering)), catalog, described)
        texts.wandering = texts.wandering and placer.of_the_edition(texts.wandering)
    return texts


def _stat_text(element: Element) -> str:
    stats = (f"{name} {element.get(name, '?')}" for name in _STAT_NAMES.values())
    return f"{name_in(element.get('name', 'Monster'))}: {name_in(', '.join(stats))}"


def _choose_wandering(
    texts: _Texts, phrases: list[str], catalog: Catalog, described: dict[str, Piece]
) -> None:
    """Words that say more than a monster's name are kept as a note."""
    if not phrases:
        texts.remarks.append(Remark("The file names no wandering monster.", is_live=True))
        return
    first = phrases[0]
    named = described.get(first) or notes.monster_called(first, catalog)
    texts.wandering = named or notes.monster_leading(first, catalog)
    if named and len(phrases) == 1:
        return
    words = ", ".join(phrases)
    texts.marked.append(("", f"Wandering monster: {words}"))
    chosen = f"One {texts.wandering.name}" if texts.wandering else "None"
    texts.remarks.append(Remark(f'The wandering monster is "{name_in(words)}". {chosen} is set.'))


def _with_noted(placer: ObjectReader, noted: Sequence[Piece]) -> list[Piece]:
    """The pieces, with each that a note describes in place of its X or its icon."""
    pieces = list(placer.pieces)
    crosses = placer.marks.get("X", [])
    for piece in noted:
        corner = piece.squares[0]
        if corner in crosses:
            crosses.remove(corner)
            continue
        icons = [other for other in pieces if other.squares[0] == corner]
        if icons:
            pieces.remove(max(icons, key=lambda other: other.figure == piece.figure))
    if not crosses:
        placer.marks.pop("X", None)
    return pieces + list(noted)


def _identified(pieces: Sequence[Piece], board: Board) -> dict[str, Piece]:
    """The pieces with ids and areas. Heroes come in by an entry door rather than by the stairs."""
    ways_in = [piece for piece in pieces if piece.kind == "stairs"]
    start = max(ways_in, key=lambda way: (way.id == STAIRS, bool(way.facing)), default=None)
    seen = Counter[str]()
    identified = {}
    # A map draws later pieces over earlier ones.
    for piece in sorted(pieces, key=lambda piece: (piece.kind != "marker", bool(piece.stats))):
        name = slug(piece.name)
        seen[name] += 1
        id = STAIRS if piece is start else f"own#{name}-{seen[name]}"
        areas = Counter(board.area[square] for square in piece.squares)
        identified[id] = piece.but(id=id, area=max(areas, key=areas.__getitem__))
    return identified


def _floor(board: Board, dark: set[Square], pieces: Sequence[Piece]) -> set[Square]:
    """The squares that are not dark, and those that something stands on."""
    standing = (piece.squares for piece in pieces if piece.kind not in ("block", "marker"))
    return (board.area.keys() - dark).union(*standing)


def _on_floor(square: Square, floor: set[Square], doorways: set[Square]) -> Square:
    """A mark in the dark, as behind a false door, moves to where its note can come up."""
    if square in floor or not floor:
        return square
    return min(floor, key=lambda other: (apart(square, other), other not in doorways, other))


def _board_remarks(scenario: Scenario) -> Iterator[Remark]:
    start = scenario.start
    if start is None:
        yield NO_START
    elif len(scenario.of_kind("stairs")) > 1:
        text = f"There are several ways in. The heroes start at this one: {start.name.lower()}."
        yield Remark(text, start.squares[0])
    yield Remark(
        "HeroScribe has no goal: set one, or say yourself when the quest is won.", is_live=True
    )
    markers = scenario.of_kind("marker")
    for name in dict.fromkeys(marker.name for marker in markers):
        alike = [marker for marker in markers if marker.name == name]
        label = f"{name} ({len(alike)})" if len(alike) > 1 else name
        yield Remark(f"Shown as a marker, with no rules: {label}.", alike[0].squares[0])
