"""The bots play by the table's rules."""

from dataclasses import replace
from functools import partial

import pytest

from gmscreen.catalog.effects import Heal
from gmscreen.heroes.items import Item, item_of
from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.play.events import Attempt
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.setup import Tactics
from gmscreen.quest.scenario.changing import with_note, with_pieces, with_room
from gmscreen.quest.scenario.parts import Find, Note, Piece, Room
from gmscreen.quest.scenario.story import Goal
from gmscreen.quest.scenario.twists import Twist
from gmscreen.session.actions import playing
from tests.playtest.cases import CATALOG, carrying, drawn, party_of, setup_for
from tests.playtest.test_small_boards import BARE_ROOMS, plays
from tests.quest.drawn import monster
from tests.quest.test_twists import enter, last_deed

POTION = item_for("Potion of Healing", CATALOG)
NO_FINDS = with_room(replace(BARE_ROOMS, story=BARE_ROOMS.story.but(goal=None)), "B", Room())


def events_of(scenario, heroes=(), loots=False):
    heroes = heroes or party_of("barbarian")
    (recording,) = plays(scenario, heroes, Tactics("reckless", loots=loots), count=1)
    return [move.event for move in recording.moves]


def search(session, hero, square):
    tried = Attempt(what="treasure", hero=hero, square=square)
    session.do(partial(playing.attempt, tried=tried))


def test_a_way_out_that_is_seen_from_the_start_is_found():
    way_out = Piece(id="out", kind="exit", name="Way out", area="A", squares=((4, 3),))
    story = BARE_ROOMS.story.but(goal=Goal(kind="exit", name="the way out", piece="out"))
    quest = drawn(replace(with_pieces(BARE_ROOMS, way_out), story=story))
    assert playtest(Packed(setup_for(quest)), Tactics(), 10).successes == 10


def test_a_room_is_searched_again_while_a_second_chest_holds_the_goal(session):
    chest = Piece(id="near", kind="furniture", name="Treasure chest", area="B")
    near = chest.but(squares=((5, 1),), loot=(Find(id="potion", item=POTION),))
    far = chest.but(id="far", squares=((8, 3),), loot=BARE_ROOMS.rooms["B"].finds)
    enter(session, with_pieces(with_room(BARE_ROOMS, "B", Room()), near, far))
    search(session, "Elf", (5, 1))
    quest = session.state.quest
    assert quest.play.taken == {"potion"}
    assert playtest(Packed(setup_for(quest)), Tactics(), 10).successes == 10


@pytest.mark.parametrize(
    "keys", [{"when": "searched"}, {"twist": Twist(when="searched")}], ids=["note", "twist"]
)
def test_a_note_takes_the_place_of_the_first_treasure_card(session, keys):
    scenario = with_note(NO_FINDS, Note(id="note", text="Dust.", squares=((7, 1),), **keys))
    enter(session, scenario)
    search(session, "Elf", (7, 1))
    assert last_deed(session).text == "Elf searches room B."
    assert events_of(NO_FINDS, loots=True).count(Event.DREW) == 2
    assert events_of(scenario, loots=True).count(Event.DREW) == 1


def test_every_one_of_several_like_finds_is_taken():
    potions = tuple(Find(id=f"potion {number}", item=POTION) for number in range(5))
    goblin = monster(CATALOG, "goblin", (7, 1)).but(loot=potions[:2])
    scenario = with_pieces(with_room(NO_FINDS, "B", Room(finds=potions[2:])), goblin)
    coins = Find(id="in place of a card", item=Item(name="Coins"), gold=5)
    scenario = with_room(scenario, "A", Room(finds=(coins,)))
    assert events_of(scenario, loots=True).count(Event.FOUND_CARD) == 5


def test_the_wounds_that_a_keeper_is_found_with_set_off_no_twist():
    gargoyle = monster(CATALOG, "gargoyle", (8, 3))
    gargoyle = gargoyle.but(stats=gargoyle.stats.but(body=9, attack=1), wounds=1)
    note = Note(id="roar", squares=((8, 3),), twist=Twist(when="wounded"))
    events = events_of(with_note(with_pieces(NO_FINDS, gargoyle), note))
    assert events.index(Event.WOUNDED) < events.index(Event.TWISTED)


@pytest.mark.parametrize("knows_a_spell", [False, True])
def test_whoever_knows_a_spell_can_read_a_scroll(knows_a_spell):
    scroll = item_of(CATALOG.skills["fire.ball_of_flame"]).but(form="scroll")
    spells = (CATALOG.skills["earth.pass_through_rock"],) if knows_a_spell else ()
    (barbarian,) = party_of("barbarian")
    hero = barbarian.but(spells=spells).gaining(scroll)
    scenario = with_pieces(NO_FINDS, monster(CATALOG, "gargoyle", (6, 2)))
    recordings = plays(scenario, [hero], count=5)
    used = (move.what for one in recordings for move in one.moves if move.event == Event.USED)
    assert any(usable.item == scroll for usable in used) == knows_a_spell


def test_the_greatest_healing_that_a_card_can_have_is_played():
    potion = POTION.use.but(id="elixir", effects=(Heal(type="heal_body", amount="99D999"),))
    heroes = [carrying(hero, potion) for hero in party_of("barbarian")]
    assert events_of(NO_FINDS, heroes)[-1] == Event.ENDED
