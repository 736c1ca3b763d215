"""A quest in the terms of the tab's panes."""

from collections.abc import Collection

from gmscreen.app.adventure.presenter import Presenter, Selection
from gmscreen.app.playtest.rooms import RoomRatings
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.spans import Par, Spans, aloud, fact, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Spot, Square, squares_of
from gmscreen.quest.plan.steps import STEP_NAMES, Step, area_address, area_of, room_address
from gmscreen.quest.play.notes import general_notes
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import CORRIDOR, area_name
from gmscreen.quest.scenario.parts import Door, Piece
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.quest.views.room_key import (
    Holdings,
    area_facts,
    door_name,
    holdings,
    note_facts,
    piece_facts,
    room_title,
    summary,
)
from gmscreen.rolling.editing import LINE_BREAK
from gmscreen.rolling.tree import within

_HEADINGS = {
    "quest/villain": "Villain",
    "quest/twists": "Twists",
    "quest/balance": "To suit the party",
    "quest/goal": "Added for the goal",
    "quest/play": "Rolled in play",
}


def quest_of(runner: ActionRunner) -> Quest:
    """The quest as it stands now, which is not always as it stood before a question."""
    quest = runner.state.quest
    if quest is None:
        raise GmError("Nothing has been rolled yet. Press space.")
    return quest


def has_rolls(quest: Quest, address: str) -> bool:
    """Whether there is anything to reroll at an address. What was drawn or imported has none."""
    return any(within(rolled, address) for rolled in quest.tree.rolls)


class QuestPresenter(Presenter):
    """A quest that is being prepared."""

    def __init__(self, quest: Quest, ratings: RoomRatings) -> None:
        self.ratings = ratings
        self.quest, self.scenario, self.tree = quest, quest.scenario, quest.tree
        self.number, self.pieces = quest.begun.number, quest.scenario.pieces
        self.chart = gm_chart(quest)
        self.mode = "ready" if quest.finished else "rolling"

    def status(self) -> Spans:
        step, room = self.quest.progress.step, self.quest.progress.room
        if self.scenario.story:
            return [(f" {self.quest.title} ", "title"), (f" {self.scenario.story.win}", "")]
        track = [("●" * (step - 1), "title"), ("○" * (Step.DONE - step), "muted")]
        return [
            (f" {self.quest.title}  ", "title"),
            *track,
            ("  Next: ", "muted"),
            (STEP_NAMES[step] + (f", room {room}" if room else ""), ""),
        ]

    def tale(self) -> list[Par]:
        story = self.scenario.story
        if story:
            return [
                keyed(("space", "check the difficulty, and play")),
                *aloud(story.opening),
                *([fact("Reward", story.reward.text)] if story.reward.text else []),
                *(fact(*line) for line in note_facts(self.quest, general_notes(self.quest))),
            ]
        return [keyed(("space", "next roll"), ("enter", "finish, or change a roll"))]

    def sections(self) -> list[str]:
        sections = [room_address(letter) for letter in self.scenario.rooms]
        return [*sections, area_address(CORRIDOR)] if self.quest.finished else sections

    def heading(self, section: str) -> Spans:
        area = area_of(section)
        if not area:
            return [(_HEADINGS.get(section, section), "strong")]
        return [
            (room_title(self.scenario, area), "strong"),
            (f"  {summary(self.remaining(area))}", "muted"),
        ]

    def worded(self, text: str) -> str:
        story = self.scenario.story
        return story.filling(text.replace(LINE_BREAK, "\n")) if story else text

    def remaining(self, area: str) -> Holdings:
        """What an area still holds."""
        return holdings(self.scenario, area)

    def at_hand(self, area: str) -> Holdings:
        """What of that the detail pane lists."""
        return self.remaining(area)

    def lists_monsters(self, area: str) -> bool:
        """Whether an area's monsters have their Body and dice in the list of figures."""
        return False

    def badge(self, section: str) -> Spans:
        return self.ratings.badge(area_of(section))

    def selection_for(self, focus: str) -> Selection:
        piece = self.pieces.get(focus)
        if piece:
            return Selection(piece.source or area_address(piece.area), piece.id)
        door = self.scenario.doors.get(focus)
        if door:
            return Selection(
                f"{room_address(max(self.quest.board.area[at] for at in door.edge))}/doors", door.id
            )
        return Selection(focus)

    def selection_at(self, spot: Spot) -> Selection | None:
        squares = squares_of(spot)
        pieces = [
            piece.id for piece in reversed(list(self.pieces.values())) if spot in piece.squares
        ]
        doors = [door.id for door in self.scenario.doors.values() if set(squares) <= set(door.edge)]
        things = pieces + doors
        if things:
            return self.selection_for(things[0])
        areas = [self.quest.board.area.get(square, "") for square in squares]
        areas = [area for area in areas if area in self.scenario.rooms]
        return Selection(area_address(areas[0] if areas else CORRIDOR))

    def highlight(self, selection: Selection) -> tuple[Collection[Spot], Collection[Square]]:
        address, thing = selection
        board, area = self.quest.board, area_of(address)
        outline = board.squares[area] if area in self.scenario.rooms else frozenset()
        door = self.scenario.doors.get(thing)
        if door:
            return [door.edge], ()
        piece = self.pieces.get(thing)
        if piece:
            return piece.squares, outline
        if address.endswith("/doors"):
            edges = (door.edge for door in self.scenario.doors.values())
            return [edge for edge in edges if outline.intersection(edge)], outline
        roll = self.tree.rolls.get(address)
        if roll is None:
            return (), outline
        rooms = self.scenario.rooms.keys() & roll.row.gives.get("room", ())
        if rooms:
            return (), frozenset().union(*(board.squares[letter] for letter in rooms))
        given = (piece for piece in self.pieces.values() if within(piece.source, address))
        return [square for piece in given for square in piece.squares], outline

    def detail(self, selection: Selection) -> list[Par]:
        door = self.scenario.doors.get(selection.thing)
        if door:
            return self.door_detail(door)
        piece = self.pieces.get(selection.thing)
        if piece:
            return self.piece_detail(piece)
        area = area_of(selection.address)
        if not area or selection.address in self.tree.rolls:
            return []
        if not self.scenario.uses(area):
            return [par(room_title(self.scenario, area), "title"), keyed(("M", "edit the map"))]
        return self.rated_area_detail(area)

    def rated_area_detail(self, area: str) -> list[Par]:
        """The detail pane for a room or the corridors, with its danger."""
        title, *lines = self.area_detail(area)
        small_print = self.ratings.small_print(area, has_rolls(self.quest, area_address(area)))
        return [title, *self.ratings.facts(area), *lines, *small_print]

    def door_detail(self, door: Door) -> list[Par]:
        """The detail pane for a door."""
        keys = [("m", "move")]
        if has_rolls(self.quest, self.selection_for(door.id).address):
            keys.append(("r", "reroll the room's doors"))
        return [par(door_name(self.quest, door), "title"), keyed(*keys)]

    def piece_detail(self, piece: Piece) -> list[Par]:
        """The detail pane for a piece."""
        facts = piece_facts(piece) + ([("Stand-in", piece.stand_in)] if piece.stand_in else [])
        heading = Par([(piece.name, "title"), (f"  in {area_name(piece.area)}", "muted")])
        return [
            heading,
            *(fact(*line) for line in facts),
            *([] if piece.kind == "block" else [self.piece_keys(piece)]),
        ]

    def piece_keys(self, piece: Piece) -> Par:
        """What can be done to a piece."""
        return keyed(("m", "move"), *([("e", "edit"), ("r", "reroll")] if piece.source else []))

    def area_detail(self, area: str) -> list[Par]:
        """The detail pane for a room or the corridors."""
        say = self.scenario.rooms[area].say if area in self.scenario.rooms else ""
        lines = [par(room_title(self.scenario, area), "title"), *aloud(say)]
        facts = area_facts(self.quest, area, self.at_hand(area), self.lists_monsters(area))
        lines += (fact(*line) for line in facts)
        keys = [("M", "edit the map")]
        if has_rolls(self.quest, area_address(area)):
            keys = [("→", "its rolls"), ("r", "reroll all")]
        return [*lines, keyed(*keys, ("e", "monsters"), ("m", "move"))]
