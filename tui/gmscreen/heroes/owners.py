"""The rules of owning that are the same for a hero, the common purse and a warrior."""

from collections.abc import Collection
from typing import Protocol, TypeVar

from gmscreen.base.errors import GmError, suggest


class Possessor(Protocol):
    """Whoever has gold and things, in either game."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def gold(self) -> int: ...


Someone = TypeVar("Someone", bound=Possessor)


def called(who: str, party: Collection[Someone]) -> Someone:
    """The one with this id or, as the GM would type it, this name."""
    for owner in party:
        if owner.id == who:
            return owner
    namesakes = [owner for owner in party if owner.name.casefold() == who.casefold()]
    if namesakes:
        return min(namesakes, key=lambda owner: owner.name != who)
    hint = suggest(who, (owner.name for owner in party))
    raise GmError(f"Nobody in the party is called {who}.{hint}")


def must_afford(owner: Possessor, gold: int) -> None:
    """Refuse a payment that would leave a debt."""
    if gold > owner.gold:
        raise GmError(f"{owner.name} has only {owner.gold:,} gold.")


def check_gift(giver: Possessor, taker: Possessor, gold: int | None = None) -> None:
    """Refuse a gift to oneself, and one of gold that is nothing or more than the giver has."""
    if taker.id == giver.id:
        raise GmError(f"{giver.name} has that already.")
    if gold is not None:
        if gold < 1:
            raise GmError("Give at least 1 gold.")
        must_afford(giver, gold)
