"""Regenerates the picture of the players' page, in Chromium: `python -m screenshots.page`."""

import asyncio
import io
import os
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from gmscreen.session.files import locating
from tests.web.stage import PHONE, chromium, opened, quest_with_a_fight, staged, strike

TV = {"viewport": {"width": 1500, "height": 844}}
BEZEL = 12
GAP = 28


async def make(path: Path) -> None:
    """Play up to a fight, and save a TV and a phone side by side."""
    with locating.open_or_create(locating.named("Friday night"), seed=21) as session:
        quest_with_a_fight(session)
        for hero in (3, 1, 0, 2):
            strike(session, hero, by_monster=True)
        strike(session)
        async with staged(session) as stage, chromium() as browser:
            tv = await opened(browser, stage.site.url, TV)
            phone = await opened(browser, stage.site.url + "#hero=Elf", PHONE)
            shots = [await page.screenshot() for page in (tv, phone)]
    left, right = (ImageOps.expand(Image.open(io.BytesIO(shot)), BEZEL, "#333") for shot in shots)
    picture = Image.new("RGBA", (left.width + GAP + right.width, left.height))
    picture.paste(left)
    picture.paste(right, (left.width + GAP, 0))
    picture.save(path, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMSCREEN_HOME"] = home
        asyncio.run(make(Path(__file__).with_name("players-page.png")))
