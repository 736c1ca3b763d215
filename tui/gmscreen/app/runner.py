"""Carrying an action through: asking the GM, saving, and reporting what goes wrong.

A feature that asks anything is an interview, and reads from top to bottom:

    @interview
    async def action_heal(self) -> None:
        hero = await self.runner.choose("Heal whom?", choices)
        await self.runner.do(partial(heal, hero=hero))

Cancelling a question ends the interview. So does a GmError, which is shown as a toast.
"""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar

from textual.app import App
from textual.content import Content
from textual.message import Message

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.interviews import Cancelled, Work
from gmscreen.app.kernels import Fights, Playtests
from gmscreen.app.prompt import Prompt
from gmscreen.app.shell import Shell
from gmscreen.base.errors import Damaged, FileChanged, GmError, Objection
from gmscreen.base.words import plain
from gmscreen.rolling.dice import Dice
from gmscreen.rolling.questions import Answers, Question, Reply, ThrownBy, Unanswered
from gmscreen.session.decisions import Action
from gmscreen.session.moves import Move
from gmscreen.session.pack_files import PackWatch
from gmscreen.session.session import Session
from gmscreen.session.settings import Settings
from gmscreen.session.state import SessionState
from gmscreen.session.storage import backups
from gmscreen.session.storage.database import JournalEntry

if TYPE_CHECKING:
    from gmscreen.app.dialogs.menu import MenuItem
    from gmscreen.rolling.library import Library


MAX_LINES = 8
SHARE_OF_WIDTH = 0.7
FRAME_WIDTH = 5
NEWS_SECONDS = 3
WARNING_SECONDS = 8


EXAMPLE_FACES = "342516"


class Toasts:
    """Shows a toast in place of any earlier one. Its text is never markup."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._showing = False

    def show(self, message: str, bad: bool) -> None:
        """Show some news, or a warning."""
        self.clear()
        self._showing = True
        lines = message.splitlines()[:MAX_LINES]
        self._app.notify(
            "\n".join(row for line in lines for row in self._rows(line)),
            markup=False,
            severity="warning" if bad else "information",
            timeout=WARNING_SECONDS if bad else NEWS_SECONDS,
        )

    def _rows(self, line: str) -> list[str]:
        """Textual takes a toast's height before it limits its width, which can cut off the end."""
        width = max(1, int(self._app.size.width * SHARE_OF_WIDTH) - FRAME_WIDTH)
        return [row.plain for row in Content(plain(line)).wrap(width)] or [""]

    def clear(self) -> None:
        """Take down any toast."""
        if self._showing:
            self._showing = False
            self._app.clear_notifications()
            # Textual leaves a cleared toast's holder, and each pushes later toasts down a row.
            for screen in self._app.screen_stack:
                screen.query("ToastHolder").remove()


class _HasRunner(Protocol):
    @property
    def runner(self) -> "ActionRunner": ...


T = TypeVar("T")
P = ParamSpec("P")
Owner = TypeVar("Owner", bound=_HasRunner)
Put = Callable[[Question], Awaitable[Reply]]
"""Puts one of an action's questions to the GM."""


def interview(
    method: Callable[Concatenate[Owner, P], Awaitable[object]],
) -> Callable[Concatenate[Owner, P], None]:
    """Make an async method into one that starts an interview and returns at once."""

    @wraps(method)
    def start(owner: Owner, /, *arguments: P.args, **options: P.kwargs) -> None:
        owner.runner.start(partial(method, owner, *arguments, **options))

    return start


class Forwarded(Message):
    """The GM's key leads to another tab, and to one of its actions if that is given."""

    def __init__(self, tab: str, action: str) -> None:
        super().__init__()
        self.tab = tab
        self.action = action


class ActionRunner:
    """The tabs' one way to change the session. Its async methods are for use in an interview.

    `changed` hears of each entry once it is saved, and of each switch of session. `recover` asks
    what to do when the session's file is at fault.
    """

    def __init__(
        self,
        app: Shell,
        session: Session,
        settings: Settings,
        changed: Callable[[JournalEntry | None], None],
        recover: Callable[[Damaged | FileChanged], Awaitable[None]],
    ) -> None:
        self.session = session
        self.settings = settings
        self.fights = Fights(partial(changed, None))
        self.playtests = Playtests(partial(changed, None), after=self.fights)
        self.packs = PackWatch()
        self.before_closing: list[Callable[[], None]] = []
        self.players_looking = False
        self.has_drawn = False
        """Whether the first frame is on screen, before which nothing is loaded that can wait."""
        self.cut_off = False
        """Whether the session's file is no longer the one that was read."""
        self._app = app
        self._changed = changed
        self._recover = recover
        self._toasts = Toasts(app)
        self._recovering = False
        session.warn = self._warn

    @property
    def state(self) -> SessionState:
        """The present state."""
        return self.session.state

    def library(self) -> "Library | None":
        """The tables, for display: None before the first frame, or while a file is broken."""
        game_data = self.session.game_data
        with suppress(GmError):
            return game_data.library if game_data.loaded else None
        return None

    # Asking

    @property
    def is_asking(self) -> bool:
        """Whether the GM is in the middle of an interview."""
        return self._app.interviews.any_under_way

    def start(self, work: Work) -> None:
        """Begin an interview. Keys wait until it asks or ends, so slow work is for Tab.start."""
        self._app.interviews.start(partial(self.reported, work))

    async def reported(self, work: Work) -> None:
        """Do some work, and report any of our errors."""
        with self.reporting():
            await work()

    async def ask(self, dialog: Dialog[T]) -> T:
        """The GM's answer to any dialog."""
        self.hush()  # A toast would show on both screens.
        return await self._app.interviews.ask(dialog)

    async def ask_in_place(self, prompt: Prompt[T]) -> T:
        """The GM's answer to a prompt that a tab is showing."""
        self.hush()
        return await self._app.interviews.ask_in_place(prompt)

    async def choose(
        self, title: str, choices: "Sequence[MenuItem[T]]", start: int = 0, search: bool = False
    ) -> T:
        """The value of the line that the GM chooses from a menu."""
        from gmscreen.app.dialogs.menu import Menu

        return await self.ask(Menu(title, choices, start, search))

    async def confirm(self, message: str, yes: str) -> None:
        """Go on only if the GM agrees."""
        from gmscreen.app.dialogs.menu import Confirm

        await self.ask(Confirm("Are you sure?", message, yes))

    async def form(
        self, title: str, fields: Mapping[str, str], read: Callable[..., T], **options: Any
    ) -> T:
        """What `read` makes of the GM's typing. The form stays open while `read` refuses it."""
        from gmscreen.app.dialogs.form import Form

        return await self.ask(Form(title, fields, read, **options))

    # Doing

    async def do(self, action: Action) -> JournalEntry:
        """Do an action, asking for real dice and whether to insist. Only then is it recorded."""
        return await self.carry_on(self.move(action))

    def move(self, action: Action, insist: bool = False) -> Move:
        """An action that will ask for the dice that are thrown at this table."""
        thrown_by: ThrownBy = "everyone" if self.settings.real_dice else "players"
        return Move(action, insist, Answers(thrown_by=thrown_by))

    async def carry_on(self, move: Move, put: Put | None = None) -> JournalEntry:
        """Put a move's questions until it is made. Quitting keeps it, and cancelling drops it."""
        put = put or self._put
        waiting = ""

        def unless_settled_elsewhere() -> Move:
            if waiting and waiting != self.session.unfinished:
                raise GmError("That question has been settled elsewhere.")
            return move

        try:
            while True:
                try:
                    return self._record(unless_settled_elsewhere)
                except Unanswered as unanswered:
                    waiting = self.session.unfinished
                    move = move.plus(await put(unanswered.question))
                except Objection as objection:
                    await self.confirm(str(objection), "Do it anyway")
                    move = move._replace(insist=True)
        except (Cancelled, GmError):
            if waiting and waiting == self.session.unfinished and self._app.is_running:
                self.session.withdraw()
            raise

    async def _put(self, question: Question) -> Reply:
        """In a dialog, where there is no map to ask beside."""
        from gmscreen.app.dialogs.menu_items import MenuItem, with_hotkeys

        if question.is_throw:
            return await ask_throw(self, question)
        items = [MenuItem(question.chosen(one), one.label, key=one.key) for one in question.options]
        return await self.choose(question.text, with_hotkeys(items))

    def do_once(self, action: Action, insist: bool) -> JournalEntry:
        """Do an action, leaving whatever question it raises to the caller."""
        return self._record(partial(self.move, action, insist))

    def do_now(self, action: Action) -> None:
        """Do an action outside an interview. Unless it raises a question, it is saved at once."""
        with self.reporting():
            try:
                self.do_once(action, insist=False)
            except (Unanswered, Objection):
                self.start(partial(self.do, action))

    async def do_typed(
        self,
        title: str,
        fields: Mapping[str, str],
        action_for: Callable[..., Action],
        **options: Any,
    ) -> JournalEntry:
        """Do an action that needs typing. The form stays open while the action would be refused."""

        def read(*texts: str) -> Action:
            return self.tried(action_for(*texts))

        return await self.do(await self.form(title, fields, read, **options))

    async def amend(
        self,
        title: str,
        values: Mapping[str, str],
        labels: Mapping[str, str],
        action_for: Callable[[dict[str, str]], Action],
        **options: Any,
    ) -> None:
        """As `do_typed`, for an action that is given only the values that changed, if any did."""

        def changes_in(*texts: str) -> dict[str, str]:
            typed = dict(zip(values, texts, strict=True))
            changes = {name: text for name, text in typed.items() if text != values[name]}
            if changes:
                self.tried(action_for(changes))
            return changes

        fields = {labels[name]: value for name, value in values.items()}
        changes = await self.form(title, fields, changes_in, **options)
        if changes:
            await self.do(action_for(changes))

    def tried(self, action: Action) -> Action:
        """The action, once a dry run has shown that it will not be refused outright."""
        with suppress(Objection):
            self.session.decide(action)
        return action

    def commit(self, change: Callable[[], JournalEntry]) -> None:
        """Make a change that is not an action, such as an undo."""
        with self.reporting():
            self._changed(change())

    def _record(self, move: Callable[[], Move]) -> JournalEntry:
        entry = self.session.make(move)
        self._changed(entry)
        return entry

    # Showing

    def open(self, dialog: Dialog[None]) -> None:
        """Show a dialog that gives no answer."""
        self.hush()
        self._app.push_screen(dialog)

    def go_to(self, tab: str, action: str = "") -> None:
        """Show another tab."""
        self._app.post_message(Forwarded(tab, action))

    def say(self, message: str, *, bad: bool = False) -> None:
        """Show a toast, unless the players are looking."""
        if not self.players_looking:
            self._toasts.show(message, bad)

    def hush(self) -> None:
        """Take down any toast."""
        self._toasts.clear()

    def _warn(self, warning: str) -> None:
        self._app.call_after_refresh(self.say, warning, bad=True)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show any of our errors as a toast, or offer the ways on if the file is at fault."""
        try:
            yield
        except FileChanged as change:
            self._keep_what_is_held()
            self._offer_ways_on(change)
        except Damaged as damage:
            if damage.path == self.session.path:
                self._offer_ways_on(damage)
            else:
                self.say(f"{damage} Open it with gmscreen --session to mend it.", bad=True)
        except GmError as error:
            self.say(str(error), bad=True)

    # The session's file

    def switch(self, session: Session) -> None:
        """Carry on in another session, and start there next time."""
        self.finish_work()
        self.session.journal.close()
        self.session = session
        self.cut_off = False
        session.warn = self._warn
        self.settings.remember(session.path)
        self._changed(None)

    def finish_work(self) -> None:
        """Stop the work under way, and save what there is of it."""
        for finish in self.before_closing:
            finish()

    def follow(self) -> bool:
        """Pick up what another process has done to the session; say whether there was anything."""
        try:
            grown = self.session.catch_up()
        except FileChanged as change:
            is_news = not self.cut_off
            self._keep_what_is_held()
            if is_news and len(self._app.screen_stack) == 1:
                self._offer_ways_on(change)
            return False
        except GmError:
            return False
        if self.cut_off:
            self.cut_off = False
            self._changed(None)
        return grown

    def _keep_what_is_held(self) -> None:
        """Back up what the console holds at once, so that not even quitting loses it."""
        if self.cut_off:
            return
        with suppress(GmError):
            backups.take(self.session.journal.held, self.session.path, "held")
        self.cut_off = True
        self._changed(None)

    def _offer_ways_on(self, trouble: Damaged | FileChanged) -> None:
        async def offer() -> None:
            try:
                await self._recover(trouble)
            finally:
                self._recovering = False

        if not self.players_looking and not self._recovering:
            self._recovering = True
            self.start(offer)


def dice_prompt(dice: Dice) -> str:
    """What to throw, and how to type it."""
    count = len(dice.dice)
    if count == 1:
        return f"{dice.notation}: throw one die and type the number it shows."
    example = " ".join(EXAMPLE_FACES[:count])
    return f"{dice.notation}: throw {count} dice and type the numbers they show, such as {example}."


async def ask_throw(runner: ActionRunner, question: Question) -> Reply:
    """The faces or the count of a throw, typed in a form."""
    about = "Leave it empty to let the console roll."
    title = question.text
    if question.dice:
        about = f"{dice_prompt(question.dice)} {about}"
    if question.kind == "roll":
        title += f" · {' '.join(question.key.split('/')[1:3])}"
    fields = {"Dice" if question.dice else "Rolled": ""}
    return await runner.form(title, fields, question.thrown, about=about, problem=question.problem)
