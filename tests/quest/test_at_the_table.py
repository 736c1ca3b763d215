"""What the GM is told to put down and to read out, and is warned of."""

from functools import partial

import pytest

from gmscreen.base.errors import Objection
from gmscreen.dungeon import foes
from gmscreen.quest.play import exploring, winning
from gmscreen.quest.scenario.changing import with_pieces
from gmscreen.quest.scenario.parts import CHEST, Piece
from gmscreen.quest.scenario.traps import trap_called
from gmscreen.quest.views.scene import scene_of
from gmscreen.session.actions import dungeons, playing, quest_writing, quests
from tests.helpers import console, roll_quest, screen
from tests.quest.drawn import monster, two_rooms
from tests.web.stage import dungeon_with_a_fight


def reveal_with(session, *pieces):
    """The deed that shows room B, which has an Orc and these."""
    scenario = with_pieces(two_rooms(session.catalog), *pieces)
    session.do(partial(quests.from_scenario, scenario=scenario))
    session.do(partial(playing.reveal, letter="B"))
    return list(session.state.quest.play.deeds)[-1]


def grak(session):
    orc = monster(session.catalog, "Orc", (6, 3), id="grak")
    return orc.but(name="Grak", stats=orc.stats.but(body=4))


def test_a_name_takes_no_article(session):
    elf = monster(session.catalog, "Elf", (8, 1)).but(kind="ally")
    ragnar = elf.but(id="ragnar", name="Ragnar", squares=((8, 2),))
    said = reveal_with(session, grak(session), elf, ragnar).say
    assert said == (
        "Grak and an Orc turn to face you. A captive Elf calls out to you. "
        "Ragnar, a captive, calls out to you."
    )


def test_a_card_that_kills_or_raises_a_monster_says_so(session):
    reveal_with(session, grak(session))
    session.do(partial(playing.change_body, id="grak", change=-3))
    session.do(partial(quest_writing.set_card, id="grak", card={"Body": "5"}))
    fatal = partial(quest_writing.set_card, id="grak", card={"Body": "2"})
    with pytest.raises(Objection, match=r"^This kills Grak\."):
        session.do(fatal)
    session.do(fatal, insist=True)
    with pytest.raises(Objection, match=r"^This brings Grak back to life\."):
        session.do(partial(quest_writing.set_card, id="grak", card={"Body": "9"}))


def test_a_profile_that_kills_a_monster_says_so(session):
    dungeon_with_a_fight(session)
    victim = foes.in_the_fight(session.state.dungeon)[0]

    def with_wounds(wounds):
        profile = victim.group.profile
        profile = profile.but(stats={**profile.stats, "W": wounds})
        return partial(dungeons.set_profile, name=profile.name, profile=profile)

    session.do(with_wounds(9))
    session.do(partial(dungeons.wound, id=victim.id, change=-5))
    with pytest.raises(Objection, match=rf"^This kills {foes.numbered_name(victim)}\."):
        session.do(with_wounds(5))


def test_a_trapped_chest_is_its_themes_chest(session):
    quest = roll_quest(session, "12", 12)
    chests = [piece.name for piece in quest.scenario.by_area["G"] if "chest" in piece.name]
    assert chests == ["Trapped chest"]
    assert "Treasure chests" not in exploring.reveal_room(quest, "G").text


@pytest.mark.parametrize(
    ("square", "to_put"), [((8, 3), "Treasure chest"), ((8, 1), "2 Treasure chests")]
)
def test_a_trap_drawn_on_a_chest_is_that_chest(session, square, to_put):
    chest = Piece(id="c", kind="furniture", name=CHEST, figure=CHEST, area="B", squares=((8, 3),))
    trap = trap_called("chest")
    trapped = Piece(id="t", kind="trap", name=trap.name, area="B", squares=(square,), trap=trap)
    assert f"Put on the board: Orc and {to_put}." in reveal_with(session, chest, trapped).text


async def test_the_console_and_the_page_agree_on_the_goal(session):
    quest = roll_quest(session, "10", 7)
    session.do(partial(playing.reveal, letter=quest.scenario.goal.room))
    async with console(session) as pilot:
        text = await screen(pilot)
        assert "Way out found" in text and "Goal met" not in text
        assert ("Goal", "not met") in scene_of(session.state.quest).facts
        await pilot.press("exclamation_mark", "escape")
        assert "★ Goal met" in await screen(pilot)
        assert ("Goal", "met") in scene_of(session.state.quest).facts


def test_no_goal_is_called_met_before_the_gm_marks_it(session):
    story = two_rooms(session.catalog).story
    reveal_with(session)
    orc = story.goal.but(kind="archenemy", piece="Orc", find="")
    session.do(partial(quest_writing.set_goal, goal=orc, words="Slay it."), insist=True)
    assert winning.goal_news(session.state.quest) == ""
    session.do(partial(playing.change_body, id="Orc", change=-1))
    assert winning.goal_news(session.state.quest) == "Goal in reach"
