"""A hero's death."""

from gmscreen.base.errors import GmError
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.events import Deed, Died, GoldChanged, ItemGained, ItemLost
from gmscreen.quest.play.state import Play


def newly_fallen(before: Play, after: Play) -> list[Hero]:
    """The heroes who have come to 0 Body between two states, and are not yet past saving."""
    stood = {hero.id for hero in before.heroes if before.body(hero)}
    fallen = (hero for hero in after.heroes if hero.id in stood and not after.body(hero))
    return [hero for hero in fallen if hero.id not in after.dead]


def dying(play: Play) -> list[Hero]:
    """The heroes at 0 Body who have been neither saved nor given up."""
    return [hero for hero in play.heroes if not play.body(hero) and hero.id not in play.dead]


def bequeath(play: Play, who: str, heir: str | None) -> Deed:
    """A fallen hero dies. With no heir, the belongings stay with the body."""
    hero = play.party.hero(who)
    if play.body(hero):
        raise GmError(f"{hero.name} is still standing.")
    deed = play.deed(f"{hero.name} is dead.", Died(hero=hero.id))
    if heir is None or not (hero.gold or hero.estate):
        return deed
    holder = play.party.holder(heir)
    if holder.id == hero.id:
        raise GmError("Choose someone else to take the belongings.")
    deed = deed.plus(f"{holder.name} takes the belongings.")
    if hero.gold:
        paid = GoldChanged(holder=hero.id, gold=-hero.gold)
        deed = deed.plus("", paid, GoldChanged(holder=holder.id, gold=hero.gold))
    for item in hero.estate:
        gained = ItemGained(holder=holder.id, item=item.but(readied=False, found=True))
        deed = deed.plus("", ItemLost(holder=hero.id, item=item), gained)
    return deed
