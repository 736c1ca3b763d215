"""Twists are rolled into places that suit them, run at the table, and played by the bots."""

import json
from dataclasses import replace
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.heroes.items import item_of
from gmscreen.quest.generation.levers import without_levers
from gmscreen.quest.generation.twist_sites import ADDRESS, TABLE, TwistSites
from gmscreen.quest.play.attacks import has_just_arrived
from gmscreen.quest.play.events import Attempt
from gmscreen.quest.play.figures import living_monsters, name_of
from gmscreen.quest.play.notes import notes_raised
from gmscreen.quest.play.quest import QuestBegun, begin
from gmscreen.quest.playtest.engine import playtest
from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.replay import record_play
from gmscreen.quest.playtest.setup import Tactics, setup_of
from gmscreen.quest.scenario import changing
from gmscreen.quest.scenario.findings import problems
from gmscreen.quest.scenario.parts import Door, Note, Piece, Room
from gmscreen.quest.scenario.roles import locks
from gmscreen.quest.scenario.twists import Twist, TwistEffect
from gmscreen.quest.views.note_words import note_label, note_rules, note_words
from gmscreen.quest.views.scene import scene_of
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.overrides import RealDice, Reroll
from gmscreen.session.actions import fighting, overriding, playing, quest_writing, quests
from gmscreen.session.game_data import GameData, shipped_catalog, shipped_library
from tests.helpers import burst, console, reopened, screen
from tests.quest.drawn import DOOR, monster, two_rooms
from tests.quest.test_playable import worked
from tests.session.test_secrecy import for_players

CATALOG, LIBRARY = shipped_catalog(), shipped_library()
ROWS = LIBRARY[TABLE].outcomes
SIDE = Door(edge=((4, 3), (5, 3)))
INNER = Door(edge=((8, 2), (9, 2)))


def plotted(seed, size="4D6-2", plot=True):
    begun = QuestBegun(number=1, seed=seed, size=size, box=GameData().box, plot=plot)
    return worked(begin(begun), stride="all")


def three_rooms(*effects, square=(7, 1), **twist):
    """An Orc in room B with a twist, and a villain beyond in room C."""
    scenario = changing.with_door(changing.with_room(two_rooms(CATALOG), "C", Room()), INNER)
    scenario = changing.with_pieces(scenario, monster(CATALOG, "Gargoyle", (10, 4), "C"))
    note = Note(
        id="twist",
        mark="A",
        text="Secret",
        say="Aloud",
        squares=(square,),
        twist=Twist(effects=effects, **twist),
    )
    story = scenario.story.but(villain="Gargoyle", goal=None)
    wandering = monster(CATALOG, "Goblin", (0, 0), id="wandering").but(squares=())
    return replace(changing.with_note(scenario, note), story=story, wandering=wandering)


def enter(session, scenario):
    session.do(partial(quests.from_scenario, scenario=scenario))
    session.do(playing.start)
    session.do(partial(playing.go_through, id=DOOR.id))


def hurt(session, id, body=1):
    session.do(partial(playing.change_body, id=id, change=-body))


def end_round(session):
    session.do(fighting.end_round)


def last_deed(session):
    return list(session.state.quest.play.deeds)[-1]


def names_in_play(session):
    return [one.name for one in living_monsters(session.state.quest)]


def test_a_locked_door_opens_once_its_keeper_is_slain(session):
    enter(session, three_rooms(TwistEffect(does="unlock", room="C"), when="slain", omen="A key."))
    assert last_deed(session).say.endswith("A key.")
    with pytest.raises(Objection, match=r"locked\. Note A, in room B"):
        session.do(partial(playing.go_through, id=INNER.id))
    hurt(session, "Orc")
    assert last_deed(session).say == "Aloud"
    assert [note.mark for note in notes_raised(session.state.quest, last_deed(session))] == ["A"]
    session.do(partial(playing.go_through, id=INNER.id))
    assert names_in_play(session) == ["Gargoyle"]
    assert reopened(session) == session.state


@pytest.mark.parametrize(
    ("is_slain", "expected"), [(True, []), (False, ["Goblin", "Goblin", "Orc"])]
)
def test_an_alarm_sounds_after_its_rounds_unless_its_keeper_is_slain(session, is_slain, expected):
    enter(session, three_rooms(TwistEffect(does="summon", amount=2), after=2))
    end_round(session)
    assert names_in_play(session) == ["Orc"]
    if is_slain:
        hurt(session, "Orc")
    end_round(session)
    end_round(session)
    assert sorted(names_in_play(session)) == expected


def test_monsters_that_a_twist_brings_wait_for_their_turn(session):
    enter(session, three_rooms(TwistEffect(does="summon")))
    play = session.state.quest.play
    (goblin,) = play.arrivals
    assert not has_just_arrived(play, goblin.id)


def test_a_search_sets_off_harm_and_a_gift_in_one_undo_step(session):
    row = next(row for row in ROWS if row.text == "Bad air")
    scenario = changing.without(three_rooms(), "Orc")
    note = TwistSites(plotted(1).board, scenario, CATALOG).note_at(row, (7, 1))
    enter(session, changing.with_note(scenario, note.but(id="twist")))
    before = session.state
    session.do(partial(playing.attempt, tried=Attempt(what="treasure", hero="Elf", square=(7, 1))))
    play = session.state.quest.play
    elf = play.party.hero("Elf")
    assert (play.body(elf), elf.inventory[-1].name) == (5, "Potion of Strength")
    session.undo()
    assert session.state == before


def test_what_befalls_an_unseen_villain_is_not_told(session):
    effects = (
        TwistEffect(does="defend", on="villain", amount=2),
        TwistEffect(does="harm", on="villain", amount=9),
    )
    enter(session, three_rooms(*effects))
    quest = session.state.quest
    assert "Gargoyle" not in repr(scene_of(quest)) + last_deed(session).text
    villain = quest.scenario.pieces["Gargoyle"]
    assert (quest.play.body(villain), quest.play.conditions_of(villain)[0].defend) == (1, 2)


async def test_a_long_outcome_begins_below_the_map_and_tells_of_a_group_at_once(session):
    effects = (
        TwistEffect(does="delay", on="heroes", amount=1),
        TwistEffect(does="attack", on="heroes", amount=-1),
    )
    enter(session, three_rooms(*effects, when="slain"))
    async with console(session) as pilot:
        await pilot.press("slash", "a", "x")
        first, second, _ = (await screen(pilot)).splitlines()[-3:]
    assert "Orc 1 is slain" in first
    assert "Barbarian, Dwarf, Elf and Wizard each lose a turn." in f"{first} {second}"
    assert last_deed(session).text.endswith("Elf and Wizard each have -1 Attack.")


def test_a_wounded_villain_escapes_and_a_twist_can_open_his_door(session):
    flight = three_rooms(
        TwistEffect(does="escape", on="villain"), square=(10, 4), when="wounded", after=1
    )
    opener = Note(
        id="open", squares=((7, 1),), twist=Twist(effects=(TwistEffect(does="open", room="C"),))
    )
    enter(session, changing.with_note(flight, opener))
    assert names_in_play(session) == ["Orc", "Gargoyle"]
    hurt(session, "Gargoyle")
    end_round(session)
    assert names_in_play(session) == ["Orc"]


def test_rolled_quests_have_two_to_four_twists_and_stay_playable():
    seen = set()
    for seed in range(150):
        quest = plotted(seed, ["4D6-2", "1D6", "22"][seed % 3])
        notes = quest.scenario.twists
        assert 2 <= len(without_levers(quest.scenario).twists) <= 4
        assert [note.mark for note in notes] == list("ABCDEFGHI"[: len(notes)])
        assert not list(problems(quest.board, quest.scenario))
        assert not any(
            "{" in note_words(quest, note) + note.say + note.twist.omen for note in notes
        )
        seen.update(note.text.partition(".")[0] for note in notes)
    assert len(seen) >= 30
    assert not plotted(1, plot=False).scenario.notes


def test_a_note_names_the_figures_that_it_means(session):
    effects = (TwistEffect(does="summon", amount=2), TwistEffect(does="delay", on="villain"))
    scenario = three_rooms(*effects, when="wounded", after=2)
    scenario = changing.with_pieces(scenario, monster(CATALOG, "Orc", (6, 1), id="other"))
    session.do(partial(quests.from_scenario, scenario=scenario))
    (note,) = scenario.twists
    label = note_label(session.state.quest, note)
    assert label == "Note A, when the Orc beside A is first wounded, after 2 rounds"
    enter(session, scenario)
    quest = session.state.quest
    keeper = name_of(quest, scenario.pieces["Orc"])
    assert keeper in ("Orc 1", "Orc 2")
    assert note_rules(quest, note) == (
        "2 Goblins appear here, and Gargoyle loses 1 turn. "
        f"Slaying {keeper} before then prevents this."
    )


POTION = item_of(CATALOG.items["potion.healing"])


@pytest.mark.parametrize(
    ("effects", "twist", "words"),
    [
        (
            [{"does": "attack", "amount": 2, "on": "keeper"}],
            {"after": 3},
            "The Orc attacks with 2 extra dice from then on.",
        ),
        (
            [{"does": "defend", "amount": -1, "on": "heroes"}, {"does": "harm", "on": "heroes"}],
            {},
            "Each hero loses 1 Body and defends with 1 die fewer for one fight.",
        ),
        (
            [{"does": "unlock", "room": "C"}],
            {"after": 2},
            "This unlocks room C. Slaying the Orc before then unlocks it at once.",
        ),
        (
            [{"does": "show_doors"}, {"does": "show_traps", "room": "C"}],
            {},
            "The heroes discover all secret doors and the traps of room C.",
        ),
        (
            [{"does": "harm", "on": "hero"}, {"does": "delay", "on": "monsters", "room": "A"}],
            {"when": "slain"},
            "The slayer loses 1 Body.",
        ),
        (
            [{"does": "give", "on": "heroes", "item": POTION}] * 2,
            {},
            "Each hero gets 2 Potions of Healing.",
        ),
    ],
)
def test_a_twist_is_told_in_plain_words(session, effects, twist, words):
    scenario = three_rooms(*(TwistEffect(**effect) for effect in effects), **twist)
    session.do(partial(quests.from_scenario, scenario=scenario))
    assert note_rules(session.state.quest, scenario.twists[0]) == words


def test_a_twist_by_the_stairs_comes_at_the_start(session):
    scenario = three_rooms(TwistEffect(does="give", on="heroes", item=POTION), square=(3, 1))
    session.do(partial(quests.from_scenario, scenario=scenario))
    quest, (note,) = session.state.quest, scenario.twists
    assert note_label(quest, note) == "Note A, at the start"
    assert note_rules(quest, note) == "Each hero gets a Potion of Healing."


def test_a_note_says_when_it_is_due_and_that_it_is_over(session):
    scenario = three_rooms(TwistEffect(does="unlock", room="C"), after=1)
    (note,) = scenario.twists
    enter(session, scenario)
    assert (
        note_label(session.state.quest, note)
        == f"Note A, due in round {session.state.quest.play.round + 1}"
    )
    end_round(session)
    assert note_label(session.state.quest, note) == "Note A, now over"
    assert note_rules(session.state.quest, note).startswith("This unlocks room C.")


def test_a_note_in_an_empty_room_speaks_of_no_monster():
    scenario = changing.without(three_rooms(TwistEffect(does="summon"), after=1), "Orc")
    quest = replace(plotted(1), scenario=scenario)
    assert note_rules(quest, scenario.twists[0]) == "A Goblin appears here."


def test_a_mighty_wandering_monster_is_summoned_alone():
    row = next(row for row in ROWS if row.text == "The calling")
    scenario = three_rooms()
    mighty = replace(scenario, wandering=scenario.pieces["Gargoyle"])
    notes = [
        TwistSites(plotted(1).board, one, CATALOG).note_at(row, (7, 1))
        for one in (scenario, mighty)
    ]
    assert [note.twist.effects[0].amount for note in notes] == [3, 1]


def test_twists_that_have_not_happened_show_the_players_only_their_omens(session):
    def scene(scenario):
        enter(session, scenario)
        return repr(scene_of(session.state.quest))

    effects = (TwistEffect(does="unlock", room="C"), TwistEffect(does="summon"))
    bare = scene(replace(three_rooms(), notes={}))
    assert scene(three_rooms(*effects, when="slain")) == bare
    assert scene(three_rooms(*effects, after=3)) == bare
    assert scene(three_rooms(*effects, square=(10, 4), omen="Unseen")) == bare
    assert "Heard" in scene(three_rooms(*effects, when="slain", omen="Heard"))


def test_nothing_for_players_holds_a_running_twist(session, cli):
    enter(session, three_rooms(TwistEffect(does="summon"), after=3, omen="Heard"))
    shown = "".join(for_players(cli))
    assert "Heard" in shown
    assert not [word for word in ("Secret", "Aloud", "twist", "Goblin") if word in shown]


def test_more_twists_leave_the_letter_of_the_gms_own_note(session):
    session.do(partial(quests.new, size="12", seed=1, stride="all"))
    session.do(partial(overriding.override, change=RealDice(ADDRESS, (1,))))
    square = session.state.quest.scenario.start.squares[0]
    session.do(partial(quest_writing.add_note, square=square, text="Mine", when="revealed"))
    session.do(partial(overriding.override, change=RealDice(ADDRESS, (6,))))
    notes = session.state.quest.scenario.notes.values()
    assert len(without_levers(session.state.quest.scenario).notes) == 5
    assert sorted(note.mark for note in notes) == list("ABCDEFGHIJ"[: len(notes)])


def test_the_command_prints_the_plot_or_leaves_it_out(cli):
    told, plain = (
        json.loads(cli("quest", "--seed", 5, "--format", "json", *more))
        for more in ([], ["--plain"])
    )
    assert told["villain"]["name"] in told["briefing"] and told["villain"]["room"] in told["rooms"]
    assert [note.keys() for note in told["notes"][:2]] == [{"mark", "text", "squares"}] * 2
    assert (plain["villain"], plain["notes"]) == (None, [])
    assert list(told["descriptions"]) == told["rooms"] and all(plain["descriptions"].values())


async def test_the_console_rolls_a_plot_or_leaves_it_out(session):
    async with console(session) as pilot:
        await burst(pilot, "N", "2", "f")
        told = session.state.quest.scenario
        await burst(pilot, "N", "p", "2", "f")
        plain = session.state.quest.scenario
    assert told.villain and told.twists
    assert plain.story and not plain.villain and not plain.notes


def test_rerolling_one_twist_leaves_the_board_and_the_others():
    quest = plotted(5)
    later = worked(quest, Reroll(f"{ADDRESS}/1"))
    assert later.scenario.pieces == quest.scenario.pieces
    assert later.scenario.twists[1:] == quest.scenario.twists[1:]


def test_a_key_behind_its_own_door_is_a_problem():
    scenario = three_rooms(TwistEffect(does="unlock", room="C"), square=(10, 4), when="slain")
    board = plotted(1).board
    assert locks(board, scenario).keys() == {INNER.id}
    assert "The heroes could not reach all of room C." in problems(board, scenario)


def test_a_key_in_the_far_corner_of_some_furniture_is_within_reach():
    scenario = three_rooms(TwistEffect(does="unlock", room="C"), square=(5, 1), when="searched")
    table = Piece(id="table", kind="furniture", name="Table", area="B")
    scenario = changing.with_pieces(scenario, table.but(squares=((5, 1), (6, 1), (5, 2))))
    scenario = replace(scenario, doors={**scenario.doors, SIDE.id: SIDE})
    found = problems(plotted(1).board, scenario)
    assert "The heroes could not reach all of room C." not in found


def test_a_row_with_an_unknown_trigger_is_named():
    row = ROWS[0].but(gives={"when": ("sneezed",)})
    with pytest.raises(GmError, match=r'The twist "The turnkey".*when'):
        TwistSites(plotted(1).board, three_rooms(), CATALOG).note_at(row, (7, 1))


@pytest.fixture(scope="module")
def stages():
    quests = [plotted(seed, "1D6+12") for seed in range(40)]
    return [replace(quest, scenario=replace(quest.scenario, notes={})) for quest in quests]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.text)
def test_the_bots_come_upon_every_twist_and_finish(row, stages):
    happened = 0
    for quest in stages:
        note = TwistSites(quest.board, quest.scenario, CATALOG).note_for(row, Chance(1), None)
        if note is None:
            continue
        scenario = changing.with_note(quest.scenario, note.but(id="twist"))
        packed = Packed(setup_of(replace(quest, scenario=scenario), CATALOG, LIBRARY))
        assert playtest(packed, Tactics(), 30, threads=1).unfinished == 0
        for number in range(4):
            moves = record_play(packed, Tactics(loots=True, clears=True), 0, number).moves
            happened += any(move.event == Event.TWISTED for move in moves)
        if happened:
            break
    assert happened


def test_the_bots_search_for_a_hidden_key_and_feel_an_ambush():
    def results(*effects, **twist):
        quest = replace(plotted(1, plot=False), scenario=three_rooms(*effects, **twist))
        return playtest(Packed(setup_of(quest, CATALOG, LIBRARY)), Tactics(), 400)

    locked = results(TwistEffect(does="unlock", room="C"), when="searched")
    assert next(area for area in locked.areas if area.area == "C").entered > 390
    assert (
        results(TwistEffect(does="summon", amount=5)).mean_body_lost
        > 1.2 * results().mean_body_lost
    )


async def test_the_editor_places_a_twist(session):
    session.do(partial(quests.from_scenario, scenario=two_rooms(CATALOG)))
    async with console(session) as pilot:
        await pilot.press("M", "n", "t", *"fountain", "enter")
        assert "Note A" in await screen(pilot)
    (note,) = session.state.quest.scenario.twists
    assert note_rules(session.state.quest, note) == "Each hero regains 1 Body."


def test_a_locked_room_that_was_broken_into_does_not_shut_the_heroes_in(session):
    enter(session, three_rooms(TwistEffect(does="unlock", room="C"), when="searched"))
    assert session.state.quest.locks.keys() == {INNER.id}
    session.do(partial(playing.go_through, id=INNER.id), insist=True)
    assert not session.state.quest.locks


def test_two_delays_add_up(session):
    delay = TwistEffect(does="delay", on="heroes", amount=1)
    enter(session, three_rooms(delay, delay))
    play = session.state.quest.play
    assert [one.turns for one in play.conditions_of(play.heroes[0], "delayed")] == [2]


def test_a_trap_that_a_twist_disarmed_is_not_found(session):
    enter(session, three_rooms(TwistEffect(does="disarm"), TwistEffect(does="show_traps")))
    session.do(partial(playing.search, square=(7, 1), what="traps"), insist=True)
    assert "pit" not in session.state.quest.play.found


def test_a_monster_with_no_square_of_its_own_can_escape(session):
    scenario = three_rooms(TwistEffect(does="escape", on="monsters", room="B"))
    waiting = monster(CATALOG, "Zombie", (0, 0)).but(squares=())
    enter(session, changing.with_pieces(scenario, waiting))
    assert names_in_play(session) == []
