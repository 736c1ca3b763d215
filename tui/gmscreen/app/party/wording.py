"""Where the campaign stands, in words."""

from gmscreen.app.widgets.spans import Par, Span, Spans, keyed
from gmscreen.base.words import counted, listed
from gmscreen.campaign.chronicle import gold_won
from gmscreen.campaign.state import Chapter
from gmscreen.dungeon import scores
from gmscreen.session.actions import arcs
from gmscreen.session.actions.camp import chronicle_of, quest_with_the_party, stored_party
from gmscreen.session.state import State

_INKS = {"won": "good", "lost": "bad", "abandoned": "flag"}


def status(state: State) -> Spans:
    """Where the party is."""
    quest = quest_with_the_party(state)
    if quest and quest.play.started:
        return [(" In mid-quest  ", "flag"), (quest.title, "title")]
    party = stored_party(state).party
    if party.everyone and not party.heroes:
        return [(" Nobody is left to go on  ", "bad"), *keyed(("H", "chooses new heroes")).spans]
    story = arcs.standing(state)
    if story and not story.is_over:
        hint = keyed(("A", "shows it"))
        return [(f" {story.title}  ", "title"), (f"{story.progress}  ", ""), *hint.spans]
    chapters = chronicle_of(state)
    if not chapters:
        return [
            (" Before the first quest  ", "title"),
            *keyed(("e", "types a hero's sheet in")).spans,
        ]
    last = chapters[-1]
    return [
        (f" After {counted(len(chapters), 'quest')}  ", "title"),
        (f"{last.title}: ", ""),
        (last.ending, _INKS[last.ending]),
    ]


def chronicle(state: State) -> list[Par]:
    """A line for each quest that has ended, the latest first."""
    lines = [chapter_line(number, one) for number, one in enumerate(chronicle_of(state), start=1)]
    if not lines:
        lines = [keyed(("N", "starts a quest, and"), ("C", "on the Quest tab ends it"))]
    return [
        Par([("The quests so far  ", "label"), *keyed(("c", "opens the chronicle")).spans]),
        *reversed(lines),
    ]


def chapter_line(number: int, chapter: Chapter) -> Par:
    """How a quest ended, and what it cost and brought."""
    slain = "on paper" if chapter.on_paper else f"{sum(chapter.slain.values())} slain"
    spans: list[Span] = [
        (f"{number:>2} ", "muted"),
        (f"{chapter.ending:<10}", _INKS[chapter.ending]),
        (f"{gold_won(chapter):>4} gold ", "treasure"),
        (f"{slain:>9}  ", "muted"),
        (f"{chapter.title}  ", "strong"),
    ]
    if chapter.deaths:
        spans.append((f"{listed(chapter.deaths)} died", "bad"))
    return Par(spans, wrap=False)


def warriors_status(state: State) -> Spans:
    """Where the warriors are, and what they have to share."""
    dungeon = state.dungeon
    place = "Before the first dungeon"
    spans: list[Span] = []
    if dungeon:
        place = f"{'After' if dungeon.ending else 'In'} dungeon {dungeon.begun.number}"
        gold = scores.common_gold(dungeon)
        shares = [f"{gold} gold"] if gold else []
        shares += [thing.name for thing in scores.common_things(dungeon)]
        if shares:
            spans += keyed(("=", f"shares out {listed(shares)}")).spans
    onward = keyed(("T", "rolls a table"), ("N", "next dungeon"))
    return [(f" {place}  ", "strong"), *spans, *onward.spans]
