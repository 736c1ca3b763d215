"""The open quest in the tab's panes, and what is selected in them."""

from collections.abc import Collection, Sequence

from textual.screen import Screen

from gmscreen.app.adventure.presenter import Presenter, Selection
from gmscreen.app.playtest.forecast import Forecast
from gmscreen.app.quest.presenter import QuestPresenter
from gmscreen.app.runner import ActionRunner
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.tab import TableTab
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Chart, Square
from gmscreen.quest.generation.steps import area_address, area_of, room_address
from gmscreen.quest.scenario.board import CORRIDOR, board_of
from gmscreen.quest.state import Quest
from gmscreen.quest.views.drawing import board_chart

_BOARD = ("size", "rooms", "room", "corridor", "wandering")
_ORDER = (*_BOARD, "theme", "villain", "goal", "twists", "play")


class QuestPanes(TableTab):
    """Shows the quest and its forecast. It has no keys of its own."""

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.forecast = Forecast(self, self._show_ratings)
        self.forecast.listeners.append(self._show_headline)
        self._is_covered = False

    def show(self, focus: str = "") -> None:
        self.forecast.follow()
        if not self._is_covered:
            super().show(self._place_moved_to() or focus)

    def _place_moved_to(self) -> str:
        """The party's place if it is not the one on screen, as when a reveal is undone."""
        quest = self.runner.state.quest
        shown = self.view.quest.play.here if isinstance(self.view, QuestPresenter) else None
        if quest is None or shown is None or quest.play.here in (None, shown):
            return ""
        return area_address(quest.board.area[quest.play.here])

    def present(self) -> Presenter | None:
        quest = self.runner.state.quest
        if quest is None:
            return None
        if quest.play.started:
            from gmscreen.app.quest.play_presenter import PlayPresenter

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

    @property
    def moment(self) -> str:
        """Also "drawn" (ready, with no rolls), "leaving" (won or wiped out) and "ended"."""
        moment = super().moment
        if moment == "ready" and self.view and not self.view.tree.rolls:
            return "drawn"
        return self._moment_in_play(moment) if self.playing else moment

    def _moment_in_play(self, moment: str) -> str:
        from gmscreen.app.quest.play_presenter import PlayPresenter
        from gmscreen.campaign.ending import is_wiped_out
        from gmscreen.quest.play.goal import goal_met

        assert isinstance(self.view, PlayPresenter)
        play = self.view.play
        if play.ending:
            return "ended"
        is_won = play.won or goal_met(self.view.quest)
        is_leaving = is_wiped_out(play) or (is_won and moment == "exploring")
        return "leaving" if is_leaving else moment

    def figures(self) -> Sequence[FigureRow]:
        from gmscreen.app.quest.play_presenter import PlayPresenter

        return self.view.figures if isinstance(self.view, PlayPresenter) else ()

    def place(self) -> Selection:
        quest = self.quest
        return Selection(area_address(quest.board.area[self.where()]))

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

    def selected_room(self) -> str:
        """The letter of the room that the selection is in."""
        area = area_of(self.selection.address)
        if area not in self.quest.scenario.rooms:
            raise GmError("Select a room first.")
        return area

    def go_behind(self, screen: Screen[None]) -> None:
        """The tab is not redrawn while a screen covers it."""

        def uncover(_: None) -> None:
            self._is_covered = False
            with self.runner.reporting():
                self.show()
                self._show_ratings(self.forecast.rooms.rooms())

        self._is_covered = True
        self.runner.hush()
        self.app.push_screen(screen, uncover)
