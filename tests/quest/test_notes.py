"""Notes, chests, rock and markers in play."""

from dataclasses import replace
from functools import partial

import pytest

from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.play.events import Attempt
from gmscreen.quest.play.notes import notes_raised
from gmscreen.quest.scenario.parts import CHEST, Find, Note, Piece, Room
from gmscreen.quest.scenario.scenario import Changes
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.quest.views.scene import scene_of
from gmscreen.session.actions import playing, quests
from tests.helpers import console, screen
from tests.quest.drawn import DOOR, two_rooms

NOTES = (
    Note(id="all", text="No spells work here."),
    Note(id="a", mark="A", text="The Orc [snores].", squares=((7, 1),)),
    Note(id="b", mark="B", text="A loose brick.", squares=((5, 1),), when="searched"),
)
MARKER = Piece(id="x", kind="marker", name="Swinging blade", area="B", squares=((6, 3),))


def begin(session, **changes):
    bare = Changes(rooms={"B": Room()}, dropped=("Orc",))
    scenario = two_rooms(session.catalog).after(bare).after(Changes(**changes))
    scenario = replace(scenario, story=scenario.story.but(goal=None))
    session.do(partial(quests.from_scenario, scenario=scenario))
    session.do(playing.start)


def search(hero, square=(5, 2)):
    return partial(playing.attempt, tried=Attempt(what="treasure", hero=hero, square=square))


def raised(session):
    quest = session.state.quest
    return [note.id for note in notes_raised(quest, quest.play.deeds.last(1)[0])]


def test_a_note_comes_up_with_its_place_and_stands_for_the_first_treasure_card(session):
    begin(session, notes=NOTES)
    assert raised(session) == ["all"]
    session.do(partial(playing.go_through, id=DOOR.id))
    assert raised(session) == ["a"]
    assert session.do(search("Elf")).label == "Elf searches room B."
    assert (raised(session), session.state.quest.tree.rolls) == (["b"], {})
    session.do(search("Dwarf"))
    assert session.state.quest.tree.rolls


def test_the_players_see_no_note_marker_or_unrevealed_rock(session):
    scenes = []
    for secrets in ({}, {"notes": NOTES, "pieces": (MARKER,), "rock": ((20, 0), (25, 18))}):
        begin(session, **secrets)
        session.do(partial(playing.go_through, id=DOOR.id))
        scenes.append(scene_of(session.state.quest))
    assert scenes[0] == scenes[1]
    roles = {mark.role for mark in gm_chart(session.state.quest).marks.values()}
    assert {"note", "marker"} <= roles


@pytest.mark.parametrize(("square", "first"), [((5, 3), "Helmet"), ((8, 3), "Shield")])
def test_a_search_empties_the_nearest_chest(session, square, first):
    def chest(name, at):
        loot = (Find(id=name, item=item_for(name, session.catalog)),)
        box = Piece(id=name, kind="furniture", name=CHEST, figure=CHEST, area="B", squares=(at,))
        return box.but(loot=loot)

    begin(session, pieces=(chest("Helmet", (5, 3)), chest("Shield", (8, 3))))
    session.do(partial(playing.go_through, id=DOOR.id))
    for hero in ("Elf", "Dwarf"):
        session.do(search(hero, square))
    party = session.state.quest.play.party
    assert [item.name for item in party.hero("Elf").finds] == [first]
    assert len(party.hero("Dwarf").finds) == 1


async def test_the_gm_reads_a_note_as_its_room_opens(session):
    begin(session, notes=NOTES)
    async with console(session) as pilot:
        await pilot.press("space")
        assert "Note A: The Orc [snores]." in await screen(pilot)


async def test_a_note_on_the_whole_quest_stays_at_hand_and_none_is_read_twice(session):
    begin(session, notes=(*NOTES, Note(id="x", mark="X", squares=((6, 1),))))
    async with console(session) as pilot:
        await pilot.press("space", "A")
        shown = await screen(pilot)
        assert "No spells work here." in shown
        assert "Note X: (no text)" in shown
        await pilot.press("escape")
        await pilot.resize_terminal(140, 42)
        shown = await screen(pilot)
        assert "No spells work here." in shown
        assert shown.count("The Orc [snores].") == 1
