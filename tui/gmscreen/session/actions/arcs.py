"""Beginning a story arc, rolling its quests, and dropping it."""

from collections import Counter

from gmscreen.base.errors import GmError, suggest
from gmscreen.campaign.arc import THREADS, USUAL_LENGTH, rolled_arc
from gmscreen.campaign.arc_progress import ArcProgress, standing_of
from gmscreen.campaign.sequels import known_villains, upcoming
from gmscreen.campaign.state import ArcDropped, Campaign
from gmscreen.quest.playtest.results import Difficulty
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.rows import Row
from gmscreen.session.actions import quests, tuning
from gmscreen.session.actions.camp import TOPIC, quest_with_the_party
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.state import SessionState


def threads(context: ActionContext) -> list[Row]:
    """The stories to choose from, in a rolled order, but those that were told least come first."""
    told = Counter(arc.title for arc in (context.state.campaign or Campaign()).arcs)
    rows = context.game_data.library[THREADS].outcomes
    rotated = Chance(context.first_seed("quest"), "threads").rotated(rows)
    return sorted(rotated, key=lambda row: told[row.text])


def begin(context: ActionContext, length: int = USUAL_LENGTH, title: str = "") -> Decision:
    """Begin an arc of so many quests, on the thread with a title or else on a fresh one."""
    campaign = context.state.campaign or Campaign()
    thread = _thread_called(title, threads(context))
    seed = Chance(context.next_seed("quest"), len(campaign.arcs)).below(2**53)
    library = context.game_data.library
    arc = rolled_arc(thread, length, seed, known_villains(campaign), library, context.catalog)
    arc = arc.but(first_quest=context.next_number("quest"))
    if campaign.arc and campaign.next_part:
        context.object(f"{campaign.arc.title} is not finished, and would be dropped.")
    return Decision(TOPIC, f"A story of {length} quests begins: {arc.title}", [arc])


def _thread_called(title: str, rows: list[Row]) -> Row:
    for row in rows:
        if title.casefold() in ("", row.text.casefold()):
            return row
    raise GmError(f"There is no story called {title}.{suggest(title, (row.text for row in rows))}")


def drop(context: ActionContext) -> Decision:
    """Go on as an open-ended campaign."""
    arc, _ = upcoming(context.state.campaign or Campaign())
    return Decision(TOPIC, f"The campaign goes on without {arc.title}", [ArcDropped()])


def standing(state: SessionState, for_players: bool = False) -> ArcProgress | None:
    """Where the campaign's story arc stands, if it has one."""
    return standing_of(state.campaign or Campaign(), quest_with_the_party(state), for_players)


def next_quest(
    context: ActionContext, difficulty: Difficulty | None = None, seed: int | None = None
) -> tuning.Tuned:
    """Roll the arc's next quest, and tune it to the party: as the arc has it, unless told."""
    part = quests.sequels_of(context).part
    difficulty = difficulty or part.difficulty
    return tuning.new(context, difficulty, size=part.size, seed=seed, in_arc=True)
