"""A quest as HeroScribe XML."""

from collections.abc import Iterable, Mapping, Sequence
from xml.etree import ElementTree

from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart, DoorKind, Edge, Square
from gmscreen.maps.scene import Scene, Thing
from gmscreen.quest.board import CORRIDOR
from gmscreen.quest.drawing import gm_chart
from gmscreen.quest.key import area_facts, room_title
from gmscreen.quest.state import Quest

BOARD = (26, 19)
_FIGURES = {
    name: name for name in ("Barbarian", "Dwarf", "Elf", "Wizard", "Goblin", "Orc", "Skeleton", "Zombie", "Mummy")
}
_FIGURES |= {name: name.replace(" ", "") for name in ("Gargoyle", "Yeti", "Ice Gremlin", "Polar Warbear")}
_FIGURES |= {"Abomination": "Fimir", "Dread Warrior": "ChaosWarrior"}
# Each id with its width when it is not rotated.
_OBJECTS = {
    "Stairs": ("Stairway", 2),
    "Blocked square": ("SingleBlockedSquare", 1),
    "Pit": ("PitTrap", 1),
    "Spear trap": ("SpearTrap", 1),
    "Falling block": ("FallingRock", 1),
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
# The catalogue's letters stop at M.
_MARKERS = [
    *((letter, f"Letter{letter}") for letter in "ABCDEFGHIJKLM"),
    *((str(n), f"Number{n}") for n in range(1, 12)),
]


class _Document:
    def __init__(self, title: str, chart: Chart) -> None:
        if max(chart.floor) != (BOARD[0] - 1, BOARD[1] - 1):
            raise GmError("HeroScribe draws only the standard board.")
        self.root = ElementTree.Element("quest", name=title, region="USA", version="1.0", width="1", height="1")
        self._board = ElementTree.SubElement(self.root, "board")
        # The editor reads only 1x1 dark areas, and only one run of them.
        for (x, y), area in sorted(chart.floor.items()):
            if area.light == "rock" and (x, y) not in chart.marks:
                ElementTree.SubElement(self._board, "dark", left=str(x + 1), top=str(y + 1), width="1", height="1")

    def put(self, id: str, square: Square, zorder: int, turned: bool = False) -> None:
        left, top, rotation = str(square[0] + 1), str(square[1] + 1), "rightward" if turned else "downward"
        ElementTree.SubElement(
            self._board, "object", id=id, left=left, top=top, rotation=rotation, zorder=f"{zorder:.1f}"
        )

    def furnish(self, things: Iterable[Thing], doors: Mapping[Edge, DoorKind]) -> None:
        for kind, name, squares in things:
            if kind in ("monster", "ally") and name in _FIGURES:
                self.put(_FIGURES[name], squares[0], 0)
            elif name in _OBJECTS:
                id, width = _OBJECTS[name]
                self.put(id, min(squares), -5, turned=len({x for x, _ in squares}) != width)
            else:
                self.put("LetterX", min(squares), 5)
        for (first, second), door in sorted(doors.items()):
            if door == "secret":
                self.put("SecretDoor", second, -5, turned=first[1] == second[1])
            else:
                self.put("Door", first, -1, turned=first[1] == second[1])

    def written(self, speech: str, notes: Sequence[str]) -> str:
        ElementTree.SubElement(self.root, "speech").text = speech
        for note in notes:
            ElementTree.SubElement(self.root, "note").text = note
        ElementTree.indent(self.root)
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(self.root, encoding="unicode")}\n'


def quest_xml(quest: Quest) -> str:
    """The whole quest as it was set, with a marker and a note for each room."""
    layout, story = quest.layout, quest.layout.story
    if story is None or layout.wandering is None:
        raise GmError("Finish the quest before exporting it to HeroScribe.")
    chart = gm_chart(quest)
    document = _Document(story.title, chart)
    pieces = [layout.pieces[id] for id in sorted(layout.pieces) if layout.pieces[id].squares]
    doors: dict[Edge, DoorKind] = {door.edge: "secret" if door.secret else "closed" for door in layout.doors.values()}
    document.furnish((Thing(piece.kind, piece.figure or piece.name, piece.squares) for piece in pieces), doors)

    def described(area: str) -> str:
        facts = "; ".join(": ".join(filter(None, fact)).rstrip(".") for fact in area_facts(quest, area))
        return f"{room_title(layout, area)}. {facts}."

    notes = [f"{story.win} Reward: {story.reward}."]
    for (label, id), letter in zip(_MARKERS, sorted(layout.rooms), strict=False):
        squares = quest.board.squares[letter]
        document.put(id, min(squares.difference(*(piece.squares for piece in pieces)) or squares), 5)
        notes.append(f"{label}. {described(letter)}")
    if unlisted := [p.name for p in pieces if (p.figure or p.name) not in _FIGURES and p.name not in _OBJECTS]:
        notes.append(f"X marks: {', '.join(dict.fromkeys(unlisted))}.")
    notes += [described(CORRIDOR), "The Fimir icon is an Abomination, and the Chaos Warrior a Dread Warrior."]
    notes.append(f"Wandering Monster in this quest: {_FIGURES.get(layout.wandering.figure, 'LetterX')}")
    return document.written(story.opening, notes)


def scene_xml(scene: Scene) -> str:
    """What the players know of the quest."""
    document = _Document(scene.title, scene.chart)
    document.furnish(scene.things, scene.chart.doors)
    return document.written(scene.briefing, [])
