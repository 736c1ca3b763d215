"""Scenarios made by hand."""

from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.scenario.changing import monster_of
from gmscreen.quest.scenario.parts import STAIRS, Door, Find, Piece, Room
from gmscreen.quest.scenario.scenario import Changes, Scenario
from gmscreen.quest.scenario.story import Goal, Reward, Story
from gmscreen.quest.scenario.traps import trap_called

DOOR = Door(edge=((4, 2), (5, 2)))


def monster(catalog, name, square, area="B", id=""):
    piece = monster_of(catalog.figure(name), id or name, area, catalog)
    return piece.but(squares=(square,))


def two_rooms(catalog):
    """Stairs in room A; next door, an Orc, a pit and the blade that wins the quest."""
    blade = Find(id="blade", item=item_for("Spirit Blade", catalog))
    stairs = ((1, 1), (1, 2), (2, 1), (2, 2))
    pit = trap_called("pit")
    return Scenario().after(
        Changes(
            rooms={"A": Room(), "B": Room(theme="Crypt", finds=(blade,))},
            doors=(DOOR,),
            pieces=(
                Piece(id=STAIRS, kind="stairs", name="Stairs", area="A", squares=stairs),
                Piece(id="pit", kind="trap", name="Hole", area="B", squares=((6, 2),), trap=pit),
                monster(catalog, "Orc", (7, 1)),
            ),
            story=Story(
                title="The Blade",
                win="Find the blade.",
                reward=Reward(text="10 gold each", gold_each=10),
                goal=Goal(kind="artifact", name="the blade", room="B", find="blade"),
            ),
        )
    )
