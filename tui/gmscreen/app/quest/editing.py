"""The dialogs that begin a quest, and that edit its entries and its monsters."""

from functools import partial

from gmscreen.app.adventure import overriding
from gmscreen.app.dialogs.menu_items import MenuItem, with_hotkeys
from gmscreen.app.owning import edit_what_is_owned
from gmscreen.app.party.story_sheet import begin_story
from gmscreen.app.playtest.forecast import Forecast
from gmscreen.app.playtest.tuning import Tuner, ask_difficulty
from gmscreen.app.quest_ending import move_on
from gmscreen.app.runner import ActionRunner
from gmscreen.base.words import tallied
from gmscreen.quest.generation.generate import read_size
from gmscreen.quest.plan.steps import SIZES, area_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.playtest.results import Difficulty
from gmscreen.quest.scenario.board import area_name
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.tree import Roll
from gmscreen.session.actions import arcs, quests, room_monsters, tuning
from gmscreen.session.state import SessionState

MONSTERS_ABOUT = "List them like this: 2 Orcs, Goblin. Leave it empty for none."
ROOMS_ON_BOARD = 22
DRAW = "draw"
OPEN = "open"
PLAIN = "plain"
TUNED = "tuned"
OWNED = "owned"
ARC = "arc"


async def new_quest(
    runner: ActionRunner, forecast: Forecast, plain: bool = False, band: Difficulty | None = None
) -> str:
    """Begin a quest of a size that the GM chooses, or else return the choice: `DRAW` or `OPEN`."""
    title = " ".join(filter(None, ("New", band, "plain" if plain else "", "quest")))
    usual_size, *other_sizes = _size_choices()
    choices = [usual_size, *_other_ways(plain, band)]
    if not plain:
        choices = with_next_of_arc(choices, runner.state, ARC)
    owned = MenuItem(OWNED, "What I own: expansions and miniatures…", key="Y")
    size = await runner.choose(title, [*choices, owned, *other_sizes])
    if size == ARC:
        await roll_next_of_arc(forecast, band)
        return ""
    if size == PLAIN:
        return await new_quest(runner, forecast, True, band)
    if size == TUNED:
        band = await ask_difficulty(runner, "How hard a quest?")
        return await new_quest(runner, forecast, plain, band)
    if size == OWNED:
        await edit_what_is_owned(runner)
        return await new_quest(runner, forecast, plain, band)
    if size in (DRAW, OPEN):
        return size
    if not size:
        about = "A number, or dice such as 2D6+3."
        size = await runner.form(title, {"Rooms": ""}, read_size, about=about)
    if band:
        roll = partial(tuning.new, difficulty=band, size=size, plain=plain)
        await Tuner(forecast).new(band, roll)
    else:
        await move_on(runner, partial(quests.new, size=size, plain=plain))
    return ""


def _size_choices() -> list[MenuItem[str]]:
    """Each has its digit, wherever it is listed."""
    choices = []
    for size in SIZES:
        low, high = parse_dice(size).bounds
        choices.append(MenuItem(size, f"Roll {low}-{min(high, ROOMS_ON_BOARD)} rooms", size))
    choices.append(MenuItem("", "Roll a number of rooms, or other dice…"))
    return with_hotkeys(choices)


def _other_ways(plain: bool, band: Difficulty | None) -> list[MenuItem[str]]:
    choices = []
    if not band:
        choices.append(MenuItem(DRAW, "Draw a quest", key="d"))
        choices.append(MenuItem(OPEN, "Open a quest file…", key="o"))
        choices.append(MenuItem(TUNED, "Tuned to a difficulty, for this party…", key="t"))
    if not plain:
        choices.append(MenuItem(PLAIN, "A plain quest: no villain or twists…", key="p"))
    return choices


async def edit_monsters(runner: ActionRunner, quest: Quest, area: str) -> None:
    """Ask for all the monsters of a room or of the corridor."""
    names = (monster.name for monster in room_monsters.monsters_of(quest, area))
    await runner.do_typed(
        f"Monsters of {area_name(area)}",
        {"Monsters": ", ".join(tallied(names))},
        lambda text: partial(room_monsters.set_monsters, area=area, text=text),
        about=MONSTERS_ABOUT,
    )


async def edit_roll(runner: ActionRunner, quest: Quest, roll: Roll) -> None:
    """Retype an entry or, if it is about monsters, its area's monsters."""
    if room_monsters.is_about_monsters(quest, roll):
        await edit_monsters(runner, quest, area_of(roll.address))
    else:
        await overriding.edit(runner, roll)


def with_next_of_arc(
    choices: list[MenuItem[str]], state: SessionState, value: str
) -> list[MenuItem[str]]:
    """The new quests to choose from, with the story's next one first, or a new story last."""
    story = arcs.standing(state)
    if story is None or story.is_over:
        return [*choices, MenuItem(value, "A story arc of 3 to 10 quests…", key="a")]
    return [MenuItem(value, f"Go on with {story.title}", key="a"), *choices]


async def roll_next_of_arc(forecast: Forecast, band: Difficulty | None = None) -> None:
    """Roll and tune the story's next quest. With no story under way, begin one first."""
    runner = forecast.tab.runner
    story = arcs.standing(runner.state)
    if story is None or story.is_over:
        await begin_story(runner)
    band = band or quests.sequels_of(runner.session.context()).part.difficulty
    await Tuner(forecast).new(band, partial(arcs.next_quest, difficulty=band))
