"""The entry point: it joins the command line to the console, which know nothing of each other."""

from pathlib import Path

from gmscreen.cli.main import run


def open_console(session: str | None, seed: int | None, tables: tuple[Path, ...]) -> None:
    """Run the GM's console."""
    from gmscreen.app.launch import launch

    launch(session, seed, tables)


def main() -> None:
    """Run the `gmscreen` command."""
    run(open_console)


if __name__ == "__main__":
    main()
