"""Small boards whose answers are known."""

from collections import Counter
from dataclasses import replace
from itertools import dropwhile
from math import sqrt

import pytest

from gmscreen.heroes.items import item_of
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.frames import Playback
from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.replay import record_play
from gmscreen.quest.playtest.setup import STYLES, Tactics
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.changing import with_pieces, without
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.story import Goal
from tests.playtest.cases import CATALOG, carrying, drawn, party_of, setup_for
from tests.playtest.test_referee import assert_fair
from tests.quest.drawn import DOOR, monster, two_rooms

DUELS = 40_000
ROOMS = two_rooms(CATALOG)
BARE_ROOMS = without(ROOMS, "pit", "Orc")


def starting_at(scenario, square, area="A"):
    return with_pieces(scenario, scenario.start.but(area=area, squares=(square,)))


def rooted(hero):
    return hero.but(stats=hero.stats.but(movement_dice=0, move=0))


def plays(scenario, heroes, tactics=None, count=20):
    """Recordings, each passed by the referee."""
    setup = setup_for(drawn(scenario), heroes)
    packed = Packed(setup)
    for number in range(count):
        recording = record_play(packed, tactics or Tactics(), 0, number)
        assert_fair(setup, recording)
        yield recording


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("hero", "body", "foe", "goes_first", "odds"),
    [
        ("wizard", 4, "orc", True, 0.815006),
        ("wizard", 4, "orc", False, 0.716606),
        ("barbarian", 8, "gargoyle", True, 0.857043),
        ("barbarian", 8, "gargoyle", False, 0.762604),
        ("barbarian", 1, "goblin", True, 39 / 43),
    ],
)
def test_a_duel_in_a_corridor_has_the_exact_odds(style, hero, body, foe, goes_first, odds):
    # From 20 squares away no hero arrives in one move, but this monster does.
    piece = monster(CATALOG, foe, (2 if goes_first else 21, 0), CORRIDOR)
    piece = piece.but(stats=piece.stats.but(move=20))
    scenario = with_pieces(starting_at(BARE_ROOMS, (1, 0), CORRIDOR), piece)
    goal = Goal(kind="archenemy", name=foe, piece=foe)
    scenario = replace(scenario, story=scenario.story.but(goal=goal))
    (sheet,) = party_of(hero)
    setup = setup_for(drawn(scenario), [sheet.but(spells=())])
    play = replace(setup.quest.play, wounds={sheet.id: sheet.body - body})
    setup = replace(setup, quest=replace(setup.quest, play=play))
    results = playtest(Packed(setup), Tactics(style), DUELS)
    assert results.successes + results.defeats == DUELS
    assert results.success.value == pytest.approx(odds, abs=4 * sqrt(odds * (1 - odds) / DUELS))


def most_attackers(recording):
    """The most monsters that struck in one round."""
    rounds = Counter()
    number = 0
    for move in recording.moves:
        number += move.event == Event.ROUND
        rounds[number] += move.event == Event.ATTACKED and move.whom.startswith("hero")
    return max(rounds.values())


@pytest.mark.parametrize(
    ("square", "area", "ruthless", "is_held"),
    [
        (DOOR.edge[0], "A", False, True),
        ((6, 2), "B", False, False),
        (DOOR.edge[0], "A", True, False),
    ],
    ids=["in the doorway", "in the open", "against monsters that step aside"],
)
def test_a_held_doorway_admits_one_attacker(square, area, ruthless, is_held):
    orcs = [monster(CATALOG, "orc", (8, y), id=f"orc {y}") for y in (1, 2, 3)]
    orcs.append(monster(CATALOG, "orc", (7, 1)))
    scenario = with_pieces(starting_at(BARE_ROOMS, square, area), *orcs)
    heroes = [rooted(hero) for hero in party_of("barbarian")]
    recordings = plays(scenario, heroes, Tactics(ruthless=ruthless))
    most = max(map(most_attackers, recordings))
    assert most == 1 if is_held else most > 1


def test_a_play_that_gets_nowhere_is_unfinished_and_no_defeat():
    heroes = [rooted(hero) for hero in party_of("barbarian")]
    results = playtest(Packed(setup_for(drawn(ROOMS), heroes)), Tactics(), 10)
    assert (results.unfinished, results.first_unfinished) == (10, 0)
    assert (results.defeats, results.any_death, results.first_defeat) == (0, 0, None)
    assert (results.success.low, results.success.high) == (0, 1)


def test_a_monster_goes_round_a_captive():
    captive = monster(CATALOG, "dwarf", (6, 2)).but(kind="ally")
    mummy = monster(CATALOG, "mummy", (8, 2))
    scenario = with_pieces(starting_at(BARE_ROOMS, (4, 2)), captive, mummy)
    (recording,) = plays(scenario, [rooted(hero) for hero in party_of("barbarian")], count=1)
    way = [move.squares[0] for move in recording.moves if move.who == "mummy" and move.squares]
    assert (5, 2) in way
    assert (6, 2) not in way


def test_a_hero_who_falls_into_a_pit_at_a_door_opens_it_in_a_later_turn():
    pit = ROOMS.pieces["pit"].but(area="A", squares=(DOOR.edge[0],))
    for recording in plays(with_pieces(BARE_ROOMS, pit), party_of("barbarian"), count=5):
        events = [move.event for move in recording.moves]
        assert Event.TURN in events[events.index(Event.SPRANG) : events.index(Event.OPENED)]


def test_looters_do_not_wait_for_ever_at_a_full_room():
    floor = drawn(ROOMS).board.squares["B"] - {DOOR.edge[1]}
    junk = Piece(id="junk", kind="furniture", name="Junk", area="B", squares=tuple(floor))
    floor = drawn(ROOMS).board.squares["A"] - {DOOR.edge[0], (3, 2)}
    more = junk.but(id="more", area="A", squares=tuple(floor))
    scenario = with_pieces(starting_at(BARE_ROOMS, (3, 2)), junk, more)
    packed = Packed(setup_for(drawn(scenario), party_of("barbarian", "dwarf", "elf")))
    assert playtest(packed, Tactics(loots=True), 200).unfinished == 0


@pytest.mark.parametrize(("style", "searches"), [("careful", False), ("reckless", True)])
def test_a_careful_hero_near_death_leaves_the_treasure_deck_alone(style, searches):
    scenario = replace(BARE_ROOMS, story=BARE_ROOMS.story.but(goal=None))
    heroes = [hero.but(stats=hero.stats.but(body=2)) for hero in party_of("barbarian")]
    (recording,) = plays(scenario, heroes, Tactics(style, loots=True), count=1)
    assert any(move.event == Event.DREW for move in recording.moves) == searches


def test_a_careful_hero_opens_a_door_with_his_action_in_hand():
    (recording,) = plays(starting_at(ROOMS, DOOR.edge[0]), party_of("barbarian"), count=1)
    events = [move.event for move in recording.moves]
    assert events[events.index(Event.OPENED) - 1] == Event.TURN


def test_a_hero_who_is_cut_off_goes_home_through_rock():
    quest = drawn(without(BARE_ROOMS, DOOR.id))
    (elf,) = party_of("elf")
    setup = setup_for(quest, [elf.but(spells=(CATALOG.skills["earth.pass_through_rock"],))])
    revealed = quest.board.squares["A"] | quest.board.squares["B"]
    play = replace(setup.quest.play, here=(6, 2), revealed=revealed)
    setup = replace(setup, quest=replace(quest, play=play))
    recording = record_play(Packed(setup), Tactics(), 0, 0)
    assert_fair(setup, recording)
    assert [move.event for move in recording.moves[-2:]] == [Event.WENT_HOME, Event.ENDED]


def test_a_ruined_weapon_is_not_named_in_later_blows():
    rust = CATALOG.skills["dread.rust"]
    scenario = with_pieces(BARE_ROOMS, monster(CATALOG, "gargoyle", (8, 3)).but(spells=(rust,)))
    (recording,) = plays(scenario, party_of("barbarian"), count=1)
    log = " ".join(line.text for line in Playback(drawn(scenario), recording).lines)
    _, later = log.split("Barbarian has Broadsword ruined.")
    assert "Barbarian attacks Gargoyle:" in later
    assert "Broadsword" not in later


SPELLS = [spell for spell in CATALOG.skills.values() if spell.type == "spell"]
POTIONS = [item for id, item in CATALOG.items.items() if id.startswith("potion.")]


def arenas(card):
    """A hard fight, a fight in a corner, and a long walk."""
    spells = (card,) if card in SPELLS and card.school == "dread" else ()
    gargoyle = monster(CATALOG, "gargoyle", (8, 3)).but(spells=spells)
    guards = [monster(CATALOG, "mummy", (8, y), id=f"mummy {y}") for y in (1, 2)]
    yield with_pieces(BARE_ROOMS, gargoyle, *guards)
    table = Piece(id="table", kind="furniture", name="Table", area="A", squares=((1, 2),))
    beside = guards[0].but(area="A", squares=((2, 1),))
    yield with_pieces(starting_at(BARE_ROOMS, (1, 1)), table, beside)
    far = Piece(id="exit", kind="exit", name="Exit", area=CORRIDOR, squares=((25, 18),))
    goal = Goal(kind="exit", name="the exit", piece="exit")
    walk = with_pieces(starting_at(BARE_ROOMS, (0, 0), CORRIDOR), far, gargoyle)
    yield replace(walk, story=walk.story.but(goal=goal))


@pytest.mark.parametrize("card", SPELLS + POTIONS, ids=lambda card: card.id)
def test_every_spell_and_potion_gets_used(card):
    heroes = [hero.but(spells=()) for hero in party_of("barbarian", "wizard")]
    if card in POTIONS:
        heroes = [carrying(hero, card) for hero in heroes]
    elif card.school != "dread":
        heroes[1] = heroes[1].but(spells=(card,))
    recordings = (one for arena in arenas(card) for one in plays(arena, heroes))
    moves = (move for recording in recordings for move in recording.moves)
    assert any(move.event == Event.USED and move.what.card.id == card.id for move in moves)


def archers_blows(square, hero, move=6):
    """Each attack of a play against an archer in the top corridor, as who, dice and round."""
    archer = monster(CATALOG, "elven-archer", square, CORRIDOR)
    archer = archer.but(stats=archer.stats.but(move=move))
    scenario = starting_at(with_pieces(BARE_ROOMS, archer), (1, 0), CORRIDOR)
    for recording in plays(scenario, [hero]):
        blows = []
        for move in recording.moves:
            if move.event == Event.ROUND:
                round = move.numbers[0]
            elif move.event == Event.ATTACKED and archer.id in (move.who, move.whom):
                blows.append(
                    ("archer" if move.who == archer.id else "hero", move.numbers[1], round)
                )
        yield blows


@pytest.mark.parametrize(
    ("square", "move", "dice"), [((9, 0), 0, 4), ((2, 0), 0, 1), ((2, 0), 6, 4)]
)
def test_an_archer_has_four_dice_at_range_and_steps_back_for_them(square, move, dice):
    hero = rooted(party_of("barbarian")[0])
    blows = [blow for play in archers_blows(square, hero, move) for blow in play]
    assert {count for who, count, _ in blows if who == "archer"} == {dice}


def test_careful_heroes_do_not_stand_and_be_shot():
    (hero,) = party_of("barbarian")
    hero = hero.but(stats=hero.stats.but(movement_dice=0, move=4, body=40))
    for blows in archers_blows((12, 0), hero):
        assert min(round for who, _, round in blows if who == "hero") <= 4


def test_a_hero_whose_sword_rusts_takes_up_his_spare():
    (hero,) = party_of("barbarian")
    hero = hero.gaining(item_of(CATALOG.equipment["weapon.handaxe"]))
    rust = CATALOG.skill_named("Rust", is_monster=True)
    foe = monster(CATALOG, "gargoyle", (2, 0), CORRIDOR).but(spells=(rust,))
    scenario = starting_at(with_pieces(BARE_ROOMS, foe), (1, 0), CORRIDOR)
    dice = set()
    for recording in plays(scenario, [hero]):
        since = dropwhile(lambda move: move.event != Event.RUINED, recording.moves)
        blows = (move for move in since if move.event == Event.ATTACKED and move.who == hero.id)
        dice.update(move.numbers[1] for move in blows)
    assert dice == {2}
