"""What the GM owns: its file, the monsters that it brings, and the stand-ins."""

from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.base.files import home, shipped
from gmscreen.quest.scenario.box import known_expansions
from gmscreen.quest.scenario.changing import monster_of
from gmscreen.quest.scenario.findings import problems
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.overrides import Pick, Reroll
from gmscreen.rolling.tree import parent
from gmscreen.session.actions import quests, room_monsters
from gmscreen.session.game_data import shipped_catalog, shipped_library
from gmscreen.session.owning import shelves
from tests.helpers import override, reopened, roll_quest

BASE_BOX = (shipped() / "heroquest" / "box.toml").read_text()
GUESTS = "heroquest.guest_monsters"


def tick(*ids):
    (shelf, *_) = shelves()
    for preset in shelf.presets:
        if preset.id in ids:
            shelf = shelf.toggled(preset)
    shelf.keep(shelf)


def write_box(text):
    home().mkdir(parents=True, exist_ok=True)
    (home() / "box.toml").write_text(text)


def rolls_on(quest, table):
    return [roll for roll in quest.tree.rolls.values() if roll.table == table]


def figures_in(quest):
    return {monster.figure for monster in quest.scenario.of_kind("monster")}


def test_every_new_miniature_has_stats_and_a_row(session):
    boxed = {name for expansion in known_expansions() for name in expansion.figures}
    rows = shipped_library()[GUESTS].outcomes
    rolled = {parse_call(phrase).name for row in rows for phrase in row.gives["monster"]}
    assert rolled == boxed - session.game_data.box.figures.keys()
    assert all(shipped_catalog().find_figure(name).name == name for name in boxed)


def test_a_box_written_by_hand_keeps_its_counts_and_comments(session):
    mine = BASE_BOX.replace("expansions = []\n", "").replace("count = 6", "count = 9")
    write_box(mine.replace("[furniture]", '"Troll" = { count = 1 } # from Sam\n[furniture]'))
    before = session.game_data.box
    tick("kellars-keep", "frozen-horror")
    box = session.game_data.box
    assert [box.count_of(name) for name in ("Goblin", "Yeti", "Troll", "Ogre")] == [15, 2, 1, 0]
    assert box.figures["Goblin"].stand_ins == ("Orc", "Skeleton")
    assert (box.board, box.furniture) == (before.board, before.furniture)
    assert "# from Sam" in (home() / "box.toml").read_text()
    assert shelves()[0].ticked == {"kellars-keep", "frozen-horror"}
    tick("kellars-keep", "frozen-horror")
    assert session.game_data.box == before


def test_an_unknown_expansion_is_refused_by_name():
    write_box(BASE_BOX.replace("expansions = []", 'expansions = ["frozen"]'))
    with pytest.raises(GmError, match=r'box\.toml.*"frozen" is not one of kellars-keep'):
        shelves()


def test_more_of_the_same_miniatures_changes_no_roll(session):
    base = roll_quest(session, "22", seed=5)
    assert not rolls_on(base, "heroquest.guests")
    tick("kellars-keep", "witch-lord")
    assert roll_quest(session, "22", seed=5).tree == base.tree


def test_guests_are_owned_of_one_kin_and_leave_the_rooms_rolls_alone(session):
    bases = {seed: roll_quest(session, "22", seed) for seed in range(10, 18)}
    tick("frozen-horror", "ogre-horde")
    owned = session.game_data.box.figures.keys()
    kins = set()
    for seed, base in bases.items():
        quest = roll_quest(session, "22", seed)
        guests = rolls_on(quest, GUESTS)
        assert figures_in(quest) <= owned
        assert len({roll.row.gives["kin"] for roll in guests}) <= 1
        kins |= {roll.row.gives["kin"][0] for roll in guests}
        for roll in guests:
            host = parent(parent(roll.address))
            sources = {piece.source for piece in quest.scenario.of_kind("monster")}
            assert roll.origin == "added"
            assert host not in sources
        contents = {at: roll for at, roll in base.tree.rolls.items() if "/content/" in at}
        assert contents.items() <= quest.tree.rolls.items()
        assert not list(problems(quest.board, quest.scenario))
    assert kins == {"ice", "ogre"}


def test_guests_can_be_overridden_and_picked_monsters_stay(session):
    tick("frozen-horror")
    roll = rolls_on(roll_quest(session, "22", seed=1), "heroquest.guests")[0]
    host = parent(roll.address)

    def group():
        pieces = session.state.quest.scenario.of_kind("monster")
        return {piece.figure for piece in pieces if piece.source.startswith(host)}

    override(session, Pick(roll.address, 6), insist=True)
    override(session, Pick(f"{roll.address}/who", 2), insist=True)
    assert group() == {"Yeti"}
    override(session, Pick(host, 11), insist=True)
    assert group() == {"Goblin"}
    assert roll.address not in session.state.quest.tree.rolls


@pytest.mark.parametrize("name", ["Polar Warbear", "Magus Guard"])
def test_a_rolled_monster_has_the_skills_of_one_put_down_by_hand(session, name):
    tick(*(expansion.id for expansion in known_expansions()))
    roll = rolls_on(roll_quest(session, "22", seed=1), "heroquest.guests")[0]
    rows = shipped_library()[GUESTS].outcomes
    total = next(number for number, row in enumerate(rows, 1) if row.text.startswith(name))
    override(session, Pick(roll.address, 6), insist=True)
    override(session, Pick(f"{roll.address}/who", total), insist=True)
    rolled = next(one for one in session.state.quest.scenario.pieces.values() if one.figure == name)
    by_hand = monster_of(session.catalog.find_figure(name), "id", "A", session.catalog)
    assert rolled.spells == by_hand.spells != ()


def test_the_open_quest_takes_new_miniatures_and_keeps_its_monsters(session):
    letter = max(roll_quest(session, "14", seed=3).scenario.rooms)
    session.do(
        partial(room_monsters.set_monsters, area=letter, text="3 zombies, yeti"), insist=True
    )
    before = session.state.quest

    def advice():
        pieces = session.state.quest.scenario.by_area[letter]
        return sorted(piece.stand_in.partition(":")[0] for piece in pieces if piece.stand_in)

    assert advice() == ["first Yeti", "third Zombie"]
    tick("witch-lord", "frozen-horror")
    session.do(quests.restock)
    assert advice() == []
    assert reopened(session) == session.state
    override(session, Reroll("quest/wandering"))
    assert advice() == []
    assert not rolls_on(session.state.quest, "heroquest.guests")
    session.undo()
    session.undo()
    assert session.state.quest == before
