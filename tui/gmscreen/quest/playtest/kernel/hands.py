"""The cards that a figure holds."""

from gmscreen.compiling.jit import Record, called, inlined, lowest_bit
from gmscreen.quest.playtest.kernel.layout import UNLIMITED, Event, Purpose
from gmscreen.quest.playtest.kernel.recording import note, note_all


@inlined
def held_for(table: Record, figure: Record, purpose: Purpose) -> int:
    """The cards in a figure's hand that serve a purpose, the best one lowest."""
    cards: int = figure.hand & table.cards_for[purpose.value]
    return cards


@inlined
def act(figure: Record) -> None:
    """Take the turn's action. A move that came before it is over."""
    figure.acted = True
    if figure.moved:
        figure.steps = 0


@inlined
def has_time_for(table: Record, figure: Record, card: int) -> bool:
    """Whether a figure can still use a card in this turn."""
    return not (figure.acted and table.cards[card].takes_action)


@called
def spend(table: Record, figure: Record, card: int, target: Record) -> None:
    """Use up a card, and the action that it takes."""
    note_all(table, Event.USED, figure.number, card, target.number, 0)
    if table.cards[card].takes_action:
        act(figure)
    if figure.uses[card] != UNLIMITED:
        figure.uses[card] -= 1
    if not figure.uses[card]:
        figure.hand &= ~(1 << card)


@called
def gain(table: Record, hero: Record, card: int) -> None:
    """A hero takes a card. A scroll is of use only to one who can read it."""
    note(table, Event.FOUND_CARD, hero.number, card)
    is_usable = hero.reads_scrolls or not table.cards[card].is_scroll
    if is_usable and hero.uses[card] < UNLIMITED - 1:
        hero.uses[card] += 1
        hero.hand |= 1 << card


@called
def gain_all(table: Record, hero: Record, haul: Record) -> None:
    """A hero takes what a room or a monster holds."""
    cards = haul.cards
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        for _ in range(haul.copies[card]):
            gain(table, hero, card)
