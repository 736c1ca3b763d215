"""A few fields to type in. A bad value is explained in place, and the typing is kept."""

from collections.abc import Callable, Collection, Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widget import Widget
from textual.widgets import Input, Label, Static

from gmscreen.app.dialogs.dialog import Dialog, Problem, T
from gmscreen.app.keys import motion
from gmscreen.app.widgets.field import Field
from gmscreen.base.words import typed


class _Row(Horizontal):
    """A field with its labels, any of which can be clicked to type there."""

    def on_click(self) -> None:
        self.query_one(Field).focus()


class Form(Dialog[T]):
    """Dismissed with what `read` makes of the fields, given in order.

    Lines pasted into a field become a list with commas, unless it is one of the `prose` fields.
    """

    BINDINGS = [motion("down", "app.focus_next"), motion("up", "app.focus_previous")]
    AUTO_FOCUS = "Input"
    CLOSES_ON_CLICK_OUTSIDE = False

    def __init__(
        self,
        title: str,
        fields: Mapping[str, str],
        read: Callable[..., T],
        about: str = "",
        problem: str = "",
        suggestions: Sequence[str] = (),
        hints: Sequence[str] = (),
        prose: Collection[str] = (),
    ) -> None:
        super().__init__()
        self._title = title
        self._fields = fields
        self._read = read
        self._about = about
        self._prose = prose
        self._problem = Problem(problem)
        self._hints = dict(zip(fields, hints, strict=False))
        self._suggester: SuggestFromList | None = None
        if suggestions:
            self._suggester = SuggestFromList(suggestions, case_sensitive=False)

    def compose(self) -> ComposeResult:
        children: list[Widget] = []
        if self._about:
            children.append(Static(Content(self._about), classes="about"))
        children += map(self._row, self._fields)
        hint = "enter OK · esc cancel"
        if len(self._fields) > 1:
            hint = "enter OK · ↑↓ field · esc cancel"
        yield self.box(self._title, hint, *children, self._problem)

    def _row(self, name: str) -> _Row:
        width = max(map(len, self._fields))
        joint = " " if name in self._prose else ", "
        cells: list[Widget] = [
            Label(Content(name.ljust(width))),
            Field(self._fields[name], joint, suggester=self._suggester),
        ]
        if self._hints:
            cells.append(Label(Content(self._hints[name]), classes="hint"))
        return _Row(*cells, classes="field")

    def on_input_submitted(self) -> None:
        with self._problem.explaining():
            values = [typed(field.value) for field in self.query(Input)]
            self.close(self._read(*values))
