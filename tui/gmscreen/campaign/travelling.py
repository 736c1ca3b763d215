"""The party moves between quests with all that it has, so nothing is doubled or left behind."""

from functools import reduce
from typing import NamedTuple

from gmscreen.campaign.ending import H, as_it_stands, ended, gathering
from gmscreen.campaign.state import Campaign, CampaignEvent, fold
from gmscreen.heroes.outfitting import without_winnings
from gmscreen.heroes.party import Party
from gmscreen.quest.play.events import Deed, HeroSeated, Wounded
from gmscreen.quest.play.newcomers import joined_allies
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Play


class Departure(NamedTuple):
    """The party, free to go. If a quest had to end for that, `events` end it and `news` say how."""

    party: Party
    events: tuple[CampaignEvent, ...] = ()
    news: str = ""


def departure(quest: Quest | None, campaign: Campaign) -> Departure:
    """The party leaves the open quest, or its camp. A quest in mid-play ends as it stands."""
    if quest is None or quest.play.ending:
        return Departure(campaign.camp.party)
    if not quest.play.started:
        return Departure(quest.play.party)
    deed, events = ended(quest, as_it_stands(quest.play))
    camp = reduce(fold, events, campaign).camp
    return Departure(camp.party, tuple(events), deed.text)


def with_aid_back(party: Party, play: Play) -> Party:
    """The party with what spoiled when it walked away from a quest that it now takes up again."""
    left = {holder.id: holder.inventory for holder in play.party.holders}

    def restored(holder: H) -> H:
        inventory = list(holder.inventory)
        for place, item in enumerate(left.get(holder.id, ())):
            if item.spoils:
                inventory.insert(place, item)
        return holder.but(inventory=tuple(inventory))

    return Party(
        heroes=tuple(map(restored, party.heroes)),
        absent=tuple(map(restored, party.absent)),
        fallen=party.fallen,
        common=restored(party.common),
    )


def arrival(play: Play, party: Party) -> Deed:
    """The party comes to a quest. If it was there before, its wounds and allies are as it left."""
    deed = play.deed("", gathering(party))
    if not play.started:
        return deed
    for hero in party.everyone:
        was_raised = hero not in party.fallen and not play.body(hero)
        if was_raised:
            deed = deed.plus("", Wounded(figure=hero.id, wounds=-play.wounds[hero.id]))
    taken = {holder.id for holder in party.holders}
    for ally in joined_allies(play):
        if play.body(ally) and ally.id not in taken:
            deed = deed.plus("", HeroSeated(hero=without_winnings(ally), place="present"))
    return deed
