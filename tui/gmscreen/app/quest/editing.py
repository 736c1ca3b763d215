"""The dialogs that begin a quest, and that edit its entries and its monsters."""

from functools import partial

from gmscreen.app.adventure import overriding
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.quest.ending import move_on
from gmscreen.app.runner import ActionRunner
from gmscreen.base.words import tallied
from gmscreen.quest.generation.steps import SIZES, area_of
from gmscreen.quest.state import Quest
from gmscreen.quest.views.room_key import area_name
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.tree import Roll
from gmscreen.session.actions import monsters, quests
from gmscreen.session.actions.context import Action

MONSTERS_ABOUT = "List them like this: 2 Orcs, Goblin. Leave it empty for none."
ROOMS_ON_BOARD = 22
DRAW = "draw"
OPEN = "open"
PLAIN = "plain"


async def new_quest(runner: ActionRunner, plain: bool = False) -> str:
    """Begin a quest of a size that the GM chooses, or else return the choice: `DRAW` or `OPEN`."""

    def action_for(size: str) -> Action:
        return partial(quests.new, size=size, plain=plain)

    def read(size: str) -> Action:
        return runner.tried(action_for(size))

    choices = []
    for size in SIZES:
        low, high = parse_dice(size).bounds
        choices.append(Choice(size, f"{low}-{min(high, ROOMS_ON_BOARD)} rooms", size))
    choices.append(Choice("", "A number, or other dice…"))
    choices.append(Choice(DRAW, "Draw a quest", key="d"))
    choices.append(Choice(OPEN, "Open a quest file…", key="o"))
    if not plain:
        choices.append(Choice(PLAIN, "A plain quest: no villain or twists…", key="p"))
    size = await runner.choose("New plain quest" if plain else "New quest", choices)
    if size == PLAIN:
        return await new_quest(runner, plain=True)
    if size in (DRAW, OPEN):
        return size
    opening = action_for(size)
    if not size:
        about = "A number, or dice such as 2D6+3."
        opening = await runner.form("New quest", {"Rooms": ""}, read, about=about)
    await move_on(runner, opening)
    return ""


async def edit_monsters(runner: ActionRunner, quest: Quest, area: str) -> None:
    """Ask for all the monsters of a room or of the corridor."""
    names = (monster.name for monster in monsters.monsters_of(quest, area))
    await runner.do_typed(
        f"Monsters of {area_name(area)}",
        {"Monsters": ", ".join(tallied(names))},
        lambda text: partial(monsters.set_monsters, area=area, text=text),
        about=MONSTERS_ABOUT,
    )


async def edit_roll(runner: ActionRunner, quest: Quest, roll: Roll) -> None:
    """Retype an entry or, if it is about monsters, its area's monsters."""
    if monsters.is_about_monsters(quest, roll):
        await edit_monsters(runner, quest, area_of(roll.address))
    else:
        await overriding.edit(runner, roll)
