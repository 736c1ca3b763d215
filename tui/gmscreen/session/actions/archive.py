"""Going back to an earlier quest or dungeon."""

from gmscreen.campaign.ending import gathering
from gmscreen.campaign.state import Campaign
from gmscreen.heroes.party import Party
from gmscreen.quest.play.events import Outcome, QuestEnded, Wounded
from gmscreen.quest.play.state import Play
from gmscreen.quest.state import Quest
from gmscreen.session.actions.camp import TOPIC, quest_with_the_party
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.actions.quests import departure
from gmscreen.session.history.reading import Adventure


def reopen(context: ActionContext, adventure: Adventure) -> Decision:
    """Make an earlier quest or dungeon the open one, as it was left."""
    label = f"Reopened {adventure.state.title}"
    if not changes_quest(context, adventure):
        return Decision(adventure.topic, label, [], base=adventure.latest)
    quest = adventure.state
    assert isinstance(quest, Quest)
    party, closing = departure(context)
    ending = (context.state.campaign or Campaign()).ending_of(quest.begun.number)
    outcomes: list[Outcome] = []
    if ending in ("won", "lost"):
        closing.append(Play().deed("", gathering(party)))
        if not quest.play.ending:
            outcomes.append(QuestEnded(ending=ending))
    elif ending or not quest.play.started:
        outcomes += _returning(quest.play, party)
    elif party not in (Party(), quest.play.party):
        context.object(
            "That quest was played with heroes of its own, who would replace the present party."
        )
    events = [quest.play.deed("", *outcomes)] if outcomes else []
    also = {TOPIC: closing} if closing else {}
    return Decision("quest", label, events, base=adventure.latest, also=also)


def changes_quest(context: ActionContext, adventure: Adventure) -> bool:
    """Whether an adventure is a quest other than the one that the party is on."""
    if adventure.topic != "quest":
        return False
    is_open = adventure.latest == context.state.tips.latest["quest"]
    return not is_open or quest_with_the_party(context.state) is None


def _returning(play: Play, party: Party) -> list[Outcome]:
    """The party comes as it is now. One who died here and has been raised is unhurt."""
    if party == play.party and not play.ending:
        return []
    raised = (hero for hero in party.heroes if not play.body(hero))
    healing = (Wounded(figure=hero.id, wounds=-play.wounds[hero.id]) for hero in raised)
    return [gathering(party), *healing]
