"""A quest in play, in the terms of the tab's panes."""

from collections.abc import Collection

from gmscreen.app.adventure.presenter import Opening, Selection
from gmscreen.app.quest.playing import trap_state
from gmscreen.app.quest.presenter import QuestPresenter
from gmscreen.app.quest.ratings import Ratings
from gmscreen.app.widgets.map_view import Spot
from gmscreen.app.widgets.spans import Par, Span, Spans, aloud, fact, keyed, par
from gmscreen.app.widgets.standings import body_bar
from gmscreen.base.words import listed
from gmscreen.maps.chart import Square, bearing
from gmscreen.quest.generation.steps import CORRIDORS, area_of
from gmscreen.quest.play.goal import goal_met
from gmscreen.quest.play.sight import Way, ways_on
from gmscreen.quest.play.state import full_body
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Door, Piece
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import Holdings, room_title, summary


class PlayPresenter(QuestPresenter):
    """Adds the party, the latest deed and the ways onward."""

    def __init__(self, quest: Quest, ratings: Ratings) -> None:
        super().__init__(quest, ratings)
        self.play, self.mode = quest.play, "playing"
        self.pieces = {**self.pieces, **{piece.id: piece for piece in quest.play.arrivals}}
        ways = ways_on(quest.board, quest.scenario, quest.play)
        self.openings = [Opening(way.id, way.spot, self._way_name(way)) for way in ways]

    def _way_name(self, way: Way) -> str:
        area = self.quest.board.area[way.beyond]
        name = (
            "Corner"
            if way.id not in self.scenario.doors
            else "Door"
            if area == CORRIDOR
            else f"Door to room {area}"
        )
        return f"{name}, {bearing(self.play.here or way.beyond, way.beyond)}"

    def highlight(self, selection: Selection) -> tuple[Collection[Spot], Collection[Square]]:
        here = self.play.here
        if selection == Selection(CORRIDORS) and here and self.quest.board.area[here] == CORRIDOR:
            return [here], ()
        return super().highlight(selection)

    def status(self) -> Spans:
        spans: list[Span] = [(" ", "")]
        for hero in self.play.heroes:
            body, full = self.play.body(hero), hero.stats.body
            spans += [
                (f"{hero.name} ", "muted"),
                (f"{body}/{full}  ", "bad" if 3 * body <= full else "strong"),
            ]
        goal = "★ won" if self.play.won else "★ press !" if goal_met(self.quest) else ""
        return [
            *spans,
            (f"{self.play.party.gold} gold  ", "treasure"),
            (f"{goal}  ", "goal"),
            (self.quest.title, "title"),
        ]

    def tale(self) -> list[Par]:
        deed = next(deed for deed in reversed(list(self.play.deeds)) if deed.text)
        return [par(deed.text, "strong"), *aloud(deed.say)]

    def heading(self, section: str) -> Spans:
        area = area_of(section)
        if area in self.scenario.rooms and not self.quest.is_revealed(area):
            return [
                (f"░ {room_title(self.scenario, area)}", "muted"),
                (f"  {summary(self.remaining(area))}", "floor"),
            ]
        return super().heading(section)

    def remaining(self, area: str) -> Holdings:
        pieces, finds = super().remaining(area)
        play, arrivals = self.play, [piece for piece in self.play.arrivals if piece.area == area]
        standing = [
            p for p in (*pieces, *arrivals) if play.spent.get(p.id) != "gone" and play.body(p)
        ]
        return Holdings(standing, [card for card in finds if card.id not in play.taken])

    def selection_at(self, spot: Spot) -> Selection | None:
        corner = next((opening for opening in self.openings if opening.spot == spot), None)
        return self.selection_for(corner.id) if corner else super().selection_at(spot)

    def selection_for(self, focus: str) -> Selection:
        return (
            Selection(CORRIDORS, focus)
            if focus.startswith("corner ")
            else super().selection_for(focus)
        )

    def door_detail(self, door: Door) -> list[Par]:
        state = (
            "open"
            if door.id in self.play.opened
            else "not found"
            if door.secret and door.id not in self.play.found
            else "closed"
        )
        return [
            super().door_detail(door)[0],
            par(state.capitalize(), "muted"),
            keyed(("space", "or a click opens it"), ("m", "move")),
        ]

    def piece_keys(self, piece: Piece) -> Par:
        if piece.kind == "monster":
            return Par(
                [
                    *body_bar(self.play.body(piece), full_body(piece)),
                    ("  ", ""),
                    *keyed(("-", "wound"), ("+", "heal")).spans,
                ]
            )
        if piece.kind == "trap":
            return Par(
                [
                    (f"{trap_state(self.quest, piece).capitalize()}  ", "flag"),
                    *keyed(("x", "spring or disarm")).spans,
                ]
            )
        return (
            keyed(("a", "joins the party")) if piece.kind == "ally" else super().piece_keys(piece)
        )

    def area_detail(self, area: str) -> list[Par]:
        title, *lines, _ = super().area_detail(area)
        squares = self.quest.board.squares[area]
        if area != CORRIDOR and not self.quest.is_revealed(area):
            return [Par([*title.spans, ("  hidden", "muted")]), *lines, keyed(("R", "reveal it"))]
        searches = [what for what, covered in self.play.sought.items() if squares <= covered]
        searchers = [
            hero.name for hero in self.play.heroes if (area, hero.id) in self.play.searched
        ]
        done = [*searches, *([f"treasure by {listed(searchers)}"] if searchers else [])]
        unread = lines[1:] if area != CORRIDOR and self.scenario.rooms[area].say else lines
        return [title, *([fact("Searched for", "; ".join(done))] if done else []), *unread]
