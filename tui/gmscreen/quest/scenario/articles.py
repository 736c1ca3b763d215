"""A piece in a sentence. A figure with a name of its own takes no article."""

from gmscreen.base.words import with_article
from gmscreen.quest.scenario.parts import Piece


def is_someone(piece: Piece) -> bool:
    """Whether it is a figure with a name of its own."""
    return piece.kind in ("monster", "ally") and piece.has_own_name


def definite(piece: Piece) -> str:
    """Such as "the Orc", or "Grak"."""
    return piece.name if is_someone(piece) else f"the {piece.name}"


def indefinite(piece: Piece) -> str:
    """Such as "an Orc", or "Grak"."""
    return piece.name if is_someone(piece) else with_article(piece.name)
