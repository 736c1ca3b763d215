"""The things that heroes carry."""

from typing import Literal

from gmscreen.base.frozen import Frozen
from gmscreen.catalog.card_words import gist
from gmscreen.catalog.entries import SPOILS, Ability, Entry, Equipment

SpellForm = Literal["", "scroll", "bottled"]


class Item(Frozen):
    """One thing, with a copy of its card, so that it outlives the pack that it came from.

    It is `gear` to wear or wield, something to `use`, or neither. With a `form`, it is a spell for
    one use. `found` tells what was won on the way from what a hero set out with.
    `credit` is gold that can be spent only on gear.
    """

    name: str
    id: str = ""
    about: str = ""
    gear: Equipment | None = None
    use: Ability | None = None
    form: SpellForm = ""
    readied: bool = False
    found: bool = False
    credit: int = 0

    @property
    def family(self) -> str:
        """The first part of its card's id, such as "weapon"."""
        return self.id.partition(".")[0]

    @property
    def spoils(self) -> bool:
        """Whether it is gone once its quest is over."""
        return self.use is not None and SPOILS in self.use.traits

    def is_like(self, other: "Item") -> bool:
        """Whether two are the same thing, whoever has them in hand."""
        return (self.id, self.name, self.form) == (other.id, other.name, other.form)


def item_of(card: Entry) -> Item:
    """A card of the packs as a thing to carry."""
    item = Item(name=card.name, id=card.id, about=gist(card))
    if isinstance(card, Equipment):
        return item.but(gear=card)
    if isinstance(card, Ability):
        return item.but(use=card)
    return item
