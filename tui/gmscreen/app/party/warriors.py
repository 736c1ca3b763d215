"""The warriors' page, for the Party tab and for the sheets in a dungeon alike."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.keys import key, motion
from gmscreen.app.party import outfitting
from gmscreen.app.party.sheet_view import SheetView
from gmscreen.app.runner import ActionRunner, dialogue
from gmscreen.app.widgets.lines import Bar, CursorLines
from gmscreen.dungeon.play.turn import Turn
from gmscreen.dungeon.play.views import profile_words, stacks, warrior_sheet
from gmscreen.dungeon.play.warriors import Item, Warrior
from gmscreen.session.actions import warriors

NAME_WIDTH = 16
COLUMNS = "{:>5} {:>7}  {:<30}"
GOLD = "{:>7}  "

# The lists have keys of their own for these.
_BEFORE_THE_LISTS = [
    key(
        "enter", "actions", "Actions", "List what can be done with the warrior or thing", show=True
    ),
    key("g", "give", "Give", "Give the selected thing to someone, or else gold"),
    key("G", "give_gold", "Give gold", "Give some of the warrior's gold to someone"),
]
_FOR_A_WARRIOR = [
    Choice("buy", "Buy a thing", key="b"),
    Choice("sell", "Sell a thing", key="s"),
    Choice("train", "Pay to train", "and enter the new profile", "L"),
    Choice("give_gold", "Give gold", key="G"),
    Choice("share_out", "Share out what is held in common", key="="),
    Choice("add", "Add a thing or gold", key="a"),
    Choice("edit", "Retype the profile", key="e"),
    Choice("app.roll_table", "Roll a table", "such as your own, for travel", "T"),
    Choice("party", "Add a warrior", key="H"),
    Choice("remove", "Dismiss for good", key="x"),
]
_FOR_A_THING = [
    Choice("give", "Give", key="g"),
    Choice("sell", "Sell", key="s"),
    Choice("edit", "Say what it does", "armour, damage, magic", "e"),
    Choice("remove", "Drop", key="x"),
]


class _Roster(CursorLines):
    """A line for each warrior."""

    warriors: Sequence[Warrior] = ()

    def show(self, party: Sequence[Warrior], select: str) -> None:
        self.warriors = party
        self.styles.height = len(party)
        self.set_count(len(party))
        ids = [warrior.id for warrior in party]
        self.go_to(ids.index(select) if select in ids else self.cursor)

    def line(self, index: int) -> Content:
        warrior = self.warriors[index]
        wounds = "dead" if warrior.dead else f"{warrior.left}/{warrior.wounds}"
        profile = f"M{warrior.move} {profile_words(warrior)}"
        name = Content.styled(warrior.name, "muted" if warrior.dead else "strong")
        return Content.assemble(
            " ",
            name.truncate(NAME_WIDTH, ellipsis=True, pad=True),
            (COLUMNS.format(warrior.level, wounds, profile), "floor" if warrior.dead else ""),
            (GOLD.format(warrior.gold), "treasure" if warrior.gold else "floor"),
        )


class WarriorsPage(Vertical):
    """The warriors as a table, above the selected one's things and spells."""

    DEFAULT_CSS = """
    WarriorsPage {
        SheetView { height: 1fr; }
        SheetView .columns { height: 1fr; }
        SheetView Page { padding-left: 1; }
    }
    """
    BINDINGS = [
        *(replace(binding, priority=True) for binding in _BEFORE_THE_LISTS),
        key("b", "buy", "Buy", "Buy a thing, at the price in your book", show=True),
        key("s", "sell", "Sell", "Sell a thing"),
        key("L", "train", "Train", "Pay to train, and enter the new profile", show=True),
        key("e", "edit", "Edit", "Retype the warrior's profile, or what the selected thing does"),
        key("a", "add", "Add", "Add a thing or gold, for nothing"),
        key("x,delete", "remove", "Remove", "Drop the selected thing, or dismiss the warrior"),
        key("equals_sign", "share_out", "Share out", "Share out the common gold and treasure"),
        key("H", "party", "Add a warrior", "Add one of the box's warriors, or any typed in"),
        motion("right,l", "app.focus_next"),
        motion("left,h", "app.focus_previous"),
    ]

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.runner = runner
        self._heading = Bar()
        self._roster = _Roster()
        self._sheet = SheetView(with_figures=False)

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self._roster
        yield self._sheet

    def show(self, select: str = "") -> None:
        """Bring the page up to date."""
        party = warriors.warriors_now(self.runner.session.context())
        heading = COLUMNS.format("Level", "Wounds", "Profile") + GOLD.format("Gold")
        self._heading.show([(f" {'':{NAME_WIDTH}}{heading}", "muted")])
        self._roster.show(list(party.values()), select)
        self._show_sheet()

    def _show_sheet(self) -> None:
        self._sheet.show(warrior_sheet(self._warrior, Turn()))
        if self._sheet.has_focus_within and not self._warrior.items:
            self.take_focus()

    def take_focus(self) -> None:
        """Put the cursor among the warriors."""
        self._roster.focus()

    @property
    def _warrior(self) -> Warrior:
        return self._roster.warriors[self._roster.cursor]

    @property
    def _item(self) -> Item | None:
        place = self._sheet.selected
        if place is None or not self._sheet.has_focus_within:
            return None
        return list(stacks(self._warrior))[place]

    def on_cursor_lines_moved(self, event: CursorLines.Moved) -> None:
        event.stop()
        if self._roster.warriors:
            self._show_sheet()

    def on_cursor_lines_chosen(self, event: CursorLines.Chosen) -> None:
        event.stop()
        self.action_actions()

    @dialogue
    async def action_actions(self) -> None:
        if self._item:
            action = await self.runner.choose(self._item.name, _FOR_A_THING)
        else:
            action = await self.runner.choose(self._warrior.name, _FOR_A_WARRIOR)
        await self.run_action(action)

    @dialogue
    async def action_buy(self) -> None:
        await outfitting.buy(self.runner, self._warrior)

    @dialogue
    async def action_sell(self) -> None:
        await outfitting.sell(self.runner, self._warrior, self._item)

    @dialogue
    async def action_train(self) -> None:
        await outfitting.train(self.runner, self._warrior)

    @dialogue
    async def action_give(self) -> None:
        await outfitting.give(self.runner, self._warrior, self._item)

    @dialogue
    async def action_give_gold(self) -> None:
        await outfitting.give(self.runner, self._warrior, None)

    @dialogue
    async def action_add(self) -> None:
        await outfitting.add(self.runner, self._warrior)

    @dialogue
    async def action_edit(self) -> None:
        if self._item:
            await outfitting.edit_item(self.runner, self._warrior, self._item)
        else:
            await outfitting.edit(self.runner, self._warrior)

    @dialogue
    async def action_remove(self) -> None:
        warrior, item = self._warrior, self._item
        if item:
            await self.runner.do(partial(warriors.drop, who=warrior.id, item=item))
        elif not self._sheet.has_focus_within:
            await self.runner.confirm(f"{warrior.name} would leave the party for good.", "Dismiss")
            await self.runner.do(partial(warriors.retire, who=warrior.id))

    def action_share_out(self) -> None:
        self.runner.do_now(warriors.share_out)

    @dialogue
    async def action_party(self) -> None:
        await outfitting.recruit(self.runner)


class WarriorsDialog(Dialog[None]):
    """The page over the dungeon. Each change is an action of its own."""

    DEFAULT_CSS = "WarriorsDialog WarriorsPage { height: 20; }"
    BINDINGS = [motion("u", "app.undo"), motion("U", "app.redo"), motion("i", "close")]
    AUTO_FOCUS = "_Roster"

    def __init__(self, runner: ActionRunner, select: str) -> None:
        super().__init__()
        self._page = WarriorsPage(runner)
        self._select = select

    def compose(self) -> ComposeResult:
        hint = "enter actions · → things · u undo · esc close"
        yield self.box("The warriors", hint, self._page).add_class("wide")

    def on_mount(self) -> None:
        self._page.show(self._select)

    def show(self, focus: str = "") -> None:
        """Bring the sheets up to date."""
        self._page.show()
