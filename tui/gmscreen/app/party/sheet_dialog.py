"""The party's live sheets, one at a time, with the keys that move their belongings."""

from textual.app import ComposeResult
from textual.binding import Binding

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.party.dealing import HeroDealing
from gmscreen.app.party.sheet_view import NameStrip, SheetView
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.widgets.lines import Bar
from gmscreen.app.widgets.spans import keyed
from gmscreen.base.errors import GmError
from gmscreen.heroes.sheet import Holder
from gmscreen.quest.views.scene import hero_sheets

HINT = "←→ hero · tab spells · u undo · esc close"


async def open_sheet(runner: ActionRunner, hero_id: str) -> None:
    """Show a hero's sheet, or the first hero's if the id is nobody's."""
    quest = runner.state.quest
    if quest is None or not quest.play.heroes:
        raise GmError("There is no party yet. Choose one with H, or start play.")
    runner.open(SheetDialog(runner, hero_id))


class SheetDialog(HeroDealing, Dialog[None]):
    """Stays open while the GM changes things. Each change is an action of its own."""

    BINDINGS = [
        Binding("left,h", "turn(-1)", show=False, priority=True),
        Binding("right,l", "turn(1)", show=False, priority=True),
        Binding("g", "give", show=False, priority=True),
        Binding("G", "give_gold", show=False, priority=True),
        motion("e", "equip"),
        motion("x,delete", "drop"),
        motion("a", "add"),
        motion("u", "app.undo"),
        motion("U", "app.redo"),
        motion("i", "close"),
    ]

    def __init__(self, runner: ActionRunner, holder_id: str) -> None:
        super().__init__()
        self.runner = runner
        self._holder_id = holder_id
        self._holders: dict[str, Holder] = {}
        self._names = NameStrip()
        self.sheet = SheetView()
        self._keys = Bar()

    def compose(self) -> ComposeResult:
        yield self.box("Sheets", HINT, self._names, self.sheet, self._keys).add_class("wide")

    def on_mount(self) -> None:
        self.show()

    def show(self, focus: str = "") -> None:
        """Bring the sheet up to date, or close it if an undo has taken the party away."""
        quest = self.runner.state.quest
        if quest is None or not quest.play.heroes or quest.play.ending:
            self.close()
            return
        sheets = hero_sheets(quest)
        holders = {holder.id: holder for holder in quest.play.party.holders}
        self._holders = {id: holders[id] for id in sheets}
        if self._holder_id not in sheets:
            self._holder_id = next(iter(sheets))
        self._names.show_names(list(self._holders.values()), self.owner)
        self.sheet.show(sheets[self._holder_id])
        self._show_keys()

    @property
    def owner(self) -> Holder:
        return self._holders[self._holder_id]

    def _show_keys(self) -> None:
        choices = self.item_choices(self.item) if self.item else []
        keys = [(choice.key, choice.text.lower()) for choice in choices]
        if self.owner.gold:
            keys.append(("G", "give gold"))
        keys.append(("a", "add a thing or gold"))
        self._keys.show([(" ", ""), *keyed(*keys).spans])

    def on_cursor_lines_moved(self) -> None:
        self._show_keys()

    @interview
    async def on_cursor_lines_chosen(self) -> None:
        if self.item:
            action = await self.runner.choose(self.item.name, self.item_choices(self.item))
            await self.run_action(action)

    def on_name_strip_picked(self, event: NameStrip.Picked) -> None:
        self._holder_id = event.holder_id
        self.show()

    def action_turn(self, step: int) -> None:
        ids = list(self._holders)
        self._holder_id = ids[(ids.index(self._holder_id) + step) % len(ids)]
        self.show()
