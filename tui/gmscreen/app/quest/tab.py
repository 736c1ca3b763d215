"""The Quest tab."""

from contextlib import suppress
from functools import partial

from gmscreen.app.adventure.keys import ENTRY_KEYS, PLAY_KEYS
from gmscreen.app.adventure.presenter import Presenter
from gmscreen.app.adventure.tab import AdventureTab
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.keys import key
from gmscreen.app.quest import playing as menus
from gmscreen.app.quest.play_presenter import PlayPresenter
from gmscreen.app.quest.presenter import QuestPresenter
from gmscreen.app.quest.ratings import Ratings
from gmscreen.app.runner import ActionRunner, dialogue
from gmscreen.app.widgets.spans import keyed, par
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart, Square
from gmscreen.quest.generation.steps import Stride, area_of, room_address
from gmscreen.quest.scenario.board import CORRIDOR, board_of
from gmscreen.quest.state import Quest
from gmscreen.quest.views.drawing import board_chart
from gmscreen.session.actions import playing, quests
from gmscreen.session.actions.context import Action

_ORDER = ("size", "rooms", "room", "corridor", "wandering", "theme", "goal", "play")
_IN_PLAY = "open choose_way next_way wound summary search trap wander ally purse reveal goal"
_MODES = {"advance": "rolling", "start": "ready"} | dict.fromkeys(_IN_PLAY.split(), "playing")
_EDITED_AS_ROLLS = ("monster", "ally", "trap")
"""Editing any other kind of piece moves it."""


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
        self._follow_ratings(quest)
        if quest is None:
            return None
        if quest.play.started:
            return PlayPresenter(quest, self.ratings)
        return QuestPresenter(quest, self.ratings)

    def _follow_ratings(self, quest: Quest | None) -> None:
        self.workers.cancel_group(self, "ratings")
        session = self.runner.session
        with suppress(GmError):
            if session.game_data.loaded and self.ratings.follow(quest, session.catalog):
                self.start("ratings", self._rate)

    async def _rate(self) -> None:
        rated = await self.ratings.complete(self.runner.fights)
        self.outline.redraw({room_address(letter) for letter in rated})
        self.show_detail(stay=True)

    def blank_chart(self) -> Chart:
        with self.runner.reporting():
            board = board_of(self.runner.session.game_data.box.board)
            corridor = board.squares[CORRIDOR]
            return board_chart(board, dict.fromkeys(board.rooms, "lit"), {"lit": corridor}, {}, {})
        return super().blank_chart()

    def order(self, section: str) -> tuple[int, str]:
        kind = section.split("/")[1]
        return _ORDER.index(kind), section

    @property
    def quest(self) -> Quest:
        """The open quest."""
        quest = self.runner.state.quest
        if quest is None:
            raise GmError("Nothing has been rolled yet. Press space.")
        return quest

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        mode = self.view.mode if self.view else "rolling"
        return _MODES.get(action, mode) == mode

    def action_advance(self, stride: Stride) -> None:
        self.runner.do_now(partial(quests.advance, stride=stride))

    def action_start(self) -> None:
        self.runner.do_now(playing.start)

    def go_through(self, id: str) -> None:
        self.runner.do_now(partial(playing.go_through, id=id))

    def action_open(self) -> None:
        thing = self.selection.thing
        is_closed_door = thing in self.quest.scenario.doors and thing not in self.quest.play.opened
        if is_closed_door or self.selected_opening():
            self.go_through(thing)
        elif self.openings:
            self.go_through(self.openings[0].id)
        else:
            raise GmError(
                "No door is left that the heroes know of. Press s to search for secret ones."
            )

    def clicked_again(self, thing: str) -> None:
        is_way = thing in self.quest.scenario.doors or self.selected_opening()
        if self.quest.play.started and is_way:
            self.go_through(thing)

    def where(self) -> Square:
        """The selected place if it is revealed, else the place revealed last."""
        quest = self.quest
        area = area_of(self.selection.address)
        pointed = self.map.cursor if self.map.has_focus or self.selection.thing else None
        squares = sorted(quest.board.squares.get(area, ()))
        for square in (pointed, quest.play.here, *squares):
            if square and square in quest.play.revealed and quest.board.area[square] == area:
                return square
        return quest.play.here or (0, 0)

    def _room(self) -> str:
        area = area_of(self.selection.address)
        if area not in self.quest.scenario.rooms:
            raise GmError("Select a room first.")
        return area

    @dialogue
    async def action_search(self) -> None:
        await menus.search(self.runner, self.quest, self.where())

    def action_wound(self, points: int) -> None:
        def rows() -> list[Tracked]:
            quest = self.runner.state.quest
            return menus.tracked(quest) if quest else []

        def action_for(id: str, change: int) -> Action:
            return partial(playing.change_body, id=id, change=change)

        self.track("Body", rows, action_for, points)

    @dialogue
    async def action_trap(self) -> None:
        await menus.trap(self.runner, self.quest, self.selection.thing, self.where())

    def action_wander(self) -> None:
        self.runner.do_now(partial(playing.summon, square=self.where()))

    @dialogue
    async def action_ally(self) -> None:
        await menus.ally(self.runner, self.quest)

    @dialogue
    async def action_purse(self) -> None:
        await menus.purse(self.runner, self.quest)

    def action_reveal(self) -> None:
        self.runner.do_now(partial(playing.reveal, letter=self._room()))

    @dialogue
    async def action_send(self) -> None:
        from gmscreen.app.quest import balancing

        await balancing.send_to_team(self.runner, self._room())

    @dialogue
    async def action_balance(self) -> None:
        from gmscreen.app.quest import balancing

        await balancing.reroll_toward(self.runner, self._room())

    @dialogue
    async def action_goal(self) -> None:
        await self.runner.do(playing.mark_goal)
        if self.quest.play.won:
            self.action_summary()

    def action_summary(self) -> None:
        self.runner.open(menus.summary_sheet(self.quest))

    @dialogue
    async def action_new(self) -> None:
        from gmscreen.app.quest import editing

        await editing.new_quest(self.runner)

    @dialogue
    async def action_edit(self) -> None:
        from gmscreen.app.quest import editing

        quest = self.quest
        address = self.address()
        area = area_of(address)
        piece = quest.scenario.pieces.get(self.selection.thing)
        edited_as_roll = piece is not None and piece.kind in _EDITED_AS_ROLLS
        if self.selection.thing and not edited_as_roll:
            self.action_move()
        elif area and address not in quest.tree.rolls:
            await editing.edit_monsters(self.runner, quest, area)
        else:
            await editing.edit_roll(self.runner, quest, self.selected_roll())

    @dialogue
    async def action_move(self) -> None:
        from gmscreen.app.quest import moving

        quest = self.quest
        selection = self.selection._replace(address=self.address())
        await moving.move(self.runner, quest, self.map.raster.chart, selection)
