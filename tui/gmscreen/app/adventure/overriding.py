"""The dialogs behind pick, real dice and edit, for an entry of any roll tree."""

from collections.abc import Callable, Mapping
from functools import partial

from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.runner import ActionRunner, dice_prompt
from gmscreen.base.errors import GmError
from gmscreen.base.words import number
from gmscreen.rolling.dice import parse_dice
from gmscreen.rolling.editing import SAY, TEXT, edited, fields_of, is_briefing
from gmscreen.rolling.overrides import Edit, Override, Pick, RealDice, Reroll
from gmscreen.rolling.tables import Row
from gmscreen.rolling.tree import Roll
from gmscreen.session.actions import entries
from gmscreen.session.actions.context import Action

EDIT_ABOUT = "An edit locks the entry, so that no reroll undoes it."
BLANKS_ABOUT = " The quest fills in {goal} and {foes}."


def overriding(change: Override, then_lock: bool = False) -> Action:
    """The action that applies an override."""
    return partial(entries.override, change=change, then_lock=then_lock)


def reroll(runner: ActionRunner, address: str) -> None:
    """Reroll an entry or a heading."""
    runner.do(overriding(Reroll(address)))


def pick(runner: ActionRunner, roll: Roll) -> None:
    """Choose a row of the entry's table, or a total for bare dice."""
    if roll.table is None:
        _ask_total(runner, roll, then_lock=False)
        return
    table = runner.session.game_data.library[roll.table]
    totals = {index: total for total, index in reversed(table.index_by_total.items())}
    rows = [(index, row) for index, row in enumerate(table.rows) if not row.reroll]
    choices = [
        Choice(overriding(Pick(roll.address, totals[index])), row.text, row.on)
        for index, row in rows
    ]
    start = next(
        (at for at, (index, _) in enumerate(rows) if index == table.index_for(roll.total)), 0
    )
    runner.choose(f"Pick: {roll.label}", choices, start)


def real_dice(runner: ActionRunner, roll: Roll) -> None:
    """Type the faces of dice thrown at the table."""
    table = runner.session.game_data.library.find(roll.table or "")
    notation = table.dice if table else roll.notation
    if not notation or not (dice := parse_dice(notation)).dice:
        raise GmError("This entry is not rolled with dice. Press p to pick it.")
    title = f"Real dice: {roll.label}"
    runner.ask(
        title,
        {"Dice": ""},
        lambda text: overriding(RealDice(roll.address, dice.read(text))),
        about=dice_prompt(dice),
    )


def edit(
    runner: ActionRunner,
    roll: Roll,
    extra: Mapping[str, str] | None = None,
    apply: Callable[[Row, str], Row] | None = None,
) -> None:
    """Retype an entry. One `extra` field, if it is changed, is worked into the row by `apply`."""
    if roll.table is None:
        _ask_total(runner, roll, then_lock=True)
        return
    if is_briefing(roll.row):
        _edit_briefing(runner, roll)
        return
    own = {
        name: text
        for name, text in fields_of(roll.row).items()
        if not (extra and name == "Monster")
    }

    def action_for(*values: str) -> Action:
        row = edited(roll.row, dict(zip(own, values, strict=False)))
        if extra and apply and values[-1] not in extra.values():
            worked = apply(row, values[-1])
            row = worked if row.text == roll.row.text else worked.but(text=row.text)
        return overriding(Edit(roll.address, row))

    runner.ask(
        f"Edit: {roll.label}",
        {**own, **(extra or {})},
        action_for,
        about=EDIT_ABOUT + BLANKS_ABOUT * any("{" in text for text in own.values()),
        prose=(TEXT, SAY),
    )


def _edit_briefing(runner: ActionRunner, roll: Roll) -> None:
    from gmscreen.app.dialogs.editor import Editor

    def read(text: str) -> Action:
        return runner.tried(overriding(Edit(roll.address, edited(roll.row, {TEXT: text}))))

    runner.open(
        Editor(f"Edit: {roll.label}", roll.text, read, EDIT_ABOUT + BLANKS_ABOUT), runner.do
    )


def _ask_total(runner: ActionRunner, roll: Roll, then_lock: bool) -> None:
    low, high = parse_dice(roll.notation).bounds

    def action_for(text: str) -> Action:
        return overriding(Pick(roll.address, number(text, "The total", low, high)), then_lock)

    runner.ask(
        roll.label,
        {"Total": str(roll.total)},
        action_for,
        about=f"{roll.notation} gives {low} to {high}.",
    )
