"""The lists and forms that a quest in play opens over the board."""

from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.dialogs.sheet import Sheet
from gmscreen.app.dialogs.tracker import Tracked
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.spans import aloud, fact, par
from gmscreen.app.widgets.standings import party_pars
from gmscreen.base.words import MAX_GOLD, number
from gmscreen.maps.chart import apart
from gmscreen.quest.play import goal
from gmscreen.quest.play.figures import labels
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import monsters_met
from gmscreen.quest.play.state import full_body
from gmscreen.quest.scenario.board import area_name
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.views.scene import standings
from gmscreen.session.actions import playing
from gmscreen.session.decisions import Action


def tracked(quest: Quest) -> list[Tracked]:
    """Living monsters, nearest first; then the party; then the slain."""
    play, here = quest.play, quest.play.here or (0, 0)
    monsters = sorted(
        monsters_met(quest.board, quest.scenario, play),
        key=lambda m: apart(min(m.squares, default=here), here),
    )
    called = labels(quest)
    rows = [
        Tracked(
            m.id,
            called[m.id].name,
            play.body(m),
            full_body(m),
            _fighting_line(m) if m.squares else "waiting to come on",
        )
        for m in monsters
    ]
    heroes = [Tracked(hero.id, hero.name, play.body(hero), full_body(hero)) for hero in play.heroes]
    return [*(row for row in rows if row.left), *heroes, *(row for row in rows if not row.left)]


def _fighting_line(monster: Piece) -> str:
    stats = monster.geared_stats
    dice = f"A{monster.most_dice} D{stats.defense} · " if stats else ""
    return dice + area_name(monster.area)


async def purse(runner: ActionRunner, quest: Quest) -> None:
    """Ask whose gold and finds to change, and then how."""
    holders = [*quest.play.heroes, quest.play.party.common]
    choices = [Choice(holder, holder.name, f"{holder.gold} gold") for holder in holders]
    holder = await runner.choose("Gold and finds", choices)

    def action_for(gold: str, gained: str, used: str) -> Action:
        amount = number(gold or "0", "Gold", -MAX_GOLD, MAX_GOLD)
        return partial(playing.change_purse, hero=holder.id, gold=amount, gained=gained, used=used)

    carried = [item.name for item in holder.inventory]
    about = f"Has {holder.gold} gold. " + ", ".join(carried)
    fields = {"Gold, + or -": "", "Gains": "", "Uses up": ""}
    await runner.do_typed(holder.name, fields, action_for, about=about, suggestions=carried)


def summary_sheet(quest: Quest) -> Sheet:
    """How the quest has gone, with what the heroes have missed."""
    play, scenario = quest.play, quest.scenario
    unseen = [letter for letter in sorted(scenario.rooms) if not quest.is_revealed(letter)]
    missed = [
        str(card)
        for room in scenario.rooms.values()
        for card in room.finds
        if card.id not in play.taken
    ]
    secrets = [
        ("Rooms not seen", " ".join(unseen) or "none"),
        ("Never found", ", ".join(missed) or "nothing"),
    ]
    story = (
        [*aloud(scenario.story.briefing), fact("To win", scenario.story.win)]
        if scenario.story
        else []
    )
    lines = [
        *story,
        *(fact(*line) for line in goal.summary(quest)),
        par(),
        *party_pars(standings(play)),
    ]
    return Sheet(
        quest.title,
        [*lines, par(), par("For the GM alone", "title"), *(fact(*line) for line in secrets)],
    )
