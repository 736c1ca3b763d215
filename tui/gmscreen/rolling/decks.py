"""Drawing without replacement, where what is held is simply what stands in the roll tree."""

from collections.abc import Iterable, Sequence

from gmscreen.rolling.tables import Table
from gmscreen.rolling.tree import Roll, parent


def cards_left(
    deck: Table, drawn: Iterable[Roll], address: str, copies: Sequence[int] = ()
) -> list[int]:
    """How many copies of each card can be drawn at an address, given the cards drawn elsewhere.

    An empty deck is reshuffled, but a hand never holds more copies of a card than the deck has.
    With `copies`, the deck has only so many of each card.
    """
    copies = copies or deck.weights
    rows_by_face: dict[str, list[int]] = {}
    for index, row in enumerate(deck.rows):
        rows_by_face.setdefault(row.text, []).append(index)
    held = [0] * len(deck.rows)
    in_hand = [0] * len(deck.rows)
    hand = parent(address)
    for roll in drawn:
        # A card is known by its face, because its place in the deck changes with the table file.
        alike = rows_by_face.get(roll.row.text)
        if not alike or roll.row.returns:
            continue
        index = roll.total - 1
        if index not in alike:
            index = max(alike, key=lambda row: copies[row] - held[row])
        held[index] += 1
        if parent(roll.address) == hand:
            in_hand[index] += 1
    shuffles = sum(held) // sum(copies) + 1
    in_deck = _remaining(copies, held, shuffles)
    not_in_hand = _remaining(copies, in_hand)
    in_both = list(map(min, in_deck, not_in_hand))
    if any(in_both):
        return in_both
    if any(not_in_hand):
        return not_in_hand
    return in_deck


def _remaining(copies: Sequence[int], out: Sequence[int], shuffles: int = 1) -> list[int]:
    return [max(0, count * shuffles - gone) for count, gone in zip(copies, out, strict=True)]
