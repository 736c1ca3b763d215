"""Regenerates the screenshots from the real app, with fixed seeds: `python screenshots/make.py`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from gmscreen.app.console import Console
from gmscreen.session import shelf

SEED = 21
TEAMS = ["3", "F", "right", "A", *"dread warrior, 2 goblins, mummy", "enter", "left"]
# Each scene is its file's name and the keys that lead to it from the one before.
SCENES = {
    "quest-rolling": [*"sssooo", "space"],
    "quest-playing": ["f", "P", *["space"] * 9, "b", "down", "2", "escape", "home", *["down"] * 5],
    "players": ["v"],
    "dungeon": ["v", "2", *["space"] * 8, "w"],
    "teams": [*TEAMS, "w", *"battle", "enter", "escape", "end", "enter", *["down"] * 14],
    "battle": ["C", *["down"] * 4, "7", "enter", "space", "J", "3", "enter"],
    "history": ["5", *["up"] * 18],
}


async def main() -> None:
    with shelf.open_or_create(shelf.named("Friday night"), seed=SEED) as session:
        session.clock = lambda: "2027-01-08T20:15:00+00:00"
        async with Console(session).run_test(size=(140, 42)) as pilot:
            for name, keys in SCENES.items():
                for key in keys:
                    await pilot.press(key)
                    await pilot.app.workers.wait_for_complete()
                pilot.app.tab.status.flash("")
                await pilot.pause(0.2)
                # Without its web font, the picture loads nothing from elsewhere.
                picture = re.sub(r"@font-face \{.*?\}", "", pilot.app.export_screenshot(), flags=re.DOTALL)
                Path(__file__).with_name(f"{name}.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GMSCREEN_HOME"] = folder
        asyncio.run(main())
