"""A quest as HeroScribe XML."""

from collections.abc import Iterable, Mapping, Sequence
from xml.etree import ElementTree

from gmscreen.base.errors import GmError
from gmscreen.base.words import sentence
from gmscreen.formats.heroscribe import icons
from gmscreen.formats.heroscribe.icons import extent
from gmscreen.formats.heroscribe.notes import piece_note
from gmscreen.maps.chart import Chart, DoorKind, Edge, Square
from gmscreen.maps.scene import Scene, Thing
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.traps import trap_called
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.quest.views.note_words import note_moment, note_words
from gmscreen.quest.views.room_key import area_facts, holdings, room_title
from gmscreen.session.game_data import shipped_catalog

CROSS = "LetterX"
_FIGURES = {name: id for id, name in icons.FIGURES.items()} | {id: id for id in icons.HEROES}
_FURNITURE = {name: id for id, name in icons.FURNITURE.items()}
_TRAPS = {trap: id for id, trap in icons.TRAPS.items()}
# HeroScribe garbles raw UTF-8.
# Punctuation is made plain, and any other character is written as a reference.
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("·•–—−", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | {"×": "x", "…": "..."}
)

_OLD_NAMES = "The Fimir icon is an Abomination, and the Chaos Warrior a Dread Warrior."


def _printable(text: str) -> str:
    return text.translate(_PLAIN_PUNCTUATION)


def _row_beside(squares: Sequence[Square], side: int) -> set[Square]:
    return {icons.next_to(square, side) for square in squares}.difference(squares)


def _fits(id: str, turns: int, squares: tuple[Square, ...]) -> bool:
    return icons.size_of(id, turns) == extent(squares)


def icon_of(piece: Piece) -> str:
    """The id that a piece is drawn with, which is an X if no icon has its looks and its size."""
    id = _likeness(piece)
    if id and (not piece.squares or id in icons.DOORS or piece.kind == "block"):
        return id
    if id and any(_fits(id, turns, piece.squares) for turns in (0, 1)):
        return id
    return CROSS


def _likeness(piece: Piece) -> str | None:
    match piece.kind:
        case "monster" | "ally":
            return _FIGURES.get(piece.figure or piece.name)
        case "furniture":
            return _FURNITURE.get(piece.figure or piece.name)
        case "trap":
            return _TRAPS.get(piece.trap.id if piece.trap else "")
        case "block":
            return "SingleBlockedSquare"
        case "stairs":
            return "DoorIn" if piece.facing else "Stairway"
        case "exit":
            return "DoorOut" if piece.facing else None
        case "marker" if piece.template.startswith(icons.FOREIGN):
            return piece.template.removeprefix(icons.FOREIGN)
    return None


class BoardElement:
    """One board. It is dark where the chart has bare rock, and on the squares of `rock`."""

    def __init__(self, title: str, chart: Chart, rock: Iterable[Square] = ()) -> None:
        if max(chart.floor) != (icons.BOARD[0] - 1, icons.BOARD[1] - 1):
            raise GmError("HeroScribe draws only the standard board.")
        self.root = ElementTree.Element(
            "quest", name=_printable(title), region="USA", version="1.0", width="1", height="1"
        )
        self._chart = chart
        self._taken: set[Square] = set(rock)
        self._secret_doors: set[Square] = set()
        self._doorways: set[Square] = set()
        self._board = ElementTree.SubElement(self.root, "board")
        unlit = {square for square, area in chart.floor.items() if area.light == "rock"}
        unlit -= {square for square, mark in chart.marks.items() if mark.role != "note"}
        # The editor reads only 1x1 dark areas, and only one run of them.
        for x, y in sorted(unlit.union(rock)):
            ElementTree.SubElement(
                self._board, "dark", left=str(x + 1), top=str(y + 1), width="1", height="1"
            )

    def put(self, id: str, square: Square, zorder: int, turns: int = 0) -> None:
        """Add an icon by its top left square."""
        ElementTree.SubElement(
            self._board,
            "object",
            id=id,
            left=str(square[0] + 1),
            top=str(square[1] + 1),
            rotation=icons.ROTATIONS[turns],
            zorder=f"{zorder:.1f}",
        )

    def furnish(self, pieces: Sequence[Piece], doors: Mapping[Edge, DoorKind]) -> None:
        """Add all the pieces and doors."""
        self._taken.update(square for piece in pieces for square in piece.squares)
        furniture = {
            square for piece in pieces if piece.kind == "furniture" for square in piece.squares
        }
        for piece in pieces:
            self._put_piece(piece, furniture)
        for (first, second), door in sorted(doors.items()):
            self._doorways.update((first, second))
            if door == "secret":
                self._put_secret_door(first, second)
            else:
                self.put("Door", first, -1, turns=int(first[1] == second[1]))

    def _put_piece(self, piece: Piece, furniture: set[Square]) -> None:
        id = icon_of(piece)
        corner = min(piece.squares)
        if id == CROSS:
            self.put(id, corner, 5)
        elif piece.kind == "block":
            for square in piece.squares:
                self.put(id, square, -5)
        elif id in icons.DOORS and piece.facing:
            wall = icons.COMPASS.index(piece.facing)
            # The arrow of an unrotated door points south.
            turns = wall if id == "DoorIn" else (wall + 2) % 4
            self.put(id, min(corner, icons.next_to(corner, wall)), -1, turns)
        elif piece.kind in ("monster", "ally"):
            self.put(id, corner, 0, turns=int(not _fits(id, 0, piece.squares)))
        elif piece.trap and not piece.trap.disguise:
            self.put(id, corner, -5)
        else:
            self.put(id, corner, -5, self._turns(id, piece, furniture))

    def _turns(self, id: str, piece: Piece, furniture: set[Square]) -> int:
        """The quarter turns that fit an icon to a piece: as it faces, or backed to a wall."""
        room = self._chart.floor[piece.squares[0]].squares

        def merit(turns: int) -> tuple[bool, ...]:
            front = icons.front_of(id, turns)
            before = _row_beside(piece.squares, front) & room
            behind = _row_beside(piece.squares, front + 2) & room
            return (
                _fits(id, turns, piece.squares),
                icons.COMPASS[front] == piece.facing,
                bool(before),
                not behind,
                bool(before - furniture),
            )

        return max(range(len(icons.ROTATIONS)), key=merit)

    def _put_secret_door(self, first: Square, second: Square) -> None:
        """Its icon can lie on either side of the wall, so it takes one that is free."""
        square, beyond = second, first
        if second in self._taken and first not in self._taken:
            square, beyond = first, second
        wall = icons.SIDES.index((beyond[0] - square[0], beyond[1] - square[1]))
        self.put("SecretDoor", square, -5, turns=wall)
        self._taken.add(square)
        self._secret_doors.add(square)

    def mark(self, id: str, room: Iterable[Square]) -> None:
        """A marker lies on top of everything, so it takes the square where it hides least."""

        def hidden(square: Square) -> tuple[bool, ...]:
            return square in self._secret_doors, square in self._taken, square in self._doorways

        self.put(id, min(sorted(room), key=hidden), 5)

    def written(self, speech: str, notes: Sequence[str]) -> str:
        """The finished XML."""
        ElementTree.SubElement(self.root, "speech").text = _printable(speech)
        for note in notes:
            ElementTree.SubElement(self.root, "note").text = _printable(note)
        ElementTree.indent(self.root)
        xml = ElementTree.tostring(self.root, encoding="us-ascii").decode()
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'


def quest_xml(quest: Quest) -> str:
    """The whole quest as it was set, with its notes and a key to its rooms."""
    scenario = quest.scenario
    story = scenario.story
    if story is None:
        raise GmError("Finish the quest before exporting it to HeroScribe.")
    drawing = BoardElement(story.title, gm_chart(quest), scenario.rock)
    pieces = [scenario.pieces[id] for id in sorted(scenario.pieces) if scenario.pieces[id].squares]
    pieces.sort(key=lambda piece: piece is not scenario.start)
    doors: dict[Edge, DoorKind] = {
        door.edge: "secret" if door.secret else "closed" for door in scenario.doors.values()
    }
    drawing.furnish(pieces, doors)
    reward = f"Reward: {story.reward.text}." if story.reward.text else ""
    used = {note.mark for note in scenario.notes.values()}
    spare = [mark for mark in icons.MARKS if mark not in used]
    notes = [f"{story.win} {reward}".strip()]
    notes += _own_notes(quest, drawing, spare)
    notes += _room_key(quest, drawing, spare)
    notes += [piece_note(piece) for piece in pieces if _needs_a_note(piece)]
    if _OLD_NAMES not in notes:
        notes.append(_OLD_NAMES)
    if scenario.wandering:
        wandering = scenario.wandering.but(squares=())
        if _needs_a_note(wandering):
            notes.append(piece_note(wandering))
        notes.append(f"Wandering Monster in this quest: {icon_of(wandering)}")
    return drawing.written(_paragraphs(story.opening), list(filter(None, notes)))


def _paragraphs(text: str) -> str:
    """A single line break means nothing in HeroScribe's files."""
    return text.replace("\n", "\n\n")


def _own_notes(quest: Quest, drawing: BoardElement, spare: list[str]) -> list[str]:
    """Mark the GM's notes. A mark that has no icon is exchanged for a spare one, or else an X."""
    ids = icons.MARKS | {"X": CROSS, "1-2": "Number1-2", "2-12": "Number2-12"}
    exchanged: dict[str, str] = {}
    texts = []
    for note in quest.scenario.notes.values():
        mark = note.mark
        if note.squares and mark not in ids:
            key = mark or note.id
            if key not in exchanged:
                exchanged[key] = spare.pop(0) if spare else "X"
            mark = exchanged[key]
        for square in note.squares:
            drawing.put(ids[mark], square, 5)
        words = note_words(quest, note)
        if note.twist:
            words = f"{sentence(note_moment(quest, note))}: {words}"
        if words:
            texts.append(_paragraphs(f"{mark}. {words}" if mark else words))
    return texts


def _room_key(quest: Quest, drawing: BoardElement, spare: list[str]) -> list[str]:
    """A note for each area, marked while marks last. A drawn quest's map mostly says it all."""
    scenario = quest.scenario
    texts = []
    for area in (*sorted(scenario.rooms), CORRIDOR):
        if not quest.begun.size and not _has_more_than_shows(quest, area):
            continue
        facts = (": ".join(filter(None, fact)).rstrip(".") for fact in area_facts(quest, area))
        text = f"{room_title(scenario, area)}. {'; '.join(facts)}."
        floor = quest.board.squares[area] - scenario.rock
        if spare and floor and area != CORRIDOR:
            mark = spare.pop(0)
            drawing.mark(icons.MARKS[mark], floor)
            text = f"{mark}. {text}"
        texts.append(text)
    return texts


def _has_more_than_shows(quest: Quest, area: str) -> bool:
    pieces, finds = holdings(quest.scenario, area)
    room = quest.scenario.rooms.get(area)
    goal = quest.scenario.goal
    if finds or (room and room.theme) or (goal and goal.room == area):
        return True
    return any(piece.loot or piece.note or not piece.squares for piece in pieces)


def _needs_a_note(piece: Piece) -> bool:
    """Whether its icon alone would be taken for something else."""
    id = icon_of(piece)
    if id == CROSS or piece.kind == "ally" or piece.boss or piece.wounds:
        return True
    if piece.kind == "furniture":
        return piece.name != icons.FURNITURE[id]
    if piece.kind != "monster":
        return False
    usual = shipped_catalog().find_figure(icons.FIGURES.get(id, ""))
    if usual is None or piece.spells:
        return True
    gear = tuple(one.id for one in piece.gear)
    return (piece.name, piece.stats, gear) != (usual.name, usual.stats, usual.default_equipment)


def scene_xml(scene: Scene) -> str:
    """What the players know of the quest."""
    drawing = BoardElement(scene.title, scene.chart)
    drawing.furnish(list(map(_as_piece, scene.things)), scene.chart.doors)
    return drawing.written(_paragraphs(scene.briefing), [])


def _as_piece(thing: Thing) -> Piece:
    trap = trap_called(thing.name) if thing.kind == "trap" else None
    return Piece.model_validate(
        {"id": "", "area": "", "trap": trap}
        | {"kind": thing.kind, "name": thing.name, "squares": thing.squares}
    )
