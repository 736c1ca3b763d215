"""What the keys do that roll, draw, open, change and rate a quest."""

from functools import partial
from typing import TYPE_CHECKING

from gmscreen.app.quest.panes import QuestPanes
from gmscreen.app.runner import ActionRunner, dialogue
from gmscreen.base.errors import GmError
from gmscreen.quest.generation.steps import Stride, area_of
from gmscreen.quest.state import QuestBegun

if TYPE_CHECKING:
    from gmscreen.quest.scenario.findings import Finding

_EDITED_AS_ROLLS = ("monster", "ally", "trap")
"""Editing any other kind of piece moves it."""


class Preparing(QuestPanes):
    """Most of these go on working in play."""

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self._remarks: list[Finding] = []
        self._remarked_on: QuestBegun | None = None

    def action_advance(self, stride: Stride) -> None:
        from gmscreen.session.actions import quests

        self.runner.do_now(partial(quests.advance, stride=stride))

    @dialogue
    async def action_off_table(self) -> None:
        from gmscreen.app.quest import off_table

        choices = off_table.choices(self.runner.state.quest, self.selection)
        await self.run_action(await self.runner.choose("What now?", choices))

    @dialogue
    async def action_set_out(self) -> None:
        from gmscreen.app.party.dealing import party_of
        from gmscreen.app.quest.setting_out import SettingOut

        if self.forecast.tuning_note():
            raise GmError("The quest is being tuned. Wait, or press P to play it as it is.")
        question = SettingOut(self.quest, self.forecast, party_of(self.runner))
        await self.run_action(await self.runner.ask(question))

    def action_start(self) -> None:
        from gmscreen.session.actions import playing

        self.runner.do_now(playing.start)

    @dialogue
    async def action_party(self) -> None:
        from gmscreen.app.party.choosing import choose_party

        await choose_party(self.runner)

    @dialogue
    async def action_new(self) -> None:
        from gmscreen.app.quest import editing

        choice = await editing.new_quest(self.runner, self.forecast)
        if choice == editing.DRAW:
            await self._draw_blank()
        elif choice == editing.OPEN:
            await self._open_file()

    def action_onward(self) -> None:
        self.action_new()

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
        from gmscreen.quest.scenario.findings import Finding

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
        self.go_behind(MapEditor(self.runner, self.quest, remarks, is_review, self.forecast))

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

    @dialogue
    async def action_send(self) -> None:
        from gmscreen.session.actions.party_and_teams import room_to_team

        await self.runner.do(partial(room_to_team, area=self.selected_room()))
        self.runner.go_to("teams")

    @dialogue
    async def action_balance(self) -> None:
        from gmscreen.app.playtest import balancing

        await balancing.reroll_toward(self, self.selected_room())

    def action_playtest(self) -> None:
        from gmscreen.app.playtest.screen import PlaytestScreen

        if not self.quest.finished:
            raise GmError("The playtest needs the whole quest. Press f to finish it.")
        self.go_behind(PlaytestScreen(self.runner, self.forecast))

    @dialogue
    async def action_tune(self) -> None:
        from gmscreen.app.playtest.tuning import Tuner

        await Tuner(self.forecast).present()

    @dialogue
    async def action_make_fair(self) -> None:
        from gmscreen.app.playtest.tuning import Tuner

        await Tuner(self.forecast).present("fair")
