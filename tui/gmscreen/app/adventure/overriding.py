"""The dialogs behind pick, real dice and edit, for an entry of any roll tree."""

from collections.abc import Iterable
from functools import partial

from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.runner import ActionRunner, dice_prompt
from gmscreen.base.errors import GmError
from gmscreen.base.words import number
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.editing import SAY, TEXT, edited, fields_of, is_briefing
from gmscreen.rolling.overrides import Edit, Override, Pick, RealDice, Reroll
from gmscreen.rolling.tree import Roll
from gmscreen.session.actions.overriding import override
from gmscreen.session.decisions import Action

EDIT_ABOUT = "An edit locks the entry, so that no reroll undoes it."
BLANKS_ABOUT = " The quest fills in {goal} and {foes}."


def overriding(change: Override, then_lock: bool = False) -> Action:
    """The action that applies an override."""
    return partial(override, change=change, then_lock=then_lock)


def reroll(runner: ActionRunner, address: str) -> None:
    """Reroll an entry or a heading."""
    runner.do_now(overriding(Reroll(address)))


async def pick(runner: ActionRunner, roll: Roll) -> None:
    """Choose a row of the entry's table, or a total for bare dice."""
    if roll.table is None:
        await _ask_total(runner, roll, then_lock=False)
        return
    table = runner.session.game_data.library[roll.table]
    first_totals = {index: total for total, index in reversed(table.index_by_total.items())}
    choices: list[MenuItem[int]] = []
    start = 0
    for index, row in enumerate(table.rows):
        if row.reroll:
            continue
        if index == table.index_for(roll.total):
            start = len(choices)
        choices.append(MenuItem(first_totals[index], row.text, row.on))
    total = await runner.choose(f"Pick: {roll.label}", choices, start)
    await runner.do(overriding(Pick(roll.address, total)))


async def real_dice(runner: ActionRunner, roll: Roll) -> None:
    """Type the faces of dice thrown at the table."""
    table = runner.session.game_data.library.find(roll.table or "")
    notation = table.dice if table else roll.notation
    if not notation or not parse_dice(notation).dice:
        raise GmError("This entry is not rolled with dice. Press p to pick it.")
    dice = parse_dice(notation)

    def action_for(text: str) -> Action:
        return overriding(RealDice(roll.address, dice.read(text)))

    title = f"Real dice: {roll.label}"
    await runner.do_typed(title, {"Dice": ""}, action_for, about=dice_prompt(dice))


async def edit(runner: ActionRunner, roll: Roll) -> None:
    """Retype an entry."""
    if roll.table is None:
        await _ask_total(runner, roll, then_lock=True)
    elif is_briefing(roll.row):
        await _edit_briefing(runner, roll)
    else:
        await _edit_fields(runner, roll)


async def _edit_fields(runner: ActionRunner, roll: Roll) -> None:
    fields = fields_of(roll.row)

    def action_for(*texts: str) -> Action:
        row = edited(roll.row, dict(zip(fields, texts, strict=True)))
        return overriding(Edit(roll.address, row))

    about = EDIT_ABOUT
    if _has_blanks(fields.values()):
        about += BLANKS_ABOUT
    title = f"Edit: {roll.label}"
    await runner.do_typed(title, fields, action_for, about=about, prose=(TEXT, SAY))


def _has_blanks(texts: Iterable[str]) -> bool:
    return any("{" in text for text in texts)


async def _edit_briefing(runner: ActionRunner, roll: Roll) -> None:
    from gmscreen.app.dialogs.long_text import Editor

    def read(text: str) -> Action:
        row = edited(roll.row, {TEXT: text})
        return runner.tried(overriding(Edit(roll.address, row)))

    editor = Editor(f"Edit: {roll.label}", roll.text, read, EDIT_ABOUT + BLANKS_ABOUT)
    await runner.do(await runner.ask(editor))


async def _ask_total(runner: ActionRunner, roll: Roll, then_lock: bool) -> None:
    low, high = parse_dice(roll.notation).bounds

    def action_for(text: str) -> Action:
        total = number(text, "The total", low, high)
        return overriding(Pick(roll.address, total), then_lock)

    about = f"{roll.notation} gives {low} to {high}."
    await runner.do_typed(roll.label, {"Total": str(roll.total)}, action_for, about=about)
