"""The players' side of a quest."""

from gmscreen.base.words import tallied
from gmscreen.maps.scene import Scene, Standing, Telling, Thing
from gmscreen.quest.play.sight import standing_pieces
from gmscreen.quest.play.state import PARTY, Play
from gmscreen.quest.play.tracking import summary
from gmscreen.quest.state import Quest
from gmscreen.quest.views.drawing import players_chart


def standings(play: Play) -> tuple[Standing, ...]:
    """Each hero's Body, gold and finds, and what the party holds in common."""

    def standing(name: str, body: int = 0, full: int = 0) -> Standing:
        return Standing(
            name,
            body,
            full,
            play.gold.get(name, 0),
            tuple(tallied(card.name for card in play.carried(name))),
        )

    heroes = [standing(hero.name, play.body(hero), hero.stats.body) for hero in play.party]
    holders = dict.fromkeys([PARTY, *play.gold])
    others = [standing(name) for name in holders if all(hero.name != name for hero in heroes)]
    return (*heroes, *(purse for purse in others if purse.gold or purse.finds))


def scene_of(quest: Quest) -> Scene | None:
    """What has been revealed, or None before play starts."""
    story, play = quest.scenario.story, quest.play
    if story is None or play.here is None:
        return None
    return Scene(
        title=story.title,
        briefing=story.opening,
        facts=(
            ("To win", story.win),
            *([] if play.won else [("Reward", story.reward)]),
            *summary(quest),
        ),
        chart=players_chart(quest),
        here=play.here,
        things=tuple(
            Thing(piece.kind, piece.name, piece.squares)
            for piece in standing_pieces(quest.scenario, play)
        ),
        party=standings(play),
        story=tuple(Telling(deed.text, deed.say) for deed in play.deeds if deed.text),
    )
