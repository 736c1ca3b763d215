"""A dungeon in the terms of the tab's panes."""

from collections.abc import Collection

from gmscreen.app.adventure.presenter import Opening, Presenter, Selection
from gmscreen.app.widgets.map_view import Spot, squares_of
from gmscreen.app.widgets.spans import Par, Spans, aloud, fact, keyed, par
from gmscreen.app.widgets.standings import body_bar
from gmscreen.base.words import counted
from gmscreen.dungeon import scores
from gmscreen.dungeon.drawing import chart_of, positions, told
from gmscreen.dungeon.explore import POWER
from gmscreen.dungeon.numbering import door_numbers
from gmscreen.dungeon.state import Dungeon, tile_address, tile_of
from gmscreen.dungeon.tile_key import (
    brief,
    door_name,
    encounter_facts,
    hit_facts,
    profile_line,
    tile_facts,
)
from gmscreen.maps.chart import Square
from gmscreen.rolling.tree import source_of


class DungeonPresenter(Presenter):
    """A dungeon that is being explored."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        self.tree = dungeon.tree
        self.number = dungeon.begun.number
        self.mode = "playing"
        self.chart = chart_of(dungeon)
        numbers = door_numbers(dungeon)
        doors = ((id, dungeon.doors[id]) for id in dungeon.closed_doors)
        self.openings = [
            Opening(id, door.doorway.edges[0], door_name(door), str(numbers[id]))
            for id, door in doors
        ]

    def status(self) -> Spans:
        dungeon = self.dungeon
        spans = [(f" {dungeon.title}  ", "title"), (f"{scores.gold(dungeon)} gold  ", "treasure")]
        ending = scores.outcome(dungeon)
        if ending:
            return [*spans, (f"{ending} S sums up.", "goal")]
        tiles = counted(len(dungeon.tiles), "tile")
        doors = counted(len(self.openings), "door")
        spans.append((f"{tiles}  {doors}  ", ""))
        if dungeon.objective:
            return [*spans, ("★ Objective found", "goal")]
        return [*spans, (dungeon.begun.length, "muted")]

    def tale(self) -> list[Par]:
        for text, say in told(self.dungeon, 1):
            return [par(text, "strong"), *aloud(say)]
        return [keyed(("space", "opens the entrance door"))]

    def heading(self, section: str) -> Spans:
        encounter = self.dungeon.encounters.get(section)
        if encounter is None:
            return [("Power Phases", "strong")]
        title = f"{encounter.tile} {encounter.title}"
        return [(title, "strong"), (f"  {brief(encounter)}", "muted")]

    def tile_for(self, selection: Selection) -> int:
        """The tile that a selection is on, else the newest."""
        encounter_address = "/".join(selection.address.split("/")[:3])
        encounter = self.dungeon.encounters.get(encounter_address)
        return encounter.tile if encounter else len(self.dungeon.tiles)

    def selection_for(self, focus: str) -> Selection:
        door = self.dungeon.doors.get(focus)
        if door:
            return Selection(tile_address(door.tile), focus)
        if focus in self.dungeon.monsters:
            return Selection(source_of(focus), focus)
        return Selection(source_of(focus))

    def selection_at(self, spot: Spot) -> Selection | None:
        squares = squares_of(spot)
        if len(squares) == 1:
            monster = positions(self.dungeon).get(squares[0])
            if monster:
                return self.selection_for(monster.id)
        for id in self.dungeon.closed_doors:
            edges = self.dungeon.doors[id].doorway.edges
            if any(set(squares) <= set(edge) for edge in edges):
                return self.selection_for(id)
        area = self.chart.floor.get(squares[0]) or self.chart.floor.get(squares[-1])
        tile = int(area.name) if area else 0
        return Selection(tile_address(tile)) if tile else None

    def highlight(self, selection: Selection) -> tuple[Collection[Spot], Collection[Square]]:
        outline = frozenset(self.dungeon.squares_of(self.tile_for(selection)))
        if selection.thing not in self.dungeon.monsters:
            return (), outline
        placed = positions(self.dungeon)
        lit = [square for square, monster in placed.items() if monster.id == selection.thing]
        return lit, outline

    def detail(self, selection: Selection) -> list[Par]:
        dungeon = self.dungeon
        if selection.thing in dungeon.doors:
            title = par(door_name(dungeon.doors[selection.thing]), "title")
            return [title, keyed(("space", "or a click opens it"), ("m", "move it first"))]
        if selection.thing in dungeon.monsters:
            return self._monster_detail(selection.thing)
        if selection.address in dungeon.encounters:
            return self._encounter_detail(selection.address)
        if selection.address == POWER:
            return [par("Press w to roll the next one.", "muted")]
        return []

    def _monster_detail(self, id: str) -> list[Par]:
        monster = self.dungeon.monsters[id]
        group = monster.group
        keys = keyed(("-", "wound"), ("b", "all"))
        return [
            par(group.name, "title"),
            Par([*body_bar(monster.left, group.wounds), ("  ", ""), *keys.spans]),
            par(profile_line(group)),
            *(fact(*line) for line in hit_facts(group)),
        ]

    def _encounter_detail(self, address: str) -> list[Par]:
        """What is on a tile, or what a Power Phase brought."""
        encounter = self.dungeon.encounters[address]
        tile = tile_of(address)
        if not tile:
            facts = [fact(*line) for line in encounter_facts(self.dungeon, encounter)]
            return [par(encounter.title, "title"), *facts] if facts else []
        facts = [fact(*line) for line in tile_facts(self.dungeon, tile)]
        if not facts:
            facts = [par("Nothing here.", "muted")]
        keys = [("→", "its rolls")]
        if encounter.unread:
            keys.append(("e", "type what the book says"))
        return [par(f"Tile {tile}. {encounter.title}", "title"), *facts, keyed(*keys)]
