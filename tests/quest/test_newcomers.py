"""Figures keep the wounds and the things that they came with."""

from functools import partial

import pytest

from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.scenario.parts import Find
from gmscreen.session.actions import party, playing
from tests.quest.drawn import monster
from tests.quest.table import Table


@pytest.mark.parametrize(("changes", "left"), [([-1], 1), ([1], 3), ([1, -2, 1], 2), ([9], 5)])
def test_a_monster_found_wounded_goes_on_from_there(session, changes, left):
    ogre = monster(session.catalog, "Gargoyle", (7, 1))
    ogre = ogre.but(stats=ogre.stats.but(body=5), wounds=3)
    table = Table(session, ogre)
    for change in changes:
        session.do(partial(playing.change_body, id=ogre.id, change=change))
    assert table.quest.play.body(ogre) == left


def test_what_an_ally_carries_comes_to_the_party(session):
    potion = Find(id="potion", item=item_for("potion.healing", session.catalog))
    guide = monster(session.catalog, "Elf", (8, 3), id="guide").but(kind="ally", loot=(potion,))
    table = Table(session, guide)
    session.do(partial(playing.join, id="guide"))
    assert [item.name for item in table.quest.play.party.common.inventory] == ["Potion of Healing"]


def test_choosing_the_party_again_raises_nobody(session):
    table = Table(session)
    table.give("Dwarf", "Ring of Fortitude")
    session.do(partial(playing.change_body, id="Dwarf", change=-99), insist=True)
    first, *others = party.present_seats(session.context())
    session.do(partial(party.choose, seats=[first._replace(name="Grak"), *others]), insist=True)
    assert table.quest.play.body(table["Dwarf"].figure) == 0
