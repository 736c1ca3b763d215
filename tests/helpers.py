"""Small things that many tests need."""

import asyncio
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import replace
from fractions import Fraction
from functools import partial

from textual.events import Key

from gmscreen.app.console import Console
from gmscreen.rolling.questions import Answers, Unanswered
from gmscreen.session.actions import overriding, playing, quests, room_monsters
from gmscreen.session.files import locating
from gmscreen.session.game_data import shipped_library
from gmscreen.session.settings import Settings

SIZES = [(80, 24), (140, 42)]
AWKWARD_NAMES = ["Grak [/", "Orc [boss]", "=1+1", "<b>x", "a|b", "Þórr ☠"]


def roll_quest(session, size="4D6-2", seed=None):
    session.do(partial(quests.new, size=size, seed=seed, stride="all"))
    return session.state.quest


def meet(session, crowd):
    """A quest of 22 rooms in play, with room K revealed and these monsters in it."""
    roll_quest(session, "22")
    session.do(partial(room_monsters.set_monsters, area="K", text=crowd), insist=True)
    session.do(partial(playing.reveal, letter="K"))


def override(session, change, insist=False):
    return session.do(partial(overriding.override, change=change), insist)


def answering(session, action, answer, insist=False, thrown_by="everyone"):
    """Do an action, with `answer` giving the text for each question that it asks."""
    answers = Answers(thrown_by=thrown_by)
    while True:
        try:
            return session.do(action, insist, answers)
        except Unanswered as asked:
            answers = answers.plus({asked.question.key: answer(asked.question)})


def told(action, **given):
    """An action that has its answers already."""
    return lambda context: action(replace(context, answers=Answers(given, "players")))


def reopened(session):
    """The state that a fresh process would fold from the file."""
    return locating.open_session(session.path).state


def odds_of(table_id):
    """Each row text's exact probability."""
    table = shipped_library()[table_id]
    odds = Counter()
    for row, weight in zip(table.rows, table.weights, strict=True):
        odds[row.text] += Fraction(weight, sum(table.weights))
    return +odds


def odds_from(die, rows):
    """The same for an icepool die and {text: totals}. Totals that no row has are rolled again."""
    ways = {text: sum(die.quantity(total) for total in totals) for text, totals in rows.items()}
    return {text: Fraction(count, sum(ways.values())) for text, count in ways.items()}


def span(low, high):
    return list(range(low, high + 1))


@asynccontextmanager
async def console(session, size=(80, 24), settings=None):
    """Unless it is given settings, its GM has chosen to keep score before."""
    settings = settings or Settings(way="score")
    async with Console(session, settings).run_test(size=size, notifications=True) as pilot:
        pilot.press = partial(_press_and_wait, pilot, pilot.press)
        await pilot.pause()
        yield pilot


async def _press_and_wait(pilot, press, *keys):
    """Pilot guesses that a key is done with when the process is idle. The console knows."""
    for key in keys:
        await press(key)
        await pilot.app.typeahead.idle.wait()


async def burst(pilot, *keys):
    """Send keys all at once, as a quick typist or a script does."""
    for key in keys:
        character = key if len(key) == 1 else None
        pilot.app.post_message(Key(key, character))
    await pilot.pause()
    await pilot.app.typeahead.idle.wait()


async def screen(pilot):
    """The text on screen."""
    await pilot.pause()
    await pilot.pause()
    strips = pilot.app.screen._compositor.render_strips()
    return "\n".join(strip.text for strip in strips).replace("\xa0", " ")


async def click_text(pilot, text, shift=0):
    """Click where some text first is on screen, or so many columns right of that."""
    lines = (await screen(pilot)).splitlines()
    y = next(y for y, line in enumerate(lines) if text in line)
    x = lines[y].index(text) + shift
    widget, region = pilot.app.get_widget_at(x, y)
    await pilot.click(widget, offset=(x - region.x, y - region.y))
    await pilot.pause()


async def fill(pilot, text):
    """Replace the focused field's text and press Enter."""
    await burst(pilot, "ctrl+e", "ctrl+u", *text, "enter")
    await pilot.pause()


def _background_work(app):
    """The workers that will end by themselves. An interview may be waiting for an answer."""
    return [
        worker for worker in app.workers if not worker.is_finished and worker.group != "interviews"
    ]


async def settled(pilot):
    """The text on screen once the work in the background is done."""
    await pilot.pause()
    while _background_work(pilot.app) or pilot.app.interviews.busy:
        waits = [worker.wait() for worker in _background_work(pilot.app)]
        await asyncio.gather(*waits, return_exceptions=True)
        await pilot.pause()
    return await screen(pilot)


async def until(pilot, condition):
    """Let the app run until something holds."""
    while not condition():
        await pilot.pause()


async def answer(pilot, key, text):
    """Press a key that opens a dialog, and fill that in."""
    await pilot.press(key)
    await fill(pilot, text)
