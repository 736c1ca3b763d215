"""A few fields to type in. A bad value is explained in place, and the typing is kept."""

from collections.abc import Callable, Collection, Mapping, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Input, Label, Static

from gmscreen.app.dialogs.dialog import Dialog, Problem, T
from gmscreen.app.keys import motion
from gmscreen.app.widgets.field import Field
from gmscreen.base.words import typed


class Form(Dialog[T]):
    """Dismissed with what `read` makes of the fields, given in order.

    Lines pasted into a field become a list with commas, unless it is one of the `prose` fields.
    """

    BINDINGS = [motion("down", "app.focus_next"), motion("up", "app.focus_previous")]
    AUTO_FOCUS = "Input"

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
        self._title, self._fields, self._read, self._about = title, fields, read, about
        self._prose = prose
        self._problem = Problem(problem)
        self._hints = dict(zip(fields, hints, strict=False))
        self._suggester = (
            SuggestFromList(suggestions, case_sensitive=False) if suggestions else None
        )

    def compose(self) -> ComposeResult:
        width = max(map(len, self._fields))
        rows = [
            Horizontal(
                Label(Content(name.ljust(width))),
                Field(value, " " if name in self._prose else ", ", suggester=self._suggester),
                *([Label(Content(self._hints[name]), classes="hint")] if self._hints else []),
                classes="field",
            )
            for name, value in self._fields.items()
        ]
        about = [Static(Content(self._about), classes="about")] if self._about else []
        hint = "enter OK · " + ("↑↓ field · " if len(rows) > 1 else "") + "esc cancel"
        yield self.box(self._title, hint, *about, *rows, self._problem)

    def on_input_submitted(self) -> None:
        with self._problem.explaining():
            self.close(self._read(*(typed(field.value) for field in self.query(Input))))
