"""The ways to play, which govern what the console shows and asks."""

from typing import Literal, NamedTuple

WayToPlay = Literal["reveal", "score"]


class WayWords(NamedTuple):
    """What a way to play is called, and what it is in a line."""

    name: str
    about: str


WAYS: dict[WayToPlay, WayWords] = {
    "reveal": WayWords("Reveal only", "a key a door; fights stay on the table"),
    "score": WayWords("Keep score", "also blows, spells and sheets"),
}


def way_news(way: WayToPlay) -> str:
    """What the log says when the way changes."""
    return f"The way to play is now: {WAYS[way].name}."
