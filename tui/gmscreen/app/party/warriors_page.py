"""The warriors' page, for the Party tab and for the sheets in a dungeon alike."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.app import ComposeResult

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.keys import key, motion
from gmscreen.app.party.party_page import PAGE_KEYS, MemberLine, PartyPage
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.dungeon.play import typed_sheets
from gmscreen.dungeon.play.kit import item_called, kit
from gmscreen.dungeon.play.turn_state import Turn
from gmscreen.dungeon.play.warrior_sheets import profile_words, stacks, warrior_sheet
from gmscreen.dungeon.play.warriors import Warrior, WarriorItem
from gmscreen.dungeon.state import MAX_LEVEL
from gmscreen.heroes.owners import Possessor
from gmscreen.session.actions import warriors
from gmscreen.session.decisions import Action, ActionContext, Decision

COLUMNS = "{:>5} {:>7}  {:<30}"
PROFILE_ABOUT = "Give a spell from your book its cost: Fireball, Acid Blast 4."
COST = "Cost in gold"
PRICE = "Price"
_FOR_A_WARRIOR = [
    MenuItem("buy", "Buy a thing", key="b"),
    MenuItem("sell", "Sell a thing", key="s"),
    MenuItem("train", "Pay to train", "and enter the new profile", "L"),
    MenuItem("give_gold", "Give gold", key="G"),
    MenuItem("share_out", "Share out what is held in common", key="="),
    MenuItem("add", "Add a thing or gold", key="a"),
    MenuItem("edit", "Retype the profile", key="e"),
    MenuItem("app.roll_table", "Roll a table", "such as your own, for travel", "T"),
    MenuItem("party", "Add a warrior", key="H"),
    MenuItem("remove", "Dismiss for good", key="x"),
]
_FOR_A_THING = [
    MenuItem("give", "Give", key="g"),
    MenuItem("sell", "Sell", key="s"),
    MenuItem("edit", "Say what it does", "armour, damage, magic", "e"),
    MenuItem("remove", "Drop", key="x"),
]


class WarriorsPage(PartyPage[Warrior, WarriorItem]):
    """The GM's book has the prices and the profiles, so they are typed."""

    BINDINGS = [
        *PAGE_KEYS,
        key("b", "buy", "Buy", "Buy a thing, at the price in your book", show=True),
        key("L", "train", "Train", "Pay to train, and enter the new profile", show=True),
        key("e", "edit", "Edit", "Retype the warrior's profile, or what the selected thing does"),
        key("H", "party", "Add a warrior", "Add one of the box's warriors, or any typed in"),
    ]
    columns = COLUMNS.format("Level", "Wounds", "Profile")
    trade = warriors

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.members
        yield self.sheet

    def lines(self) -> list[MemberLine[Warrior]]:
        return list(map(_line, warriors.warriors_now(self.runner.session.context()).values()))

    def things(self) -> list[WarriorItem]:
        return list(stacks(self.owner))

    def takers(self, item: WarriorItem | None) -> list[MenuItem[Possessor] | None]:
        party = (line.owner for line in self.members.members)
        return [None if one.dead else MenuItem(one, one.name) for one in party]

    def known_things(self) -> list[str]:
        return [item.name for item in kit().gear.values()]

    def choices(self) -> list[MenuItem[str]]:
        return _FOR_A_THING if self.item else _FOR_A_WARRIOR

    def for_sale(self) -> list[MenuItem[WarriorItem]]:
        return [MenuItem(item, item.name, f"worth {item.worth:,}") for item in self.things()]

    async def sell(self, item: WarriorItem) -> None:
        sale = partial(warriors.sell, who=self.owner.id, item=item)

        def action_for(text: str) -> Action:
            return partial(sale, price=number(text, PRICE, 0, MAX_GOLD))

        await self.runner.do_typed(f"Sell: {item.name}", {PRICE: str(item.worth)}, action_for)

    @interview
    async def action_buy(self) -> None:
        warrior = self.owner

        def buy(context: ActionContext, fields: Mapping[str, str]) -> Decision:
            price = number(fields[PRICE], PRICE, 0, MAX_GOLD)
            item = typed_sheets.typed_item(WarriorItem(name=""), fields)
            if item == WarriorItem(name=item.name):
                item = item_called(item.name)
            return warriors.buy(context, warrior.id, item, price)

        fields = {
            typed_sheets.NAME: "",
            PRICE: "",
            **typed_sheets.item_fields(WarriorItem(name="")),
        }
        about = f"Your book has the prices. {warrior.name} has {warrior.gold:,} gold."
        await _fill_in(self.runner, f"{warrior.name} buys", fields, buy, about)

    @interview
    async def action_train(self) -> None:
        warrior = self.owner

        def train(context: ActionContext, fields: Mapping[str, str]) -> Decision:
            cost = number(fields[COST], COST, 0, MAX_GOLD)
            return warriors.train(context, warrior.id, cost, fields)

        trained = warrior.but(level=min(warrior.level + 1, MAX_LEVEL))
        fields = {COST: "", **typed_sheets.warrior_fields(trained)}
        purse = f"{warrior.name} has {warrior.gold:,} gold."
        about = f"Your book has the cost and the new profile. {purse}"
        await _fill_in(self.runner, f"{warrior.name} trains", fields, train, about)

    @interview
    async def action_edit(self) -> None:
        warrior, item = self.owner, self.item
        if item:
            edit = partial(warriors.edit_item, who=warrior.id, item=item)
            about = "These count for as long as it is carried."
            await _fill_in(self.runner, item.name, typed_sheets.item_fields(item), edit, about)
        else:
            edit = partial(warriors.edit, who=warrior.id)
            await _fill_in(self.runner, warrior.name, typed_sheets.warrior_fields(warrior), edit)

    def dismissal(self) -> Action:
        return partial(warriors.retire, who=self.owner.id)

    def action_share_out(self) -> None:
        self.runner.do_now(warriors.share_out)

    @interview
    async def action_party(self) -> None:
        await recruit(self.runner)


def _line(warrior: Warrior) -> MemberLine[Warrior]:
    profile = f"M{warrior.move} {profile_words(warrior)}"
    figures = COLUMNS.format(warrior.level, f"{warrior.left}/{warrior.wounds}", profile)
    remark = "dead" if warrior.dead else ""
    return MemberLine(warrior, warrior_sheet(warrior, Turn()), figures, remark=remark)


async def _fill_in(
    runner: ActionRunner,
    title: str,
    fields: Mapping[str, str],
    action: Callable[..., Decision],
    about: str = PROFILE_ABOUT,
) -> None:
    """Do an action with the `fields` that the GM types."""

    def action_for(*texts: str) -> Action:
        return partial(action, fields=dict(zip(fields, texts, strict=True)))

    await runner.do_typed(title, fields, action_for, about=about)


async def recruit(runner: ActionRunner) -> None:
    """Ask who joins. A dungeon that has no warriors gets the four of the box."""
    if runner.state.dungeon and not runner.state.warriors:
        await runner.do(warriors.muster)
        return
    choices = [MenuItem(kind, one.name, "level 1") for kind, one in kit().warrior.items()]
    kind = await runner.choose("Add a warrior", [*choices, MenuItem("", "Another", "typed in")])
    if kind:
        await runner.do(partial(warriors.recruit, kind=kind))
    else:
        blank = typed_sheets.warrior_fields(warriors.BLANK)
        await _fill_in(runner, "A new warrior", blank, warriors.recruit)


class WarriorsDialog(Dialog[None]):
    """The page over the dungeon. Each change is an action of its own."""

    DEFAULT_CSS = "WarriorsDialog WarriorsPage { height: 20; }"
    BINDINGS = [motion("u", "app.undo"), motion("U", "app.redo"), motion("i", "close")]
    AUTO_FOCUS = "Members"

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
