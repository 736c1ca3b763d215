"""Keeping the players' page in step with a session, without giving the GM away."""

from gmscreen.campaign import chronicle
from gmscreen.campaign.quotes import Quote, quotes
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Combatant, Equipment
from gmscreen.heroes.party import Party
from gmscreen.maps.players_page import (
    Interlude,
    PlayersPage,
    ShownRoll,
    Tale,
    WareForSale,
    WareVerdict,
)
from gmscreen.maps.scene import HeroSheet, Scene
from gmscreen.maps.shown_dice import throws_of
from gmscreen.session.actions.camp import chronicle_of, stored_party
from gmscreen.session.players import last_seen_to_change, players_view
from gmscreen.session.session import Session

MAX_SLIPS = 20


class Projector:
    """The game in front is the last in which the players saw a change."""

    def __init__(self) -> None:
        self._games: dict[str, Scene | Interlude] = {}
        self._front = ""
        self._quoted: tuple[Party, Catalog] | None = None
        self._offers: tuple[WareForSale, ...] = ()

    def page(self, session: Session) -> PlayersPage:
        """What the players may see now."""
        state = session.state
        view = players_view(state, prefer="party")
        games: dict[str, Scene | Interlude] = dict(view.scenes)
        if view.camp:
            games["quest"] = self._interlude(session, view.camp)
        changed = [name for name, game in games.items() if game != self._games.get(name)]
        if len(changed) > 1:
            self._front = last_seen_to_change(session.timeline)
        elif changed:
            self._front = changed[0]
        if self._front not in games:
            self._front = next(iter(games), "")
        self._games = games
        shown = state.tray.shown.last(MAX_SLIPS)
        rolls = tuple(ShownRoll(roll.text, throws_of(roll.dice)) for roll in shown)
        return PlayersPage(games.get(self._front), rolls)

    def _interlude(self, session: Session, sheets: tuple[HeroSheet, ...]) -> Interlude:
        quoted = stored_party(session.state).party, session.catalog
        if quoted != self._quoted:
            self._offers = _offers(*quoted)
            self._quoted = quoted
        chapters = chronicle.as_the_players_know_it(chronicle_of(session.state))
        tales = tuple(
            Tale(chapter.title, chronicle.outcome(chapter), tuple(chronicle.chapter_facts(chapter)))
            for chapter in chapters
        )
        totals = tuple(chronicle.totals(chapters)) if chapters else ()
        return Interlude(sheets, self._offers, tales, totals)


def _offers(party: Party, catalog: Catalog) -> tuple[WareForSale, ...]:
    names = [hero.name for hero in party.heroes]
    by_hero = [quotes(party, hero, catalog) for hero in party.heroes]
    return tuple(
        _offer(by_ware[0], tuple(map(_advice, names, by_ware)))
        for by_ware in zip(*by_hero, strict=True)
    )


def _offer(quote: Quote, advice: tuple[WareVerdict, ...]) -> WareForSale:
    ware = quote.offer
    if isinstance(ware, Combatant):
        return WareForSale("For hire, for one quest", ware.name, ware.price, quote.figures, advice)
    shelf = "Weapons and armour" if isinstance(ware, Equipment) else "Supplies"
    return WareForSale(shelf, ware.name, ware.price, quote.about, advice)


def _advice(hero: str, quote: Quote) -> WareVerdict:
    barred = quote.refusal.brief if quote.refusal else ""
    gains = tuple(str(change) for change in quote.changes if change.is_gain)
    losses = tuple(str(change) for change in quote.changes if not change.is_gain)
    return WareVerdict(hero, gains, losses, barred, quote.short)
