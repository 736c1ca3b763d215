"""Where the party is. It has one home at a time: the open quest, or else the campaign's camp."""

from gmscreen.campaign.state import Campaign, Chapter
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.party import Party
from gmscreen.heroes.recruiting import base_party
from gmscreen.heroes.viewing import sheet_view
from gmscreen.maps.scene import HeroSheet
from gmscreen.quest.play.events import Deed, PartyChosen
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Play
from gmscreen.quest.views.scene import hero_sheets
from gmscreen.session.actions.deeds import done
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.state import SessionState

TOPIC = "campaign"


def quest_with_the_party(state: SessionState) -> Quest | None:
    """The open quest, unless it has ended."""
    return state.quest if state.quest and not state.quest.play.ending else None


def is_between_quests(state: SessionState) -> bool:
    """Whether no quest is being played."""
    quest = quest_with_the_party(state)
    return quest is None or not quest.play.started


def stored_party(state: SessionState) -> Play:
    """The party as it is stored, which has nobody until it is chosen or play starts."""
    quest = quest_with_the_party(state)
    return quest.play if quest else (state.campaign or Campaign()).camp


def chronicle_of(state: SessionState) -> tuple[Chapter, ...]:
    """The chapters of the quests that have ended."""
    return state.campaign.chronicle if state.campaign else ()


def party_now(state: SessionState, catalog: Catalog) -> Play:
    """The party as it stands. While there has never been one, it is the base game's."""
    play = stored_party(state)
    return play.during(_founding(play, catalog))


def _founding(play: Play, catalog: Catalog) -> Deed:
    if play.party.everyone:
        return play.deed()
    return play.deed("", PartyChosen(heroes=base_party(catalog)))


def sheets_of(state: SessionState, party: Party) -> dict[str, HeroSheet]:
    """Each holder's sheet by id, with the wounds and the spent spells of a quest in play."""
    sheets = {holder.id: sheet_view(holder) for holder in party.holders}
    sheets |= {hero.id: sheets[hero.id]._replace(body=0) for hero in party.fallen}
    quest = quest_with_the_party(state)
    return sheets | hero_sheets(quest) if quest else sheets


def to_party(context: ActionContext, deed: Deed) -> Decision:
    """A deed of `party_now` as an action, wherever the party is."""
    founding = _founding(stored_party(context.state), context.catalog)
    return to_stored_party(context, deed.but(outcomes=(*founding.outcomes, *deed.outcomes)))


def to_stored_party(context: ActionContext, deed: Deed) -> Decision:
    """A deed of `stored_party` as an action."""
    quest = quest_with_the_party(context.state)
    return done(context, quest, deed) if quest else Decision(TOPIC, deed.text, [deed])
