"""Losing and regaining Body, which stays between 0 and a figure's full Body."""

from gmscreen.rules.registry import rule


@rule
def body_lost(body: int, damage: int) -> int:
    """How much of its present Body some damage takes from a figure."""
    return min(damage, body)


@rule
def body_missing(body: int, full_body: int) -> int:
    """How much healing a figure can use."""
    return full_body - body


@rule
def body_regained(body: int, full_body: int, healing: int) -> int:
    """How much of some healing counts."""
    return min(healing, body_missing(body, full_body))
