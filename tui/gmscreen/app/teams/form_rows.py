"""The lines of a card's form."""

from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Label, Select

from gmscreen.app.keys import motion
from gmscreen.app.widgets.field import Field
from gmscreen.catalog.brewing.questions import TEXT, Question


class Picker(Select[int], inherit_bindings=False):
    """A Select that leaves Enter, up and down to its form. Its value is an option's place."""

    BINDINGS = [
        motion("space", "show_overlay"),
        motion("left", "step(-1)"),
        motion("right", "step(1)"),
    ]

    def __init__(self, labels: list[str], place: int) -> None:
        # Typing finds an option only if it is Rich's Text.
        options = [(Text(label), place) for place, label in enumerate(labels)]
        super().__init__(options, value=place, allow_blank=False, compact=True)
        self._count = len(labels)

    @property
    def place(self) -> int:
        """The place of the option that is picked."""
        return self.selection or 0

    def action_step(self, step: int) -> None:
        if not self.expanded:
            self.value = (self.place + step) % self._count


class QuestionRow(VerticalGroup):
    """A question with its answer and its hint, perhaps under a heading."""

    class Answered(Message):
        """The GM typed or picked something else."""

        def __init__(self, question: Question, answer: Any) -> None:
            super().__init__()
            self.question = question
            self.answer = answer

    def __init__(self, question: Question, answer: Any) -> None:
        super().__init__()
        self.question = question
        self.answer = answer
        self._options = list(question.options)
        self.control: Field | Picker
        if question.options:
            self.control = Picker(list(question.options.values()), self._options.index(answer))
        else:
            self.control = Field(answer)

    def compose(self) -> ComposeResult:
        question = self.question
        if question.heading:
            yield Label(Content(question.heading), classes="heading")
        with Horizontal(classes="field"):
            yield Label(Content(question.label), classes="asks")
            yield self.control
            if question.hint or question.options or question.spelling is not TEXT:
                yield Label(Content(question.hint), classes="hint")

    def show(self, answer: Any) -> None:
        """Show an answer that followed from another."""
        if answer == self.answer:
            return
        self.answer = answer
        if isinstance(self.control, Picker):
            self.control.value = self._options.index(answer)
        else:
            self.control.value = answer

    def on_input_changed(self, event: Input.Changed) -> None:
        self._report(event.input.value)

    def on_select_changed(self) -> None:
        assert isinstance(self.control, Picker)
        self._report(self._options[self.control.place])

    def _report(self, answer: Any) -> None:
        """Both widgets also announce their first value, and those that `show` gives them."""
        if answer != self.answer:
            self.answer = answer
            self.post_message(self.Answered(self.question, answer))
