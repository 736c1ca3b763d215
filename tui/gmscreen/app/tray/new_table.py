"""A table is pasted or typed on the left, and what is understood of it follows on the right."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Label

from gmscreen.app.dialogs.dialog import Dialog, Problem
from gmscreen.app.dialogs.editor import Prose
from gmscreen.app.keys import motion
from gmscreen.app.widgets.field import Field
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import Par, par
from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, plain, plain_lines, typed
from gmscreen.rolling.library import Library
from gmscreen.rolling.reading.texts import Reading
from gmscreen.rolling.tables import Table
from gmscreen.rolling.wording import table_words
from gmscreen.session import pasted_tables

HINT = "enter save and roll · ctrl+j new line · tab next · esc cancel"
WELCOME = (
    "Paste or type a list, with or without numbers; cells from a spreadsheet; "
    "Markdown; or Foundry's JSON. What is understood shows here."
)
ROWS_OF_EACH = 3
"""How many rows are shown of each table, when there are several."""
LONG_TEXT = 5000
PAUSE_SECONDS = 0.3


class Source(Prose):
    """The table's text, which keeps the tabs between a spreadsheet's cells."""

    NEW_LINE_KEYS = ("ctrl+j", "shift+enter")

    @staticmethod
    def cleaned(text: str) -> str:
        return "\t".join(map(plain_lines, text.split("\t")))


class NewTable(Dialog[Reading]):
    """Dismissed with the tables, once they are saved."""

    BINDINGS = [motion("enter", "save")]
    AUTO_FOCUS = "Source"
    CLOSES_ON_CLICK_OUTSIDE = False

    def __init__(self, text: str, library: Library) -> None:
        super().__init__()
        self._library = library
        self._source = Source(
            Source.cleaned(text), compact=True, show_line_numbers=True, soft_wrap=False
        )
        self._preview = Page()
        self._name_field = Field()
        self._problem = Problem()
        self._changes = 0
        self._is_a_table = False

    def compose(self) -> ComposeResult:
        panes = Horizontal(self._source, self._preview, classes="panes")
        name = Horizontal(Label("Save as"), self._name_field, classes="field")
        yield self.box("New table", HINT, panes, name, self._problem)

    def on_mount(self) -> None:
        self._understand(self._changes)

    def on_text_area_changed(self) -> None:
        """A long text is read again only once the typing pauses."""
        self._changes += 1
        if len(self._source.text) > LONG_TEXT:
            self.set_timer(PAUSE_SECONDS, partial(self._understand, self._changes))
        else:
            self._understand(self._changes)

    def _understand(self, change: int) -> None:
        if change != self._changes:
            return
        self._problem.display = False
        self._is_a_table = False
        if not self._source.text.strip():
            self._preview.show([par(WELCOME, "muted")])
            return
        try:
            reading = pasted_tables.understood(self._source.text, self._name_field.value)
        except GmError as error:
            self._preview.show([par(plain(line), "bad") for line in str(error).split("\n")])
            return
        self._is_a_table = True
        self._preview.show(_described(reading), stay=True)
        title = reading.tables[0].name
        self._name_field.placeholder = pasted_tables.free_name(title, self._library)

    def on_input_changed(self) -> None:
        self.on_text_area_changed()

    def action_save(self) -> None:
        self._understand(self._changes)
        with self._problem.explaining():
            if not self._is_a_table:
                raise GmError("Nothing is saved until it reads as a table.")
            name = typed(self._name_field.value) or self._name_field.placeholder
            self.close(pasted_tables.save(self._source.text, name, self._library))

    def on_input_submitted(self) -> None:
        self.action_save()

    def on_prose_submitted(self) -> None:
        self.action_save()


def _described(reading: Reading) -> list[Par]:
    lines = [par(plain(caution), "flag") for caution in reading.cautions]
    tables = reading.tables
    for index, table in enumerate(tables):
        shown = len(table.rows) if index == 0 else ROWS_OF_EACH
        lines += [par(table.name, "strong"), par(table_words(table), "muted")]
        lines += _rows(table, shown)
        lines.append(par())
    if len(tables) > 1:
        lines.insert(0, par(counted(len(tables), "table"), "muted"))
    return lines


def _rows(table: Table, shown: int) -> list[Par]:
    numbers = [row.on or f"{row.weight}×" for row in table.rows[:shown]]
    width = max(map(len, numbers))
    lines = [
        Par([(f"{number:>{width}}  ", "key"), (row.text, "")], hang=width + 2)
        for number, row in zip(numbers, table.rows, strict=False)
    ]
    if len(table.rows) > shown:
        lines.append(par(f"and {len(table.rows) - shown:,} more", "muted"))
    return lines
