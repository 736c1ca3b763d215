"""The lines that every game lists for a selected figure or place."""

from collections.abc import Awaitable, Callable
from functools import partial

from gmscreen.app.table.figures import FigureRow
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


async def leaves_the_fight(table: TableTab, step: Offer) -> bool:
    """Ask whether a fight is to be left for a door. If not, its next `step` is taken.

    Space also rolls a blow's dice, and one too many must not show the players a room.
    """
    answers = [Answer(False, step.key, step.text), Answer(True, "space", "Open the door anyway")]
    if await table.ask("The fight is not over", answers, [("enter", "fights on")]):
        return True
    await step.value()
    return False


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
