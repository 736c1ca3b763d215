"""The party's live sheets, one at a time, with the keys that move their belongings."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.keys import motion
from gmscreen.app.party.sheet_view import SheetView
from gmscreen.app.runner import ActionRunner, dialogue
from gmscreen.app.widgets.lines import Bar
from gmscreen.app.widgets.spans import Span, Spans, keyed
from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.heroes.items import Item
from gmscreen.heroes.outfitting import against_readying
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.heroes.viewing import stacks
from gmscreen.quest.views.hero_sheets import hero_sheets
from gmscreen.session.actions import party
from gmscreen.session.actions.context import Action

HINT = "←→ hero · tab spells · u undo · esc close"
NAMES_WIDTH = 74


async def open_sheet(runner: ActionRunner, hero_id: str) -> None:
    """Show a hero's sheet, or the first hero's if the id is nobody's."""
    quest = runner.state.quest
    if quest is None or not quest.play.heroes:
        raise GmError("There is no party yet. Choose one with H, or start play.")
    runner.open(SheetDialog(runner, hero_id))


class SheetDialog(Dialog[None]):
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
        self._names = Bar()
        self._view = SheetView()
        self._keys = Bar()

    def compose(self) -> ComposeResult:
        yield self.box("Sheets", HINT, self._names, self._view, self._keys).add_class("wide")

    def on_mount(self) -> None:
        self.show()

    def show(self, focus: str = "") -> None:
        """Bring the sheet up to date, or close it if an undo has taken the party away."""
        quest = self.runner.state.quest
        if quest is None or not quest.play.heroes:
            self.close()
            return
        sheets = hero_sheets(quest)
        holders = {holder.id: holder for holder in quest.play.party.holders}
        self._holders = {id: holders[id] for id in sheets}
        if self._holder_id not in sheets:
            self._holder_id = next(iter(sheets))
        self._names.show(self._name_spans())
        self._view.show(sheets[self._holder_id])
        self._show_keys()

    @property
    def _holder(self) -> Holder:
        return self._holders[self._holder_id]

    @property
    def _item(self) -> Item | None:
        place = self._view.selected
        return None if place is None else stacks(self._holder)[place][-1]

    def _name_spans(self) -> Spans:
        """All the names, the others cut short if they do not fit."""
        others = len(self._holders) - 1
        room = max(1, (NAMES_WIDTH - len(self._holder.name) - 2) // others - 2)
        fits = sum(len(holder.name) + 2 for holder in self._holders.values()) <= NAMES_WIDTH
        spans: list[Span] = []
        for holder in self._holders.values():
            if holder is self._holder:
                spans.append((f" {holder.name} ", "lit"))
            else:
                spans.append((f" {holder.name if fits else holder.name[:room]} ", "muted"))
        return spans

    def _item_choices(self) -> list[Choice[str]]:
        """What can be done with the selected thing, as the names of actions."""
        item = self._item
        if item is None:
            return []
        choices = [Choice("give", "give", key="g"), Choice("drop", "drop", key="x")]
        if item.gear and isinstance(self._holder, Hero):
            choices.insert(0, Choice("equip", "put away" if item.readied else "equip", key="e"))
        return choices

    def _show_keys(self) -> None:
        keys = [(choice.key, choice.text) for choice in self._item_choices()]
        if self._holder.gold:
            keys.append(("G", "give gold"))
        keys.append(("a", "add a thing or gold"))
        self._keys.show([(" ", ""), *keyed(*keys).spans])

    def on_cursor_lines_moved(self) -> None:
        self._show_keys()

    @dialogue
    async def on_cursor_lines_chosen(self) -> None:
        if self._item:
            action = await self.runner.choose(self._item.name, self._item_choices())
            await self.run_action(action)

    def action_turn(self, step: int) -> None:
        ids = list(self._holders)
        self._holder_id = ids[(ids.index(self._holder_id) + step) % len(ids)]
        self.show()

    def action_equip(self) -> None:
        item = self._item
        if item:
            change = party.put_away if item.readied else party.equip
            self.runner.do_now(partial(change, who=self._holder_id, item=item))

    def action_drop(self) -> None:
        if self._item:
            self.runner.do_now(partial(party.drop, who=self._holder_id, item=self._item))

    @dialogue
    async def action_give(self) -> None:
        item = self._item
        if item:
            to = await self._choose_taker(f"Give the {item.name} to", item)
            await self.runner.do(partial(party.give, who=self._holder_id, item=item, to=to))

    @dialogue
    async def action_give_gold(self) -> None:
        giver = self._holder
        if not giver.gold:
            raise GmError(f"{giver.name} has no gold.")
        to = await self._choose_taker("Give gold to")

        def action_for(text: str) -> Action:
            gold = number(text, "Gold", 1, giver.gold)
            return partial(party.give_gold, who=giver.id, gold=gold, to=to)

        title = f"{giver.name} to {self._holders[to].name}"
        await self.runner.do_typed(title, {"Gold": str(giver.gold)}, action_for)

    async def _choose_taker(self, title: str, item: Item | None = None) -> str:
        """Each holder's key is their place in the party, whoever is giving."""
        choices = []
        for place, holder in enumerate(self._holders.values(), start=1):
            if holder is self._holder:
                continue
            refusal = None
            if item and isinstance(holder, Hero):
                refusal = against_readying(holder, item)
            aside = refusal.brief if refusal else ""
            choices.append(Choice(holder.id, holder.name, aside, str(place) if place < 10 else ""))
        return await self.runner.choose(title, choices)

    @dialogue
    async def action_add(self) -> None:
        holder = self._holder
        catalog = self.runner.session.context().catalog
        cards = (*catalog.equipment.values(), *catalog.items.values())

        def action_for(thing: str, gold: str) -> Action:
            amount = number(gold or "0", "Gold", -MAX_GOLD, MAX_GOLD)
            return partial(party.add, who=holder.id, thing=thing, gold=amount)

        await self.runner.do_typed(
            f"Add to {holder.name}",
            {"Thing": "", "Gold": ""},
            action_for,
            about="Any name will do, and → accepts the one suggested. A minus takes gold away.",
            suggestions=[card.name for card in cards],
        )
