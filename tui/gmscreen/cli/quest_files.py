"""What `import` and `playtest` share: either may be given a quest's file, or something else."""

from pathlib import Path

import click

board = click.option(
    "--board",
    type=click.IntRange(min=1),
    metavar="N",
    help="Which board of a HeroScribe quest that has several.",
)


def is_meant(file: Path, board: int | None) -> bool:
    """Whether a file is to be read as a quest, be it a sound one or not."""
    from gmscreen.formats import importing

    if board or file.suffix.lower() in importing.QUEST_SUFFIXES:
        return True
    return importing.holds_a_quest(file)
