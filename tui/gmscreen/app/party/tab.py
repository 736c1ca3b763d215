"""The Party tab."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.party import arcs, choosing, dealing, keys, retyping, wording
from gmscreen.app.party.best_buys import BestBuys
from gmscreen.app.party.chronicle import Chronicle
from gmscreen.app.party.members import Members, members_of
from gmscreen.app.party.sheet_view import SheetView
from gmscreen.app.party.shop import Shop, quote_spans
from gmscreen.app.party.warriors import WarriorsPage
from gmscreen.app.runner import ActionRunner, dialogue
from gmscreen.app.sessions.exporting import save_hero
from gmscreen.app.tab import Tab, stylesheet_beside
from gmscreen.app.widgets.lines import Bar, CursorLines, Page
from gmscreen.app.widgets.spans import Par, keyed
from gmscreen.base.errors import GmError
from gmscreen.campaign import roster
from gmscreen.campaign.armoury import selling_price
from gmscreen.campaign.chronicle import NOTHING_YET
from gmscreen.campaign.quotes import quotes
from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.hero_file import read_hero
from gmscreen.heroes.items import Item
from gmscreen.heroes.party import Party, Place
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.heroes.viewing import stacks
from gmscreen.session.actions import campaign, party
from gmscreen.session.actions.camp import chronicle_of, sheets_of, stored_party


class PartyTab(Tab):
    """The party as a table, above the selected hero's things and spells.

    A larger screen also has the armoury's prices for that hero, and the quests so far. The
    warriors have a second page, which has its own keys.
    """

    SCOPED_CSS = False  # Textual does not inherit this.
    DEFAULT_CSS = stylesheet_beside(__file__)
    BINDINGS = keys.PARTY_KEYS

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.members = Members()
        self.sheet = SheetView(with_figures=False)
        self.warriors = WarriorsPage(runner)
        self._heading = Bar()
        self._stock = Page(classes="stock")
        self._stock.can_focus = False
        self._chronicle = Page(classes="chronicle")
        self._chronicle.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="heroes"):
            yield self._heading
            yield self.members
            yield Horizontal(self.sheet, self._stock, classes="below")
            yield self._chronicle
        yield self.warriors
        yield self.status

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "turn_page":
            return parameters != (self.on_warriors,)
        return not self.on_warriors or action in ("new", "leave_sheet")

    @property
    def on_warriors(self) -> bool:
        """Whether the warriors' page is in front."""
        return self.has_class("on-warriors")

    def come_from(self, tab: str) -> None:
        if tab in ("quest", "dungeon"):
            self.set_class(tab == "dungeon", "on-warriors")

    def action_turn_page(self, to_warriors: bool) -> None:
        self.set_class(to_warriors, "on-warriors")
        with self.runner.reporting():
            self.show()
        self.take_focus()
        self.refresh_bindings()

    def show(self, focus: str = "") -> None:
        state = self.runner.state
        if self.on_warriors:
            self.warriors.show()
            self.status.show(wording.warriors_status(state))
            self.status.show_aside([])
            return
        now = self.party
        self.members.show(members_of(now, sheets_of(state, now), self._catalog))
        self._heading.show(self.members.heading())
        self._chronicle.show(wording.chronicle(state))
        self.status.show(wording.status(state))
        self.status.show_aside([(f" {now.gold} gold in all ", "treasure")])
        self._show_member()

    def _show_member(self) -> None:
        if not self.members.members:
            return
        self.sheet.show(self.members.member.sheet)
        if self.sheet.has_focus_within and not self.holder.inventory:
            self.take_focus()
        self._stock.show(self._prices() if self._stock.display else [])

    def _prices(self) -> list[Par]:
        holder, catalog = self.holder, self._catalog
        if catalog is None or holder in self.party.fallen:
            return []
        hints = keyed(("b", "buys"), ("B", "advises"))
        title = Par([(f" The armoury, for {holder.name}  ", "label"), *hints.spans])
        offers = quotes(self.party, holder, catalog)
        return [title, *(Par(quote_spans(quote), wrap=False) for quote in offers)]

    def on_resize(self) -> None:
        with self.runner.reporting():
            self.show()

    @property
    def _catalog(self) -> Catalog | None:
        """None until the packs are read, which is after the first frame."""
        return self.runner.session.catalog if self.runner.library() else None

    def take_focus(self) -> None:
        if self.on_warriors:
            self.warriors.take_focus()
        else:
            self.members.focus()

    @property
    def party(self) -> Party:
        """The party as it stands."""
        return dealing.party_of(self.runner)

    @property
    def holder(self) -> Holder:
        """The selected hero, or the common purse."""
        return self.members.member.holder if self.members.members else self.party.common

    @property
    def hero(self) -> Hero:
        """The selected hero."""
        holder = self.holder
        if not isinstance(holder, Hero):
            raise GmError("That is the common purse. Select a hero first.")
        return holder

    @property
    def _is_dead(self) -> bool:
        """Whether the selected hero has fallen, in this quest or in an earlier one."""
        holder = self.holder
        if not isinstance(holder, Hero):
            return False
        return holder in self.party.fallen or not stored_party(self.runner.state).body(holder)

    @property
    def item(self) -> Item | None:
        """The selected thing, while the cursor is among the things."""
        if not self.sheet.has_focus_within:
            return None
        return dealing.item_at(self.holder, self.sheet.selected)

    def on_cursor_lines_moved(self, _: CursorLines.Moved) -> None:
        with self.runner.reporting():
            self._show_member()

    def on_cursor_lines_chosen(self) -> None:
        self.action_actions()

    @dialogue
    async def action_actions(self) -> None:
        holder, item = self.holder, self.item
        if item:
            action = await self.runner.choose(item.name, keys.for_item(holder, item))
        else:
            choices = keys.for_holder(self.party, holder, self._is_dead)
            action = await self.runner.choose(holder.name, choices)
        await self.run_action(action)

    def action_things(self) -> None:
        self.sheet.focus_things()

    def action_leave_sheet(self) -> None:
        self.take_focus()

    # Things and gold

    def action_buy(self) -> None:
        self.runner.open(Shop(self.runner, self.holder.id))

    def action_advise(self) -> None:
        self.runner.open(BestBuys(self.runner))

    @dialogue
    async def action_sell(self) -> None:
        item = self.item or await self._choose_for_sale()
        await self.runner.do(partial(campaign.sell, who=self.holder.id, item=item))

    async def _choose_for_sale(self) -> Item:
        choices = []
        for *_, item in stacks(self.holder):
            if selling_price(item):
                aside = f"{selling_price(item)} gold" + (", equipped" if item.readied else "")
                choices.append(Choice(item, item.name, aside))
        if not choices:
            raise GmError(f"{self.holder.name} has nothing that the armoury would buy.")
        return await self.runner.choose(f"{self.holder.name} sells", choices)

    @dialogue
    async def action_give(self) -> None:
        if self.item:
            await dealing.give(self.runner, self.holder, self.item)
        else:
            await dealing.give_gold(self.runner, self.holder)

    @dialogue
    async def action_give_gold(self) -> None:
        await dealing.give_gold(self.runner, self.holder)

    @dialogue
    async def action_add(self) -> None:
        await dealing.add(self.runner, self.holder)

    def action_equip(self) -> None:
        if self.item:
            dealing.equip(self.runner, self.holder, self.item)

    def action_drop(self) -> None:
        if self.item:
            self.runner.do_now(partial(party.drop, who=self.holder.id, item=self.item))

    def action_pool(self) -> None:
        self.runner.do_now(campaign.pool)

    def action_share_out(self) -> None:
        self.runner.do_now(campaign.share_out)

    # Heroes

    @dialogue
    async def action_edit(self) -> None:
        if self.sheet.has_focus_within:
            self.action_equip()
        else:
            await retyping.retype(self.runner, self.hero)

    @dialogue
    async def action_remove(self) -> None:
        if self.sheet.has_focus_within:
            self.action_drop()
            return
        hero = self.hero
        await self.runner.confirm(f"{hero.name} would leave the party for good.", "Dismiss")
        await self.runner.do(partial(campaign.dismiss, who=hero.id))

    def action_miss(self) -> None:
        if self._is_dead:
            raise GmError(f"{self.hero.name} is dead. Press d to raise them.")
        self._move("present" if self.hero in self.party.absent else "absent")

    @dialogue
    async def action_die(self) -> None:
        hero = self.hero
        if self._is_dead and hero in self.party.heroes:
            await self.runner.confirm(f"Raise {hero.name} from the dead, with full Body?", "Raise")
            self.runner.do_once(partial(campaign.move, who=hero.id, place="present"), insist=True)
        else:
            place: Place = "present" if self._is_dead else "fallen"
            await self.runner.do(partial(campaign.move, who=hero.id, place=place))

    def _move(self, place: Place) -> None:
        self.runner.do_now(partial(campaign.move, who=self.hero.id, place=place))

    @dialogue
    async def action_succeed(self) -> None:
        if self._is_dead and self.hero not in self.party.fallen:
            await self.runner.do(partial(campaign.move, who=self.hero.id, place="fallen"))
        dead = self.party.fallen
        if not dead:
            raise GmError("Nobody has fallen in an earlier quest. H chooses the heroes.")
        await choosing.choose_party(self.runner, self.hero if self.holder in dead else dead[-1])

    @dialogue
    async def action_party(self) -> None:
        await choosing.choose_party(self.runner)

    @dialogue
    async def action_save_hero(self) -> None:
        await save_hero(self.runner, self.hero)

    @dialogue
    async def action_open_hero(self) -> None:
        hero = await self.runner.ask(FilePicker("A hero joins", ".json", read_hero))
        old = roster.namesake(stored_party(self.runner.state).party, hero)
        update = False
        if old:
            changes = roster.update_words(old, hero)
            choices = [
                Choice(True, f"Update {old.name}", "from the file", "u", changes),
                Choice(False, f"Add a second {old.name}", "", "a", "The newcomer gets a number."),
            ]
            update = await self.runner.choose(f"{old.name} is in the party already", choices)
        entry = await self.runner.do(partial(campaign.welcome, hero=hero, update=update))
        self.runner.say(entry.label)

    @dialogue
    async def action_chronicle(self) -> None:
        chapters = chronicle_of(self.runner.state)
        if not chapters:
            raise GmError(f"{NOTHING_YET} C on the Quest tab ends one.")
        await self.runner.ask(Chronicle(chapters))

    @dialogue
    async def action_story(self) -> None:
        await arcs.look_at_story(self.runner)

    def action_onward(self) -> None:
        quest = self.runner.state.quest
        is_waiting = quest is not None and not quest.play.ending
        self.runner.go_to("quest", "" if is_waiting else "new")

    def action_new(self) -> None:
        self.runner.go_to("dungeon" if self.on_warriors else "quest", "new")
