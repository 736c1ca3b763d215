"""The lines that every game lists for a selected figure or place."""

from collections.abc import Awaitable, Callable
from functools import partial

from gmscreen.app.play.figure_rows import FigureRow
from gmscreen.app.play.keys import NEXT
from gmscreen.app.play.tab import PlayTab
from gmscreen.app.prompt import PromptItem, digits
from gmscreen.base.ways import WAYS
from gmscreen.session.decisions import Action, Decision

ActionItem = PromptItem[Callable[[], Awaitable[object]]]
Change = Callable[[int], Awaitable[object]]
"""Heals a figure by so much, or wounds it if that is below 0."""
POINTS = range(1, 10)
LIST_HINT = ("↑↓ enter", "choose")
WOUNDING_HINT = (digits(POINTS), "wound by that much")


def tab_offer(tab: PlayTab, key: str, text: str, action: str) -> ActionItem:
    """One of the tab's own actions, under the key that it has there."""
    return PromptItem(partial(tab.run_action, action), key, text)


def way_offer(tab: PlayTab) -> ActionItem:
    """The line that changes the way to play."""
    return tab_offer(tab, "V", f"Change to {WAYS[tab.other_way].name}", "change_way")


def for_choices(tab: PlayTab) -> list[ActionItem]:
    """A line for each kind of choice, the likeliest first. A kind with no key shows its first."""
    offers: dict[str, ActionItem] = {}
    for choice in tab.choices():
        keys = tab.KINDS[choice.kind]
        if not offers and choice.kind == "door":
            offers["next"] = tab_offer(tab, "space", "Open the next door", NEXT)
        if choice.is_due:
            offers[choice.label] = PromptItem(partial(tab.take, choice), text=choice.label)
        elif keys.action:
            line = keys.line or choice.label
            offers.setdefault(keys.action, tab_offer(tab, keys.key, line, keys.action))
        else:
            offers.setdefault(choice.kind, PromptItem(partial(tab.take, choice), text=choice.label))
    return list(offers.values())


def followed_by(offers: list[ActionItem], others: list[ActionItem]) -> list[ActionItem]:
    """Some lines, and then those of the others whose keys they do not have."""
    keys = {offer.key for offer in offers}
    return offers + [other for other in others if other.key not in keys]


def wounding(row: FigureRow, change: Change, worst: str = "Kill") -> list[ActionItem]:
    """The digits, and the keys for the least and the most."""
    by_digit: list[ActionItem] = [
        PromptItem(partial(change, -points), str(points)) for points in POINTS
    ]
    return [
        *by_digit,
        PromptItem(partial(change, -1), "-", "Wound by 1"),
        PromptItem(partial(change, -row.full), "x", worst),
    ]


def healing(tab: PlayTab, row: FigureRow, change: Change, unit: str) -> list[ActionItem]:
    """The plus key, with or without shift, which asks by how much."""

    async def heal() -> None:
        answers = [PromptItem(points, str(points)) for points in POINTS]
        hints = [(digits(POINTS), unit)]
        await change(await tab.ask(f"Heal {row.name} by how much?", answers, hints))

    return [PromptItem(heal, "+", "Heal by 1-9"), PromptItem(heal, "=")]


def marking(tab: PlayTab, row: FigureRow, mark: Callable[..., Decision]) -> ActionItem:
    """The line that puts any mark on a figure."""

    def action_for(text: str) -> Action:
        return partial(mark, id=row.id, text=text)

    about = "Such as: poisoned for 2 rounds. With no rounds, it lasts until a fight ends."
    ask = partial(tab.runner.do_typed, f"Mark {row.name}", {"Mark": ""}, action_for, about=about)
    return PromptItem(ask, "p", "Put a mark on")
