"""Regenerates the screenshots from the real app, with fixed seeds: `python -m screenshots.make`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from gmscreen.session.files import locating
from tests.helpers import console, settled

SEED = 21
TEAMS = ["3", "F", "right", "A", *"dread warrior, 2 goblins, mummy", "enter", "left"]
# Each scene is its file's name and the keys that lead to it from the one before.
SCENES = {
    "quest-rolling": [*"sssooo", "space"],
    "playtest": ["f", "W"],
    "quest-playing": ["escape", "P", *["space"] * 10, *"o1a1a2"],
    "players": ["v"],
    "dungeon": ["v", "2", *["space"] * 8, "w"],
    "teams": [*TEAMS, "w", *"battle", "enter", "escape", "end", "enter", *["down"] * 14],
    "battle": ["C", *["down"] * 4, "7", "enter", "space", "J", "3", "enter"],
    "history": ["5", *["up"] * 18],
    "party": ["1", "C", "w", "escape"],
}


def portable(svg: str) -> str:
    """A picture that loads no font from elsewhere, and keeps its spaces in any viewer."""
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("<svg ", '<svg xml:space="preserve" ', 1)


async def make(folder: Path) -> None:
    """Play the scenes, and save a picture of each."""
    with locating.open_or_create(locating.named("Friday night"), seed=SEED) as session:
        session.clock = lambda: "2027-01-08T20:15:00+00:00"
        async with console(session, (140, 42)) as pilot:
            for name, keys in SCENES.items():
                for key in keys:
                    await pilot.press(key)
                    await settled(pilot)
                pilot.app.tab.status.flash("")
                await pilot.pause(0.2)
                picture = portable(pilot.app.export_screenshot())
                (folder / f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMSCREEN_HOME"] = home
        asyncio.run(make(Path(__file__).parent))
