"""The game runs the turn: what each seat may do, and the questions that wait for an answer."""

import random
from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.dungeon.scores import is_won
from gmscreen.quest.scenario.changing import with_pieces, without
from gmscreen.rolling.questions import GM, Answers, Unanswered
from gmscreen.session.actions import dungeons, fighting, playing, quests
from gmscreen.session.choices.choice import PARTY
from gmscreen.session.choices.offering import offers, take
from gmscreen.session.files import locating
from gmscreen.session.moves import KEPT, Move, restored_move, stored_move
from tests.dungeon.fights import facing
from tests.quest.drawn import DOOR, monster, two_rooms
from tests.quest.table import Table
from tests.session.first_choices import played_out


def labels(session, seat=GM, game="quest"):
    return [offer.label for offer in offers(session, game, seat).lines]


def choose(session, label, seat=GM, game="quest", dice=None):
    (offer,) = (one for one in offers(session, game, seat).lines if one.label == label)
    take(session, game, offer.id, seat, dice)
    return offer.id


@pytest.mark.parametrize("first", range(0, 500, 100))
def test_the_first_choice_ends_every_rolled_quest(first):
    endings = [played_out("quest", seed).play.ending for seed in range(first, first + 100)]
    assert None not in endings
    assert "won" in endings
    assert endings.count("abandoned") <= 5
    # Aid saves nearly every party, so a loss is looked for in quests that have none.
    unaided = (played_out("quest", seed, plain=True) for seed in range(first, first + 100))
    assert "lost" in (quest.play.ending for quest in unaided)


@pytest.mark.parametrize("first", range(0, 500, 100))
def test_the_first_choice_ends_every_dungeon(first):
    levels = {seed: 1 if seed % 2 else seed // 2 % 10 + 1 for seed in range(first, first + 100)}
    ended = [played_out("dungeon", seed, level=level) for seed, level in levels.items()]
    assert all(dungeon.ending for dungeon in ended)
    assert any(map(is_won, ended))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", ["quest", "dungeon"])
def test_whatever_is_offered_can_be_taken_without_insisting(session, game, seed):
    rng = random.Random(seed)
    new = partial(quests.new, size="6", stride="all") if game == "quest" else dungeons.new
    session.do(partial(new, seed=seed))
    for _ in range(150):
        lines = [one for one in offers(session, game).lines if one.kind != "end"]
        if not lines:
            break
        kind = rng.choice(sorted({one.kind for one in lines}))
        take(session, game, rng.choice([one for one in lines if one.kind == kind]).id)
    assert len(session.timeline.entries) > 10


def test_a_seat_has_only_its_own_choices_and_the_partys(session):
    table = Table(session, "Orc")
    assert labels(session)[0] == "Barbarian attacks Orc 1"
    assert labels(session, table["Dwarf"].id) == ["Dwarf attacks Orc 1", "Dwarf passes"]
    assert "End the round" in labels(session) and "End the round" not in labels(session, PARTY)
    with pytest.raises(GmError, match="not one of the choices"):
        take(session, "quest", offers(session, "quest").lines[0].id, table["Dwarf"].id)


def test_a_question_goes_to_its_seat_outlives_the_process_and_is_part_of_one_undo_step(session):
    table = Table(session, "Gargoyle")
    elf, before, entries = table["Elf"].id, session.state, len(session.timeline.entries)
    choose(session, "Elf attacks Gargoyle 1", elf)
    with locating.open_session(session.path) as later:
        assert labels(later, table["Dwarf"].id) == []
        assert labels(later, elf) == ["The console rolls", "0", "1", "2"]
        choose(later, "2", elf)
        assert later.timeline.entries[-1].label.startswith("Elf attacks Gargoyle 1: ☠☠")
        assert len(later.timeline.entries) == entries + 1
        later.undo()
        assert (later.state, later.open_question()) == (before, None)


def test_a_stale_or_doubled_choice_does_nothing(session):
    Table(session, "Gargoyle")
    stale = offers(session, "quest").lines[1].id
    doubled = choose(session, "Barbarian attacks Gargoyle 1", dice="0")
    state = session.state
    for id in (stale, doubled):
        with pytest.raises(GmError, match="not one of the choices"):
            take(session, "quest", id)
    assert (session.state, session.open_question()) == (state, None)


def test_dice_that_cannot_be_are_refused_and_lose_nothing(session):
    Table(session, "Gargoyle")
    with pytest.raises(GmError, match="takes no dice"):
        choose(session, "Elf passes", dice="1")
    choose(session, "Elf attacks Gargoyle 1")
    with pytest.raises(GmError, match="from 0 to 2"):
        choose(session, "The console rolls", dice="3")
    choose(session, "The console rolls", dice="0")
    assert session.timeline.entries[-1].label == "Elf attacks Gargoyle 1: no skulls."


def test_a_question_can_be_dropped_and_then_nothing_is_recorded(session):
    Table(session, "Gargoyle")
    offered, entries = offers(session, "quest"), list(session.timeline.entries)
    choose(session, "Elf attacks Gargoyle 1")
    choose(session, "Never mind")
    assert (offers(session, "quest").lines[0].id, session.timeline.entries) == (
        offered.lines[0].id,
        entries,
    )


def test_a_rescue_and_then_a_bequest_fall_to_the_hero_and_hold_up_the_others(session):
    table = Table(session, "Orc")
    table.give("Elf", "Potion of Healing")
    table.wound(Elf=6)
    elf = table["Elf"].id
    assert labels(session, table["Dwarf"].id) == []
    assert labels(session, elf) == ["Heal Body", "Potion of Healing", "Nothing: they die"]
    choose(session, "Nothing: they die", elf)
    choose(session, "Dwarf", elf)
    assert "Potion of Healing" in [item.name for item in table["Dwarf"].figure.inventory]
    assert labels(session)[0] == "Barbarian attacks Orc 1"


def test_a_wipe_out_leaves_only_the_end(session):
    table = Table(session, "Orc", heroes=["dwarf"])
    table.wound(Dwarf=7)
    choose(session, "Nobody")
    assert labels(session) == ["End the quest: lost"]


def test_a_wandering_monsters_first_blow_is_due_after_a_restart(session):
    Table(session)
    session.do(partial(playing.summon, square=(5, 2)))
    with locating.open_session(session.path) as later:
        assert offers(later, "quest").question.text == "Orc 1 attacks whom?"


def test_a_rescue_or_a_death_does_not_cost_a_wandering_monster_its_first_blow(session):
    Table(session).wound(Elf=6, Dwarf=7)
    session.do(partial(playing.summon, square=(5, 2)))
    for label in ("Nobody", "Heal Body"):
        choose(session, label)
    assert offers(session, "quest").question.text == "Orc 1 attacks whom?"


def test_treasure_is_due_when_a_dungeons_fight_is_won(session):
    (orc,) = facing(session, "Orc").monsters
    session.do(partial(dungeons.wound, id=orc, change=-9))
    assert offers(session, "dungeon").question.text.endswith("for Barbarian?")
    choose(session, "Elf", game="dungeon")
    assert session.timeline.entries[-1].label.startswith("Elf takes: ")


def test_the_players_choices_do_not_depend_on_what_is_hidden(session):
    def offered(scenario):
        session.do(partial(quests.from_scenario, scenario=scenario))
        session.do(playing.start)
        lists = [offers(session, "quest", PARTY).lines]
        session.do(partial(playing.go_through, id=DOOR.id))
        lists.append(offers(session, "quest", PARTY).lines)
        return [[offer[:3] for offer in lines] for lines in lists]

    plain = without(two_rooms(session.catalog), "Orc")
    unseen = monster(session.catalog, "Mummy", (12, 12), id="far")
    assert offered(without(plain, "pit")) == offered(with_pieces(plain, unseen))


def test_a_throw_for_a_table_is_kept_too(session):
    with pytest.raises(Unanswered):
        session.do(quests.advance, answers=Answers(thrown_by="everyone"))
    with locating.open_session(session.path) as later:
        move, question = later.open_question()
        later.do(*move.plus(question.thrown("1 1 1 2")))
        assert later.state.quest.tree.rolls["quest/size"].text == "3 rooms"


@pytest.mark.parametrize("name", KEPT)
def test_every_kept_move_can_be_restored(name):
    body = stored_move(Move(fighting.attack)).replace("quest/attack", name)
    assert stored_move(restored_move(body)) == body
