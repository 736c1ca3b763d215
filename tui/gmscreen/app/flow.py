"""Carrying an action through: asking for real dice or for the GM's say-so, saving, and reporting."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from textual.app import App
from textual.message import Message

from gmscreen.app.dialogs.confirm import Confirm
from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.dialogs.menu import Choice, Menu
from gmscreen.app.fights import Fights
from gmscreen.base.errors import GmError, Objection
from gmscreen.base.words import plain
from gmscreen.rolling.dice import Dice
from gmscreen.rolling.library import Library
from gmscreen.rolling.walk import DiceNeeded, Throws
from gmscreen.session.journal import Entry
from gmscreen.session.session import Session
from gmscreen.session.settings import Settings
from gmscreen.session.timeline import State
from gmscreen.session.turn import Action

T = TypeVar("T")
Then = Callable[[], object]


def dice_prompt(dice: Dice) -> str:
    """What to throw, and how to type it."""
    count = len(dice.dice)
    if count == 1:
        return f"{dice.notation}: throw one die and type the number it shows."
    return f"{dice.notation}: throw {count} dice and type the numbers they show, such as {' '.join('342516'[:count])}."


class Forwarded(Message):
    """The GM's key leads to another tab, and to one of its actions if that is given."""

    def __init__(self, tab: str, action: str) -> None:
        super().__init__()
        self.tab, self.action = tab, action


class Flow:
    """The tabs' one way to change the session. `changed` hears of each entry once it is saved, and of each switch."""

    def __init__(
        self, app: App[Any], session: Session, settings: Settings, changed: Callable[[Entry | None], None]
    ) -> None:
        self.session, self.settings = session, settings
        self._app, self._changed = app, changed
        self.fights = Fights(partial(changed, None))
        self.before_closing: list[Then] = []
        self._said = self.players_looking = False

    @property
    def state(self) -> State:
        """The present state."""
        return self.session.state

    def go_to(self, tab: str, action: str = "") -> None:
        """Show another tab."""
        self._app.post_message(Forwarded(tab, action))

    def close(self) -> None:
        """Let go of the session's file, once the work under way has been saved to it."""
        for finish in self.before_closing:
            finish()
        self.session.journal.close()

    def switch(self, session: Session) -> None:
        """Carry on in another session, and start there next time."""
        self.close()
        self.session = session
        self.settings.remember(session.path)
        self._changed(None)

    def library(self) -> Library | None:
        """The tables, for display: None before the first frame, and while one of the user's files is broken."""
        with suppress(GmError):
            return self.session.books.library if self.session.books.loaded else None
        return None

    def say(self, message: str, *, bad: bool = False) -> None:
        """Show a toast in place of any earlier one. Its text is never markup."""
        self.hush()
        if self.players_looking:
            return
        self._said = True
        text = "\n".join(map(plain, message.splitlines()[:8]))
        self._app.notify(text, markup=False, severity="warning" if bad else "information", timeout=8 if bad else 3)

    def hush(self) -> None:
        """Take down any toast."""
        if self._said:
            self._said = False
            self._app.clear_notifications()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show any of our errors as a toast."""
        try:
            yield
        except GmError as error:
            self.say(str(error), bad=True)

    def commit(self, change: Callable[[], Entry]) -> None:
        """Make a change that needs no questions, such as an undo."""
        with self.reporting():
            self._changed(change())

    def do(self, action: Action, insist: bool = False, throws: Throws | None = None, then: Then = object) -> None:
        """Do an action, and `then` go on. Nothing is recorded until every question has been answered."""
        if throws is None and self.settings.real_dice:
            throws = {}
        with self.reporting():
            try:
                self._changed(self.session.do(action, insist, throws))
            except DiceNeeded as need:
                self._ask_dice(need, throws or {}, partial(self.do, action, insist, then=then))
            except Objection as objection:
                self.confirm(str(objection), "Do it anyway", partial(self.do, action, True, throws, then))
            else:
                then()

    def _ask_dice(self, need: DiceNeeded, throws: Throws, then: Callable[[Throws], None]) -> None:
        def read(text: str) -> Throws:
            return {**throws, need.address: need.dice.read(text) if text else None}

        about = f"{dice_prompt(need.dice)} Leave it empty to let the console roll."
        title = f"{need.label} · {' '.join(need.address.split('/')[1:3])}"
        self.form(title, {"Dice": ""}, read, then, about=about, problem=need.refusal)

    def open(self, dialog: Dialog[T], then: Callable[[T], object] = lambda _: None) -> None:
        """Show a dialog, and go on with its result unless it is cancelled."""

        def closed(result: T | None) -> None:
            if result is not None:
                with self.reporting():
                    then(result)

        self.hush()  # A toast would show on both screens.
        self._app.push_screen(dialog, closed)

    def confirm(self, message: str, yes: str, then: Then) -> None:
        """Ask before going on."""
        self.open(Confirm("Are you sure?", message, yes), lambda _: then())

    def form(
        self, title: str, fields: Mapping[str, str], read: Callable[..., T], then: Callable[[T], object], **options: Any
    ) -> None:
        """Ask for some typing."""
        from gmscreen.app.dialogs.form import Form

        self.open(Form(title, fields, read, **options), then)

    def ask(self, title: str, fields: Mapping[str, str], action_for: Callable[..., Action], **options: Any) -> None:
        """Ask for the typing that an action needs. The form stays open while the action would be refused."""
        self.form(title, fields, lambda *values: self.tried(action_for(*values)), self.do, **options)

    def amend(
        self, title: str, fields: Mapping[str, str], action_for: Callable[[dict[str, str]], Action], **options: Any
    ) -> None:
        """As `ask`, for an action that is given only the fields that changed. If none did, nothing is recorded."""

        def read(*values: str) -> Then:
            changed = {name: text for name, text in zip(fields, values, strict=True) if text != fields[name]}
            return partial(self.do, self.tried(action_for(changed))) if changed else object

        self.form(title, fields, read, lambda then: then(), **options)

    def tried(self, action: Action) -> Action:
        """The action, once a dry run has shown that it will not be refused outright."""
        with suppress(Objection):
            self.session.decide(action)
        return action

    def choose(self, title: str, choices: Sequence[Choice[Action]], start: int = 0, search: bool = False) -> None:
        """Offer a menu of actions."""
        self.open(Menu(title, choices, start, search), self.do)

    def offer(self, title: str, choices: Sequence[Choice[Then]], search: bool = False) -> None:
        """Offer a menu of things to do next."""
        self.open(Menu(title, choices, search=search), lambda chosen: chosen())
