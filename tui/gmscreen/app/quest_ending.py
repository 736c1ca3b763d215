"""Asking how a quest ended: for its own sake, or because another is about to take its place."""

from collections.abc import Callable
from functools import partial

from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.dialogs.reader import Reader
from gmscreen.app.runner import ActionRunner, Put
from gmscreen.app.widgets.spans import aloud, par
from gmscreen.base.words import listed
from gmscreen.campaign.ending import closing, likeliest_ending, the_dead
from gmscreen.quest.play.events import Ending
from gmscreen.quest.play.newcomers import joined_allies
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Play
from gmscreen.session.actions import campaign, revealing
from gmscreen.session.actions.camp import is_between_quests
from gmscreen.session.actions.deeds import in_play
from gmscreen.session.decisions import Action

_ENDINGS: dict[Ending, str] = {
    "won": "the reward is paid",
    "lost": "no reward",
    "abandoned": "no reward",
}
_HOMECOMING = "The survivors are healed, and keep all they have."


async def end_quest(runner: ActionRunner, is_sure: bool = False, put: Put | None = None) -> None:
    """End the quest in play, and go on to the Party tab. A win that `is_sure` is not chosen."""
    quest = in_play(runner.session.context())
    if quest.play.way == "reveal":
        is_won = is_sure and likeliest_ending(quest) == "won"
        how = "won" if is_won else await _ask_how(runner, quest, f"End {quest.title}")
        await runner.carry_on(runner.move(partial(revealing.finish, how=how)), put)
    else:
        how, spared = await _ask(runner, quest, f"End {quest.title}")
        await runner.do(partial(campaign.finish, how=how, spared=spared))
    ended = runner.state.quest or quest
    (last_deed,) = ended.play.deeds.last(1)
    runner.go_to("party")
    if last_deed.say:
        runner.open(Reader(quest.title, [*aloud(last_deed.say), par(), par(last_deed.text)]))


async def move_on(runner: ActionRunner, opening: Action) -> None:
    """Do an action that opens another quest. One that is in play ends in the same undo step."""
    way_on = await ask_way_on(runner)
    await runner.do(way_on(opening))


async def ask_way_on(runner: ActionRunner) -> Callable[[Action], Action]:
    """What makes an action that opens a quest first end the one in play, as the GM says."""
    if is_between_quests(runner.state):
        return lambda opening: opening
    quest = in_play(runner.session.context())
    how, spared = await _ask(runner, quest, f"First, how did {quest.title} end?")
    return lambda opening: partial(campaign.finish_and, how=how, spared=spared, opening=opening)


async def _ask(runner: ActionRunner, quest: Quest, title: str) -> tuple[Ending, list[str]]:
    return await _ask_how(runner, quest, title), await _ask_who_is_spared(runner, quest.play)


async def _ask_how(runner: ActionRunner, quest: Quest, title: str) -> Ending:
    choices = []
    for ending, aside in _ENDINGS.items():
        about = f"{closing(quest, ending).text} {_HOMECOMING}"
        choices.append(MenuItem(ending, ending.title(), aside, ending[0], about))
    likely = likeliest_ending(quest)
    return await runner.choose(title, choices, list(_ENDINGS).index(likely))


async def _ask_who_is_spared(runner: ActionRunner, play: Play) -> list[str]:
    allies = joined_allies(play)
    spared: list[str] = []
    while True:
        dead = [hero for hero in the_dead(play, spared) if hero not in allies]
        if not dead:
            return spared
        verb = "stays" if len(dead) == 1 else "stay"
        choices = [MenuItem("", f"{listed(hero.name for hero in dead)} {verb} dead", key="d")]
        choices += [MenuItem(hero.id, f"Spare {hero.name}", "comes home alive") for hero in dead]
        chosen = await runner.choose("The dead", choices)
        if not chosen:
            return spared
        spared.append(chosen)
