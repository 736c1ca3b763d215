"""The Quest tab."""

from contextlib import suppress
from functools import partial

from gmscreen.app.adventure import overriding
from gmscreen.app.adventure.tab import ENTRY_KEYS, PLAY_KEYS, AdventureTab, Presenter
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.dialogs.mover import Mover
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.keys import key
from gmscreen.app.quest import playing as menus
from gmscreen.app.quest.play_presenter import PlayPresenter
from gmscreen.app.quest.presenter import QuestPresenter
from gmscreen.app.quest.ratings import Ratings
from gmscreen.app.runner import ActionRunner, Then
from gmscreen.app.widgets.map_view import Spot
from gmscreen.app.widgets.spans import keyed, par
from gmscreen.base.errors import GmError
from gmscreen.base.words import tallied
from gmscreen.maps.chart import Chart, Square, edge
from gmscreen.quest.generation.steps import SIZES, Stride, area_of, room_address
from gmscreen.quest.scenario import moves
from gmscreen.quest.scenario.board import CORRIDOR, board_of
from gmscreen.quest.state import Quest
from gmscreen.quest.views.drawing import board_chart
from gmscreen.quest.views.room_key import area_name, door_name
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.tables import Row
from gmscreen.rolling.tree import Roll, within
from gmscreen.session.actions import playing, quests
from gmscreen.session.actions.monsters import (
    given_by,
    holders,
    monsters_from,
    monsters_in,
    set_monsters,
    with_monsters,
)

_ORDER = ("size", "rooms", "room", "corridor", "wandering", "theme", "goal", "play")
_IN_PLAY = "open choose_way next_way wound summary search trap wander ally purse reveal goal"
_MODES = {"advance": "rolling", "start": "ready"} | dict.fromkeys(_IN_PLAY.split(), "playing")
MONSTERS_ABOUT = "List them like this: 2 Orcs, Goblin. Leave it empty for none."


class QuestTab(AdventureTab):
    """Rolls a HeroQuest quest on a live board."""

    BINDINGS = [
        key("space", "advance('roll')", "Roll", "Make the next roll", show=True),
        key("o", "advance('room')", "Room", "Make the rest of this room's rolls in this step"),
        key("s", "advance('step')", "Step", "Make the rest of this step's rolls", show=True),
        key(
            "f",
            "advance('all')",
            "Finish",
            "Make all the remaining rolls and set the board",
            show=True,
        ),
        key("P", "start", "Play", "Start playing: show the players the stairs' room", show=True),
        key("space", "open", "Next door", "Open the selected door, or the nearest"),
        *PLAY_KEYS,
        key(
            "s",
            "search",
            "Search",
            "Search the selected place for treasure, traps or secret doors",
            show=True,
        ),
        key("b", "wound(0)", "Body", "Change the Body of heroes and monsters", show=True),
        key("x", "trap", "Trap", "Spring or disarm a trap"),
        key("w", "wander", "Wandering", "Bring on the wandering monster"),
        key("a", "ally", "Ally", "Let an ally join the party"),
        key("dollar_sign", "purse", "Gold", "Change someone's gold and finds"),
        key("R", "reveal", "Reveal", "Reveal the selected room without opening a door"),
        key("exclamation_mark", "goal", "Goal", "Mark the goal met and sum up the quest"),
        *ENTRY_KEYS,
        key("m", "move", "Move", "Move the selected door or piece"),
        key(
            "B",
            "balance",
            "Danger",
            "Reroll the selected room's contents toward easy, fair, hard or deadly",
        ),
        key("F", "send", "To Team 2", "Send the selected room's monsters to Team 2"),
        key("N", "new", "New quest", "Start a new quest of a size that you choose"),
    ]
    WELCOME = (
        keyed(("space", "rolls your first quest")),
        par("Roll a HeroQuest quest", "title"),
        keyed(("space", "one roll at a time")),
        keyed(("f", "all of it at once")),
        keyed(("N", "choose its size first")),
        keyed(("?", "all the keys")),
        par("Everything is saved as you go, and u undoes anything.", "muted"),
    )

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.ratings = Ratings()

    def present(self) -> Presenter | None:
        quest = self.runner.state.quest
        self.workers.cancel_group(self, "ratings")
        with suppress(GmError):
            if self.runner.session.game_data.loaded and self.ratings.follow(
                quest, self.runner.session.catalog
            ):
                self.start("ratings", self._rate)
        return (
            (PlayPresenter if quest.play.started else QuestPresenter)(quest, self.ratings)
            if quest
            else None
        )

    async def _rate(self) -> None:
        self.outline.redraw(set(map(room_address, await self.ratings.complete(self.runner.fights))))
        self.show_detail(stay=True)

    def blank_chart(self) -> Chart:
        with self.runner.reporting():
            board = board_of(self.runner.session.game_data.box.board)
            return board_chart(
                board, dict.fromkeys(board.rooms, "lit"), {"lit": board.squares[CORRIDOR]}, {}, {}
            )
        return super().blank_chart()

    def order(self, section: str) -> tuple[int, str]:
        return _ORDER.index(section.split("/")[1]), section

    @property
    def quest(self) -> Quest:
        """The open quest."""
        if quest := self.runner.state.quest:
            return quest
        raise GmError("Nothing has been rolled yet. Press space.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        mode = self.view.mode if self.view else "rolling"
        return _MODES.get(action, mode) == mode

    def action_advance(self, stride: Stride) -> None:
        self.runner.do(partial(quests.advance, stride=stride))

    def action_start(self) -> None:
        self.runner.do(playing.start)

    def go_through(self, id: str) -> None:
        self.runner.do(partial(playing.go_through, id=id))

    def action_open(self) -> None:
        if (
            self.selection.thing in self.quest.scenario.doors.keys() - self.quest.play.opened
            or self.selected_opening()
        ):
            self.go_through(self.selection.thing)
        elif self.view and self.view.openings:
            self.go_through(self.view.openings[0].id)
        else:
            self.runner.say(
                "No door is left that the heroes know of. Press s to search for secret ones.",
                bad=True,
            )

    def clicked_again(self, thing: str) -> None:
        if self.quest.play.started and (
            thing in self.quest.scenario.doors or self.selected_opening()
        ):
            self.go_through(thing)

    def where(self) -> Square:
        """The selected place if it is revealed, else the place revealed last."""
        quest, area = self.quest, area_of(self.selection.address)
        pointed = self.map.cursor if self.map.has_focus or self.selection.thing else None
        for square in (pointed, quest.play.here, *sorted(quest.board.squares.get(area, ()))):
            if square and square in quest.play.revealed and quest.board.area[square] == area:
                return square
        return quest.play.here or (0, 0)

    def action_search(self) -> None:
        menus.search(self.runner, self.quest, self.where())

    def action_wound(self, points: int) -> None:
        def rows() -> list[Tracked]:
            quest = self.runner.state.quest
            return menus.tracked(quest) if quest else []

        self.track(
            "Body",
            rows,
            lambda id, change: partial(playing.change_body, id=id, change=change),
            points,
        )

    def action_trap(self) -> None:
        menus.trap(self.runner, self.quest, self.selection.thing, self.where())

    def action_wander(self) -> None:
        self.runner.do(partial(playing.summon, square=self.where()))

    def action_ally(self) -> None:
        menus.ally(self.runner, self.quest)

    def action_purse(self) -> None:
        menus.purse(self.runner, self.quest)

    def action_reveal(self) -> None:
        self.runner.do(partial(playing.reveal, letter=self._room()))

    def _room(self) -> str:
        if (area := area_of(self.selection.address)) in self.quest.scenario.rooms:
            return area
        raise GmError("Select a room first.")

    def action_send(self) -> None:
        from gmscreen.app.quest import balancing

        balancing.send_to_team(self, self._room())

    def action_balance(self) -> None:
        from gmscreen.app.quest import balancing

        balancing.reroll_toward(self, self._room())

    def action_goal(self) -> None:
        self.runner.do(
            playing.mark_goal, then=lambda: self.action_summary() if self.quest.play.won else None
        )

    def action_summary(self) -> None:
        self.runner.open(menus.summary_sheet(self.quest))

    def action_new(self) -> None:
        def sized(size: str) -> Choice[Then]:
            low, high = parse_dice(size).bounds
            return Choice(
                partial(self.runner.do, partial(quests.new, size=size)),
                f"{low}-{min(high, 22)} rooms",
                size,
            )

        ask = partial(
            self.runner.ask, "New quest", {"Rooms": ""}, lambda size: partial(quests.new, size=size)
        )
        other: Choice[Then] = Choice(
            partial(ask, about="A number, or dice such as 2D6+3."), "A number, or other dice…"
        )
        self.runner.offer("New quest", [*map(sized, SIZES), other])

    def action_edit(self) -> None:
        quest, address = self.quest, self.address()
        piece = quest.scenario.pieces.get(self.selection.thing)
        if self.selection.thing and not (piece and piece.kind in ("monster", "ally", "trap")):
            self.action_move()
        elif address not in quest.tree.rolls and (area := area_of(address)):
            self._edit_monsters(quest, area)
        else:
            self._edit_roll(quest, self.selected_roll())

    def _edit_monsters(self, quest: Quest, area: str) -> None:
        names = [
            name for roll in holders(quest, area) for name in monsters_from(quest, roll.address)
        ]
        fields = {"Monsters": ", ".join(tallied(names))}
        self.runner.ask(
            f"Monsters of {area_name(area)}",
            fields,
            lambda text: partial(set_monsters, area=area, text=text),
            about=MONSTERS_ABOUT,
        )

    def _edit_roll(self, quest: Quest, roll: Roll) -> None:
        def retyped(row: Row, text: str) -> Row:
            names = monsters_in(text, quest, self.runner.session.catalog)
            return with_monsters(quest, roll.but(row=row), names)

        area = area_of(roll.address)
        names = [piece.name for piece in given_by(quest, roll.address)]
        if area and not names and monsters_from(quest, roll.address):
            self._edit_monsters(quest, area)
        elif names or roll in holders(quest, area):
            overriding.edit(self.runner, roll, {"Monsters": ", ".join(tallied(names))}, retyped)
        else:
            overriding.edit(self.runner, roll)

    def action_move(self) -> None:
        quest, address = self.quest, self.address()
        if not quest.finished:
            raise GmError("Set the board first (f); until then, doors and pieces are only a draft.")
        things = self._movable(quest, address)
        if self.selection.thing:
            self._move(self.selection.thing)
        elif len(things) == 1:
            self._move(*things)
        elif things:
            self.runner.offer(
                "Move", [Choice(partial(self._move, id), name) for id, name in things.items()]
            )
        else:
            raise GmError("Select a room, a door or a piece to move.")

    def _movable(self, quest: Quest, address: str) -> dict[str, str]:
        area, whole = area_of(address), address not in quest.tree.rolls
        pieces = [
            p
            for p in quest.scenario.pieces.values()
            if (p.area == area if whole else within(p.source, address))
        ]
        doors = [
            d
            for d in quest.scenario.doors.values()
            if area != CORRIDOR and area in map(quest.board.area.get, d.edge)
        ]
        named = {
            door.id: door_name(quest, door) for door in doors if whole or address.endswith("/doors")
        }
        return named | {piece.id: piece.name for piece in pieces if piece.kind != "block"}

    def _move(self, id: str) -> None:
        scenario = self.quest.scenario
        places = moves.places(self.quest.board, scenario, id)
        if not places:
            raise GmError("There is no free square for it.")
        door = scenario.doors.get(id)
        name, place = (
            ("door", door.edge) if door else (scenario.pieces[id].name, scenario.pieces[id].squares)
        )
        spots: list[list[Spot]] = [[edge(*place)] if door else list(place) for place in places]
        mover = Mover(
            name, self.map.raster.chart, spots, places.index(place) if place in places else 0
        )
        self.runner.open(
            mover, lambda index: self.runner.do(partial(quests.move, id=id, place=places[index]))
        )
