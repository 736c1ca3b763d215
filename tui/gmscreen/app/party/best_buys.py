"""What should we buy? The playtest runs in the background, and again after each purchase."""

import asyncio
from functools import partial
from threading import Event

from textual import work
from textual.app import ComposeResult
from textual.content import Content

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.kernels import COMPILING_PLAYTEST
from gmscreen.app.keys import motion
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.lines import Bar, CursorLines, Page
from gmscreen.app.widgets.spans import par
from gmscreen.base.errors import GmError
from gmscreen.campaign.shopping import Ranked
from gmscreen.heroes.party import Party
from gmscreen.session.actions import advice
from gmscreen.session.actions.camp import party_now
from gmscreen.session.playtesting import DISCLAIMER

HINT = "enter buy · u undo · space done"
NAME_WIDTH = 32
_PLAYING = "Playing typical quests with each thing that the party can afford…"


class Ranking(CursorLines):
    """The purchases, the best first."""

    ranking: tuple[Ranked, ...] = ()

    def show(self, ranking: tuple[Ranked, ...]) -> None:
        """Replace the lines."""
        self.ranking = ranking
        self.set_count(len(ranking))
        self.go_to(0)

    def line(self, index: int) -> Content:
        line = self.ranking[index]
        name = Content(line.purchase.name).truncate(NAME_WIDTH, ellipsis=True, pad=True).plain
        return Content.assemble(
            (f" {name}", "strong" if line.helps else "muted"),
            (f"{line.purchase.offer.price:>5}", "treasure"),
            (f"{line.change:>15}  ", "good" if line.helps else "muted"),
            (line.remark, "muted"),
        )


class BestBuys(Dialog[None]):
    """Stays open while the party shops. Each purchase is an action of its own."""

    DEFAULT_CSS = """
    BestBuys {
        .box.wide { height: 100%; max-height: 40; }
        Ranking { height: 1fr; }
        Page { height: 4; padding-left: 1; }
        .verdict { height: 3; border-bottom: solid $panel; }
        .basis { border-top: solid $panel; }
    }
    """
    BINDINGS = [motion("u", "app.undo"), motion("U", "app.redo"), motion("B,space", "close")]

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.runner = runner
        self._advised: Party | None = None
        self._verdict = Page(classes="verdict")
        self._ranking = Ranking()
        self._basis = Page(classes="basis")
        self._verdict.can_focus = self._basis.can_focus = False

    def compose(self) -> ComposeResult:
        heading = Bar()
        heading.show([(f" {'':<{NAME_WIDTH}}{'Gold':>5}  Chance of a death", "label")])
        parts = (self._verdict, heading, self._ranking, self._basis)
        yield self.box("What should we buy?", HINT, *parts).add_class("wide")

    def on_mount(self) -> None:
        self.show()

    def show(self, focus: str = "") -> None:
        """Advise afresh if the party has changed."""
        party = party_now(self.runner.state, self.runner.session.catalog).party
        if party != self._advised:
            self._advised = party
            self._ranking.show(())
            self._basis.show([])
            self._advise()

    @work(exclusive=True)
    async def _advise(self) -> None:
        playtests = self.runner.playtests
        self._verdict.show([par(COMPILING_PLAYTEST if playtests.compiling else _PLAYING, "muted")])
        await playtests.ready()
        stop = Event()
        try:
            advised = await asyncio.to_thread(advice.advice, self.runner.session.context(), stop)
        except GmError as error:
            self._verdict.show([par(str(error), "flag")])
            return
        finally:
            stop.set()
        self._verdict.show([par(advised.verdict, "title")])
        self._ranking.show(advised.ranking)
        self._basis.show([par(f"{advised.basis} {DISCLAIMER}", "muted")])

    def on_cursor_lines_chosen(self) -> None:
        if self._ranking.ranking:
            purchase = self._ranking.ranking[self._ranking.cursor].purchase
            self.runner.do_now(partial(advice.take, purchase=purchase))
