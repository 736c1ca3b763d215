"""Body as a bar, and the party as lines."""

from collections.abc import Sequence

from gmscreen.app.widgets.spans import Par, Span
from gmscreen.maps.scene import PartyMember

MAX_PIPS = 10


def body_bar(body: int, full: int, pips: int = MAX_PIPS) -> list[Span]:
    """A pip a point, scaled down when there are too many."""
    size = min(full, pips)
    filled = -(-body * size // full)
    ink = "bad" if 3 * body <= full else "good"
    return [
        (f"{body:>2}/{full:<2} ", "strong" if body else "bad"),
        ("■" * filled, ink),
        ("□" * (size - filled), "floor"),
    ]


def party_pars(party: Sequence[PartyMember]) -> list[Par]:
    """Each member's Body, then gold and finds."""
    width = min(14, max((len(member.name) for member in party), default=0))
    lines = []
    for member in party:
        spans = [(f"{member.name:<{width}} ", "strong")]
        if member.full:
            spans += body_bar(member.body, member.full)
        lines.append(Par(spans, wrap=False))
        holdings = [f"{member.gold} gold"] if member.gold else []
        holdings += member.finds
        if holdings:
            lines.append(Par([("  " + ", ".join(holdings), "treasure")], hang=2))
    return lines
