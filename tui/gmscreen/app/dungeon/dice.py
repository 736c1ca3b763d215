"""Doing a deed whose dice the players throw, with a key for each die."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from gmscreen.app.real_dice import ask_throw
from gmscreen.app.table.prompt import Answer, digits
from gmscreen.app.table.tab import TableTab
from gmscreen.base.errors import Objection
from gmscreen.rolling.dice import Dice
from gmscreen.rolling.roller import DiceNeeded
from gmscreen.session.actions.context import Decision

T = TypeVar("T")
FACES = range(1, 7)
CONSOLE = "space"


async def do_with_dice(
    table: TableTab, deed: Callable[..., Decision], other: Answer[T] | None = None
) -> T | None:
    """Ask for each roll until the console is told to roll the rest. Only then is it recorded.

    Until a die is typed the GM may give the `other` answer, whose value is then returned.
    """
    typed: dict[str, tuple[int, ...] | None] = {}
    console_rolls = False
    insist = False
    while True:
        try:
            table.runner.do_once(partial(deed, typed=dict(typed)), insist)
            return None
        except Objection as objection:
            await table.runner.confirm(str(objection), "Do it anyway")
            insist = True
        except DiceNeeded as need:
            if console_rolls:
                typed[need.address] = None
                continue
            if not _are_plain_d6(need.dice):
                typed |= await ask_throw(table.runner, need)
                continue
            others = [other] if other and not typed else []
            faces = await _ask_faces(table, need, others)
            if other and faces == other.key:
                return other.value
            console_rolls = faces == CONSOLE
            typed[need.address] = None if console_rolls else tuple(map(int, faces))


def _are_plain_d6(dice: Dice) -> bool:
    """Whether the keys 1 to 6 can give every die, and each is then a face that counts."""
    return all(len(die.worth) == len(FACES) and None not in die.worth for die in dice.dice)


async def _ask_faces(table: TableTab, need: DiceNeeded, others: Sequence[Answer[T]]) -> str:
    """The faces as digits, or else the key that was pressed in their place."""
    answers = [Answer(key, key) for key in (*map(str, FACES), CONSOLE)]
    answers.append(Answer(CONSOLE, "enter"))
    answers += [Answer(other.key, other.key) for other in others]
    hints = [(digits(FACES), "as rolled"), (CONSOLE, "the console rolls")]
    hints += [(other.key, other.text) for other in others]
    faces = ""
    while len(faces) < len(need.dice.dice):
        so_far = "".join(f"{face} and " for face in faces)
        key = await table.ask(f"{need.label}. {need.dice.notation}: {so_far}?", answers, hints)
        if not key.isdigit():
            return key
        faces += key
    return faces
