import random
from functools import partial

import pytest

from gmscreen.base.errors import GmError, Objection
from gmscreen.catalog.mustering import muster
from gmscreen.quest.scenario import placing
from gmscreen.rolling.overrides import Edit, Pick, RealDice, Reroll
from gmscreen.rolling.questions import Answers, Unanswered
from gmscreen.session.actions import overriding, quests, room_monsters
from tests.helpers import override, reopened, roll_quest
from tests.quest.playable import check_playable

CONTENT = "quest/room/E/content/1"
MONSTERS = f"{CONTENT}/peril/monsters"


@pytest.fixture
def orcs(session):
    """A quest whose room E holds "Orc + 1D3 Goblins"."""
    roll_quest(session, "22")
    for address, total in ((CONTENT, 7), (f"{CONTENT}/peril", 7), (MONSTERS, 41)):
        override(session, Pick(address, total))
    return session


def test_rerolling_the_1d3_changes_only_that_number(orcs):
    before, totals = orcs.state.quest.tree.rolls, set()
    for _ in range(12):
        override(orcs, Reroll(f"{MONSTERS}/goblin"))
        rolls = orcs.state.quest.tree.rolls
        assert {at for at in rolls if rolls[at] != before.get(at)} <= {f"{MONSTERS}/goblin"}
        totals.add(total := rolls[f"{MONSTERS}/goblin"].total)
        given = [p for p in orcs.state.quest.scenario.of_kind("monster") if p.source == MONSTERS]
        assert sorted(piece.name for piece in given) == ["Goblin"] * total + ["Orc"]
    assert totals == {1, 2, 3}


def test_a_new_parent_row_drops_the_old_children(orcs):
    override(orcs, RealDice(MONSTERS, (1, 5)))
    assert [roll.address for roll in orcs.state.quest.tree.branch(MONSTERS)] == [
        MONSTERS,
        f"{MONSTERS}/zombie",
    ]
    assert orcs.state.quest.tree.rolls[MONSTERS].how == "typed"


def test_undo_then_the_same_action_gives_the_same_result(orcs):
    override(orcs, Reroll("quest/room/E"))
    first = orcs.state
    orcs.undo()
    assert orcs.state != first
    override(orcs, Reroll("quest/room/E"))
    assert orcs.state == first


def test_a_lock_holds_the_rows_above_it_and_is_named(orcs):
    orcs.do(partial(overriding.lock, address=MONSTERS))
    locked = orcs.state.quest.tree.rolls[MONSTERS]
    for change in (Reroll(MONSTERS), Reroll(CONTENT), Pick(CONTENT, 2), RealDice(CONTENT, (1, 1))):
        with pytest.raises(GmError, match=r"Orc \+ 1D3 Goblins\" is locked"):
            override(orcs, change)
    override(orcs, Reroll("quest/room/E"))
    assert orcs.state.quest.tree.rolls[MONSTERS] == locked


def test_a_room_with_a_lock_cannot_be_rolled_out_of_the_quest(session):
    quest = roll_quest(session, "2D6+6")
    for room in quest.scenario.rooms:
        if f"quest/room/{room}/doors" in quest.tree.rolls:
            session.do(partial(overriding.lock, address=f"quest/room/{room}/doors"))
    with pytest.raises(GmError, match="locked"):
        override(session, Pick("quest/size", 8))


def test_an_edit_locks_and_reaches_the_board(session):
    row = roll_quest(session).tree.rolls["quest/theme/title"].row
    override(session, Edit("quest/theme/title", row.but(text="Mine", gives={"title": ("1 Mine",)})))
    assert session.state.quest.title == "Mine"
    assert session.state.quest.tree.rolls["quest/theme/title"].locked


@pytest.mark.parametrize("typed", ["2 mummies, GARGOYLE", "orc", ""])
def test_a_rooms_monsters_can_be_added_removed_and_swapped(orcs, typed):
    orcs.do(partial(room_monsters.set_monsters, area="E", text=typed))
    wanted = sorted(figure.name for figure in muster(typed, orcs.game_data.catalog))
    assert (
        sorted(piece.name for piece in room_monsters.monsters_of(orcs.state.quest, "E")) == wanted
    )
    check_playable(orcs.state.quest)


def test_a_mistyped_monster_gets_a_suggestion(orcs):
    with pytest.raises(GmError, match="Did you mean Goblin"):
        orcs.do(partial(room_monsters.set_monsters, area="E", text="2 gobblin"))


def test_every_move_keeps_the_quest_playable_or_says_why_not(session):
    quest = roll_quest(session, "14")
    reasons = set()
    for id in [
        *quest.scenario.doors,
        *(id for id, piece in quest.scenario.pieces.items() if piece.kind != "block"),
    ]:
        for place in placing.places(quest.board, quest.scenario, id)[::23]:
            try:
                session.do(partial(quests.move, id=id, place=place))
            except GmError as error:
                reasons.add(str(error).split()[-1])
                continue
            scenario = session.state.quest.scenario
            assert (
                place in [door.edge for door in scenario.doors.values()]
                or scenario.pieces[id].squares == place
            )
            assert not list(quests.problems(quest.board, scenario))
            session.undo()
    assert {"door.", "rolled."} <= reasons


def test_the_gm_may_insist(session):
    quest = roll_quest(session, "14")
    monster = quest.scenario.of_kind("monster")[0]
    home = quest.scenario.pieces["stairs"].area
    session.do(partial(quests.move, id="stairs", place=quest.scenario.pieces["stairs"].squares))
    place = next(
        p
        for p in placing.places(quest.board, quest.scenario, monster.id)
        if quest.board.area[p[0]] == home
    )
    with pytest.raises(Objection, match="stairs would share"):
        session.do(partial(quests.move, id=monster.id, place=place))
    session.do(partial(quests.move, id=monster.id, place=place), insist=True)
    assert reopened(session).quest.scenario.pieces[monster.id].area == home


def test_real_dice_mode_stops_at_each_missing_roll_and_records_nothing_until_done(session):
    with pytest.raises(Unanswered) as need:
        session.do(quests.advance, answers=Answers(thrown_by="everyone"))
    assert (need.value.question.key, session.timeline.entries) == ("quest/size", [])
    session.do(quests.advance, answers=Answers({"quest/size": "1 1 1 2"}, "everyone"))
    assert session.state.quest.tree.rolls["quest/size"].text == "3 rooms"


@pytest.mark.parametrize("seed", range(30))
def test_monsters_that_stay_in_an_edited_room_are_the_same_monsters(session, seed):
    rng, quest = random.Random(seed), roll_quest(session, "22", seed)

    def living(letter):
        return room_monsters.monsters_of(session.state.quest, letter)

    def cards(pieces):
        return {
            (piece.id, piece.name, piece.boss, piece.stats, piece.spells, piece.loot)
            for piece in pieces
        }

    for letter in [letter for letter in quest.scenario.rooms if living(letter)] * 2:
        before = living(letter)
        names = [piece.name for piece in before]
        dropped = names.pop(rng.randrange(len(names))) if rng.random() < 0.5 else None
        names += [rng.choice(["Goblin", "Mummy", "Ogre Warrior"])]
        if dropped != names[-1]:
            session.do(
                partial(room_monsters.set_monsters, area=letter, text=", ".join(names)), insist=True
            )
            assert sorted(piece.name for piece in living(letter)) == sorted(names)
            assert cards(piece for piece in before if piece.name != dropped) <= cards(
                living(letter)
            )


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("2 Orks, goblin and zombie", ["Orc", "Orc", "Goblin", "Zombie"]),
        ("fimir, and 2 chaos warriors", ["Abomination", "Dread Warrior", "Dread Warrior"]),
    ],
)
def test_lists_as_people_type_them(session, typed, names):
    assert [figure.name for figure in muster(typed, session.catalog)] == names
