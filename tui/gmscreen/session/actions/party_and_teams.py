"""Between the quest and the teams: the party, a room's monsters, and a room's danger."""

from collections.abc import Iterable
from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, sentence
from gmscreen.battle.results import percent
from gmscreen.battle.setup import Team
from gmscreen.heroes.recruiting import recruited
from gmscreen.quest.generation.contents import Contents
from gmscreen.quest.generation.steps import room_address
from gmscreen.quest.play.newcomers import against_leaving, set_party
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import area_name
from gmscreen.rolling.overrides import Reroll
from gmscreen.rolling.tree import parent, within
from gmscreen.session.actions import quests, teams
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.danger import BANDS, as_team, monsters_now, party_now, rate

MAX_TRIES = 200


def team_to_party(context: ActionContext) -> Decision:
    """Copy Team 1 to the quest's party. Heroes who stay in it keep their wounds."""
    quest = context.state.quest
    if quest is None:
        raise GmError("The party belongs to a quest. Roll one on the Quest tab first.")
    before = teams.current(context)
    cards = before.battle.teams[0]
    if not cards:
        raise GmError("Team 1 has nobody in it.")
    heroes = recruited(cards, quest.play.party)
    context.object(against_leaving(quest, heroes))
    deed = set_party(quest, heroes, [card.wounds for card in cards])

    # Each card now knows whose it is, so it can be renamed and sent again.
    signed = tuple(card.but(hero_id=hero.id) for card, hero in zip(cards, heroes, strict=True))
    changes = before.difference(replace(before, battle=before.battle.with_team(0, signed)))
    return Decision("quest", deed.text, [deed], also={"teams": changes} if changes else {})


def party_to_team(context: ActionContext) -> Decision:
    """Make Team 1 the party as it stands."""
    return teams.replace_team(context, 0, _party(context, quests.current(context)))


def room_to_team(context: ActionContext, area: str) -> Decision:
    """Make Team 2 an area's living monsters."""
    if not (monsters := monsters_now(quests.current(context), area)):
        raise GmError(f"{sentence(area_name(area))} has no monsters.")
    return teams.replace_team(context, 1, as_team(monsters, context.catalog))


def _party(context: ActionContext, quest: Quest) -> Team:
    if party := party_now(quest, context.catalog):
        return party
    raise GmError("The whole party has fallen.")


def reroll_toward(context: ActionContext, letter: str, band: str) -> Decision:
    """Reroll a room's contents until its danger is in a band, or else keep the nearest try."""
    context, quest, address = (
        replace(context, throws=None),
        quests.current(context),
        f"{room_address(letter)}/content",
    )
    party, catalog, (low, high) = _party(context, quest), context.catalog, BANDS[band]

    def miss(monsters: Iterable[Piece]) -> float:
        """0 inside the band. A room without monsters is nearly easy, but it is no fight."""
        if not (team := as_team(monsters, catalog)):
            return low + 0.5
        danger = rate(party, team)
        return 0 if danger.band == band else max(low - danger.death, danger.death - high, 1e-9)

    misses: dict[Reroll, float] = {}
    for skip in range(MAX_TRIES):
        reroll = Reroll(address, skip)
        misses[reroll] = miss(_monsters_after(context, quest, letter, reroll))
        if not misses[reroll]:
            # Laying out the board can move the goal's monsters in or out, so check the real room.
            misses[reroll] = miss(monsters_now(quests.overridden(context, [reroll]), letter))
        if not misses[reroll]:
            break
    later = quests.overridden(context, [best := min(misses, key=misses.__getitem__)])
    danger = rate(party, team) if (team := as_team(monsters_now(later, letter), catalog)) else None
    found = f"{danger.band}, {percent(danger.death, 0)}" if danger else "no monsters"
    tries = counted(len(misses), "try")
    how = (
        f"{tries} gave nothing {band}; kept the nearest: {found}"
        if misses[best]
        else f"{found}, in {tries}"
    )
    return Decision(
        "quest",
        f"Rerolled room {letter}: {how}",
        quest.difference(later),
        room_address(letter),
        overrides=address,
    )


def _monsters_after(
    context: ActionContext, quest: Quest, letter: str, reroll: Reroll
) -> list[Piece]:
    """The room's monsters after a reroll, without the cost of laying out the board."""
    roller = context.roller(quest.tree, reroll)
    contents = Contents(letter)
    for roll in quest.tree.branch(reroll.address):
        if parent(roll.address) == reroll.address:
            contents.add(roller.table(roll.table or "", roll.address).things, context.catalog)
    return contents.monsters + [
        p for p in monsters_now(quest, letter) if not within(p.source, reroll.address)
    ]
