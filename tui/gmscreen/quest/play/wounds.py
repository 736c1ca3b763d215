"""Deeds that change Body."""

from gmscreen.base.errors import GmError
from gmscreen.base.words import listed
from gmscreen.heroes.party import COMMON
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.belongings import taking
from gmscreen.quest.play.conditions import after_moment
from gmscreen.quest.play.events import ConditionsSet, Deed, Wounded
from gmscreen.quest.play.figures import figure_of, name_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import monsters_met
from gmscreen.quest.play.state import Figure, full_body
from gmscreen.quest.scenario.parts import Piece
from gmscreen.rules.body import body_lost, body_regained
from gmscreen.rules.durations import UNTIL_DAMAGED


def hurting(
    deed: Deed, quest: Quest, figure: Figure, damage: int, by: Figure | None = None
) -> Deed:
    """A deed that goes on to wound a figure. A hero who slays a monster takes its loot."""
    now = quest.during(deed)
    name = name_of(now, figure)
    body = now.play.body(figure)
    lost = body_lost(body, damage)
    if not lost:
        return deed.plus(f"{name} is unhurt.")
    deed = deed.plus("", _wounded(now, figure, lost))
    conditions = now.play.conditions_of(figure)
    lasting = after_moment(conditions, UNTIL_DAMAGED) if lost < body else ()
    if lasting != conditions:
        deed = deed.plus("", ConditionsSet(figure=figure.id, conditions=lasting))
    if lost < body:
        return deed.plus(f"{name} loses {lost} Body.")
    if isinstance(figure, Hero):
        return deed.plus(f"{name} falls.")
    return _dropping(deed.plus(f"{name} is slain."), quest, figure, by)


def healing(deed: Deed, quest: Quest, figure: Figure, amount: int) -> Deed:
    """A deed that goes on to heal a figure."""
    now = quest.during(deed)
    name = name_of(now, figure)
    regained = body_regained(now.play.body(figure), full_body(figure), amount)
    if not regained:
        return deed.plus(f"{name} regains nothing.")
    return deed.plus(f"{name} regains {regained} Body.", _wounded(now, figure, -regained))


def _wounded(quest: Quest, figure: Figure, more: int) -> Wounded:
    return Wounded(figure=figure.id, wounds=quest.play.untold_wounds(figure) + more)


def _dropping(deed: Deed, quest: Quest, monster: Piece, slayer: Figure | None) -> Deed:
    loot = [find for find in monster.loot if find.id not in quest.play.taken]
    if not loot:
        return deed
    things = listed(map(str, loot))
    if isinstance(slayer, Hero):
        return deed.plus(f"{slayer.name} takes its {things}.", *taking(loot, slayer.id))
    return deed.plus(f"It drops {things}.", *taking(loot, COMMON.id))


def change_body(quest: Quest, id: str, change: int) -> Deed:
    """Wound or heal a hero or a monster."""
    figure = figure_of(quest, id)
    changing = healing if change > 0 else hurting
    deed = changing(quest.play.deed(), quest, figure, abs(change))
    if not deed.outcomes:
        raise GmError(
            f"{name_of(quest, figure)} has {'full' if change > 0 else 'no'} Body already."
        )
    return deed


def slain(quest: Quest) -> list[Piece]:
    """The monsters that have no Body left."""
    met = monsters_met(quest.board, quest.scenario, quest.play)
    return [monster for monster in met if not quest.play.body(monster)]
