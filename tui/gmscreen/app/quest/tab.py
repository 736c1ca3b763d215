"""The Quest tab: its panes, and what each of its keys leads to."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.screen import Screen

from gmscreen.app.adventure.presenter import Presenter, Selection
from gmscreen.app.play.figure_rows import FigureRow
from gmscreen.app.play.room_card import RoomCard
from gmscreen.app.play.tab import PlayTab
from gmscreen.app.playtest.forecast import Forecast
from gmscreen.app.quest.keys import MODE_OF_ACTION, QUEST_KEYS, QUEST_KINDS
from gmscreen.app.quest.preparing import Workshop
from gmscreen.app.quest.presenter import QuestPresenter, has_rolls, quest_of
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.widgets.spans import keyed, par
from gmscreen.base.errors import GmError
from gmscreen.base.ways import WayToPlay
from gmscreen.maps.chart import Chart, Square
from gmscreen.quest.plan.steps import Stride, area_address, area_of, room_address
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import CORRIDOR, board_of
from gmscreen.quest.views.gm_map import board_chart
from gmscreen.session.decisions import Action

if TYPE_CHECKING:
    from gmscreen.session.choices.choice import Choice

_BOARD = ("size", "rooms", "room", "corridor", "wandering")
_ORDER = (*_BOARD, "theme", "villain", "goal", "twists", "balance", "play")
_EDITED_AS_ROLLS = ("monster", "ally", "trap")
"""Editing any other kind of piece moves it."""


class QuestTab(PlayTab):
    """Rolls a HeroQuest quest on a live board, and then plays it."""

    BINDINGS = QUEST_KEYS
    KINDS = QUEST_KINDS
    WELCOME = (
        keyed(("space", "rolls your first quest")),
        par("Roll a HeroQuest quest", "title"),
        keyed(("space", "one roll at a time")),
        keyed(("f", "all of it at once")),
        keyed(("enter", "what else you can do")),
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
        self._workshop = Workshop(runner, self.forecast, self.go_behind)
        self._is_covered = False

    # What is on screen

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
        return quest_of(self.runner)

    def moments(self) -> frozenset[str]:
        """Also "drawn" (ready, with no rolls) and "ended"."""
        moments = super().moments()
        if "ready" in moments and self.view and not self.view.tree.rolls:
            return frozenset({"drawn"})
        return frozenset({"ended"}) if self._has_ended else moments

    @property
    def _has_ended(self) -> bool:
        return isinstance(self.view, QuestPresenter) and bool(self.view.quest.play.ending)

    def choices(self) -> "Iterator[Choice]":
        from gmscreen.session.choices.in_a_quest import quest_choices

        return quest_choices(self.quest)

    def figures(self) -> Sequence[FigureRow]:
        from gmscreen.app.quest.play_presenter import PlayPresenter

        return self.view.figures if isinstance(self.view, PlayPresenter) else ()

    @property
    def way(self) -> WayToPlay:
        return self.quest.play.way

    def way_changer(self, way: WayToPlay) -> Action:
        from gmscreen.session.actions import playing

        return partial(playing.change_way, way=way)

    def card(self) -> RoomCard | None:
        from gmscreen.app.quest.place_card import place_card

        quest, (address, thing) = self.quest, self.selection
        piece, area = quest.scenario.pieces.get(thing), area_of(address)
        is_hidden = area in quest.scenario.rooms and not quest.is_revealed(area)
        is_in_play = self.selected_opening() or thing in [row.id for row in self.figures()]
        is_shut = thing in quest.scenario.doors and thing not in quest.play.opened
        is_there = piece is not None and thing not in quest.play.spent and quest.play.body(piece)
        if not is_in_play and (is_hidden or is_shut or is_there):
            return None
        here = quest.play.here if thing else None
        return place_card(quest, here or self.where(), thing)

    def refuse_if_over(self) -> None:
        from gmscreen.session.actions.deeds import in_play

        in_play(self.runner.session.context())

    def has_trap_before(self, opening: str) -> bool:
        from gmscreen.quest.play.going_on import traps_before

        return bool(traps_before(self.quest, opening))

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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        mode = self.view.mode if self.view else "rolling"
        if MODE_OF_ACTION.get(action, mode) != mode:
            return False
        if action == "next_steps":
            return self._has_ended or not self.playing
        if action == "onward":
            return self._has_ended
        return super().check_action(action, parameters)

    # Preparing. Most of these go on working in play.

    def action_advance(self, stride: Stride) -> None:
        from gmscreen.session.actions import quests

        self.runner.do_now(partial(quests.advance, stride=stride))

    @interview
    async def action_next_steps(self) -> None:
        from gmscreen.app.quest import action_list

        choices = action_list.next_steps(self.runner.state.quest, self.selection)
        await self.run_action(await self.runner.choose("What now?", choices))

    @interview
    async def action_set_out(self) -> None:
        from gmscreen.app.party.dealing import party_of
        from gmscreen.app.quest.setting_out import SettingOut

        if self.forecast.tuning_note():
            raise GmError("The quest is being tuned. Wait, or press P to play it as it is.")
        way = self.runner.settings.way or "reveal"
        question = SettingOut(self.quest, self.forecast, party_of(self.runner), way)
        await self.run_action(await self.runner.ask(question))

    def action_start(self) -> None:
        from gmscreen.session.actions import playing

        self.runner.do_now(partial(playing.start, way=self.runner.settings.usual_way))

    def action_start_in(self, way: WayToPlay) -> None:
        self.runner.settings.remember_way(way)
        self.action_start()

    @interview
    async def action_party(self) -> None:
        from gmscreen.app.party.choosing import choose_party

        await choose_party(self.runner)

    @interview
    async def action_new(self) -> None:
        await self._workshop.new_quest()

    def action_onward(self) -> None:
        self.action_new()

    @interview
    async def action_next_in_story(self) -> None:
        from gmscreen.app.quest import editing

        await editing.roll_next_of_arc(self.forecast)

    @interview
    async def action_draw(self) -> None:
        await self._workshop.draw()

    @interview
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

    @interview
    async def action_move(self) -> None:
        from gmscreen.app.quest import menus

        quest = self.quest
        selection = self.selection._replace(address=self.address())
        await menus.move(self.runner, quest, self.map.raster.chart, selection)

    @interview
    async def action_send(self) -> None:
        from gmscreen.session.actions.party_and_teams import room_to_team

        await self.runner.do(partial(room_to_team, area=self.selected_room()))
        self.runner.go_to("teams")

    @interview
    async def action_balance(self) -> None:
        from gmscreen.app.playtest import tuning

        letter = self.selected_room()
        is_rolled = has_rolls(self.quest, room_address(letter))
        await tuning.balance_room(self, self.quest, letter, is_rolled)

    @interview
    async def action_balance_boss(self, letter: str) -> None:
        from gmscreen.app.playtest import tuning

        await tuning.balance_boss(self, letter)

    def action_playtest(self) -> None:
        from gmscreen.app.playtest.screen import PlaytestScreen

        if not self.quest.finished:
            raise GmError("The playtest needs the whole quest. Press f to finish it.")
        self.go_behind(PlaytestScreen(self.runner, self.forecast))

    @interview
    async def action_tune(self) -> None:
        from gmscreen.app.playtest.tuning import Tuner

        await Tuner(self.forecast).present()

    @interview
    async def action_make_fair(self) -> None:
        from gmscreen.app.playtest.tuning import Tuner

        await Tuner(self.forecast).present("fair")

    # Playing

    async def offer_actions(self) -> None:
        from gmscreen.app.quest import action_list

        await action_list.offer(self)

    async def take(self, choice: "Choice") -> None:
        """With Reveal only, an end that the record bears out needs no choosing."""
        from gmscreen.app import quest_ending

        if choice.kind == "end":
            await quest_ending.end_quest(self.runner, self.way == "reveal", self.put)
        else:
            await super().take(choice)

    def _play(self, action: Action) -> None:
        self.runner.start(partial(self.do, action))

    def go_through(self, id: str) -> None:
        from gmscreen.session.actions import revealing

        self._play(partial(revealing.open_way, id=id))

    def action_open(self) -> None:
        thing = self.selection.thing
        if thing in self.quest.scenario.doors and thing not in self.quest.play.opened:
            self.go_through(thing)
        else:
            self.runner.start(self.take_first)

    def action_search(self) -> None:
        from gmscreen.session.actions import revealing

        self._play(partial(revealing.search, square=self.where()))

    def action_wound(self, points: int) -> None:
        from gmscreen.app.dialogs.tracker import Tracked
        from gmscreen.app.quest import menus
        from gmscreen.session.actions import playing

        def rows() -> list[Tracked]:
            quest = self.runner.state.quest
            return menus.tracked(quest) if quest else []

        def action_for(id: str, change: int) -> Action:
            return partial(playing.change_body, id=id, change=change)

        selected = self.selection.thing
        is_hero = selected in [hero.id for hero in self.quest.play.heroes]
        if points and is_hero:
            self._play(action_for(selected, points))
        else:
            self.track("Body", rows, action_for, points)

    def action_trap(self) -> None:
        from gmscreen.session.actions import playing

        self._play(partial(playing.choose_trap, near=self.where(), id=self.selection.thing))

    def action_wander(self) -> None:
        from gmscreen.session.actions import playing

        self._play(partial(playing.summon, square=self.where()))

    def action_attack(self) -> None:
        from gmscreen.session.actions import fighting

        self._play(fighting.attack)

    def action_cast(self) -> None:
        from gmscreen.session.actions import fighting

        self._play(fighting.use)

    def action_end_round(self) -> None:
        from gmscreen.session.actions import fighting

        self._play(fighting.end_round)

    @interview
    async def action_sheet(self) -> None:
        from gmscreen.app.party.sheet_dialog import open_sheet

        if self.quest.play.ending:
            self.runner.go_to("party")
            return
        heroes = [figure for figure in self.figures() if figure.friendly]
        hero = self.selection.thing
        if hero not in [figure.id for figure in heroes]:
            hero = await self.ask_figure("Whose sheet?", heroes)
        await open_sheet(self.runner, hero)

    @interview
    async def action_purse(self) -> None:
        from gmscreen.app.quest import menus

        await menus.purse(self.runner, self.quest)

    def action_reveal(self) -> None:
        from gmscreen.session.actions import playing

        self._play(partial(playing.reveal, letter=self.selected_room()))

    @interview
    async def action_goal(self) -> None:
        from gmscreen.session.actions import playing

        await self.runner.do(playing.mark_goal)
        if self.quest.play.won:
            self.action_summary()

    @interview
    async def action_end(self) -> None:
        from gmscreen.app import quest_ending

        await quest_ending.end_quest(self.runner, put=self.put)

    def action_summary(self) -> None:
        from gmscreen.app.quest import menus

        self.runner.open(menus.summary_sheet(self.quest))
