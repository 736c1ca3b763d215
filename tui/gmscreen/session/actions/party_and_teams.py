"""Between the teams and the party, or a room's monsters."""

from dataclasses import replace

from gmscreen.base.errors import GmError
from gmscreen.base.words import sentence
from gmscreen.battle.setup import Team
from gmscreen.heroes.recruiting import recruited
from gmscreen.quest.play.newcomers import against_leaving, set_party
from gmscreen.quest.scenario.board import area_name
from gmscreen.session.actions import camp, quests, teams
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.line_ups import as_living_team, as_team, monsters_now


def team_to_party(context: ActionContext) -> Decision:
    """Copy Team 1 to the party. Heroes who stay in it keep their wounds."""
    play = camp.stored_party(context.state)
    quest = camp.quest_with_the_party(context.state)
    before = teams.current(context)
    cards = before.battle.teams[0]
    if not cards:
        raise GmError("Team 1 has nobody in it.")
    heroes = recruited(cards, play.party)
    wounds = [card.wounds for card in cards] if quest else []
    deed = set_party(play, heroes, wounds)
    reasons = [against_leaving(play, heroes)]
    if camp.chronicle_of(context.state):
        later = play.during(deed).party
        reasons += [hero.losses_to(later.anyone(hero.id)) for hero in play.party.everyone]
    context.object(" ".join(filter(None, reasons)))

    # Each card now knows whose it is, so it can be renamed and sent again.
    signed = tuple(card.but(hero_id=hero.id) for card, hero in zip(cards, heroes, strict=True))
    changes = before.difference(replace(before, battle=before.battle.with_team(0, signed)))
    return replace(camp.to_stored_party(context, deed), also={"teams": changes} if changes else {})


def party_to_team(context: ActionContext) -> Decision:
    """Make Team 1 the party as it stands."""
    return teams.replace_team(context, 0, _party(context))


def room_to_team(context: ActionContext, area: str) -> Decision:
    """Make Team 2 an area's living monsters."""
    monsters = monsters_now(quests.current(context), area)
    if not monsters:
        raise GmError(f"{sentence(area_name(area))} has no monsters.")
    return teams.replace_team(context, 1, as_team(monsters, context.catalog))


def _party(context: ActionContext) -> Team:
    party = as_living_team(camp.party_now(context.state, context.catalog))
    if not party:
        raise GmError("The whole party has fallen.")
    return party
