"""A quest as HeroScribe XML."""

from collections.abc import Iterable, Mapping, Sequence
from xml.etree import ElementTree

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart, DoorKind, Edge, Square
from gmscreen.maps.scene import Scene, Thing
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.state import Quest
from gmscreen.quest.views.drawing import gm_chart
from gmscreen.quest.views.room_key import area_facts, room_title

BOARD = (26, 19)
_FIGURES = {
    name: name
    for name in (
        "Barbarian",
        "Dwarf",
        "Elf",
        "Wizard",
        "Goblin",
        "Orc",
        "Skeleton",
        "Zombie",
        "Mummy",
    )
}
_FIGURES |= {
    name: name.replace(" ", "") for name in ("Gargoyle", "Yeti", "Ice Gremlin", "Polar Warbear")
}
_FIGURES |= {"Abomination": "Fimir", "Dread Warrior": "ChaosWarrior"}
_WITHOUT_A_FRONT = {
    "Blocked square": "SingleBlockedSquare",
    "Pit": "PitTrap",
    "Spear trap": "SpearTrap",
    "Falling block": "FallingRock",
}
# Each id with its width when it is not rotated.
_OBJECTS = {
    "Stairs": ("Stairway", 2),
    "Trapped chest": ("TreasureChestTrap", 1),
    "Treasure chest": ("TreasureChest", 1),
    "Throne": ("Throne", 1),
    "Table": ("Table", 3),
    "Alchemist's bench": ("AlchemistsBench", 3),
    "Sorcerer's table": ("SorcerersTable", 3),
    "Tomb": ("Tomb", 2),
    "Torture rack": ("Rack", 2),
    "Bookcase": ("Bookcase", 3),
    "Cupboard": ("Cupboard", 3),
    "Fireplace": ("Fireplace", 3),
    "Weapons rack": ("WeaponsRack", 3),
}
# Each is a quarter turn anticlockwise from the one before.
# A side that is north when unrotated goes to these in turn.
_ROTATIONS = ("downward", "rightward", "upward", "leftward")
_SIDES = ((0, -1), (-1, 0), (0, 1), (1, 0))
# An unrotated icon has its back to the north, except for these,
# whose back is so many quarter turns further on.
_BACKS = {"Cupboard": 2}
# HeroScribe garbles raw UTF-8.
# Punctuation is made plain, and any other character is written as a reference.
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("·•–—−", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | {"×": "x", "…": "..."}
)
# The catalogue's letters stop at M.
_MARKERS = [
    *((letter, f"Letter{letter}") for letter in "ABCDEFGHIJKLM"),
    *((str(n), f"Number{n}") for n in range(1, 12)),
]


def _printable(text: str) -> str:
    return text.translate(_PLAIN_PUNCTUATION)


def _row_beside(squares: Sequence[Square], side: int) -> set[Square]:
    dx, dy = _SIDES[side % 4]
    return {(x + dx, y + dy) for x, y in squares}.difference(squares)


class _Document:
    def __init__(self, title: str, chart: Chart) -> None:
        if max(chart.floor) != (BOARD[0] - 1, BOARD[1] - 1):
            raise GmError("HeroScribe draws only the standard board.")
        self.root = ElementTree.Element(
            "quest", name=_printable(title), region="USA", version="1.0", width="1", height="1"
        )
        self._chart = chart
        self._taken: set[Square] = set()
        self._secret_doors: set[Square] = set()
        self._doorways: set[Square] = set()
        self._board = ElementTree.SubElement(self.root, "board")
        # The editor reads only 1x1 dark areas, and only one run of them.
        for (x, y), area in sorted(chart.floor.items()):
            if area.light == "rock" and (x, y) not in chart.marks:
                ElementTree.SubElement(
                    self._board, "dark", left=str(x + 1), top=str(y + 1), width="1", height="1"
                )

    def _put(self, id: str, square: Square, zorder: int, turns: int = 0) -> None:
        left, top, rotation = str(square[0] + 1), str(square[1] + 1), _ROTATIONS[turns]
        ElementTree.SubElement(
            self._board,
            "object",
            id=id,
            left=left,
            top=top,
            rotation=rotation,
            zorder=f"{zorder:.1f}",
        )

    def furnish(self, things: Sequence[Thing], doors: Mapping[Edge, DoorKind]) -> None:
        self._taken.update(square for thing in things for square in thing.squares)
        furniture = {
            square for thing in things if thing.kind == "furniture" for square in thing.squares
        }
        for kind, name, squares in things:
            if kind in ("monster", "ally") and name in _FIGURES:
                self._put(_FIGURES[name], squares[0], 0)
            elif name in _WITHOUT_A_FRONT:
                self._put(_WITHOUT_A_FRONT[name], squares[0], -5)
            elif name in _OBJECTS:
                id, width = _OBJECTS[name]
                self._put(
                    id, min(squares), -5, self._facing_the_room(id, width, squares, furniture)
                )
            else:
                self._put("LetterX", min(squares), 5)
        for (first, second), door in sorted(doors.items()):
            self._doorways.update((first, second))
            if door == "secret":
                self._put_secret_door(first, second)
            else:
                self._put("Door", first, -1, turns=int(first[1] == second[1]))

    def _facing_the_room(
        self, id: str, width: int, squares: Sequence[Square], furniture: set[Square]
    ) -> int:
        """The quarter turns that fit an icon to its squares, with its back to a wall."""
        room = self._chart.floor[squares[0]].squares
        across, down = (len(set(axis)) for axis in zip(*squares, strict=True))

        def merit(turns: int) -> tuple[bool, ...]:
            back = turns + _BACKS.get(id, 0)
            behind, before = (
                _row_beside(squares, back) & room,
                _row_beside(squares, back + 2) & room,
            )
            fits = width == (down if turns % 2 else across)
            return fits, bool(before), not behind, bool(before - furniture)

        return max(range(len(_ROTATIONS)), key=merit)

    def _put_secret_door(self, first: Square, second: Square) -> None:
        """Its icon can lie on either side of the wall, so it takes one that is free."""
        square, beyond = second, first
        if second in self._taken and first not in self._taken:
            square, beyond = first, second
        wall = _SIDES.index((beyond[0] - square[0], beyond[1] - square[1]))
        self._put("SecretDoor", square, -5, turns=wall)
        self._taken.add(square)
        self._secret_doors.add(square)

    def mark(self, id: str, room: Iterable[Square]) -> None:
        """A marker lies on top of everything, so it takes the square where it hides least."""

        def hidden(square: Square) -> tuple[bool, ...]:
            return square in self._secret_doors, square in self._taken, square in self._doorways

        self._put(id, min(sorted(room), key=hidden), 5)

    def written(self, speech: str, notes: Sequence[str]) -> str:
        ElementTree.SubElement(self.root, "speech").text = _printable(speech)
        for note in notes:
            ElementTree.SubElement(self.root, "note").text = _printable(note)
        ElementTree.indent(self.root)
        xml = ElementTree.tostring(self.root, encoding="us-ascii").decode()
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'


def quest_xml(quest: Quest) -> str:
    """The whole quest as it was set, with a marker and a note for each room."""
    scenario, story = quest.scenario, quest.scenario.story
    if story is None:
        raise GmError("Finish the quest before exporting it to HeroScribe.")
    chart = gm_chart(quest)
    document = _Document(story.title, chart)
    pieces = [scenario.pieces[id] for id in sorted(scenario.pieces) if scenario.pieces[id].squares]
    doors: dict[Edge, DoorKind] = {
        door.edge: "secret" if door.secret else "closed" for door in scenario.doors.values()
    }
    document.furnish(
        [Thing(piece.kind, piece.figure or piece.name, piece.squares) for piece in pieces], doors
    )

    def described(area: str) -> str:
        facts = "; ".join(
            ": ".join(filter(None, fact)).rstrip(".") for fact in area_facts(quest, area)
        )
        return f"{room_title(scenario, area)}. {facts}."

    notes = [f"{story.win} Reward: {story.reward.text}."]
    for (label, id), letter in zip(_MARKERS, sorted(scenario.rooms), strict=False):
        document.mark(id, quest.board.squares[letter])
        notes.append(f"{label}. {described(letter)}")
    objects = _OBJECTS.keys() | _WITHOUT_A_FRONT.keys()
    if unlisted := [
        p.name for p in pieces if (p.figure or p.name) not in _FIGURES and p.name not in objects
    ]:
        notes.append(f"X marks: {', '.join(dict.fromkeys(unlisted))}.")
    notes += [
        described(CORRIDOR),
        "The Fimir icon is an Abomination, and the Chaos Warrior a Dread Warrior.",
    ]
    if scenario.wandering:
        icon = _FIGURES.get(scenario.wandering.figure, "LetterX")
        notes.append(f"Wandering Monster in this quest: {icon}")
    return document.written(story.opening, notes)


def scene_xml(scene: Scene) -> str:
    """What the players know of the quest."""
    document = _Document(scene.title, scene.chart)
    document.furnish(scene.things, scene.chart.doors)
    return document.written(scene.briefing, [])
