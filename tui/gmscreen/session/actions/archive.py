"""Going back to an earlier quest or dungeon."""

from gmscreen.base.errors import GmError
from gmscreen.campaign.ending import gathering
from gmscreen.campaign.state import Campaign
from gmscreen.campaign.travelling import Departure, arrival, departure, with_aid_back
from gmscreen.dungeon.play.warriors import Warrior, Warriors, alive
from gmscreen.dungeon.state import Dungeon
from gmscreen.heroes.party import Party
from gmscreen.quest.play.events import Deed, Ending, QuestEnded
from gmscreen.quest.play.quest import Quest
from gmscreen.session.actions.camp import TOPIC
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.history.browsing import Adventure


def reopen(context: ActionContext, adventure: Adventure) -> Decision:
    """Make an earlier quest or dungeon the open one, as it was left."""
    label = f"Reopened {adventure.state.title}"
    is_open = context.state.tips.latest[adventure.topic] == adventure.latest
    if isinstance(adventure.state, Dungeon):
        context.object(_against_going_back(adventure.state, context.state.warriors))
    if is_open or not isinstance(adventure.state, Quest):
        return Decision(adventure.topic, label, [], base=adventure.latest)

    quest = adventure.state
    campaign = context.state.campaign or Campaign()
    leaving = departure(context.state.quest, campaign)
    deeds = _catching_up(quest, campaign, leaving.party)
    context.object(_against_reopening(quest, campaign, leaving))
    events = list(leaving.events)
    if _final_ending(quest, campaign):
        events.append(campaign.camp.deed("", gathering(leaving.party)))
    also = {TOPIC: events} if events else {}
    label = f"{leaving.news} {label}".strip()
    return Decision("quest", label, deeds, base=adventure.latest, also=also)


def _against_going_back(dungeon: Dungeon, warriors: Warriors) -> str:
    """Each dungeon keeps its own warriors, and the next one takes those of the open one."""
    if _lasting(dungeon.warriors) == _lasting(warriors):
        return ""
    return (
        f"The warriors would be as they were left in {dungeon.title}, "
        "and would set out like that for the next dungeon."
    )


def _lasting(warriors: Warriors) -> list[Warrior]:
    """The living, without what a rest changes."""
    return [warrior.but(left=0, reserve=0) for warrior in alive(warriors)]


def _final_ending(quest: Quest, campaign: Campaign) -> Ending | None:
    """A quest that the party only walked away from, for another, can be taken up again."""
    chapter = campaign.chapter_of(quest.begun.number)
    if chapter and chapter.ending != "abandoned":
        return chapter.ending
    return quest.play.ending


def _catching_up(quest: Quest, campaign: Campaign, party: Party) -> list[Deed]:
    """Tell a quest what has happened since it was left: that it ended, or what the party is now."""
    play = quest.play
    if play.ending:
        return []
    ending = _final_ending(quest, campaign)
    if ending:
        return [play.deed(f"{quest.title} is {ending}.", QuestEnded(ending=ending))]
    if party == Party():
        return []
    party = with_aid_back(party, play)
    # An arrival also tells this visit's dead from those of the last.
    if party == play.party and not party.fallen:
        return []
    if play.started and not party.heroes:
        raise GmError(f"Nobody is left to take up {quest.title}. Seat a hero first.")
    return [arrival(play, party)]


def _against_reopening(quest: Quest, campaign: Campaign, leaving: Departure) -> str:
    """A quest that was left before there was a campaign still has a party of its own."""
    reasons = []
    if leaving.news:
        reasons.append(f"This ends the quest that is being played: {leaving.news}")
    has_own_party = quest.play.started and not campaign.chapter_of(quest.begun.number)
    if has_own_party and leaving.party != Party():
        reasons.append(f"The party would take the place of the one that played {quest.title}.")
    return " ".join(reasons)
