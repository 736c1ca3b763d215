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
from gmscreen.app.fights.background import Fights
from gmscreen.base.errors import Damaged, FileChanged, GmError, Objection
from gmscreen.base.words import plain
from gmscreen.rolling.dice import Dice
from gmscreen.rolling.library import Library
from gmscreen.rolling.roller import DiceNeeded, Throws
from gmscreen.session.actions.context import Action
from gmscreen.session.history.timeline import State
from gmscreen.session.session import Session
from gmscreen.session.settings import Settings
from gmscreen.session.storage import backups
from gmscreen.session.storage.database import Entry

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


class ActionRunner:
    """The tabs' one way to change the session. `changed` hears of each entry once it is saved, and of each switch."""

    def __init__(
        self,
        app: App[Any],
        session: Session,
        settings: Settings,
        changed: Callable[[Entry | None], None],
    ) -> None:
        self.session, self.settings = session, settings
        self._app, self._changed = app, changed
        self.fights = Fights(partial(changed, None))
        self.before_closing: list[Then] = []
        self._said = self.players_looking = False
        self.cut_off = False
        """Whether the session's file is no longer the one that was read."""
        self._question: object = None
        session.warn = self._warn

    def _warn(self, warning: str) -> None:
        self._app.call_after_refresh(self.say, warning, bad=True)

    @property
    def state(self) -> State:
        """The present state."""
        return self.session.state

    def go_to(self, tab: str, action: str = "") -> None:
        """Show another tab."""
        self._app.post_message(Forwarded(tab, action))

    def finish_work(self) -> None:
        """Stop the work under way, and save what there is of it."""
        for finish in self.before_closing:
            finish()

    def follow(self) -> bool:
        """Pick up what another process has done to the session; say whether there was anything."""
        try:
            grown = self.session.catch_up()
        except FileChanged as change:
            if not self.cut_off:
                self._in_trouble(change, ask=len(self._app.screen_stack) == 1)
            return False
        except GmError:
            return False
        self._set_cut_off(False)
        return grown

    def _set_cut_off(self, cut_off: bool) -> None:
        if cut_off != self.cut_off:
            self.cut_off = cut_off
            self._changed(None)

    def _in_trouble(self, trouble: Damaged | FileChanged, ask: bool = True) -> None:
        """Keep what the console holds at once, so that not even quitting loses it."""
        from gmscreen.app.sessions.recovery import offer_ways_on

        if isinstance(trouble, FileChanged) and not self.cut_off:
            with suppress(GmError):
                backups.take(self.session.journal.held, self.session.path, "held")
            self._set_cut_off(True)
        if ask and not self.players_looking and self._question not in self._app.screen_stack:
            offer_ways_on(self, trouble)
            self._question = self._app.screen_stack[-1]

    def switch(self, session: Session) -> None:
        """Carry on in another session, and start there next time."""
        self.finish_work()
        self.session.journal.close()
        self.session, self.cut_off = session, False
        session.warn = self._warn
        self.settings.remember(session.path)
        self._changed(None)

    def library(self) -> Library | None:
        """The tables, for display: None before the first frame, and while one of the user's files is broken."""
        with suppress(GmError):
            return self.session.game_data.library if self.session.game_data.loaded else None
        return None

    def say(self, message: str, *, bad: bool = False) -> None:
        """Show a toast in place of any earlier one. Its text is never markup."""
        self.hush()
        if self.players_looking:
            return
        self._said = True
        text = "\n".join(map(plain, message.splitlines()[:8]))
        self._app.notify(
            text,
            markup=False,
            severity="warning" if bad else "information",
            timeout=8 if bad else 3,
        )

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
        except FileChanged as change:
            self._in_trouble(change)
        except Damaged as damage:
            if damage.path == self.session.path:
                self._in_trouble(damage)
            else:
                self.say(f"{damage} Open it with gmscreen --session to mend it.", bad=True)
        except GmError as error:
            self.say(str(error), bad=True)

    def commit(self, change: Callable[[], Entry]) -> None:
        """Make a change that needs no questions, such as an undo."""
        with self.reporting():
            self._changed(change())

    def do(
        self,
        action: Action,
        insist: bool = False,
        throws: Throws | None = None,
        then: Then = object,
    ) -> None:
        """Do an action, and `then` go on. Nothing is recorded until every question has been answered."""
        if throws is None and self.settings.real_dice:
            throws = {}
        with self.reporting():
            try:
                self._changed(self.session.do(action, insist, throws))
            except DiceNeeded as need:
                self._ask_dice(need, throws or {}, partial(self.do, action, insist, then=then))
            except Objection as objection:
                self.confirm(
                    str(objection), "Do it anyway", partial(self.do, action, True, throws, then)
                )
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
        self,
        title: str,
        fields: Mapping[str, str],
        read: Callable[..., T],
        then: Callable[[T], object],
        **options: Any,
    ) -> None:
        """Ask for some typing."""
        from gmscreen.app.dialogs.form import Form

        self.open(Form(title, fields, read, **options), then)

    def ask(
        self,
        title: str,
        fields: Mapping[str, str],
        action_for: Callable[..., Action],
        **options: Any,
    ) -> None:
        """Ask for the typing that an action needs. The form stays open while the action would be refused."""
        self.form(
            title, fields, lambda *values: self.tried(action_for(*values)), self.do, **options
        )

    def amend(
        self,
        title: str,
        fields: Mapping[str, str],
        action_for: Callable[[dict[str, str]], Action],
        **options: Any,
    ) -> None:
        """As `ask`, for an action that is given only the fields that changed. If none did, nothing is recorded."""

        def read(*values: str) -> Then:
            changed = {
                name: text
                for name, text in zip(fields, values, strict=True)
                if text != fields[name]
            }
            return partial(self.do, self.tried(action_for(changed))) if changed else object

        self.form(title, fields, read, lambda then: then(), **options)

    def tried(self, action: Action) -> Action:
        """The action, once a dry run has shown that it will not be refused outright."""
        with suppress(Objection):
            self.session.decide(action)
        return action

    def choose(
        self, title: str, choices: Sequence[Choice[Action]], start: int = 0, search: bool = False
    ) -> None:
        """Offer a menu of actions."""
        self.open(Menu(title, choices, start, search), self.do)

    def offer(self, title: str, choices: Sequence[Choice[Then]], search: bool = False) -> None:
        """Offer a menu of things to do next."""
        self.open(Menu(title, choices, search=search), lambda chosen: chosen())
