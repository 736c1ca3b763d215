"""An edit changes the game, or is refused."""

from functools import partial

import pytest

from gmscreen.base.errors import GmError
from gmscreen.rolling.editing import edited, fields_of, is_briefing
from gmscreen.rolling.overrides import Edit, Pick
from gmscreen.session.actions import dungeons, overriding, playing, room_monsters
from tests.helpers import override, reopened, roll_quest
from tests.session.test_dungeons import TILE, first_tile


def retype(session, address, text, field="Text"):
    row = overriding.roll_at(session.state, address).row
    override(session, Edit(address, edited(row, fields_of(row) | {field: text})), insist=True)


def goal_figure(session, kind):
    roll_quest(session)
    rows = session.game_data.library["heroquest.quest_theme"].rows
    total = next(int(row.on) for row in rows if row.gives["goal"] == (kind,))
    override(session, Pick("quest/theme", total))
    scenario = session.state.quest.scenario
    return scenario.pieces[scenario.story.goal.piece]


@pytest.mark.parametrize("seen", [False, True])
@pytest.mark.parametrize("kind", ["archenemy", "captive"])
def test_a_figure_is_renamed_on_the_board_and_in_the_story(session, kind, seen):
    figure = goal_figure(session, kind)
    if seen:
        session.do(partial(playing.reveal, letter=figure.area))
    for name in ("Grak", "Grak the Cruel"):
        retype(session, figure.source, name)
        scenario = reopened(session).quest.scenario
        assert scenario.pieces[figure.id] == figure.but(name=name)
        assert scenario.story.goal.name == name
        assert name in scenario.story.briefing and name in scenario.story.win


def test_a_named_archenemy_stays_when_its_rooms_monsters_are_retyped(session):
    roll_quest(session, "22")
    override(session, Pick("quest/room/M/content/1", 7))
    rows = session.game_data.library["heroquest.perils"].rows
    total = next(int(row.on.partition("-")[0]) for row in rows if "heroquest.archenemy" in row.roll)
    override(session, Pick("quest/room/M/content/1/peril", total))
    boss = next(piece for piece in session.state.quest.scenario.by_area["M"] if piece.boss)
    retype(session, boss.source, "Grak, the Cruel")
    session.do(
        partial(room_monsters.set_monsters, area="M", text="Grak, the Cruel, 2 orcs"), insist=True
    )
    names = [
        piece.name for piece in session.state.quest.scenario.by_area["M"] if piece.kind == "monster"
    ]
    assert sorted(names) == ["Grak, the Cruel", "Orc", "Orc"]


@pytest.mark.parametrize("topic", ["quest", "dungeon"])
def test_new_text_for_anything_given_shows_in_the_game_or_is_refused(session, topic):
    roll_quest(session, "22")
    session.do(partial(dungeons.new, length="long", seed=3, explored=True))
    rolls = session.state.of(topic).tree.rolls.values()
    kinds = {
        (roll.table, *roll.row.gives): roll
        for roll in rolls
        if roll.table and (roll.row.gives or roll.row.roll)
    }
    worked = 0
    for roll in kinds.values():
        count = len(session.timeline.entries)
        try:
            retype(session, roll.address, "Zzyzx")
        except GmError:
            assert len(session.timeline.entries) == count
            continue
        game = (
            session.state.quest.scenario if topic == "quest" else session.state.dungeon.encounters
        )
        assert "Zzyzx" in repr(game), roll
        worked += 1
        session.undo()
    assert 3 < worked < len(kinds)


def test_a_briefing_at_the_limit_is_refused_in_plain_words(session):
    roll_quest(session)
    with pytest.raises(GmError, match="too long by 2 characters"):
        retype(session, "quest/theme/briefing", "x" * 2000)


def test_a_typed_briefing_keeps_its_dashes_and_its_ending(session):
    rolls = roll_quest(session).tree.rolls.values()
    address = next(roll.address for roll in rolls if is_briefing(roll.row))
    text = "Go — and be quick.\nThe gate falls on 4+"
    retype(session, address, text)
    assert session.state.quest.scenario.story.briefing == text


def test_a_typed_omen_goes_on_after_a_comma(session):
    rolls = roll_quest(session, seed=0).tree.rolls.values()
    address = next(roll.address for roll in rolls if "omen" in roll.row.gives)
    retype(session, address, "Rats watch, and wait.", "Omen")
    notes = session.state.quest.scenario.notes.values()
    assert "Rats watch, and wait." in [note.twist.omen for note in notes if note.twist]


def test_a_comma_that_groups_thousands_does_not_end_an_amount(session):
    first_tile(session, ("/contents/1", 6), ("/contents/1/treasure", 30))
    retype(session, f"{TILE}/contents/1/treasure", "1,500 gold,20 gold", "Gold")
    (treasure,) = session.state.dungeon.encounters[TILE].treasure
    assert treasure.gold == 1520
