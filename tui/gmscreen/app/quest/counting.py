"""Asking what the dice at the table show."""

from collections.abc import Sequence
from typing import TypeVar

from gmscreen.app.table.prompt import Answer, digits
from gmscreen.app.table.tab import TableTab
from gmscreen.base.words import number
from gmscreen.quest.play.attacks import GLYPHS
from gmscreen.quest.play.doing import SOUGHT, CountNeeded

T = TypeVar("T")
MOST_BY_ONE_KEY = 9


async def ask_count(
    table: TableTab, need: CountNeeded, lead: str, others: Sequence[Answer[T]] = ()
) -> int | T | None:
    """The count, None if the console is to roll, or the value of one of the other answers.

    `lead` is the words before the number of dice.
    """
    dice = "1 die" if need.dice == 1 else f"{need.dice} dice"
    sought = f"{SOUGHT[need.symbol].capitalize()} {GLYPHS.get(need.symbol, '')}".strip()
    title = f"{lead}{dice}. {sought}?"
    if need.most > MOST_BY_ONE_KEY:
        return await _ask_large_count(table, need, title)
    counts = range(need.least, need.most + 1)
    answers: list[Answer[int | T | None]] = [Answer(None, "space"), Answer(None, "enter")]
    answers += [Answer(count, str(count)) for count in counts]
    answers += [Answer(other.value, other.key) for other in others]
    hints = [(digits(counts), "as rolled"), ("space", "the console rolls")]
    hints += [(other.key, other.about) for other in others]
    return await table.ask(title, answers, hints, need.so_far)


async def _ask_large_count(table: TableTab, need: CountNeeded, title: str) -> int | None:
    def read(text: str) -> list[int]:
        return [number(text, "The count", need.least, need.most)] if text.strip() else []

    about = "Leave it empty to let the console roll."
    typed = await table.runner.form(title, {"Rolled": ""}, read, about=about)
    return typed[0] if typed else None
