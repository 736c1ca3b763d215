"""Deeds that change Body."""

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed
from gmscreen.heroes.party import COMMON
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.belongings import taking
from gmscreen.quest.play.events import Deed, Wounded
from gmscreen.quest.play.sight import monsters_met
from gmscreen.quest.play.state import Figure, full_body
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.state import Quest


def figure_of(quest: Quest, id: str) -> Figure:
    """The monster that the party has met, or the hero, with this id."""
    for monster in monsters_met(quest.board, quest.scenario, quest.play):
        if monster.id == id:
            return monster
    if id in quest.scenario.pieces:
        raise GmError("The heroes have not met that figure.")
    return quest.play.party.hero(id)


def hurting(deed: Deed, quest: Quest, figure: Figure, damage: int) -> Deed:
    """A deed that goes on to wound a figure, or to heal it if the damage is negative."""
    body = quest.play.body(figure)
    left = max(0, min(body - damage, full_body(figure)))
    if left == body:
        return deed.plus(f"{figure.name} is unhurt.")
    wounded = Wounded(figure=figure.id, wounds=body - left)
    if left:
        verb = "loses" if left < body else "regains"
        return deed.plus(f"{figure.name} {verb} {abs(body - left)} Body.", wounded)
    if isinstance(figure, Hero):
        return deed.plus(f"{figure.name} falls.", wounded)
    return _dropping(deed.plus(f"{figure.name} is slain.", wounded), quest, figure)


def _dropping(deed: Deed, quest: Quest, monster: Piece) -> Deed:
    loot = [find for find in monster.loot if find.id not in quest.play.taken]
    if not loot:
        return deed
    return deed.plus(f"It drops {listed(map(str, loot))}.", *taking(loot, COMMON.id))


def change_body(quest: Quest, id: str, change: int) -> Deed:
    """Wound or heal a hero or a monster."""
    figure = figure_of(quest, id)
    deed = hurting(quest.play.deed(), quest, figure, -change)
    if not deed.outcomes:
        raise GmError(f"{figure.name} has {'full' if change > 0 else 'no'} Body already.")
    return deed


def slain(quest: Quest) -> list[Piece]:
    """The monsters that have no Body left."""
    met = monsters_met(quest.board, quest.scenario, quest.play)
    return [monster for monster in met if not quest.play.body(monster)]
