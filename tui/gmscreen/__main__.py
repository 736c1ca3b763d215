"""The entry point: it joins the command line to the console, which know nothing of each other."""

import atexit
import gc
import os
from pathlib import Path


class LazyScreens:
    """Imports Textual only when a screen is wanted."""

    def console(self, session: str | None, seed: int | None, tables: tuple[Path, ...]) -> None:
        """Run the GM's console."""
        from gmscreen.app.launch import launch

        launch(session, seed, tables)

    def players(self, session: str) -> None:
        """Run the players' window."""
        from gmscreen.app.launch import launch_players

        launch_players(session)


def main() -> None:
    """Run the `gmscreen` command."""
    # Start-up makes many objects and no garbage, so Python's usual collecting only wastes time.
    gc.set_threshold(200_000)
    # Nor is there any use in collecting at the exit.
    atexit.register(gc.freeze)
    # Textual holds a repaint until its next frame, which at 60 a second is half a key's budget.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    # Looking for Pydantic plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    from gmscreen.cli.main import run

    run(LazyScreens())


if __name__ == "__main__":
    main()
