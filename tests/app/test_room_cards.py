"""The cards of Reveal only, over whole quests and dungeons: what fits, and what is never missed."""

from dataclasses import replace
from functools import partial

from gmscreen.app.dungeon.tile_card import tile_card
from gmscreen.app.play.room_card import USUAL_WIDTH
from gmscreen.app.quest.place_card import place_card
from gmscreen.app.widgets.spans import wrapped
from gmscreen.dungeon.doorways import tiles_between
from gmscreen.quest.play import going_on
from gmscreen.session.actions import dungeons, playing, quests
from gmscreen.session.choices.in_a_dungeon import dungeon_choices
from gmscreen.session.choices.in_a_quest import quest_choices
from gmscreen.session.decisions import ActionRun

# The card's pane and the news at 80x24, as test_reveal_only.py checks.
WIDTH, FULL_WIDTH, HEIGHT = USUAL_WIDTH, 77, 19
NEWS_WIDTH, NEWS_HEIGHT = 78, 2
SEEDS = range(100)


def states(session, game, choices, *opening):
    """The game after each `space`, up to its end. Nothing is saved, which is quicker."""
    run = ActionRun(replace(session.context(), insist=True), game)
    for action in opening:
        run.do(action)
    while True:
        state = run.context.state.of(game)
        yield state
        choice = next(choices(state))
        if choice.kind == "end":
            return
        run.do(choice.action)


def quest_states(session, seed):
    new = partial(quests.new, size="4D6-2", seed=seed, stride="all")
    return states(session, "quest", quest_choices, new, partial(playing.start, way="reveal"))


def dungeon_states(session, seed):
    new = partial(dungeons.new, seed=seed, way="reveal")
    return states(session, "dungeon", dungeon_choices, new)


def height(paragraphs, width):
    return sum(len(wrapped(paragraph, width)) for paragraph in paragraphs)


def fits(card, width=FULL_WIDTH):
    spilt = max(0, height(card.news, NEWS_WIDTH) - NEWS_HEIGHT)
    return card.fits(width, HEIGHT - 2 * spilt)


def words(card):
    paragraphs = [*card.news, *card.paragraphs(WIDTH, 999)]
    return " ".join(text for paragraph in paragraphs for text, _ in paragraph.spans)


def test_a_quests_cards_fit_and_tell_of_each_trap_before_it_is_crossed(session):
    fitting, crossed = [], 0
    for seed in SEEDS:
        before, told = None, ""
        for quest in quest_states(session, seed):
            card = place_card(quest, quest.play.here)
            fitting.append(fits(card))
            for viewpoint in quest.play.viewpoints[len(before.play.viewpoints) :] if before else ():
                walker = replace(quest, play=replace(quest.play, here=before.play.here))
                for trap in going_on.traps_on_the_way(walker, viewpoint):
                    if not before.play.revealed.isdisjoint(trap.squares):
                        crossed += 1
                        assert trap.name in told, (seed, trap)
            before, told = quest, words(card)
        home = going_on.heading(quest)
        assert home.is_home
        assert all(trap.name in told for trap in going_on.traps_on_the_way(quest, home.square))
    assert crossed > 100
    assert sum(fitting) / len(fitting) >= 0.98


def test_a_dungeons_cards_fit_and_tell_of_each_trap_before_it_is_crossed(session):
    fitting, crossed = [], 0
    for seed in SEEDS:
        last, told = 0, ""
        for dungeon in dungeon_states(session, seed):
            newest = len(dungeon.tiles)
            for tile in tiles_between(dungeon, last, newest)[:-1]:
                for trap in (trap for one in dungeon.encounters_on(tile) for trap in one.traps):
                    crossed += 1
                    assert trap.name in told, (seed, trap)
            card = tile_card(dungeon, newest)
            fitting.append(fits(card))
            told = words(card) if newest != last else told + words(card)
            last = newest
    assert crossed > 20
    assert sum(fitting) / len(fitting) >= 0.98


def test_a_card_that_is_cut_short_begins_with_its_traps(session):
    cards = [place_card(quest, quest.play.here) for quest in quest_states(session, 3)]
    card = next(card for card in cards if card.traps)
    assert card.paragraphs(WIDTH, 3)[0] == card.traps[0].paragraph
    assert card.paragraphs(WIDTH, 99)[0].spans == [(card.title, "title")]
