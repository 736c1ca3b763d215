"""The lines of a card's form.

Each is two widgets. Made of Labels and Selects, a spell's form took 700 ms to open, not 250.
"""

from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input

from gmscreen.app.dialogs.menu import Choice, Menu
from gmscreen.app.keys import motion
from gmscreen.app.widgets.field import Field
from gmscreen.catalog.brewing.questions import TEXT, Question

HINT_COLUMN = 39
"""Where the control ends, as card_form.tcss places it, and a space."""


class Picker(Widget, can_focus=True):
    """One of a question's options. Left and right step through them, and space lists them."""

    BINDINGS = [motion("space", "list"), motion("left", "step(-1)"), motion("right", "step(1)")]
    ALLOW_SELECT = False
    place = reactive(0, init=False)

    class Changed(Message):
        """Another option is picked."""

    def __init__(self, question: Question, answer: Any) -> None:
        super().__init__()
        self._question = question
        self._values = list(question.options)
        self.set_reactive(Picker.place, self._values.index(answer))

    @property
    def value(self) -> Any:
        """The option that is picked."""
        return self._values[self.place]

    @value.setter
    def value(self, value: Any) -> None:
        self.place = self._values.index(value)

    def render(self) -> Content:
        label = Content(self._question.options[self.value])
        return label.truncate(self.size.width - 1, ellipsis=True, pad=True) + "▾"

    def watch_place(self) -> None:
        self.post_message(self.Changed())

    def action_step(self, step: int) -> None:
        self.place = (self.place + step) % len(self._values)

    def action_list(self) -> None:
        def pick(place: int | None) -> None:
            if place is not None:
                self.place = place

        labels = self._question.options.values()
        choices = [Choice(place, label) for place, label in enumerate(labels)]
        self.app.push_screen(Menu(self._question.label.strip(), choices, self.place), pick)

    def on_click(self) -> None:
        self.action_list()


class QuestionRow(Widget):
    """Draws a question's heading, label and hint, and holds the control for its answer."""

    ALLOW_SELECT = False

    class Answered(Message):
        """The GM typed or picked something else."""

        bubble = False

        def __init__(self, question: Question, answer: Any) -> None:
            super().__init__()
            self.question = question
            self.answer = answer

    def __init__(self, question: Question, answer: Any) -> None:
        super().__init__()
        self.question = question
        self._answer = answer
        self.control = Picker(question, answer) if question.options else Field(answer)
        is_prose = question.spelling is TEXT and not question.options and not question.hint
        self.set_class(is_prose, "prose")
        self.set_class(bool(question.heading), "headed")

    def compose(self) -> ComposeResult:
        yield self.control

    def render(self) -> Content:
        question = self.question
        heading = f"{question.heading}\n" if question.heading else ""
        return Content.assemble(
            (heading, "bold $text-primary"),
            (question.label.ljust(HINT_COLUMN), "bold"),
            (question.hint, "$foreground 65%"),
        )

    def show(self, answer: Any) -> None:
        """Show an answer that followed from another."""
        self._answer = answer
        self.control.value = answer

    @on(Input.Changed)
    @on(Picker.Changed)
    def _report(self) -> None:
        """The controls also announce the values that they are given."""
        if self.control.value != self._answer:
            self._answer = self.control.value
            # In this row's own queue, the answer could be overtaken by the next key.
            self.screen.post_message(self.Answered(self.question, self._answer))
