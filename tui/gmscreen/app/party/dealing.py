"""Giving, adding and dropping: each question is put once, for heroes and warriors alike."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, Protocol, TypeVar

from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.party.sheet_view import SheetView
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.base.errors import GmError
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.heroes.items import Item
from gmscreen.heroes.outfitting import against_readying
from gmscreen.heroes.owners import Possessor, Someone
from gmscreen.heroes.party import Party
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.heroes.viewing import stacks
from gmscreen.session.actions import party
from gmscreen.session.actions.camp import party_now, stored_party
from gmscreen.session.decisions import Action


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Possession = TypeVar("Possession", bound=_Named)


def party_of(runner: ActionRunner) -> Party:
    """The party as it stands. The packs are read only if it has never had anyone."""
    stored = stored_party(runner.state).party
    if stored.everyone:
        return stored
    return party_now(runner.state, runner.session.catalog).party


class Dealing(Generic[Someone, Possession]):
    """The actions of a widget that shows someone's sheet."""

    trade: party.Trade
    runner: ActionRunner
    sheet: SheetView

    @property
    def owner(self) -> Someone:
        """Whose sheet it is."""
        raise NotImplementedError

    def things(self) -> Sequence[Possession]:
        """A thing for each line of the sheet."""
        raise NotImplementedError

    def takers(self, item: Possession | None) -> Sequence[MenuItem[Possessor] | None]:
        """A line for each of the party who could be given this, and None for the dead."""
        raise NotImplementedError

    def known_things(self) -> list[str]:
        """The names to suggest for a thing that is typed."""
        raise NotImplementedError

    @property
    def item(self) -> Possession | None:
        """The selected thing, while the cursor is among the things."""
        place = self.sheet.selected
        if place is None or not self.sheet.has_focus_within:
            return None
        return self.things()[place]

    @interview
    async def action_give(self) -> None:
        giver, item = self.owner, self.item
        if item is None:
            await self._give_gold()
            return
        taker = await self._choose_taker(f"Give the {item.name} to", item)
        await self.runner.do(partial(self.trade.give, who=giver.id, item=item, to=taker.id))

    @interview
    async def action_give_gold(self) -> None:
        await self._give_gold()

    async def _give_gold(self) -> None:
        giver = self.owner
        if not giver.gold:
            raise GmError(f"{giver.name} has no gold.")
        taker = await self._choose_taker("Give gold to", None)

        def action_for(text: str) -> Action:
            gold = number(text, "Gold", 1, giver.gold)
            return partial(self.trade.give_gold, who=giver.id, gold=gold, to=taker.id)

        title = f"{giver.name} to {taker.name}"
        await self.runner.do_typed(title, {"Gold": str(giver.gold)}, action_for)

    async def _choose_taker(self, title: str, item: Possession | None) -> Possessor:
        """Each one's key is their place in the party, whoever is giving."""
        choices = [
            taker._replace(key=str(place) if place < 10 else "")
            for place, taker in enumerate(self.takers(item), start=1)
            if taker and taker.value.id != self.owner.id
        ]
        if not choices:
            raise GmError("There is nobody to give it to. H adds to the party.")
        return await self.runner.choose(title, choices)

    @interview
    async def action_add(self) -> None:
        owner = self.owner

        def action_for(thing: str, gold: str) -> Action:
            amount = number(gold or "0", "Gold", -MAX_GOLD, MAX_GOLD)
            return partial(self.trade.add, who=owner.id, thing=thing, gold=amount)

        await self.runner.do_typed(
            f"Add to {owner.name}",
            {"Thing": "", "Gold": ""},
            action_for,
            about="Any name will do, and → accepts the one suggested. A minus takes gold away.",
            suggestions=self.known_things(),
        )

    def action_drop(self) -> None:
        if self.item:
            self.runner.do_now(partial(self.trade.drop, who=self.owner.id, item=self.item))


class HeroDealing(Dealing[Holder, Item]):
    """A hero's gear is also equipped, and not all of it suits everyone."""

    trade = party

    def things(self) -> list[Item]:
        return [stack[-1] for stack in stacks(self.owner)]

    def takers(self, item: Item | None) -> list[MenuItem[Possessor]]:
        now = party_of(self.runner)
        choices: list[MenuItem[Possessor]] = []
        for holder in (*now.heroes, now.common, *now.absent):
            refusal = against_readying(holder, item) if item and isinstance(holder, Hero) else None
            choices.append(MenuItem(holder, holder.name, refusal.brief if refusal else ""))
        return choices

    def known_things(self) -> list[str]:
        catalog = self.runner.session.catalog
        return [card.name for card in (*catalog.equipment.values(), *catalog.items.values())]

    def item_choices(self, item: Item) -> list[MenuItem[str]]:
        """What can be done with a thing anywhere, as the names of actions."""
        choices = [MenuItem("give", "Give", key="g"), MenuItem("drop", "Drop", key="x")]
        if item.gear and isinstance(self.owner, Hero):
            choices.insert(0, MenuItem("equip", "Put away" if item.readied else "Equip", key="e"))
        return choices

    def action_equip(self) -> None:
        if self.item:
            change = party.put_away if self.item.readied else party.equip
            self.runner.do_now(partial(change, who=self.owner.id, item=self.item))
