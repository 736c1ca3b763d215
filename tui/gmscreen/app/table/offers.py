"""The lines that every game lists for a selected figure or place."""

from collections.abc import Awaitable, Callable
from functools import partial

from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.footer import NEXT
from gmscreen.app.table.prompt import Answer, digits
from gmscreen.app.table.tab import TableTab

Offer = Answer[Callable[[], Awaitable[object]]]
Change = Callable[[int], Awaitable[object]]
"""Heals a figure by so much, or wounds it if that is below 0."""
POINTS = range(1, 10)
WOUNDING_HINT = (digits(POINTS), "wound by that much")


def tab_offer(table: TableTab, key: str, text: str, action: str) -> Offer:
    """One of the tab's own actions, under the key that it has there."""
    return Answer(partial(table.run_action, action), key, text)


def for_choices(table: TableTab) -> list[Offer]:
    """A line for each kind of choice, the likeliest first. A kind with no key shows its first."""
    offers: dict[str, Offer] = {}
    for choice in table.choices():
        keys = table.KINDS[choice.kind]
        if not offers and choice.kind == "door":
            offers["next"] = tab_offer(table, "space", "Open the next door", NEXT)
        if choice.is_due:
            offers[choice.label] = Answer(partial(table.take, choice), text=choice.label)
        elif keys.action:
            line = keys.line or choice.label
            offers.setdefault(keys.action, tab_offer(table, keys.key, line, keys.action))
        else:
            offers.setdefault(choice.kind, Answer(partial(table.take, choice), text=choice.label))
    return list(offers.values())


def followed_by(offers: list[Offer], others: list[Offer]) -> list[Offer]:
    """Some lines, and then those of the others whose keys they do not have."""
    keys = {offer.key for offer in offers}
    return offers + [other for other in others if other.key not in keys]


def wounding(row: FigureRow, change: Change, worst: str = "Kill") -> list[Offer]:
    """The digits, and the keys for the least and the most."""
    by_digit: list[Offer] = [Answer(partial(change, -points), str(points)) for points in POINTS]
    return [
        *by_digit,
        Answer(partial(change, -1), "-", "Wound by 1"),
        Answer(partial(change, -row.full), "x", worst),
    ]


def healing(table: TableTab, row: FigureRow, change: Change, unit: str) -> list[Offer]:
    """The plus key, with or without shift, which asks by how much."""

    async def heal() -> None:
        answers = [Answer(points, str(points)) for points in POINTS]
        hints = [(digits(POINTS), unit)]
        await change(await table.ask(f"Heal {row.name} by how much?", answers, hints))

    return [Answer(heal, "+", "Heal by 1-9"), Answer(heal, "=")]
