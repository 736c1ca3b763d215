"""A page on this computer alone, the games to show on it, and ways to watch it."""

import asyncio
import json
import shutil
from contextlib import asynccontextmanager
from functools import partial

from playwright.async_api import async_playwright

from gmscreen.dungeon import foes
from gmscreen.quest.play.events import Strike
from gmscreen.quest.play.figures import living_monsters
from gmscreen.quest.play.sight import ways_on
from gmscreen.session.actions import dungeon_fights, dungeons, fighting, playing
from gmscreen.session.projector import Projector
from gmscreen.web.site import Site
from tests.helpers import roll_quest, told

LOOPBACK = "127.0.0.1"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
TABLET = {"viewport": {"width": 820, "height": 1180}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1920, "height": 1080}}


class Stage:
    """A session and its page."""

    def __init__(self, session):
        self.session = session
        self.site = Site()
        self.projector = Projector()

    def publish(self):
        self.site.show(self.projector.page(self.session))

    def do(self, action, **arguments):
        entry = self.session.do(partial(action, **arguments), insist=True)
        self.publish()
        return entry


@asynccontextmanager
async def staged(session, port=0):
    stage = Stage(session)
    stage.publish()
    await stage.site.start(LOOPBACK, port)
    try:
        yield stage
    finally:
        await stage.site.stop()


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        await browser.close()


async def opened(browser, url, device, **options):
    """The page once it is in touch. Its `faults` are the browser's complaints."""
    page = await browser.new_page(**device, reduced_motion="reduce", **options)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda message: page.faults.append(message.text))
    await page.goto(url)
    await page.wait_for_selector("h1")
    return page


async def next_parts(response):
    """The next change on an event stream."""
    async with asyncio.timeout(20):
        while True:
            event = await response.content.readuntil(b"\n\n", max_size=2**24)
            if not event.startswith(b"event: beat"):
                return json.loads(event.removeprefix(b"data: "))


def go_on(session, doors=1):
    for _ in range(doors):
        quest = session.state.quest
        way = ways_on(quest.board, quest.scenario, quest.play)[0]
        session.do(partial(playing.go_through, id=way.id), insist=True)


def quest_with_a_fight(session, seed=21, doors=9):
    """Some rooms explored, and a monster in sight."""
    roll_quest(session, "16", seed)
    session.do(playing.start)
    go_on(session, doors)
    while not living_monsters(session.state.quest):
        go_on(session)


def strike(session, hero=0, by_monster=False):
    quest = session.state.quest
    ids = [quest.play.heroes[hero].id, living_monsters(quest)[-1].id]
    attacker, defender = reversed(ids) if by_monster else ids
    tried = Strike(attacker=attacker, defender=defender)
    return session.do(partial(fighting.fight, tried=tried), insist=True)


def dungeon_with_a_fight(session, seed=3, tiles=5):
    session.do(partial(dungeons.new, seed=seed))
    while len(session.state.dungeon.tiles) < tiles or not foes.in_the_fight(session.state.dungeon):
        door = session.state.dungeon.closed_doors[-1]
        session.do(partial(dungeons.open_door, id=door), insist=True)


def blow(session, **faces):
    dungeon = session.state.dungeon
    by, target = next(iter(dungeon.warriors)), foes.in_the_fight(dungeon)[0].id
    action = partial(dungeon_fights.strike, by=by, target=target)
    return session.do(told(action, **faces) if faces else action, insist=True)
