"""A table is pasted or typed on the left, and what is understood of it follows on the right."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Label, OptionList

from gmscreen.app.dialogs.dialog import Dialog, Problem
from gmscreen.app.dialogs.long_text import Prose
from gmscreen.app.dialogs.menu_items import MenuItem, MenuList, with_hotkeys
from gmscreen.app.keys import motion
from gmscreen.app.widgets.field import Field
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import Par, par
from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, plain, plain_lines, typed
from gmscreen.rolling.library import Library
from gmscreen.rolling.reading.texts import Reading, Unsure
from gmscreen.rolling.tables import Table
from gmscreen.rolling.wording import table_words
from gmscreen.session import pasted_tables

HINT = "enter save and roll · ctrl+j new line · tab next · esc cancel"
ASKING_HINT = "↑↓ enter answer · shift+tab edit the text · esc cancel"
WELCOME = (
    "Paste or type a list, with or without numbers; cells from a spreadsheet; "
    "Markdown; or Foundry's JSON. What is understood shows here."
)
ROWS_OF_EACH = 3
"""How many rows are shown of each table, when there are several."""
LONG_TEXT = 5000
PAUSE_SECONDS = 0.3


class PastedText(Prose):
    """The table's text, which keeps the tabs between a spreadsheet's cells."""

    NEW_LINE_KEYS = ("ctrl+j", "shift+enter")

    @staticmethod
    def cleaned(text: str) -> str:
        return "\t".join(map(plain_lines, text.split("\t")))


class DoubtPane(Vertical):
    """What the reader cannot tell, above its likely answers."""

    DEFAULT_CSS = """
    DoubtPane { width: 1fr; height: 100%; margin-left: 1; }
    DoubtPane Label.asked { width: 100%; height: auto; margin-bottom: 1; color: $text-warning; }
    """

    def __init__(self) -> None:
        self._words = Label(classes="asked")
        self.answers = MenuList()
        self.asked = ""
        super().__init__(self._words, self.answers)
        self.display = False

    def ask(self, unsure: Unsure) -> None:
        """Show a doubt."""
        self.asked = unsure.doubt.question
        self._words.update(Content(plain(str(unsure))))
        self.answers.show(with_hotkeys([MenuItem(words, words) for words in unsure.doubt.answers]))

    def on_key(self, event: events.Key) -> None:
        keys = [choice.key for choice in self.answers.shown]
        if event.key in keys:
            event.stop()
            self.answers.highlighted = keys.index(event.key)
            self.answers.call_later(self.answers.action_select)


class NewTable(Dialog[Reading]):
    """Dismissed with the tables, once they are saved."""

    BINDINGS = [motion("enter", "save")]
    AUTO_FOCUS = "PastedText"
    CLOSES_ON_CLICK_OUTSIDE = False

    def __init__(self, text: str, library: Library) -> None:
        super().__init__()
        self._library = library
        self._source = PastedText(
            PastedText.cleaned(text), compact=True, show_line_numbers=True, soft_wrap=False
        )
        self._preview = Page()
        self._question = DoubtPane()
        self._answers: dict[str, str] = {}
        self._name_field = Field()
        self._problem = Problem()
        self._changes = 0
        self._is_a_table = False

    def compose(self) -> ComposeResult:
        panes = Horizontal(self._source, self._preview, self._question, classes="panes")
        name = Horizontal(Label("Save as"), self._name_field, classes="field")
        yield self.box("New table", HINT, panes, name, self._problem)

    def on_mount(self) -> None:
        self._understand_and_ask()

    def _understand_and_ask(self) -> None:
        self._understand(self._changes)
        if self._question.display:
            self._question.answers.focus()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        answer = self._question.answers.shown[event.option_index]
        self._answers[self._question.asked] = answer.value
        self._source.focus()
        self._understand_and_ask()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        hint = ASKING_HINT if event.widget is self._question.answers else HINT
        self.query_one(".box").border_subtitle = Content(hint)

    def on_text_area_changed(self) -> None:
        self._answers.clear()
        self.on_input_changed()

    def on_input_changed(self) -> None:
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
        self._show_question(False)
        if not self._source.text.strip():
            self._preview.show([par(WELCOME, "muted")])
            return
        try:
            reading = pasted_tables.understood(
                self._source.text, self._name_field.value, self._answers
            )
        except Unsure as unsure:
            self._question.ask(unsure)
            self._show_question(True)
            return
        except GmError as error:
            self._preview.show([par(plain(line), "bad") for line in str(error).split("\n")])
            return
        self._is_a_table = True
        self._preview.show(_described(reading), stay=True)
        title = reading.tables[0].name
        self._name_field.placeholder = pasted_tables.free_name(title, self._library)

    def _show_question(self, is_shown: bool) -> None:
        self._question.display = is_shown
        self._preview.display = not is_shown

    def action_save(self) -> None:
        self._understand_and_ask()
        if self._question.display:
            return
        with self._problem.explaining():
            if not self._is_a_table:
                raise GmError("Nothing is saved until it reads as a table.")
            name = typed(self._name_field.value) or self._name_field.placeholder
            self.close(pasted_tables.save(self._source.text, name, self._library, self._answers))

    def on_input_submitted(self) -> None:
        self.action_save()

    def on_prose_submitted(self) -> None:
        self.action_save()


def _described(reading: Reading) -> list[Par]:
    lines = [par(f"Left out: {plain(fault)}", "bad") for fault in reading.faults]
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
    total = sum(table.weights)
    numbers = [
        row.on or (f"{row.weight}×" if table.deck else f"{100 * row.weight / total:.3g}%")
        for row in table.rows[:shown]
    ]
    width = max(map(len, numbers))
    lines = [
        Par([(f"{number:>{width}}  ", "key"), (row.text, "")], hang=width + 2)
        for number, row in zip(numbers, table.rows, strict=False)
    ]
    if len(table.rows) > shown:
        lines.append(par(f"and {len(table.rows) - shown:,} more", "muted"))
    return lines
