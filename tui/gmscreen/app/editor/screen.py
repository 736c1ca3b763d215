"""The editor: a key for each kind of thing, and for each change to one."""

from collections.abc import Callable
from functools import partial

from gmscreen.app.editor import forms, presenter
from gmscreen.app.editor.drawing_board import DrawingBoard
from gmscreen.app.editor.forms import Stamp
from gmscreen.app.prompt import PromptItem, with_keys
from gmscreen.app.runner import interview
from gmscreen.base.errors import GmError
from gmscreen.quest.scenario import placing
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.placing import Part
from gmscreen.session.actions import quest_drawing


class MapEditor(DrawingBoard):
    """Edits the open quest at the cursor."""

    async def _which(self, title: str, fits: Callable[[Part], bool] = bool) -> Part:
        parts = list(filter(fits, placing.parts_at(self.quest.scenario, self.cursor)))
        if not parts:
            raise GmError(f"There is nothing here to {title.lower()}.")
        if len(parts) == 1:
            return parts[0]
        answers = [PromptItem(part, text=presenter.name_from(part, self.cursor)) for part in parts]
        return await self.ask(f"{title} which?", with_keys(answers))

    # Placing

    async def _place(self, stamp: Stamp) -> None:
        action = partial(stamp.action, square=self.cursor)
        if stamp.is_aimed:
            action = partial(action, way=await forms.direction(self, stamp.name))
        self._stamp = stamp
        await self.runner.do(action)

    @interview
    async def action_monster(self) -> None:
        await self._place(await forms.monster(self))

    @interview
    async def action_furniture(self) -> None:
        await self._place(await forms.furniture(self))

    @interview
    async def action_trap(self) -> None:
        await self._place(await forms.trap(self))

    @interview
    async def action_way(self) -> None:
        await self._place(await forms.way(self))

    @interview
    async def action_door(self, secret: bool) -> None:
        name = "Secret door" if secret else "Door"
        await self._place(
            Stamp(name, partial(quest_drawing.add_door, secret=secret), is_aimed=True)
        )

    @interview
    async def action_block(self) -> None:
        await self._place(Stamp("Blocked square", quest_drawing.add_block))

    @interview
    async def action_rock(self) -> None:
        await self._place(Stamp("Rock", quest_drawing.flip_rock))

    @interview
    async def action_again(self) -> None:
        if self._stamp is None:
            raise GmError("Nothing has been placed yet.")
        await self._place(self._stamp)

    def action_room(self) -> None:
        self.runner.do_now(partial(quest_drawing.flip_room, square=self.cursor))

    # Changing

    @interview
    async def action_write_note(self) -> None:
        await forms.new_note(self)

    @interview
    async def action_finds(self) -> None:
        await forms.finds(self)

    @interview
    async def action_story(self) -> None:
        await forms.story(self)

    @interview
    async def action_change(self) -> None:
        await forms.change(self, self._carried or await self._which("Edit"))

    @interview
    async def action_remove(self) -> None:
        part = self._carried or await self._which("Remove")
        await self.runner.do(partial(quest_drawing.remove, id=part.id))

    @interview
    async def action_turn(self) -> None:
        part = await self._which("Turn", quest_drawing.can_turn)
        await self.runner.do(partial(quest_drawing.turn, id=part.id, square=self.cursor))

    @interview
    async def action_carry(self) -> None:
        if self._carried:
            await self._put_down(self._carried)
            return
        self._carried = await self._which("Move")
        if isinstance(self._carried, Piece):
            self.cursor = min(self._carried.squares)
        self._redraw()
