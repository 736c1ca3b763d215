"""The dice tray, which opens over any tab."""

from functools import partial

from textual.app import ComposeResult
from textual.suggester import SuggestFromList

from gmscreen.app.adventure import overriding
from gmscreen.app.dialogs.dialog import Dialog, Problem
from gmscreen.app.keys import motion
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.field import Field
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.outline import Outline
from gmscreen.app.widgets.roll_detail import roll_detail
from gmscreen.app.widgets.spans import par
from gmscreen.base.words import typed
from gmscreen.session.actions import entries, tray

HINT = "enter roll · tab then: r reroll, p pick, s show players · esc close"
WELCOME = "Type dice such as 2D6+1, a number of combat dice such as 3CD, or a table such as heroquest.perils."


class Tray(Dialog[None]):
    """Stays open for roll after roll. Enter alone rolls the same again."""

    BINDINGS = [
        motion("down", "app.focus_next"),
        motion("r", "reroll"),
        motion("p", "override('pick')"),
        motion("d", "override('real_dice')"),
        motion("e", "override('edit')"),
        motion("L", "lock"),
        motion("s", "show"),
        motion("u", "app.undo"),
        motion("U", "app.redo"),
    ]
    AUTO_FOCUS = "Input"

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self._runner = runner
        library, last = runner.library(), runner.state.tray.last
        suggester = SuggestFromList(library.tables if library else ())
        self._input = Field(
            last.what if last else "", placeholder="2D6, 3CD or a table", suggester=suggester
        )
        self._problem, self._detail = Problem(), Page()
        self._outline = Outline(lambda _: (), lambda section: (-int(section.split("/")[1]), ""))
        self._detail.can_focus = False

    def compose(self) -> ComposeResult:
        yield self.box(
            "Dice tray", HINT, self._input, self._problem, self._detail, self._outline
        ).add_class("wide")

    def on_mount(self) -> None:
        last = self._runner.state.tray.last
        self.show(f"tray/{last.number}" if last else "")

    def show(self, focus: str = "") -> None:
        """Bring the tray up to date."""
        self._outline.show(self._runner.state.tray.tree.rolls, [])
        self._outline.select(focus or self._outline.address)
        self.on_outline_selected()

    def on_outline_selected(self) -> None:
        desk = self._runner.state.tray
        roll = desk.tree.rolls.get(self._outline.address)
        shown = (
            [par("Shown to the players.", "flag")]
            if roll and any(s.address == roll.address for s in desk.shown)
            else []
        )
        detail = (
            roll_detail(roll, self._runner.library(), 9, large=True)
            if roll
            else [par(WELCOME, "muted")]
        )
        self._detail.show([*shown, *detail])

    def on_input_submitted(self) -> None:
        self._problem.display = False
        with self._problem.explaining():
            action = self._runner.tried(partial(tray.roll, what=typed(self._input.value)))
            self._input.select_all()
            self._runner.do(action)

    def action_reroll(self) -> None:
        overriding.reroll(self._runner, self._outline.address or "tray/1")

    def action_override(self, how: str) -> None:
        getattr(overriding, how)(
            self._runner, entries.roll_at(self._runner.state, self._outline.address or "tray/1")
        )

    def action_lock(self) -> None:
        self._runner.do(partial(entries.lock, address=self._outline.address or "tray/1"))

    def action_show(self) -> None:
        self._runner.do(partial(tray.show, address=self._outline.address))
