"""Typing a hero's sheet in."""

from functools import partial

from gmscreen.app.runner import ActionRunner
from gmscreen.campaign.retyping import FIELDS, fields_of
from gmscreen.heroes.sheet import Hero
from gmscreen.session.actions import campaign
from gmscreen.session.decisions import Action

ABOUT = (
    "List all the things, like this: battle axe, chain, 2 healing. Part of a name is enough. "
    "The stats are without gear. H chooses the class and the spell groups."
)


async def retype(runner: ActionRunner, hero: Hero) -> None:
    """Ask for a hero's gold, things, stats and name, and change them in one step."""

    def action_for(changes: dict[str, str]) -> Action:
        return partial(campaign.retype, who=hero.id, changes=changes)

    await runner.amend(hero.name, fields_of(hero), FIELDS, action_for, about=ABOUT)
