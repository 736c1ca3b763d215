"""The form for a figure or a card, which says what it means and how it changes the odds."""

from collections.abc import Callable
from contextlib import aclosing
from typing import Any

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.dialogs.menu import Menu, MenuItem
from gmscreen.app.kernels import Fights
from gmscreen.app.keys import motion
from gmscreen.app.tab import stylesheet_beside
from gmscreen.app.widgets.field import Field
from gmscreen.app.widgets.lines import Bar, Page
from gmscreen.app.widgets.spans import Par, par
from gmscreen.base.errors import GmError
from gmscreen.base.shares import percent
from gmscreen.battle.results import ODDS_FIGHTS
from gmscreen.battle.setup import Battle
from gmscreen.catalog.brewing.draft import BadAnswer, EntryDraft
from gmscreen.catalog.brewing.form_lines import TEXT, FormLine
from gmscreen.catalog.entries import Entry
from gmscreen.session.actions.homebrew import Trial

HINT_COLUMN = 39
"""Where the control ends, as card_form.tcss places it, and a space."""

HINT = "enter OK · ↑↓ field · ←→ or space choose · esc cancel"


class Picker(Widget, can_focus=True):
    """One of a question's options. Left and right step through them, and space lists them."""

    BINDINGS = [motion("space", "list"), motion("left", "step(-1)"), motion("right", "step(1)")]
    ALLOW_SELECT = False
    place = reactive(0, init=False)

    class Changed(Message):
        """Another option is picked."""

    def __init__(self, question: FormLine, answer: Any) -> None:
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
        choices = [MenuItem(place, label) for place, label in enumerate(labels)]
        self.app.push_screen(Menu(self._question.label.strip(), choices, self.place), pick)

    def on_click(self) -> None:
        self.action_list()


class QuestionRow(Widget):
    """Draws a question's heading, label and hint, and holds the control for its answer."""

    ALLOW_SELECT = False

    class Answered(Message):
        """The GM typed or picked something else."""

        bubble = False

        def __init__(self, question: FormLine, answer: Any) -> None:
            super().__init__()
            self.question = question
            self.answer = answer

    def __init__(self, question: FormLine, answer: Any) -> None:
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


class CardForm(Dialog[Entry]):
    """Dismissed with the finished entry. The odds are those of `team`, beside those of `before`."""

    DEFAULT_CSS = stylesheet_beside(__file__)
    BINDINGS = [
        motion("down,tab", "move(1)"),
        motion("up,shift+tab", "move(-1)"),
        motion("enter", "finish"),
    ]
    AUTO_FOCUS = "Input"
    CLOSES_ON_CLICK_OUTSIDE = False

    def __init__(
        self,
        title: str,
        draft: EntryDraft,
        meaning: Callable[[Entry], list[Par]],
        trial: Callable[[Entry], Trial],
        fights: Fights,
        before: Battle,
        team: int,
    ) -> None:
        super().__init__()
        self._title = title
        self._draft = draft
        self._meaning_of = meaning
        self._trial_of = trial
        self._fights = fights
        self._before = before
        self._team = team
        self._chance_before = ""
        self._rows = [self._row(question) for question in draft.questions]
        self._list = Vertical(*self._rows, classes="questions")
        self._meaning = Page(classes="meaning")
        self._meaning.can_focus = False
        self._odds = Bar()

    def _row(self, question: FormLine) -> QuestionRow:
        return QuestionRow(question, self._draft.value(question))

    def compose(self) -> ComposeResult:
        box = self.box(self._title, HINT, self._list, self._meaning, self._odds)
        yield box.add_class("wide")

    def on_mount(self) -> None:
        self._follow()

    async def on_question_row_answered(self, event: QuestionRow.Answered) -> None:
        if event.question not in self._draft.questions:
            return  # Its row went while the answer was on its way.
        self._draft.answer(event.question, event.answer)
        if event.question.options:
            await self._ask_what_follows()
        self._follow()

    async def _ask_what_follows(self) -> None:
        """A pick can bring or remove questions, and change the answers to others."""
        questions = self._draft.questions
        kept = [row for row in self._rows if row.question in questions]
        await self._list.remove_children([row for row in self._rows if row not in kept])
        self._rows = []
        for place, question in enumerate(questions):
            row = next((row for row in kept if row.question == question), None)
            if row is None:
                row = self._row(question)
                await self._list.mount(row, after=place - 1)
            elif not self._draft.is_faulty(question):
                row.show(self._draft.value(question))
            self._rows.append(row)

    def _follow(self) -> None:
        """Say what the entry means now, and start on its odds."""
        self.workers.cancel_group(self, "odds")
        try:
            entry = self._draft.preview()
            self._meaning.show(self._meaning_of(entry))
            trial = self._trial_of(entry)
        except GmError as error:
            self._explain(error)
            self._odds.show([])
        else:
            self._show_odds("…", trial.how)
            self._work_out_odds(trial)

    def _explain(self, error: GmError) -> None:
        self._meaning.show([par(str(error), "bad")])

    @work(group="odds")
    async def _work_out_odds(self, trial: Trial) -> None:
        try:
            chance = await self._chance(trial.battle)
            if not self._chance_before and all(self._before.teams):
                self._chance_before = await self._chance(self._before)
        except GmError as error:
            self._odds.show([(str(error), "flag")])
        else:
            self._show_odds(chance, trial.how)

    async def _chance(self, battle: Battle) -> str:
        battle.check()
        seed = battle.controls.seed or 0
        async with aclosing(self._fights.waves(battle, seed, ODDS_FIGHTS)) as waves:
            *_, results = [results async for results in waves]
        return percent(results.chance_to_win(self._team))

    def _show_odds(self, chance: str, how: str) -> None:
        team = self._team + 1
        spans = [(f"Team {team}", f"team{team}"), (" wins ", "strong")]
        if self._chance_before:
            spans.append((f"{self._chance_before} → ", ""))
        spans += [(chance, "strong"), (" in a line", "")]
        if how:
            spans.append((f"  with this {how}", "muted"))
        self._odds.show(spans)

    def action_move(self, step: int) -> None:
        """Textual orders the focus by position, which a row that has just come has not yet got."""
        controls: list[Widget | None] = [row.control for row in self._rows]
        place = controls.index(self.focused) if self.focused in controls else 0
        self.set_focus(controls[(place + step) % len(controls)])

    def on_input_submitted(self) -> None:
        self.action_finish()

    def action_finish(self) -> None:
        try:
            self.close(self._draft.entry())
        except BadAnswer as error:
            self._explain(error)
            next(row for row in self._rows if row.question == error.question).control.focus()
