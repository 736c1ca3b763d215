"""What I own: presets to tick on the left, and the counts that they add up to on the right."""

from collections.abc import Sequence
from contextlib import suppress

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import SelectionList, Static

from gmscreen.app.dialogs.dialog import Dialog, Problem
from gmscreen.app.dialogs.menu import Ticks
from gmscreen.app.dialogs.menu_items import MenuItem, MenuList
from gmscreen.app.interviews import Cancelled
from gmscreen.app.keys import motion
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.lines import Bar
from gmscreen.app.widgets.spans import keyed
from gmscreen.base.words import counted, listed
from gmscreen.session.actions import dungeons, quests
from gmscreen.session.owning import Preset, Shelf, shelves

_TICKING_KEYS = keyed(("space", "tick or untick"), ("→", "edit the counts"))
_COUNTING_KEYS = keyed(("+ -", "one more or fewer"), ("0-9", "type it"), ("←", "expansions"))
_COUNTING = "Monsters that you own can be rolled, and can stand in for others."


async def edit_what_is_owned(runner: ActionRunner) -> None:
    """Show the dialog, and then bring the open games' miniatures up to date."""
    miniatures = runner.session.game_data.miniatures
    with suppress(Cancelled):
        await runner.ask(Owned(shelves()))
    quest = runner.state.quest
    if quest and quest.begun.box.figures != runner.session.game_data.box.figures:
        await runner.do(quests.restock)
    if runner.state.dungeon and miniatures != runner.session.game_data.miniatures:
        await runner.do(dungeons.restock)


class _Counts(MenuList):
    """Each thing, with its count where a menu has its key."""

    def key_label(self, choice: MenuItem[str]) -> str:
        return f"{choice.key:>4} "


class Owned(Dialog[None]):
    """Saves each change at once. The counts shown are of the game under the presets' cursor."""

    BINDINGS = [
        Binding("left,h", "side('presets')", show=False, priority=True),
        Binding("right,l", "side('counts')", show=False, priority=True),
        motion("plus,equals_sign", "add(1)"),
        motion("minus", "add(-1)"),
        *(motion(str(digit), f"digit({digit})") for digit in range(10)),
    ]
    AUTO_FOCUS = "#presets"

    def __init__(self, shelves: Sequence[Shelf]) -> None:
        super().__init__()
        self._shelves = {shelf.game: shelf for shelf in shelves}
        self._lines = [(shelf.game, preset) for shelf in shelves for preset in shelf.presets]
        self._presets = Ticks(id="presets")
        self._counts = _Counts(id="counts")
        self._about = Static(id="about")
        self._problem = Problem()
        self._keys = Bar()
        self._typed_for = ""

    def compose(self) -> ComposeResult:
        lists = Horizontal(self._presets, self._counts)
        below = (self._about, self._problem, self._keys)
        yield self.box("What I own", "saved as you go · esc done", lists, *below).add_class("wide")

    def on_mount(self) -> None:
        self._redraw()

    @property
    def _shelf(self) -> Shelf:
        game, _ = self._lines[self._presets.highlighted or 0]
        return self._shelves[game]

    @property
    def _preset(self) -> Preset:
        _, preset = self._lines[self._presets.highlighted or 0]
        return preset

    def _redraw(self) -> None:
        choices = [
            MenuItem(preset.id, preset.name, game, ticked=preset.id in self._shelves[game].ticked)
            for game, preset in self._lines
        ]
        self._presets.show(choices, self._presets.highlighted or 0)
        self._show_counts()

    def _show_counts(self) -> None:
        counts = self._shelf.counts.items()
        choices = [MenuItem(name, name, key=str(count or "·")) for name, count in counts]
        top = self._counts.scroll_y
        self._counts.show(choices, self._counts.highlighted or 0)
        self._counts.scroll_to(y=top, animate=False, immediate=True)
        self._explain()

    def _explain(self) -> None:
        if self.focused is self._counts:
            about, keys = _COUNTING, _COUNTING_KEYS
        else:
            things = [counted(count, name) for name, count in self._preset.counts.items()]
            about, keys = self._preset.about or f"Has {listed(things)}.", _TICKING_KEYS
        self._about.update(Content(about))
        self._keys.show(keys.spans)

    def _keep(self, shelf: Shelf) -> None:
        self._problem.display = False
        with self._problem.explaining():
            self._shelves[shelf.game] = shelf.kept()
        self._redraw()

    def on_descendant_focus(self) -> None:
        self._typed_for = ""
        self._presets.refresh()
        self._counts.refresh()
        self._explain()

    def on_selection_list_selection_highlighted(self) -> None:
        self._show_counts()

    def on_selection_list_selection_toggled(
        self, event: SelectionList.SelectionToggled[int]
    ) -> None:
        game, preset = self._lines[event.selection_index]
        self._keep(self._shelves[game].toggled(preset))

    def on_option_list_option_highlighted(self) -> None:
        if self._counted() != self._typed_for:
            self._typed_for = ""

    def _counted(self) -> str:
        choice = self._counts.choice
        return str(choice.value) if choice else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("add", "digit") or self.focused is self._counts

    def action_side(self, id: str) -> None:
        self.set_focus(self.get_widget_by_id(id))

    def action_add(self, change: int) -> None:
        name = self._counted()
        self._typed_for = ""
        self._keep(self._shelf.with_count(name, self._shelf.counts[name] + change))

    def action_digit(self, digit: int) -> None:
        """The first digit replaces a count, and a second one goes after it."""
        name = self._counted()
        is_second = self._typed_for == name
        tens = self._shelf.counts[name] if is_second else 0
        self._typed_for = "" if is_second else name
        self._keep(self._shelf.with_count(name, 10 * tens + digit))
