"""The dice tray, which opens over any tab: dice, tables and notes."""

from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.suggester import SuggestFromList

from gmscreen.app.adventure import overriding
from gmscreen.app.dialogs.dialog import Dialog, Problem
from gmscreen.app.dialogs.long_text import Editor
from gmscreen.app.dialogs.menu import Menu, MenuItem
from gmscreen.app.keys import motion
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.widgets.field import Field
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.outline import Outline
from gmscreen.app.widgets.roll_detail import roll_detail
from gmscreen.app.widgets.spans import par
from gmscreen.base.errors import GmError
from gmscreen.base.words import plain, typed
from gmscreen.rolling.library import Library
from gmscreen.rolling.tree import Roll
from gmscreen.session.actions import tray
from gmscreen.session.actions.overriding import lock, roll_at
from gmscreen.session.decisions import Action

HINT = "enter roll · tab then: r reroll, p pick, s show players · esc close"
WELCOME = (
    "Type dice such as 2D6+1, a number of combat dice such as 3CD, "
    "or a table such as heroquest.perils. Paste a table of your own to add it."
)
DETAIL_HEIGHT = 9

ABOUT = "Only you see it, unless you begin it with !"


def _newest_first(section: str) -> tuple[int, str]:
    number = int(section.split("/")[1])
    return -number, ""


class Tray(Dialog[None]):
    """Stays open for roll after roll. Enter alone rolls the same again."""

    BINDINGS = [
        motion("down", "app.focus_next"),
        motion("r", "reroll"),
        motion("p", "pick"),
        motion("d", "real_dice"),
        motion("e", "edit"),
        motion("L", "lock"),
        motion("s", "show"),
        motion("u", "app.undo"),
        motion("U", "app.redo"),
    ]
    AUTO_FOCUS = "Input"

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.runner = runner
        library = runner.library()
        suggester = SuggestFromList(library.tables if library else ())
        last = runner.state.tray.last
        offered = last.what if last else ""
        self._input = Field(offered, None, placeholder="2D6, 3CD or a table", suggester=suggester)
        self._problem = Problem()
        self._detail = Page()
        self._detail.can_focus = False
        self._outline = Outline(lambda _: (), _newest_first)

    def compose(self) -> ComposeResult:
        box = self.box("Dice tray", HINT, self._input, self._problem, self._detail, self._outline)
        yield box.add_class("wide")

    def on_mount(self) -> None:
        last = self.runner.state.tray.last
        self.show(f"tray/{last.number}" if last else "")

    def show(self, focus: str = "") -> None:
        """Bring the tray up to date."""
        self._outline.show(self.runner.state.tray.tree.rolls, [])
        self._outline.select(focus or self._outline.address)
        self.on_outline_selected()

    def on_outline_selected(self) -> None:
        state = self.runner.state.tray
        roll = state.tree.rolls.get(self._outline.address)
        if roll is None:
            self._detail.show([par(WELCOME, "muted")])
            return
        lines = []
        if any(shown.address == roll.address for shown in state.shown):
            lines.append(par("Shown to the players.", "flag"))
        lines += roll_detail(roll, self.runner.library(), DETAIL_HEIGHT, large=True)
        self._detail.show(lines)

    def on_input_submitted(self) -> None:
        self._problem.display = False
        with self._problem.explaining():
            action = self.runner.tried(partial(tray.roll, what=typed(self._input.value)))
            self._input.select_all()
            self.runner.do_now(action)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._bring(event.text)

    @interview
    async def _bring(self, text: str) -> None:
        await bring_table(self.runner, text)
        last = self.runner.state.tray.last
        self._input.value = last.what if last else ""
        self._input.select_all()

    def _address(self) -> str:
        return self._outline.address or "tray/1"

    def _selected_roll(self) -> Roll:
        return roll_at(self.runner.state, self._address())

    def action_reroll(self) -> None:
        overriding.reroll(self.runner, self._address())

    @interview
    async def action_pick(self) -> None:
        await overriding.pick(self.runner, self._selected_roll())

    @interview
    async def action_real_dice(self) -> None:
        await overriding.real_dice(self.runner, self._selected_roll())

    @interview
    async def action_edit(self) -> None:
        await overriding.edit(self.runner, self._selected_roll())

    def action_lock(self) -> None:
        self.runner.do_now(partial(lock, address=self._address()))

    def action_show(self) -> None:
        self.runner.do_now(partial(tray.show, address=self._outline.address))


class Pasted(str):
    """The text of a new table."""


class TableMenu(Menu[str | Path]):
    """Dismissed with a table's id, a file that is left out, or a paste."""

    PLACEHOLDER = "Type to search, or paste a table"
    JOINT = None

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.close(Pasted(event.text))


def _choices(library: Library) -> list[MenuItem[str | Path]]:
    choices: list[MenuItem[str | Path]] = [
        MenuItem(path, plain(path.name), "left out: enter says why") for path in library.left_out
    ]
    choices.append(MenuItem(Pasted(), "New table…", "paste or type one"))
    return choices + [MenuItem(table.id, table.name, table.id) for table in library.tables.values()]


async def roll_a_table(runner: ActionRunner) -> None:
    """Roll, in the tray, the table that the GM finds or brings."""
    library = runner.session.game_data.library
    start = len(library.left_out) + 1
    chosen = await runner.ask(TableMenu("Roll a table", _choices(library), start, search=True))
    if isinstance(chosen, Path):
        raise GmError(library.left_out[chosen])
    if isinstance(chosen, Pasted):
        await bring_table(runner, chosen)
    else:
        await runner.do(partial(tray.roll, what=chosen))


async def bring_table(runner: ActionRunner, text: str) -> None:
    """Show what is understood of a text, save it if the GM agrees, and roll its first table."""
    from gmscreen.app.tray.new_table import NewTable
    from gmscreen.session.pasted_tables import check_size

    check_size(text)
    reading = await runner.ask(NewTable(text, runner.session.game_data.library))
    await runner.do(partial(tray.roll, what=reading.tables[0].id))


async def write_note(runner: ActionRunner, address: str) -> None:
    """Ask for a note about the entry at an address."""

    def read(text: str) -> Action:
        shown = text.startswith("!")
        note = partial(tray.note, text=text.removeprefix("!"), address=address, shown=shown)
        return runner.tried(note)

    action = await runner.ask(Editor("Note", "", read, ABOUT))
    await runner.do(action)
