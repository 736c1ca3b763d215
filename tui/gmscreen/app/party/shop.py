"""The armoury: what each thing costs, who can use it, and what it would do for them."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.party.dealing import party_of
from gmscreen.app.party.sheet_view import NameStrip
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.lines import Bar, CursorLines, Page
from gmscreen.app.widgets.spans import Par, Span, Spans
from gmscreen.base.words import listed
from gmscreen.campaign.quotes import Quote, quotes
from gmscreen.heroes.party import Party
from gmscreen.heroes.sheet import Holder
from gmscreen.session.actions import campaign

HINT = "enter buy · ←→ buyer · p pool gold · u undo · space done"
NAME_WIDTH = 18


def quote_spans(quote: Quote) -> Spans:
    """A ware's line: its name, its price, what the buyer lacks, and what it would do."""
    is_open = not quote.short and not quote.refusal
    name = Content(quote.offer.name).truncate(NAME_WIDTH, ellipsis=True, pad=True).plain
    short = f"{quote.short} short" if quote.short else ""
    spans: list[Span] = [
        (f" {name}", "strong" if is_open else "muted"),
        (f"{quote.offer.price:>5} ", "floor" if quote.short else "treasure"),
        (f"{short:>10}  ", "floor"),
    ]
    if quote.owned:
        spans.append((f"has {quote.owned}  ", "aloud"))
    if quote.refusal:
        return [*spans, (quote.refusal.brief, "flag")]
    for change in quote.changes:
        spans.append((f"{change}  ", "good" if change.is_gain else "bad"))
    return spans if quote.changes else [*spans, (quote.gist, "muted")]


def purse_spans(party: Party, buyer: Holder) -> Spans:
    """What a buyer can spend."""
    spans: list[Span] = [(f" {buyer.name} has ", "muted"), (f"{buyer.gold} gold", "treasure")]
    purses = [buyer]
    if buyer.id != party.common.id:
        purses.append(party.common)
        spans += [(", the common purse ", "muted"), (str(party.common.gold), "treasure")]
    credit = sum(item.credit for purse in purses for item in purse.inventory)
    if credit:
        spans += [(", credit for gear ", "muted"), (str(credit), "treasure")]
    return spans


def _about(quote: Quote) -> list[Par]:
    spans: list[Span] = []
    if quote.refusal:
        spans.append((f"{quote.refusal.full} ", "flag"))
    elif quote.barred:
        spans.append((f"Not for {listed(quote.barred)}. ", "flag"))
    if quote.displaces:
        spans.append((f"In place of the {listed(quote.displaces)}. ", ""))
    return [Par([*spans, (quote.about, "muted")])]


class Wares(CursorLines):
    """The armoury's list."""

    quotes: list[Quote]

    def show(self, quotes: list[Quote]) -> None:
        """Replace the lines."""
        self.quotes = quotes
        self.set_count(len(quotes))
        self.go_to(self.cursor)

    def line(self, index: int) -> Content:
        return Content.assemble(*quote_spans(self.quotes[index]))


class Shop(Dialog[None]):
    """Stays open while the party shops. Each purchase is an action of its own."""

    DEFAULT_CSS = """
    Shop {
        .box.wide { height: 100%; max-height: 40; }
        Wares { height: 1fr; border-top: solid $panel; }
        Page { height: 4; padding-left: 1; border-top: solid $panel; }
    }
    """
    BINDINGS = [
        Binding("left,h", "turn(-1)", show=False, priority=True),
        Binding("right,l", "turn(1)", show=False, priority=True),
        motion("p", "pool"),
        motion("u", "app.undo"),
        motion("U", "app.redo"),
        motion("b,space", "close"),
    ]

    def __init__(self, runner: ActionRunner, buyer_id: str) -> None:
        super().__init__()
        self.runner = runner
        self._buyer_id = buyer_id
        self._buyers: dict[str, Holder] = {}
        self._names = NameStrip()
        self._purse = Bar()
        self._wares = Wares()
        self._about = Page()
        self._about.can_focus = False

    def compose(self) -> ComposeResult:
        parts = (self._names, self._purse, self._wares, self._about)
        yield self.box("The armoury: gear, potions and mercenaries", HINT, *parts).add_class("wide")

    def on_mount(self) -> None:
        self.show()

    def show(self, focus: str = "") -> None:
        """Bring the prices and the purses up to date."""
        party = party_of(self.runner)
        self._buyers = {one.id: one for one in (*party.heroes, party.common, *party.absent)}
        if self._buyer_id not in self._buyers:
            self._buyer_id = next(iter(self._buyers))
        buyer = self._buyers[self._buyer_id]
        self._names.show_names(list(self._buyers.values()), buyer)
        self._purse.show(purse_spans(party, buyer))
        self._wares.show(quotes(party, buyer, self.runner.session.catalog))
        self.on_cursor_lines_moved()

    @property
    def _quote(self) -> Quote:
        return self._wares.quotes[self._wares.cursor]

    def on_cursor_lines_moved(self) -> None:
        self._about.show(_about(self._quote))

    def on_cursor_lines_chosen(self) -> None:
        self.runner.do_now(partial(campaign.buy, who=self._buyer_id, what=self._quote.offer.id))

    def on_name_strip_picked(self, event: NameStrip.Picked) -> None:
        self._buyer_id = event.holder_id
        self.show()

    def action_pool(self) -> None:
        self.runner.do_now(campaign.pool)

    def action_turn(self, step: int) -> None:
        ids = list(self._buyers)
        self._buyer_id = ids[(ids.index(self._buyer_id) + step) % len(ids)]
        self.show()
