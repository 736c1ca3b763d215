"""Asking for dice that were thrown at the table."""

from typing import TYPE_CHECKING

from gmscreen.rolling.dice import Dice
from gmscreen.rolling.roller import DiceNeeded, Throws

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


async def ask_throw(runner: "ActionRunner", need: DiceNeeded) -> Throws:
    """The faces for one roll, by its address: None if the console is to roll them."""

    def read(text: str) -> Throws:
        faces = need.dice.read(text) if text else None
        return {need.address: faces}

    place = " ".join(need.address.split("/")[1:3])
    about = f"{dice_prompt(need.dice)} Leave it empty to let the console roll."
    title = f"{need.label} · {place}"
    return await runner.form(title, {"Dice": ""}, read, about=about, problem=need.refusal)
