"""A script as locked rolls, which the GM can edit, or unlock and reroll, like any others."""

from gmscreen.base.errors import GmError
from gmscreen.quest.generation.telling import MOTIVE_ADDRESS, motives_for
from gmscreen.quest.plan.sequel import Script
from gmscreen.quest.plan.steps import THEME, THEMES
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.library import Library
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import Table, TableRow
from gmscreen.rolling.tree import Roll


def scripted_rolls(script: Script, library: Library) -> dict[str, Roll]:
    """The theme that has the script's goal, and the script's words in place of the theme's."""
    theme = _theme_for(script, library[THEMES])
    motive = Row(text=script.motive, say=script.ending)
    rolls = [theme, _written(library[motives_for(script.goal)], MOTIVE_ADDRESS, motive)]
    words = {"title": script.title, "briefing": script.briefing}
    for phrase in theme.row.roll:
        table = library[parse_call(phrase).name]
        if table.each in words:
            row = TableRow(text=words[table.each]).as_rolled(table.each)
            rolls.append(_written(table, f"{THEME}/{table.segment}", row))
    return {roll.address: roll for roll in rolls}


def _theme_for(script: Script, themes: Table) -> Roll:
    for total, index in themes.index_by_total.items():
        row = themes.outcomes[index]
        if script.goal in row.gives.get("goal", ()):
            picked = _written(themes, THEME, row)
            return picked.but(total=total, how="picked", notation=themes.dice, origin=themes.origin)
    raise GmError(f"The story needs a row of {themes.id} whose `goal` is {script.goal}.")


def _written(table: Table, address: str, row: Row) -> Roll:
    return Roll(
        address=address,
        label=table.name,
        row=row,
        total=1,
        table=table.id,
        edition=table.edition,
        origin="added",
        how="edited",
        locked=True,
    )
