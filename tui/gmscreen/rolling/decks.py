"""Drawing without replacement, where what is held is simply what stands in the roll tree."""

from collections.abc import Iterable

from gmscreen.rolling.tables import Table
from gmscreen.rolling.tree import Roll, parent


def cards_left(deck: Table, drawn: Iterable[Roll], address: str) -> list[int]:
    """How many copies of each card can be drawn at an address, given the cards drawn elsewhere.

    An empty deck is reshuffled, but one hand never holds more copies of a card than the deck has.
    """
    rows = {row.text: index for index, row in enumerate(deck.rows)}
    held, in_hand = [0] * len(deck.rows), [0] * len(deck.rows)
    hand = parent(address)
    for roll in drawn:
        index = rows.get(roll.row.text)
        if index is not None and not roll.row.returns:
            held[index] += 1
            in_hand[index] += parent(roll.address) == hand
    shuffles = sum(held) // sum(deck.weights) + 1
    left = [max(0, copies * shuffles - out) for copies, out in zip(deck.weights, held, strict=True)]
    unheld = [max(0, copies - out) for copies, out in zip(deck.weights, in_hand, strict=True)]
    best = list(map(min, left, unheld))
    return best if any(best) else unheld if any(unheld) else left
