"""Casting a spell or using an item at the table."""

from gmscreen.app.quest.fighting import fight, quest_of
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.prompt import Answer, key_of, with_keys
from gmscreen.app.table.tab import TableTab
from gmscreen.base.errors import GmError
from gmscreen.base.words import listed
from gmscreen.quest.play.events import Use
from gmscreen.quest.play.figures import figure_of, name_of
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.usables import (
    Usable,
    likely_targets,
    options,
    refs_ever_held,
    rescues,
    targets,
    usables,
)
from gmscreen.quest.scenario.parts import Piece

_DONE = ""


async def cast(table: TableTab) -> None:
    """Ask who casts or uses what, and on whom."""
    user = await table.ask_figure("Who casts a spell or uses an item?", table.figures())
    await cast_by(table, user)


async def cast_by(table: TableTab, id: str) -> None:
    """Ask what a figure casts or uses, and on whom."""
    quest = quest_of(table)
    user = figure_of(quest, id)
    name = name_of(quest, user)
    refs = refs_ever_held(quest, user)
    left = sorted(usables(quest, user), key=lambda one: refs.index(one.ref))
    answers = [Answer(one, key_of(one.ref, refs), one.name, about=one.about) for one in left]
    if not answers:
        raise GmError(f"{name} has no spell or item left to use.")
    usable = await table.ask(f"{name} uses what?", with_keys(answers))
    chosen = await _ask_targets(table, user, usable)

    option = ""
    choices = options(quest, usable, figure_of(quest, chosen[0])) if chosen else {}
    if len(choices) > 1:
        lines = [Answer(choice, text=text) for choice, text in choices.items()]
        option = await table.ask(f"{usable.name}: which?", with_keys(lines))
    await fight(table, Use(user=id, card=usable.ref, targets=tuple(chosen), option=option))


async def _ask_targets(table: TableTab, user: Figure, usable: Usable) -> list[str]:
    quest = quest_of(table)
    is_rescue = not isinstance(user, Piece) and usable in rescues(quest, user)
    if usable.aim == "self" or is_rescue:
        return [user.id]
    allowed = {figure.id for figure in targets(quest, user, usable)}
    candidates = [figure for figure in table.figures() if figure.id in allowed]
    if usable.hits_many:
        likely = {figure.id for figure in likely_targets(quest, user, usable)}
        return await _ask_several(table, usable, candidates, likely)
    if not candidates:
        await table.runner.confirm(f"There is nobody to use {usable.name} on.", "Cross it off")
        return []
    return [await table.ask_figure(f"{usable.name} on whom?", candidates)]


async def _ask_several(
    table: TableTab, usable: Usable, candidates: list[FigureRow], ticked: set[str]
) -> list[str]:
    """Each figure's key adds it or takes it out, until the GM says that these are all."""
    while True:
        reached = [figure for figure in candidates if figure.id in ticked]
        keys = listed(figure.key for figure in reached) or "nobody"
        title = f"{usable.name} reaches {keys}. Add or take out whom?"
        done = [Answer(_DONE, "space", "These are all")]
        answer = await table.ask_figure(title, candidates, done)
        if answer == _DONE:
            return [figure.id for figure in reached]
        ticked = ticked ^ {answer}
