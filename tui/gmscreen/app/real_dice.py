"""Asking for dice that were thrown at the table."""

from typing import TYPE_CHECKING

from gmscreen.rolling.dice import Dice
from gmscreen.rolling.questions import Question, Reply

if TYPE_CHECKING:
    from gmscreen.app.runner import ActionRunner

EXAMPLE_FACES = "342516"


def dice_prompt(dice: Dice) -> str:
    """What to throw, and how to type it."""
    count = len(dice.dice)
    if count == 1:
        return f"{dice.notation}: throw one die and type the number it shows."
    example = " ".join(EXAMPLE_FACES[:count])
    return f"{dice.notation}: throw {count} dice and type the numbers they show, such as {example}."


async def ask_throw(runner: "ActionRunner", question: Question) -> Reply:
    """The faces or the count of a throw, typed in a form."""
    about = "Leave it empty to let the console roll."
    title = question.text
    if question.dice:
        about = f"{dice_prompt(question.dice)} {about}"
    if question.kind == "roll":
        title += f" · {' '.join(question.key.split('/')[1:3])}"
    fields = {"Dice" if question.dice else "Rolled": ""}
    return await runner.form(title, fields, question.thrown, about=about, problem=question.problem)
