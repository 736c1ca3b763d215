"""A dungeon in the terms of the tab's panes."""

from collections.abc import Collection

from gmscreen.app.adventure.tab import Opening, Presenter, Selection
from gmscreen.app.widgets.map_view import Spot, squares_of
from gmscreen.app.widgets.spans import Par, Spans, aloud, fact, keyed, par
from gmscreen.app.widgets.standings import body_bar
from gmscreen.base.words import counted
from gmscreen.dungeon import scores
from gmscreen.dungeon.drawing import chart_of, positions, told
from gmscreen.dungeon.explore import POWER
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
        self.dungeon, self.tree, self.number, self.mode = (
            dungeon,
            dungeon.tree,
            dungeon.begun.number,
            "playing",
        )
        self.chart = chart_of(dungeon)
        doors = ((id, dungeon.doors[id]) for id in dungeon.closed_doors)
        self.openings = [Opening(id, door.doorway.edges[0], door_name(door)) for id, door in doors]

    def status(self) -> Spans:
        dungeon = self.dungeon
        ending = scores.outcome(dungeon)
        news = (
            f"{ending} S sums up."
            if ending
            else "★ Objective found"
            if dungeon.objective
            else dungeon.begun.length
        )
        counts = f"{counted(len(dungeon.tiles), 'tile')}  {counted(len(self.openings), 'door')}  "
        return [
            (f" {dungeon.title}  ", "title"),
            (f"{scores.gold(dungeon)} gold  ", "treasure"),
            ("" if ending else counts, ""),
            (news, "goal" if ending or dungeon.objective else "muted"),
        ]

    def tale(self) -> list[Par]:
        for text, say in told(self.dungeon, 1):
            return [par(text, "strong"), *aloud(say)]
        return [keyed(("space", "opens the entrance door"))]

    def heading(self, section: str) -> Spans:
        if encounter := self.dungeon.encounters.get(section):
            return [
                (f"{encounter.tile} {encounter.title}", "strong"),
                (f"  {brief(encounter)}", "muted"),
            ]
        return [("Power Phases", "strong")]

    def tile_for(self, selection: Selection) -> int:
        """The tile that a selection is on, else the newest."""
        phase = self.dungeon.encounters.get("/".join(selection.address.split("/")[:3]))
        return phase.tile if phase else len(self.dungeon.tiles)

    def selection_for(self, focus: str) -> Selection:
        if door := self.dungeon.doors.get(focus):
            return Selection(tile_address(door.tile), focus)
        if focus in self.dungeon.monsters:
            return Selection(source_of(focus), focus)
        return Selection(source_of(focus))

    def selection_at(self, spot: Spot) -> Selection | None:
        squares = squares_of(spot)
        if len(squares) == 1 and (monster := positions(self.dungeon).get(squares[0])):
            return self.selection_for(monster.id)
        for id in self.dungeon.closed_doors:
            if any(set(squares) <= set(edge) for edge in self.dungeon.doors[id].doorway.edges):
                return self.selection_for(id)
        area = self.chart.floor.get(squares[0]) or self.chart.floor.get(squares[-1])
        return Selection(tile_address(int(area.name))) if area and area.name != "0" else None

    def highlight(self, selection: Selection) -> tuple[Collection[Spot], Collection[Square]]:
        outline = frozenset(self.dungeon.squares_of(self.tile_for(selection)))
        if selection.thing in self.dungeon.monsters:
            return [
                at
                for at, monster in positions(self.dungeon).items()
                if monster.id == selection.thing
            ], outline
        return (), outline

    def detail(self, selection: Selection) -> list[Par]:
        dungeon = self.dungeon
        if door := dungeon.doors.get(selection.thing):
            return [
                par(door_name(door), "title"),
                keyed(("space", "or a click opens it"), ("m", "move it first")),
            ]
        if monster := dungeon.monsters.get(selection.thing):
            wounds = Par(
                [
                    *body_bar(monster.left, monster.group.wounds),
                    ("  ", ""),
                    *keyed(("-", "wound"), ("b", "all")).spans,
                ]
            )
            hits = [fact(*line) for line in hit_facts(monster.group)]
            return [
                par(monster.group.name, "title"),
                wounds,
                par(profile_line(monster.group)),
                *hits,
            ]
        if (encounter := dungeon.encounters.get(selection.address)) is None:
            return (
                [par("Press w to roll the next one.", "muted")]
                if selection.address == POWER
                else []
            )
        if number := tile_of(selection.address):
            facts = tile_facts(dungeon, number)
            title = par(f"Tile {number}. {encounter.title}", "title")
            return [
                title,
                *([fact(*line) for line in facts] or [par("Nothing here.", "muted")]),
                keyed(
                    ("→", "its rolls"), *[("e", "type what the book says")] * bool(encounter.unread)
                ),
            ]
        facts = encounter_facts(dungeon, encounter)
        return [par(encounter.title, "title"), *(fact(*line) for line in facts)] if facts else []
