"""Beginning a quest by rolling, drawing or opening one, and changing it on its map."""

from typing import TYPE_CHECKING

from textual.screen import Screen

from gmscreen.app.playtest.forecast import Forecast
from gmscreen.app.quest.presenter import quest_of
from gmscreen.app.runner import ActionRunner
from gmscreen.quest.play.quest import QuestBegun

if TYPE_CHECKING:
    from collections.abc import Callable

    from gmscreen.quest.scenario.findings import Finding


class Workshop:
    """Keeps an import's remarks for the editor. `go_behind` puts a screen over the tab."""

    def __init__(
        self, runner: ActionRunner, forecast: Forecast, go_behind: "Callable[[Screen[None]], None]"
    ) -> None:
        self._runner = runner
        self._forecast = forecast
        self._go_behind = go_behind
        self._remarks: list[Finding] = []
        self._remarked_on: QuestBegun | None = None

    async def new_quest(self) -> None:
        """Roll, draw or open one, as the GM chooses."""
        from gmscreen.app.quest import editing

        choice = await editing.new_quest(self._runner, self._forecast)
        if choice == editing.DRAW:
            await self._draw_blank()
        elif choice == editing.OPEN:
            await self._open_file()

    async def draw(self) -> None:
        """Open the editor on the quest, or on a blank one if there is none."""
        from gmscreen.session.actions import quest_drawing

        if self._runner.state.quest is None:
            await self._draw_blank()
        else:
            quest_drawing.drawable(self._runner.session.context())
            self._open_editor()

    async def _draw_blank(self) -> None:
        from gmscreen.app import quest_ending
        from gmscreen.session.actions import quest_drawing

        await quest_ending.move_on(self._runner, quest_drawing.blank)
        self._open_editor()

    async def _open_file(self) -> None:
        from gmscreen.app.quests_folder import open_quest
        from gmscreen.quest.scenario.findings import Finding

        remarks = await open_quest(self._runner)
        self._remarks = [Finding(said.text, said.square) for said in remarks if not said.is_live]
        self._remarked_on = quest_of(self._runner).begun
        if remarks:
            self._open_editor(is_review=True)

    def _open_editor(self, is_review: bool = False) -> None:
        from gmscreen.app.editor.screen import MapEditor

        quest = quest_of(self._runner)
        remarks = self._remarks if self._remarked_on == quest.begun else []
        self._go_behind(MapEditor(self._runner, quest, remarks, is_review, self._forecast))
