"""The players' side of a quest."""

from gmscreen.base.words import tallied
from gmscreen.heroes.sheet import Holder
from gmscreen.maps.scene import HeroSheet, Scene, Standing, Telling, Thing
from gmscreen.quest.play.goal import summary
from gmscreen.quest.play.sight import standing_pieces
from gmscreen.quest.play.state import Play
from gmscreen.quest.state import Quest
from gmscreen.quest.views.drawing import players_chart
from gmscreen.quest.views.hero_sheets import hero_sheets
from gmscreen.quest.views.throws import throws_in


def standings(play: Play) -> tuple[Standing, ...]:
    """Each hero's Body, gold and finds, and what the party holds in common."""

    def standing(holder: Holder, body: int = 0, full: int = 0) -> Standing:
        finds = tallied(item.name for item in holder.finds)
        return Standing(holder.name, body, full, holder.gold, tuple(finds))

    heroes = [standing(hero, play.body(hero), hero.body) for hero in play.heroes]
    others = [standing(holder) for holder in (play.party.common, *play.party.absent)]
    return (*heroes, *(purse for purse in others if purse.gold or purse.finds))


def scene_of(quest: Quest) -> Scene | None:
    """What has been revealed, or None before play starts."""
    story, play = quest.scenario.story, quest.play
    if story is None or play.here is None:
        return None
    facts = [("To win", story.win)]
    if not play.won:
        facts.append(("Reward", story.reward.text))
    told = [deed for deed in play.deeds if deed.text]
    return Scene(
        title=story.title,
        briefing=story.opening,
        facts=tuple(fact for fact in (*facts, *summary(quest)) if fact[1]),
        chart=players_chart(quest),
        here=play.here,
        things=tuple(
            Thing(piece.kind, piece.name, piece.squares)
            for piece in standing_pieces(quest.scenario, play)
        ),
        party=standings(play),
        story=tuple(Telling(deed.text, deed.say) for deed in told),
        sheets=tuple(sheet for sheet in hero_sheets(quest).values() if _has_content(sheet)),
        throws=throws_in(told[-1], quest) if told else (),
    )


def _has_content(sheet: HeroSheet) -> bool:
    """An empty purse is not worth showing."""
    return bool(sheet.full or sheet.gold or sheet.items)
