"""The page in a real Chromium."""

import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from gmscreen.session.actions import campaign, dungeons, playing, tray
from tests.helpers import roll_quest
from tests.web.stage import (
    CHROMIUM,
    PHONE,
    TV,
    blow,
    chromium,
    dungeon_with_a_fight,
    go_on,
    opened,
    quest_with_a_fight,
    staged,
    strike,
)

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed"),
    pytest.mark.asyncio(loop_scope="module"),
]
expect.set_options(timeout=20_000)
MARKUP = "<img src=x>\"'&amp;"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def browser(running):
    yield running
    for context in running.contexts:
        await context.close()


async def view_box(page):
    text = await page.get_attribute("#map svg", "viewBox")
    return [float(number) for number in text.split(",")]


@pytest.mark.parametrize("device", [PHONE, TV], ids=["phone", "tv"])
async def test_it_fits_and_follows_both_games_undo_included(session, browser, device):
    quest_with_a_fight(session)
    async with staged(session) as stage:
        page = await opened(browser, stage.site.url, device)
        for selector in ("#map", ".latest", "#party button:last-child"):
            await expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        await expect(page.locator(".briefing")).to_have_text(
            session.state.quest.scenario.story.opening
        )

        before = await page.text_content(".latest")
        told = strike(session).label
        stage.publish()
        await expect(page.locator(".latest")).to_have_text(told)
        await expect(page.locator("#news figure").first.locator(".die")).to_have_count(3)
        session.undo()
        stage.publish()
        await expect(page.locator(".latest")).to_have_text(before)
        await expect(page.locator(".die")).to_have_count(0)

        dungeon_with_a_fight(session)
        blow(session)
        stage.publish()
        await expect(page.locator("#news .die.pips").first).to_be_in_viewport()
        await page.click("#party button")
        await expect(page.locator(".sheet:visible")).to_contain_text("Wounds")
        assert page.faults == []


async def test_a_sheet_stays_open_through_play_a_reload_and_the_armoury(session, browser):
    quest_with_a_fight(session)
    async with staged(session) as stage:
        page = await opened(browser, stage.site.url, PHONE)
        sheet = page.locator(".sheet:visible")
        await expect(sheet).to_have_count(0)
        await page.tap("#party button:has-text('Wizard')")
        await expect(sheet).to_contain_text("Genie")
        stage.do(tray.note, text="Look up", shown=True)
        await expect(page.locator(".slip")).to_be_in_viewport()
        await page.reload()
        stage.do(campaign.finish, how="won")
        await expect(sheet).to_contain_text("75 gold")
        wares = page.locator(".wares li")
        await expect(
            wares.filter(has_text="Staff").get_by_text("25 gold short").last
        ).to_be_visible()
        await expect(wares.filter(has_text="Helmet").locator(".bad:visible")).to_have_count(1)
        await page.tap("#party button:has-text('Wizard')")
        await expect(sheet).to_have_count(0)


async def test_the_map_follows_the_party_unless_it_is_pinched_or_dragged(session, browser):
    roll_quest(session, "16", 21)
    session.do(playing.start)
    async with staged(session) as stage:
        page = await opened(browser, stage.site.url, PHONE)
        touches = await page.context.new_cdp_session(page)

        async def gesture(*moments):
            for kind, fingers in zip(("Start", "Move", "End"), (*moments, ()), strict=True):
                await asyncio.sleep(0.1)  # Or it is a fling, which the next tap would only stop.
                points = [{"x": x, "y": 200, "id": id} for id, x in enumerate(fingers)]
                event = {"type": f"touch{kind}", "touchPoints": points}
                await touches.send("Input.dispatchTouchEvent", event)
            await expect(page.locator("#fit")).to_be_visible()
            return await view_box(page)

        whole = await view_box(page)
        pinched = await gesture((145, 245), (95, 295))
        assert pinched[2] == pytest.approx(whole[2] / 2, rel=0.02)
        dragged = await gesture((200,), (161,))
        assert dragged[0] - pinched[0] == pytest.approx(pinched[2] / 10, rel=0.02)

        go_on(session, 9)
        stage.publish()
        await expect(page.locator(".latest")).to_have_text(session.timeline.entries[-1].label)
        assert await view_box(page) == dragged
        await page.tap("#fit")
        await expect(page.locator("#fit")).to_be_hidden()
        assert (await view_box(page))[2] > whole[2]


@pytest.mark.parametrize("game", ["quest", "dungeon"])
async def test_another_adventure_is_framed_though_the_last_was_dragged(session, browser, game):
    if game == "quest":
        quest_with_a_fight(session)
    else:
        dungeon_with_a_fight(session)
    async with staged(session) as stage:
        page = await opened(browser, stage.site.url, TV)
        await page.mouse.move(300, 300)
        await page.mouse.down()
        await page.mouse.move(900, 700, steps=3)
        await page.mouse.up()
        await expect(page.locator("#fit")).to_be_visible()
        stage.do(dungeons.new, seed=8)
        await expect(page.locator("#fit")).to_be_hidden()
        fresh = await opened(browser, stage.site.url, TV)
        assert await view_box(page) == pytest.approx(await view_box(fresh))


SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


async def test_hidden_tabs_let_go_so_that_a_seventh_opens(session, browser):
    """A headless browser hides no tab by itself."""
    async with staged(session) as stage:
        context = await browser.new_context()
        for _ in range(7):
            page = await context.new_page()
            await page.goto(stage.site.url)
            await page.wait_for_selector("h1")
            await page.evaluate(SET_HIDDEN, True)
            await page.evaluate("dispatchEvent(new Event('online'))")
        stage.do(tray.note, text="Look up", shown=True)
        first = context.pages[0]
        await first.evaluate(SET_HIDDEN, False)
        await expect(first.locator(".slip")).to_have_text("Look up")
        await expect(page.locator(".slip")).to_have_count(0)


async def test_it_says_when_it_is_out_of_touch_and_catches_up_by_itself(session, browser):
    async with staged(session) as stage:
        page = await opened(browser, stage.site.url, PHONE)
        await expect(page.locator("#live")).to_be_visible()
    await expect(page.locator("#link")).to_contain_text("Out of touch")
    await expect(page.locator("#live")).to_be_hidden()
    quest_with_a_fight(session)
    async with staged(session, port=None) as stage:
        await expect(page.locator("#map svg")).to_be_visible()
        await expect(page.locator("#link")).to_be_hidden()
        stage.site.renew()
        await expect(page.locator("#link")).to_contain_text("Ask the GM for the new one")


async def test_a_connection_that_died_in_silence_is_replaced(session, browser):
    async with staged(session) as stage:
        page = await browser.new_page(**PHONE)
        await page.clock.install()
        await page.goto(stage.site.url)
        await page.wait_for_selector("h1")
        async with page.expect_request("**/events"):
            await page.clock.run_for(14_000)
        stage.do(tray.note, text="Awake", shown=True)
        await expect(page.locator(".slip")).to_have_text("Awake")


async def test_names_and_notes_stay_text(session, browser):
    quest_with_a_fight(session)
    async with staged(session) as stage:
        stage.do(campaign.retype, who="Elf", changes={"name": MARKUP})
        stage.do(tray.note, text=MARKUP, shown=True)
        strike(session, hero=2)
        stage.publish()
        page = await opened(browser, stage.site.url, TV)
        await page.click("#party button:nth-child(3)")
        for selector in (".slip", ".sheet:visible h2", "#news figcaption >> nth=0"):
            await expect(page.locator(selector)).to_have_text(MARKUP)
        assert await page.locator("img").count() == 0
        stage.do(campaign.finish)
        await expect(page.locator("#news .facts")).to_contain_text(MARKUP)
        assert await page.locator("img").count() == 0
        assert page.faults == []
