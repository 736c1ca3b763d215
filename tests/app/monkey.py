"""Random keys, clicks and resizes.

For a long run: `python -m tests.app.monkey 1-10 1000`, seeds then steps.
"""

import asyncio
import os
import random
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

import ifaddr
from textual.widgets import Input

from gmscreen.app.console import TABS
from gmscreen.app.dialogs.menu import Confirm
from gmscreen.app.players.pane import PlayersScreen
from gmscreen.dungeon.state import DungeonDeed
from gmscreen.quest.play.events import Strike
from gmscreen.session.files import locating
from gmscreen.session.settings import Settings
from tests.catalog.packs import pack
from tests.helpers import AWKWARD_NAMES, burst, console, reopened
from tests.session.evening import play_some
from tests.session.monkey import play
from tests.web.stage import dungeon_with_a_fight, quest_with_a_fight

MOVES = ["up", "left", "right", "escape", "tab", "shift+tab", "home", "end", "pageup", "pagedown"]
MOVES += ["down", "space", "enter"] * 3
# Nothing here leads out of the folder that the monkey is in.
TEXTS = [
    *AWKWARD_NAMES,
    "",
    "1",
    "3",
    "3 4",
    "2d6",
    "4cd",
    "-1",
    "999999999",
    "2 orcs, goblin",
    "elf",
    "pack.json",
]
SIZES = [(80, 24), (140, 42), (110, 30), (40, 15), (12, 5), (200, 60)]
STEPS_ON_A_TAB = 25
LEFT_OUT = {"Q", "ctrl+q", "ctrl+c", "super+c"}


def strays(app):
    """Whether a file picker has been led out of the monkey's folder."""
    return any(".." in getattr(screen, "folder", Path()).parts for screen in app.screen_stack)


def a_bound_key(screen, rng):
    """As often as not, one that the key bar offers: those are the ones that play the game."""
    active = screen.active_bindings
    bound = sorted(active.keys() - LEFT_OUT)
    offered = [key for key in bound if active[key].binding.show]
    return rng.choice(offered if offered and rng.random() < 0.5 else [*bound, *"12y"])


async def one_step(pilot, rng):
    app, chance = pilot.app, rng.random()
    if strays(app):
        await pilot.press("escape")
    elif chance < 0.02:
        await pilot.resize_terminal(*rng.choice(SIZES))
    elif chance < 0.12:
        x, y = rng.randrange(app.size.width), rng.randrange(app.size.height - 1)
        await pilot.click(offset=(x, y), times=rng.choice((1, 1, 2)))
    elif getattr(app.tab, "prompt", None) and len(app.screen_stack) == 1:
        keys = [answer.key for answer in app.tab.prompt.answers if answer.key]
        await pilot.press(rng.choice([*keys, *keys, "enter", "down", "escape"]))
    elif getattr(app.screen, "prompt", None):
        keys = [answer.key for answer in app.screen.prompt.answers if answer.key]
        await pilot.press(rng.choice([*keys, "enter", "escape"]))
    elif isinstance(app.focused, Input) and chance < 0.6:
        await burst(pilot, *rng.choice(TEXTS), "enter")
    elif chance < 0.45 or isinstance(app.focused, Input):
        await pilot.press(rng.choice(MOVES))
    else:
        await pilot.press(a_bound_key(app.screen, rng))


async def back_out(pilot):
    """Out of every dialog and question, even one that asks before it closes."""
    for _ in range(6):
        await pilot.press("escape")
        if isinstance(pilot.app.screen, Confirm):
            await pilot.press("y")
        elif isinstance(pilot.app.screen, PlayersScreen):
            await pilot.press("v")


def deep_in_play(session, rng):
    """Some way into a campaign and a dungeon, with monsters about in both."""
    play(session, rng, 80)
    quest_with_a_fight(session)
    play_some(session, rng, 10)
    dungeon_with_a_fight(session)


def blows(state):
    """How many deeds of each game have been attacks, or have had dice thrown for them."""
    deeds = state.quest.play.deeds if state.quest else ()
    story = state.dungeon.story if state.dungeon else ()
    return {
        "quest": sum(isinstance(deed.attempt, Strike) for deed in deeds),
        "dungeon": sum(isinstance(deed, DungeonDeed) and bool(deed.dice) for deed in story),
    }


async def what_a_step_does(pilot, rng):
    """The topic of each action that one step makes, and any blow. Undoing and redoing are none."""
    session = pilot.app.runner.session
    known, before = len(session.timeline.entries), blows(session.state)
    await one_step(pilot, rng)
    if pilot.app.runner.session is not session:
        return []
    topics = [entry.topic for entry in session.timeline.entries[known:] if entry.verb == "act"]
    games = [game for game, count in blows(session.state).items() if count == before[game] + 1]
    return [*topics, *(f"{game} blow" for game in games if game in topics)]


async def monkey(seed, steps, haunt=(), deep=False, tabs=TABS):
    """Counts the tabs and screens that it was on, and what its random steps alone did.

    It goes round the `tabs`, or keeps going back by the keys of its `haunt`.
    """
    rng = random.Random(seed)
    # Two folders down, so that a double click on ".." stays inside.
    folder = Path(f"{seed}/inside")
    folder.mkdir(parents=True)
    with chdir(folder):
        Path("pack.json").write_text(pack(), encoding="utf-8")
        session = locating.open_or_create(locating.named(f"monkey {seed}"), seed=seed)
        if deep:
            deep_in_play(session, rng)
        async with console(session, settings=Settings(page_host="127.0.0.1")) as pilot:
            runner, reached = pilot.app.runner, Counter()
            for step in range(steps):
                tab = tabs[(seed + step // STEPS_ON_A_TAB) % len(tabs)]
                has_wandered = not haunt and type(pilot.app.tab).__name__ != f"{tab.title()}Tab"
                if step % STEPS_ON_A_TAB == 0 or has_wandered:
                    await back_out(pilot)
                    await pilot.press(*(haunt or str(TABS.index(tab) + 1)))
                elif haunt and len(pilot.app.screen_stack) == 1:
                    await pilot.press(*haunt)
                reached.update(type(part).__name__ for part in (pilot.app.tab, pilot.app.screen))
                reached.update(await what_a_step_does(pilot, rng))
        with runner.session:
            assert reopened(runner.session) == runner.session.state
    return reached


async def lacking(wanted, steps, tries=12, **habits):
    """What of some counts is still not reached after so many monkeys, each with the next seed.

    Any change of keys sends a seed elsewhere. That changes only how many monkeys it takes.
    """
    wanted = Counter(wanted)
    for seed in range(tries):
        wanted -= await monkey(seed, steps, **habits)
        if not wanted:
            break
    return dict(wanted)


if __name__ == "__main__":
    ifaddr.get_adapters = list  # So that no stray key puts the players' page on the network.
    first, _, last = sys.argv[1].partition("-")
    for seed in range(int(first), int(last or first) + 1):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            os.environ["GMSCREEN_HOME"] = folder
            reached = asyncio.run(monkey(seed, int(sys.argv[2]), deep=seed % 4 > 0))
            print(seed, sorted(reached), flush=True)
