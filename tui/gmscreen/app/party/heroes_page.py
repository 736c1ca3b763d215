"""The heroes' page of the Party tab."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from gmscreen.app.dialogs.file_picker import FilePicker
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.keys import key
from gmscreen.app.party import choosing, story_sheet
from gmscreen.app.party.best_buys import BestBuys
from gmscreen.app.party.chronicle_dialog import Chronicle, chapter_line
from gmscreen.app.party.dealing import HeroDealing, party_of
from gmscreen.app.party.party_page import PAGE_KEYS, MemberLine, PartyPage
from gmscreen.app.party.shop import Shop, quote_spans
from gmscreen.app.play.keys import ONWARD
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.sessions.exporting import save_hero
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import Par, keyed
from gmscreen.base.errors import GmError
from gmscreen.campaign import membership
from gmscreen.campaign.armoury import selling_price
from gmscreen.campaign.chronicle import NOTHING_YET
from gmscreen.campaign.quotes import quotes
from gmscreen.campaign.retyping import FIELDS, fields_of
from gmscreen.campaign.state import Chapter
from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.hero_file import read_hero
from gmscreen.heroes.items import Item
from gmscreen.heroes.party import Party, Whereabouts
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.maps.scene import HeroSheet
from gmscreen.session.actions import campaign
from gmscreen.session.actions.camp import (
    chronicle_of,
    sheets_of,
    stored_party,
)
from gmscreen.session.decisions import Action

FIGURES = "{:>5} {:>4} {:>6} {:>6} {:>4}"
RETYPING_ABOUT = (
    "List all the things, like this: battle axe, chain, 2 healing. Part of a name is enough. "
    "The stats are without gear. H chooses the class and the spell groups."
)


class HeroesPage(HeroDealing, PartyPage[Holder, Item]):
    """A larger screen also has the armoury's prices for one hero, and the quests so far."""

    BINDINGS = [
        *PAGE_KEYS,
        replace(ONWARD, show=True),
        key("b", "buy", "Armoury", "Buy gear and potions, or hire a mercenary", show=True),
        key("B", "advise", "Best buy", "Rank what the party can afford, by playtest"),
        key("A", "story", "Story", "Begin a story arc, or see where it stands"),
        key(
            "e",
            "edit",
            "Edit, equip",
            "Retype the hero's sheet; on a thing, equip it or put it away",
        ),
        key("p", "pool", "Pool", "Put all the heroes' gold into the common purse"),
        key("m", "miss", "Missing", "Leave the hero at home, or bring them back"),
        key("d", "die", "Dead, alive", "Say that the hero is dead, or raise one who is"),
        key("r", "succeed", "Replace", "Seat a new hero in a dead one's place"),
        key("c", "chronicle", "Chronicle", "Read the quests, kills, deaths and gold so far"),
        key("S", "save_hero", "Save hero", "Save the hero to a file, to join another session"),
        key("o", "open_hero", "Open hero", "Let a hero join from a file"),
        key("H", "party", "Heroes", "Choose the heroes, their names and their spells"),
    ]
    buyer = "the armoury"
    columns = FIGURES.format("Body", "Mind", "Attack", "Defend", "Move")

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self._stock = Page(classes="stock")
        self._stock.can_focus = False
        self._chronicle = Page(classes="chronicle")
        self._chronicle.can_focus = False

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.members
        yield Horizontal(self.sheet, self._stock, classes="below")
        yield self._chronicle

    def lines(self) -> list[MemberLine[Holder]]:
        party = self.party
        sheets = sheets_of(self.runner.state, party)
        return [_line(party, one, sheets[one.id], self._catalog) for one in party.holders]

    def show(self, select: str = "") -> None:
        super().show(select)
        self._chronicle.show(_quests_so_far(chronicle_of(self.runner.state)))

    def show_member(self) -> None:
        super().show_member()
        self._stock.show(self._prices() if self._stock.display else [])

    def _prices(self) -> list[Par]:
        holder, catalog = self.owner, self._catalog
        if catalog is None or holder in self.party.fallen:
            return []
        hints = keyed(("b", "buys"), ("B", "advises"))
        title = Par([(f" The armoury, for {holder.name}  ", "label"), *hints.spans])
        offers = quotes(self.party, holder, catalog)
        return [title, *(Par(quote_spans(quote), wrap=False) for quote in offers)]

    @property
    def _catalog(self) -> Catalog | None:
        """None until the packs are read, which is after the first frame."""
        return self.runner.session.catalog if self.runner.library() else None

    @property
    def party(self) -> Party:
        """The party as it stands."""
        return party_of(self.runner)

    @property
    def hero(self) -> Hero:
        """The selected hero."""
        holder = self.owner
        if not isinstance(holder, Hero):
            raise GmError("That is the common purse. Select a hero first.")
        return holder

    @property
    def _is_dead(self) -> bool:
        """Whether the selected hero has fallen, in this quest or in an earlier one."""
        holder = self.owner
        if not isinstance(holder, Hero):
            return False
        return holder in self.party.fallen or not stored_party(self.runner.state).body(holder)

    def choices(self) -> list[MenuItem[str]]:
        item = self.item
        if item is None:
            return _for_holder(self.party, self.owner, self._is_dead)
        choices = self.item_choices(item)
        if selling_price(item):
            choices.insert(-1, MenuItem("sell", "Sell", f"{selling_price(item)} gold", "s"))
        return choices

    def action_things(self) -> None:
        self.sheet.focus_things()

    def action_buy(self) -> None:
        self.runner.open(Shop(self.runner, self.owner.id))

    def action_advise(self) -> None:
        self.runner.open(BestBuys(self.runner))

    def for_sale(self) -> list[MenuItem[Item]]:
        choices = []
        for item in filter(selling_price, self.things()):
            aside = f"{selling_price(item)} gold" + (", equipped" if item.readied else "")
            choices.append(MenuItem(item, item.name, aside))
        return choices

    async def sell(self, item: Item) -> None:
        await self.runner.do(partial(campaign.sell, who=self.owner.id, item=item))

    def action_pool(self) -> None:
        self.runner.do_now(campaign.pool)

    def action_share_out(self) -> None:
        self.runner.do_now(campaign.share_out)

    @interview
    async def action_edit(self) -> None:
        if self.sheet.has_focus_within:
            self.action_equip()
            return
        hero = self.hero

        def action_for(changes: dict[str, str]) -> Action:
            return partial(campaign.retype, who=hero.id, changes=changes)

        fields = fields_of(hero)
        await self.runner.amend(hero.name, fields, FIELDS, action_for, about=RETYPING_ABOUT)

    def dismissal(self) -> Action:
        return partial(campaign.dismiss, who=self.hero.id)

    def action_miss(self) -> None:
        if self._is_dead:
            raise GmError(f"{self.hero.name} is dead. Press d to raise them.")
        place: Whereabouts = "present" if self.hero in self.party.absent else "absent"
        self.runner.do_now(partial(campaign.move, who=self.hero.id, place=place))

    @interview
    async def action_die(self) -> None:
        hero = self.hero
        if self._is_dead and hero in self.party.heroes:
            await self.runner.confirm(f"Raise {hero.name} from the dead, with full Body?", "Raise")
            self.runner.do_once(partial(campaign.move, who=hero.id, place="present"), insist=True)
        else:
            place: Whereabouts = "present" if self._is_dead else "fallen"
            await self.runner.do(partial(campaign.move, who=hero.id, place=place))

    @interview
    async def action_succeed(self) -> None:
        if self._is_dead and self.hero not in self.party.fallen:
            await self.runner.do(partial(campaign.move, who=self.hero.id, place="fallen"))
        dead = self.party.fallen
        if not dead:
            raise GmError("Nobody has fallen in an earlier quest. H chooses the heroes.")
        await choosing.choose_party(self.runner, self.hero if self.owner in dead else dead[-1])

    @interview
    async def action_party(self) -> None:
        await choosing.choose_party(self.runner)

    @interview
    async def action_save_hero(self) -> None:
        await save_hero(self.runner, self.hero)

    @interview
    async def action_open_hero(self) -> None:
        hero = await self.runner.ask(FilePicker("A hero joins", ".json", read_hero))
        old = membership.namesake(stored_party(self.runner.state).party, hero)
        update = False
        if old:
            changes = membership.update_words(old, hero)
            choices = [
                MenuItem(True, f"Update {old.name}", "from the file", "u", changes),
                MenuItem(False, f"Add a second {old.name}", "", "a", "The newcomer gets a number."),
            ]
            update = await self.runner.choose(f"{old.name} is in the party already", choices)
        entry = await self.runner.do(partial(campaign.welcome, hero=hero, update=update))
        self.runner.say(entry.label)

    @interview
    async def action_chronicle(self) -> None:
        chapters = chronicle_of(self.runner.state)
        if not chapters:
            raise GmError(f"{NOTHING_YET} C on the Quest tab ends one.")
        await self.runner.ask(Chronicle(chapters))

    @interview
    async def action_story(self) -> None:
        await story_sheet.look_at_story(self.runner)

    def action_onward(self) -> None:
        quest = self.runner.state.quest
        is_waiting = quest is not None and not quest.play.ending
        self.runner.go_to("quest", "" if is_waiting else "new")


def _line(
    party: Party, holder: Holder, sheet: HeroSheet, catalog: Catalog | None
) -> MemberLine[Holder]:
    carried = sorted(sheet.items, key=lambda item: not item.readied)
    things = ", ".join(item.label for item in carried)
    if not isinstance(holder, Hero):
        return MemberLine(holder, sheet, FIGURES.format(*[""] * 5), things=things)
    body = str(sheet.full) if sheet.body == sheet.full else f"{sheet.body}/{sheet.full}"
    figures = FIGURES.format(body, sheet.mind, sheet.attack, sheet.defend, sheet.move)
    template = catalog.combatants.get(holder.template) if catalog else None
    kind = template.name if template else ""
    return MemberLine(holder, sheet, figures, kind, _remark(party, holder, sheet), things)


def _remark(party: Party, hero: Hero, sheet: HeroSheet) -> str:
    if hero in party.absent:
        return "at home"
    if not sheet.body:
        return "dead"
    return "hired" if hero.hired else ""


def _quests_so_far(chapters: Sequence[Chapter]) -> list[Par]:
    """A line for each quest that has ended, the latest first."""
    lines = [chapter_line(number, one) for number, one in enumerate(chapters, start=1)]
    if not lines:
        lines = [keyed(("N", "starts a quest, and"), ("C", "on the Quest tab ends it"))]
    return [
        Par([("The quests so far  ", "label"), *keyed(("c", "opens the chronicle")).spans]),
        *reversed(lines),
    ]


def _for_holder(party: Party, holder: Holder, is_dead: bool) -> list[MenuItem[str]]:
    """What can be done with a hero or the common purse."""
    choices = []
    if is_dead:
        choices.append(MenuItem("succeed", "Seat a new hero in their place", key="r"))
        choices.append(MenuItem("die", "Raise from the dead", key="d"))
    else:
        choices.append(MenuItem("buy", "Buy or hire at the armoury", key="b"))
        choices.append(MenuItem("advise", "What should we buy?", "by playtest", "B"))
    if any(map(selling_price, holder.inventory)):
        choices.append(MenuItem("sell", "Sell a thing", "at half price", "s"))
    if holder.inventory:
        choices.append(MenuItem("things", "Go to their things", "to equip, give or drop", "l"))
    if holder.gold:
        choices.append(MenuItem("give_gold", "Give gold", key="G"))
    if any(hero.gold for hero in party.heroes):
        choices.append(MenuItem("pool", "Pool everyone's gold", key="p"))
    if party.common.gold:
        choices.append(MenuItem("share_out", "Share out the common purse", key="="))
    choices.append(MenuItem("add", "Add a thing or gold", key="a"))
    if isinstance(holder, Hero):
        choices += _for_hero(party, holder, is_dead)
    return [*choices, MenuItem("story", "The story arc", "begin one, or see where it stands", "A")]


def _for_hero(party: Party, hero: Hero, is_dead: bool) -> list[MenuItem[str]]:
    choices = [MenuItem("edit", "Retype the sheet", "name, gold, things, stats", "e")]
    if hero in party.heroes and not is_dead:
        choices.append(MenuItem("miss", "Leave at home", "the player is missing", "m"))
    if hero in party.absent:
        choices.append(MenuItem("miss", "Bring back to the party", key="m"))
    if not is_dead:
        choices.append(MenuItem("die", "Mark as dead", key="d"))
    choices.append(MenuItem("save_hero", "Save to a file", "to join another session", "S"))
    return [*choices, MenuItem("remove", "Dismiss for good", "the party keeps their things", "x")]
