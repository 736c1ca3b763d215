"""The editor's screen: a cursor on the board, the questions beside it, and the list to check."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import ModalScreen

from gmscreen.app.dialogs.help import help_sheet
from gmscreen.app.editor import forms, presenter
from gmscreen.app.editor.forms import Stamp
from gmscreen.app.keys import key, motion
from gmscreen.app.play.keys import PLAYTEST
from gmscreen.app.playtest.forecast import Forecast
from gmscreen.app.playtest.screen import PlaytestScreen
from gmscreen.app.prompt import Prompt, PromptItem
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.widgets.bars import KeyBar
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.map_view import ARROWS, MapView
from gmscreen.app.widgets.panel import Panel, PanelLine
from gmscreen.app.widgets.spans import Par, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.maps.chart import Square, squares_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario import placing
from gmscreen.quest.scenario.changing import middle_of
from gmscreen.quest.scenario.findings import Finding, findings
from gmscreen.quest.scenario.parts import Door, Facing, Piece
from gmscreen.quest.scenario.placing import Part
from gmscreen.session.actions import quest_drawing

PLACING = [
    key("m", "monster", "Monster", "Place a monster, or an ally"),
    key("f", "furniture", "Furniture", "Place furniture, or a marker of your own"),
    key("d", "door(False)", "Door", "Put a door in the first wall in a direction"),
    key("s", "door(True)", "Secret door", "Put a secret door in the first wall in a direction"),
    key("t", "trap", "Trap", "Place a trap"),
    key("w", "way", "Start, exit", "Place the stairs, an entry door or an exit door"),
    key("b", "block", "Blocked", "Place a blocked square"),
    key("number_sign", "rock", "Rock", "Make the square solid rock, or floor again"),
    key("n", "write_note", "Note", "Write a lettered note about the square"),
    key("dollar_sign", "finds", "Treasure", "Say what the chest, monster or room here holds"),
    key("o", "room", "Room", "Take the room into use, or drop it with all that it holds"),
    key(
        "q",
        "story",
        "Story, goal",
        "Set the story, wandering monster, goal, reward or notes",
    ),
]
CHANGING = [
    key("e", "change", "Edit", "Change a name, stats, spells, a note, or a door's secrecy"),
    key("space", "carry", "Move", "Pick up what is here, or put it down"),
    key("x,delete,backspace", "remove", "Remove", "Remove what is here"),
    key("r", "turn", "Turn", "Turn the furniture here"),
]
AGAIN = key("full_stop", "again", "Again", "Place the last thing again")
TICK = key("c", "tick", "Checked", "Take the selected remark on an opened file off the list")
EDITOR_KEYS = [
    *PLACING,
    *CHANGING,
    AGAIN,
    TICK,
    key("enter", "offer", "Actions", "List what can be done here", show=True),
    key("g", "go", "Go to room", "Go to a room by its letter", show=True),
    key(
        "right_square_bracket,tab",
        "finding(1)",
        "To check",
        "Go to the next thing to check",
        show=True,
    ),
    key("left_square_bracket", "finding(-1)", "Back", "Go to the previous thing to check"),
    motion("shift+tab", "finding(-1)"),
    PLAYTEST,
    key("u", "app.undo", "Undo", "Undo the last action", show=True),
    key("U", "app.redo", "Redo", "Redo what was undone"),
    key("v", "app.flip", "Players", "Flip to the players' view, and back"),
    key(
        "question_mark,f1",
        "help",
        "Help",
        "Show these keys. Shift and an arrow leaps to a wall",
        show=True,
    ),
    key("escape,M", "leave", "Done", "Leave the editor; everything is already saved", show=True),
    key("Q", "app.quit", "Quit", "Quit (also ctrl+q)"),
    motion("shift+up,K", "leap('north')"),
    motion("shift+right,L", "leap('east')"),
    motion("shift+down,J", "leap('south')"),
    motion("shift+left,H", "leap('west')"),
]

T = TypeVar("T")


class DrawingBoard(ModalScreen[None]):
    """Shows the open quest, and closes when that is no longer open.

    `remarks` are a reader's, on the quest's file: those that the GM ticks off leave that list.
    A review opens on the first thing to check.
    """

    BINDINGS = [*EDITOR_KEYS, *ARROWS]
    DEFAULT_CSS = """
    DrawingBoard {
        background: $background;
        Horizontal { height: 1fr; }
        MapView { width: 1fr; min-width: 52; }
        Panel { width: 28; border-left: solid $panel; }
        Page { height: 3; padding-left: 1; scrollbar-size-vertical: 0; }
        &.-wide Page { height: 4; }
        &.-wide Panel { width: 38; padding-left: 1; }
    }
    """

    def __init__(
        self,
        runner: ActionRunner,
        quest: Quest,
        remarks: list[Finding],
        is_review: bool,
        forecast: Forecast,
    ) -> None:
        super().__init__()
        self.runner = runner
        self.quest = quest
        self.prompt: Prompt[Any] | None = None
        self.findings: list[Finding] = []
        self.map = MapView()
        self.map.can_focus = False
        self.panel = Panel()
        self._status = Bar()
        self._below = Page()
        self._below.can_focus = False
        self._forecast = forecast
        self._remarks = remarks
        self._is_review = is_review
        self._finding: Finding | None = None
        self._stamp: Stamp | None = None
        self._carried: Part | None = None
        self._news = ""
        self.cursor = presenter.first_square(quest)

    def compose(self) -> ComposeResult:
        yield self._status
        yield Horizontal(self.map, self.panel)
        yield self._below
        yield KeyBar()

    # What is on screen

    def on_mount(self) -> None:
        self._forecast.listeners.append(self._show_headline)
        self._show_headline()
        self._take(self.quest)
        if self._is_review and self.findings:
            self._visit(self.findings[0])

    def on_unmount(self) -> None:
        self._forecast.listeners.remove(self._show_headline)

    def _show_headline(self) -> None:
        self._status.show_aside(self._forecast.headline())

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    def on_screen_resume(self) -> None:
        self.show()

    def show(self, focus: str = "") -> None:
        """Bring the editor up to date."""
        quest = self.runner.state.quest
        if quest is None or not quest.finished or quest.begun != self.quest.begun:
            self._close()
        elif quest is not self.quest:
            self._news = self.runner.session.timeline.entries[-1].label
            self._take(quest)

    def _close(self) -> None:
        if self.is_active:
            if self.prompt:
                self.prompt.close()
            self.dismiss()

    def _take(self, quest: Quest) -> None:
        self.quest = quest
        self.findings = [*findings(quest), *self._remarks]
        self._carried = None
        if self._finding not in self.findings:
            self._finding = None
        self.map.show(presenter.editor_chart(quest))
        self._redraw()

    def _redraw(self) -> None:
        lit: Sequence[Square] = [self.cursor]
        if isinstance(self._carried, Piece):
            lit = placing.footprint(self.quest.board, self.cursor, placing.size_of(self._carried))
        self.map.cursor = self.cursor
        self.map.select(lit)
        self._status.show(presenter.heading(self.quest, self.cursor))
        self._below.show(self._said())
        self.panel.show(self._rows())

    def _said(self) -> list[Par]:
        if self._carried:
            name = placing.part_name(self._carried)
            return [
                par(f"Moving: {name}", "title"),
                keyed(("space", "puts it down"), ("esc", "leaves it")),
            ]
        news = [par(self._news, "good")] if self._news else []
        if self._finding:
            news = [presenter.advice(self._finding, self._spelled(TICK))]
        hint = par("Arrows move the cursor. Whatever you put in a room takes it into use.", "muted")
        said = [*news, *presenter.about(self.quest, self.cursor)]
        return said or [self.map.legend(with_keys=True) if self.quest.scenario.pieces else hint]

    def _rows(self) -> list[PanelLine]:
        width = self.panel.scrollable_content_region.width or 26
        if self.prompt:
            return presenter.question(self.prompt, width)
        lines = presenter.commands(PLACING, self._spelled, self._run, width)
        lines += presenter.commands(CHANGING, self._spelled, self._run, width, self._changes_here())
        again = Content()
        if self._stamp:
            again = Content.assemble((self._spelled(AGAIN), "key"), f" {self._stamp.name} again")
        lines.append(PanelLine(again, [partial(self._run, AGAIN)] if self._stamp else []))
        return lines + presenter.to_check(self.findings, self._finding, self._click_finding, width)

    def _spelled(self, binding: Binding) -> str:
        """A command's first key, as the GM has mapped it."""
        keys = self.runner.settings.keys.get(binding.id or "", binding.key)
        return presenter.key_name(self.app.get_key_display(binding.with_key(keys.split(",")[0])))

    def _changes_here(self) -> list[Binding]:
        parts = placing.parts_at(self.quest.scenario, self.cursor)
        if any(map(quest_drawing.can_turn, parts)):
            return CHANGING
        return [binding for binding in CHANGING if parts and binding.id != "turn"]

    def _run(self, binding: Binding) -> None:
        self.app.call_later(self.app.run_action, binding.action, self)

    # Asking

    async def ask(self, title: str, answers: Sequence[PromptItem[T]]) -> T:
        """The answer to a question that takes the panel's place."""
        prompt = Prompt(title, answers, (), "", self._redraw)
        self.prompt = prompt
        self._redraw()
        try:
            return await self.runner.ask_in_place(prompt)
        finally:
            if self.prompt is prompt:
                self.prompt = None
                self.call_later(self._redraw)

    def on_key(self, event: events.Key) -> None:
        if self.prompt and self.prompt.waiting and event.key != "ctrl+q":
            event.stop()
            event.prevent_default()
            if not self.prompt.press(event):
                self.app.bell()

    @interview
    async def action_offer(self) -> None:
        if self._carried:
            await self._put_down(self._carried)
            return
        if self._finding and self._finding.kind in forms.REMEDIES:
            await forms.REMEDIES[self._finding.kind](self)
            return
        offered = [TICK] if self._finding in self._remarks else []
        offered += self._changes_here()
        if self._stamp:
            offered.append(AGAIN)
        offered += PLACING
        answers = [
            PromptItem(binding, self._spelled(binding).replace("␣", "space"), binding.description)
            for binding in offered
        ]
        binding = await self.ask("What here?", answers)
        await self.run_action(binding.action)

    # The cursor

    def _go(self, square: Square) -> None:
        self.cursor = square
        self._news = ""
        self._finding = None
        self._redraw()

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
        was_asking = self.prompt is not None
        if self.prompt:
            self.prompt.close()
        square = squares_of(event.spot)[0]
        if square not in self.quest.board.area:
            self._redraw()
            return
        is_again = square == self.cursor and not was_asking
        self._go(square)
        if is_again or self._carried:
            self.action_offer()

    def action_arrow(self, dx: int, dy: int) -> None:
        """The map's own arrows report by message, which a quick next key would overtake."""
        x, y = self.cursor
        if (x + dx, y + dy) in self.quest.board.area:
            self._go((x + dx, y + dy))

    def action_leap(self, way: Facing) -> None:
        self._go(placing.leap(self.quest.board, self.cursor, way))

    @interview
    async def action_go(self) -> None:
        board = self.quest.board
        keys = [PromptItem(room, key) for room in board.rooms for key in (room, room.lower())]
        self._go(middle_of(board, await self.ask("Type a room's letter.", keys)))

    def action_finding(self, step: int) -> None:
        if not self.findings:
            raise GmError("There is nothing to check.")
        index = 0 if step > 0 else -1
        if self._finding:
            index = (self.findings.index(self._finding) + step) % len(self.findings)
        self._visit(self.findings[index])

    def _click_finding(self, finding: Finding) -> None:
        if finding == self._finding and not self._carried:
            self.action_offer()
        else:
            self._visit(finding)

    def action_tick(self) -> None:
        if self._finding is None:
            raise GmError("Select something to check first, with tab.")
        if self._finding not in self._remarks:
            raise GmError("This leaves the list when it is mended. You can play without that.")
        index = self.findings.index(self._finding)
        self._remarks.remove(self._finding)
        self._take(self.quest)
        if index < len(self.findings):
            self._visit(self.findings[index])

    def _visit(self, finding: Finding) -> None:
        """Go to a finding's square. A note with no place is picked up, to be put somewhere."""
        if finding.square and finding.square in self.quest.board.area:
            self.cursor = finding.square
        self._finding = finding
        self._carried = None if finding.square else self.quest.scenario.notes.get(finding.part)
        self._redraw()

    async def _put_down(self, part: Part) -> None:
        action = partial(quest_drawing.move, id=part.id, square=self.cursor)
        if isinstance(part, Door):
            way = await forms.direction(self, placing.part_name(part))
            action = partial(quest_drawing.move_door, id=part.id, square=self.cursor, way=way)
        self._carried = None
        self._redraw()
        await self.runner.do(action)

    def action_playtest(self) -> None:
        self.runner.hush()
        self.app.push_screen(PlaytestScreen(self.runner, self._forecast))

    def action_help(self) -> None:
        self.runner.open(help_sheet(self, self.map.legend(with_keys=True)))

    def action_leave(self) -> None:
        if self._carried:
            self._carried = None
            self._redraw()
        else:
            self._close()
