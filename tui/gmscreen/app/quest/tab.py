"""The Quest tab."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import TypeVar

from textual.screen import Screen

from gmscreen.app.adventure.presenter import Presenter, Selection
from gmscreen.app.keys import key
from gmscreen.app.playtest.forecast import Forecast
from gmscreen.app.quest.keys import MODE_OF_ACTION, QUEST_KEYS
from gmscreen.app.quest.play_presenter import PlayPresenter
from gmscreen.app.quest.presenter import QuestPresenter
from gmscreen.app.runner import ActionRunner, dialogue
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.footer import with_footers
from gmscreen.app.table.prompt import Answer, Hints
from gmscreen.app.table.tab import TableTab
from gmscreen.app.widgets.spans import keyed, par
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart, Square
from gmscreen.quest.generation.steps import Stride, area_address, area_of, room_address
from gmscreen.quest.play.events import EndRound
from gmscreen.quest.scenario.board import CORRIDOR, board_of
from gmscreen.quest.scenario.findings import Finding
from gmscreen.quest.state import Quest, QuestBegun
from gmscreen.quest.views.drawing import board_chart
from gmscreen.session.actions.context import Action

T = TypeVar("T")
_BOARD = ("size", "rooms", "room", "corridor", "wandering")
_ORDER = (*_BOARD, "theme", "villain", "goal", "twists", "play")
_EDITED_AS_ROLLS = ("monster", "ally", "trap")
"""Editing any other kind of piece moves it."""
_DRAW = key("M", "draw", "Edit map", "Draw on the map: rooms, doors, pieces, notes and the story")


class QuestTab(TableTab):
    """Rolls a HeroQuest quest on a live board, and then plays it."""

    BINDINGS = [*QUEST_KEYS, *with_footers([_DRAW], {"ready": ("draw",)})]
    WELCOME = (
        keyed(("space", "rolls your first quest")),
        par("Roll a HeroQuest quest", "title"),
        keyed(("space", "one roll at a time")),
        keyed(("f", "all of it at once")),
        keyed(("N", "choose its size first")),
        keyed(("N d", "draw a quest")),
        keyed(("N o", "open a quest file")),
        keyed(("Y", "tick your expansions")),
        keyed(("?", "all the keys")),
        par("Everything is saved as you go, and u undoes anything.", "muted"),
    )

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.forecast = Forecast(self, self._show_ratings)
        self.forecast.listeners.append(self._show_headline)
        self._is_covered = False
        self._remarks: list[Finding] = []
        self._remarked_on: QuestBegun | None = None

    def show(self, focus: str = "") -> None:
        self.forecast.follow()
        if not self._is_covered:
            super().show(focus)

    def present(self) -> Presenter | None:
        quest = self.runner.state.quest
        if quest is None:
            return None
        if quest.play.started:
            return PlayPresenter(quest, self.forecast.rooms)
        return QuestPresenter(quest, self.forecast.rooms)

    def _show_headline(self) -> None:
        self.status.show_aside(self.forecast.headline())

    def _show_ratings(self, letters: Collection[str]) -> None:
        if not self._is_covered:
            self.outline.redraw({room_address(letter) for letter in letters})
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
        from gmscreen.app.quest import fighting

        return fighting.quest_of(self)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        mode = self.view.mode if self.view else "rolling"
        if MODE_OF_ACTION.get(action, mode) != mode:
            return False
        return super().check_action(action, parameters)

    @property
    def moment(self) -> str:
        """Also "leaving", once the goal is met or the heroes are dead, and "ended"."""
        moment = super().moment
        if not self.playing or not isinstance(self.view, PlayPresenter):
            return moment
        play = self.view.play
        if play.ending:
            return "ended"
        from gmscreen.campaign.ending import is_wiped_out

        is_leaving = is_wiped_out(play) or (play.won and moment == "exploring")
        return "leaving" if is_leaving else moment

    async def ask(
        self, title: str, answers: Sequence[Answer[T]], hints: Hints = (), remark: str = ""
    ) -> T:
        from gmscreen.session.actions.deeds import in_play

        in_play(self.runner.session.context())
        return await super().ask(title, answers, hints, remark)

    def figures(self) -> Sequence[FigureRow]:
        return self.view.figures if isinstance(self.view, PlayPresenter) else ()

    def place(self) -> Selection:
        quest = self.quest
        return Selection(area_address(quest.board.area[self.where()]))

    async def offer_actions(self) -> None:
        from gmscreen.app.quest import offers

        await offers.offer(self)

    def action_advance(self, stride: Stride) -> None:
        from gmscreen.session.actions import quests

        self.runner.do_now(partial(quests.advance, stride=stride))

    def action_start(self) -> None:
        from gmscreen.session.actions import playing

        self.runner.do_now(playing.start)

    def go_through(self, id: str) -> None:
        from gmscreen.session.actions import playing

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
        from gmscreen.app.quest import playing as menus

        await menus.search(self, self.quest, self.where())

    def action_wound(self, points: int) -> None:
        from gmscreen.app.dialogs.tracker import Tracked
        from gmscreen.app.quest import fighting
        from gmscreen.app.quest import playing as menus
        from gmscreen.session.actions import playing

        def rows() -> list[Tracked]:
            quest = self.runner.state.quest
            return menus.tracked(quest) if quest else []

        def action_for(id: str, change: int) -> Action:
            return partial(playing.change_body, id=id, change=change)

        selected = self.selection.thing
        is_hero = selected in [hero.id for hero in self.quest.play.heroes]
        if points and is_hero:
            self.runner.start(partial(fighting.do, self, action_for(selected, points)))
        else:
            self.track("Body", rows, action_for, points)

    @dialogue
    async def action_trap(self) -> None:
        from gmscreen.app.quest import playing as menus

        await menus.trap(self, self.quest, self.selection.thing, self.where())

    @dialogue
    async def action_wander(self) -> None:
        from gmscreen.app.quest import fighting
        from gmscreen.session.actions import playing

        await fighting.do(self, partial(playing.summon, square=self.where()))

    @dialogue
    async def action_attack(self) -> None:
        from gmscreen.app.quest import fighting

        await fighting.attack(self)

    @dialogue
    async def action_cast(self) -> None:
        from gmscreen.app.quest import casting

        await casting.cast(self)

    @dialogue
    async def action_end_round(self) -> None:
        from gmscreen.app.quest import fighting

        await fighting.fight(self, EndRound())

    @dialogue
    async def action_party(self) -> None:
        from gmscreen.app.party.choosing import choose_party

        await choose_party(self.runner)

    @dialogue
    async def action_sheet(self) -> None:
        from gmscreen.app.party.sheet import open_sheet

        if self.quest.play.ending:
            self.runner.go_to("party")
            return
        heroes = [figure for figure in self.figures() if figure.friendly]
        hero = self.selection.thing
        if hero not in [figure.id for figure in heroes]:
            hero = await self.ask_figure("Whose sheet?", heroes)
        await open_sheet(self.runner, hero)

    @dialogue
    async def action_purse(self) -> None:
        from gmscreen.app.quest import playing as menus

        await menus.purse(self.runner, self.quest)

    def action_reveal(self) -> None:
        from gmscreen.session.actions import playing

        self.runner.do_now(partial(playing.reveal, letter=self._room()))

    @dialogue
    async def action_send(self) -> None:
        from gmscreen.session.actions.party_and_teams import room_to_team

        await self.runner.do(partial(room_to_team, area=self._room()))
        self.runner.go_to("teams")

    @dialogue
    async def action_balance(self) -> None:
        from gmscreen.app.playtest import balancing

        await balancing.reroll_toward(self, self._room())

    def action_playtest(self) -> None:
        from gmscreen.app.playtest.screen import PlaytestScreen

        if not self.quest.finished:
            raise GmError("The playtest needs the whole quest. Press f to finish it.")
        self._go_behind(PlaytestScreen(self.runner, self.forecast))

    @dialogue
    async def action_tune(self) -> None:
        from gmscreen.app.playtest.tuning import Tuner

        await Tuner(self.forecast).present()

    @dialogue
    async def action_goal(self) -> None:
        from gmscreen.session.actions import playing

        await self.runner.do(playing.mark_goal)
        if self.quest.play.won:
            self.action_summary()

    @dialogue
    async def action_end(self) -> None:
        from gmscreen.app.quest import ending

        await ending.end_quest(self.runner)

    def action_summary(self) -> None:
        from gmscreen.app.quest import playing as menus

        self.runner.open(menus.summary_sheet(self.quest))

    @dialogue
    async def action_new(self) -> None:
        from gmscreen.app.quest import editing

        choice = await editing.new_quest(self.runner, self.forecast)
        if choice == editing.DRAW:
            await self._draw_blank()
        elif choice == editing.OPEN:
            await self._open_file()

    @dialogue
    async def action_next_in_story(self) -> None:
        from gmscreen.app.quest import story

        await story.roll_next(self.forecast)

    async def _draw_blank(self) -> None:
        from gmscreen.app.quest import ending
        from gmscreen.session.actions import drawing

        await ending.move_on(self.runner, drawing.blank)
        self._open_editor()

    async def _open_file(self) -> None:
        from gmscreen.app.quests_folder.opening import open_quest

        remarks = await open_quest(self.runner)
        self._remarks = [Finding(said.text, said.square) for said in remarks if not said.is_live]
        self._remarked_on = self.quest.begun
        if remarks:
            self._open_editor(is_review=True)

    @dialogue
    async def action_draw(self) -> None:
        from gmscreen.session.actions import drawing

        if self.runner.state.quest is None:
            await self._draw_blank()
        else:
            drawing.drawable(self.runner.session.context())
            self._open_editor()

    def _open_editor(self, is_review: bool = False) -> None:
        from gmscreen.app.editor.screen import MapEditor

        remarks = self._remarks if self._remarked_on == self.quest.begun else []
        self._go_behind(MapEditor(self.runner, self.quest, remarks, is_review, self.forecast))

    def _go_behind(self, screen: Screen[None]) -> None:
        """The tab is not redrawn while a screen covers it."""

        def uncover(_: None) -> None:
            self._is_covered = False
            with self.runner.reporting():
                self.show()
                self._show_ratings(self.forecast.rooms.rooms())

        self._is_covered = True
        self.runner.hush()
        self.app.push_screen(screen, uncover)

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
