"""A quest in play, in the terms of the tab's panes."""

from collections.abc import Collection

from gmscreen.app.adventure.presenter import Opening, Selection
from gmscreen.app.play.figure_rows import FigureRow
from gmscreen.app.playtest.rooms import RoomRatings
from gmscreen.app.quest.presenter import QuestPresenter
from gmscreen.app.widgets.spans import Par, Span, Spans, aloud, fact, keyed, par
from gmscreen.app.widgets.standings import body_bar
from gmscreen.base.words import listed, tallied
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Spot, Square
from gmscreen.quest.plan.steps import CORRIDORS, area_address, area_of
from gmscreen.quest.play.doors import door_numbers, way_name
from gmscreen.quest.play.figures import Entrant, name_of, roster, spells_left
from gmscreen.quest.play.notes import general_notes, notes_raised
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import ways_on
from gmscreen.quest.play.state import full_body
from gmscreen.quest.play.winning import goal_news
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.parts import Door, Note, Piece
from gmscreen.quest.views.room_key import Holdings, note_facts, room_title, summary


class PlayPresenter(QuestPresenter):
    """Adds the party, the latest deed and the ways onward."""

    def __init__(self, quest: Quest, ratings: RoomRatings) -> None:
        super().__init__(quest, ratings)
        self.play = quest.play
        self.mode = "playing"
        self.pieces = {**self.pieces, **{piece.id: piece for piece in quest.play.arrivals}}
        numbers = door_numbers(quest)
        self.openings = [
            Opening(way.id, way.spot, way_name(quest, way), str(numbers.get(way.id, "")))
            for way in ways_on(quest.board, quest.scenario, quest.play)
        ]
        self._entrants = {entrant.id: entrant for entrant in roster(quest)}
        self.figures = [self._row(entrant) for entrant in self._entrants.values()]
        self._here = quest.board.area[quest.play.here or (0, 0)]

    def _row(self, entrant: Entrant) -> FigureRow:
        conditions = entrant.conditions
        if not entrant.body:
            conditions = ("dead",) if entrant.id in self.play.dead else ("down",)
        return FigureRow(
            id=entrant.id,
            key=entrant.key,
            name=entrant.name,
            friendly=entrant.is_hero,
            left=entrant.body,
            full=entrant.full,
            dice=f"A{entrant.attack} D{entrant.defend}" if entrant.figure.stats else "",
            conditions=conditions,
            spells=entrant.spells,
            acted=entrant.acted,
        )

    def highlight(self, selection: Selection) -> tuple[Collection[Spot], Collection[Square]]:
        here = self.play.here
        if selection == Selection(CORRIDORS) and here and self.quest.board.area[here] == CORRIDOR:
            return [here], ()
        return super().highlight(selection)

    def status(self) -> Spans:
        spans: list[Span] = [(f" {self.quest.title}  ", "title")]
        if self.play.ending:
            ended = (f"Ended: {self.play.ending}  ", "goal")
            return [*spans, ended, *keyed(("6", "the party"), ("space", "next quest")).spans]
        news = goal_news(self.quest)
        if news:
            spans.append((f"★ {news}  ", "goal"))
        gold = (f"{self.play.party.gold} gold", "treasure")
        if self.play.way == "reveal":
            wandering = self.scenario.wandering
            return [*spans, gold, (f"  Wandering: {wandering.name}" if wandering else "", "muted")]
        return [
            *spans,
            (f"Round {self.play.round}  ", "strong"),
            (f"{room_title(self.scenario, self._here)}  ", ""),
            gold,
        ]

    def tale(self) -> list[Par]:
        deeds = self.play.latest
        notes = [note for deed in deeds for note in notes_raised(self.quest, deed)]
        text = " ".join(deed.text for deed in deeds if deed.text)
        say = " ".join(deed.say for deed in deeds if deed.say)
        # A twist runs by itself, so its note matters less than the words to read.
        own = self._noted([note for note in notes if not note.twist])
        twists = self._noted([note for note in notes if note.twist])
        return [par(text, "strong"), *own, *aloud(say), *twists]

    def _noted(self, notes: list[Note]) -> list[Par]:
        facts = note_facts(self.quest, notes)
        return [Par([(f"{label}: ", "note"), (words, "")], hang=2) for label, words in facts]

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

    def at_hand(self, area: str) -> Holdings:
        """Of the corridors, which run all over the board, only the stretches that were seen."""
        pieces, finds = self.remaining(area)
        if area == CORRIDOR:
            pieces = [piece for piece in pieces if self.play.revealed.issuperset(piece.squares)]
        return Holdings(pieces, finds)

    def selection_at(self, spot: Spot) -> Selection | None:
        corner = next((opening for opening in self.openings if opening.spot == spot), None)
        return self.selection_for(corner.id) if corner else super().selection_at(spot)

    def selection_for(self, focus: str) -> Selection:
        if focus.startswith("corner "):
            return Selection(CORRIDORS, focus)
        if focus in self._entrants and self._entrants[focus].is_hero:
            return Selection(area_address(self._here), focus)
        return super().selection_for(focus)

    def detail(self, selection: Selection) -> list[Par]:
        entrant = self._entrants.get(selection.thing)
        if entrant and isinstance(entrant.figure, Hero):
            return self._hero_detail(entrant.figure, entrant.mind)
        return super().detail(selection)

    def _hero_detail(self, hero: Hero, mind: int) -> list[Par]:
        facts = [
            ("Carries", listed(tallied(item.name for item in hero.inventory))),
            ("Spells", listed(spell.name for spell in spells_left(self.quest, hero))),
        ]
        return [
            Par(
                [(hero.name, "title"), (f"  Mind {mind}  ", ""), (f"{hero.gold} gold", "treasure")]
            ),
            *(fact(label, text) for label, text in facts if text),
            keyed(("enter", "actions"), ("i", "sheet")),
        ]

    def door_detail(self, door: Door) -> list[Par]:
        title = super().door_detail(door)[0]
        if door.id in self.play.opened:
            return [title, par("Open", "muted"), keyed(("m", "move"))]
        is_hidden = door.secret and door.id not in self.play.found
        state = "Not found" if is_hidden else "Closed"
        return [title, par(state, "muted"), keyed(("space", "open"), ("m", "move"))]

    def piece_detail(self, piece: Piece) -> list[Par]:
        if piece.kind == "monster":
            left = tuple(spells_left(self.quest, piece))
            piece = piece.but(name=name_of(self.quest, piece), spells=left)
        return super().piece_detail(piece)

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
            from gmscreen.quest.play.attempts import trap_state

            return Par(
                [
                    (f"{trap_state(self.play, piece).capitalize()}  ", "flag"),
                    *keyed(("x", "spring, disarm or jump")).spans,
                ]
            )
        return (
            keyed(("a", "joins the party")) if piece.kind == "ally" else super().piece_keys(piece)
        )

    def rated_area_detail(self, area: str) -> list[Par]:
        if not self.quest.is_revealed(area):
            return super().rated_area_detail(area)
        whole_quest = self._noted(general_notes(self.quest))
        return [*self.area_detail(area), *whole_quest]

    def lists_monsters(self, area: str) -> bool:
        return self.play.way != "reveal" and self.quest.is_revealed(area)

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
