"""The cards and the gear that a figure holds."""

from gmscreen.compiling.jit import Record, called, copy_record, inlined, lowest_bit, whole
from gmscreen.quest.playtest.kernel.layout import MAX_CARDS, NONE, UNLIMITED, Event, Purpose
from gmscreen.quest.playtest.kernel.recording import note, note_all


@inlined
def held_for(game: Record, figure: Record, purpose: Purpose) -> int:
    """The cards in a figure's hand that serve a purpose, the best one lowest."""
    cards: int = figure.hand & game.cards_for[purpose.value]
    return cards


@inlined
def act(figure: Record) -> None:
    """Take the turn's action. A move that came before it is over."""
    figure.acted = True
    if figure.moved:
        figure.steps = 0


@inlined
def has_time_for(game: Record, figure: Record, card: int) -> bool:
    """Whether a figure can still use a card in this turn."""
    return not (figure.acted and game.cards[card].takes_action)


@called
def spend(game: Record, figure: Record, card: int, target: Record) -> None:
    """Use up a card, and the action that it takes."""
    note_all(game, Event.USED, figure.number, card, target.number, 0)
    if game.cards[card].takes_action:
        act(figure)
    if figure.uses[card] != UNLIMITED:
        figure.uses[card] -= 1
    if not figure.uses[card]:
        figure.hand &= ~(1 << card)


@called
def kit_after(game: Record, hero: Record, change: int) -> int:
    """The kit that a change would leave a hero. If that is not known yet, it is asked for."""
    kit: int = game.kit_after[hero.kit, change]
    if kit != NONE:
        return kit
    if game.wanted_kit == NONE:
        game.wanted_kit = hero.kit
        game.wanted_change = change
    return whole(hero.kit)


@called
def change_gear(game: Record, hero: Record, change: int, event: Event) -> None:
    """A hero finds or loses a piece of gear, and is then as the kit that this leaves him."""
    old = game.kits[hero.kit]
    hero.kit = kit_after(game, hero, change)
    new = game.kits[hero.kit]
    note_all(game, event, hero.number, change, hero.kit, 0)
    for slot in range(new.weapon_count):
        copy_record(hero.weapons[slot], new.weapons[slot])
    hero.weapon_count = new.weapon_count
    hero.reaches_far = new.reaches_far
    hero.hangs_back = new.hangs_back or hero.is_goal
    hero.is_expert = new.is_expert
    hero.has_tools = new.has_tools
    hero.defense = new.defense
    hero.move_dice = new.move_dice
    hero.mind = new.mind
    hero.body = max(hero.body + new.full_body - old.full_body, 1)
    hero.full_body = new.full_body
    powers = new.hand & ~old.hand
    hero.hand = hero.hand & ~(old.hand & ~new.hand) | powers
    while powers:
        hero.uses[lowest_bit(powers)] = 1
        powers &= powers - 1


@called
def gain(game: Record, hero: Record, card: int) -> None:
    """A hero takes a find. A scroll is of use only to one who can read it."""
    if card >= MAX_CARDS:
        change_gear(game, hero, card - MAX_CARDS, Event.FOUND_GEAR)
        return
    note(game, Event.FOUND_CARD, hero.number, card)
    is_usable = hero.reads_scrolls or not game.cards[card].is_scroll
    if is_usable and hero.uses[card] < UNLIMITED - 1:
        hero.uses[card] += 1
        hero.hand |= 1 << card


@called
def gain_all(game: Record, hero: Record, haul: Record) -> None:
    """A hero takes what a room or a monster holds."""
    for place in range(haul.start, haul.end):
        gain(game, hero, game.finds[place])
