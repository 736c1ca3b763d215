"""A dungeon as a document for the GM: map and tile key."""

from collections.abc import Iterator

from gmscreen.dungeon.drawing import chart_of
from gmscreen.dungeon.scores import summary
from gmscreen.dungeon.state import Dungeon
from gmscreen.dungeon.tile_key import tile_facts
from gmscreen.maps.document import Block, Facts, Figure, Heading, Paragraph


def dungeon_sheet(dungeon: Dungeon) -> Iterator[Block]:
    """Everything that has been explored."""
    yield Heading(2, dungeon.title)
    settings = [("Length", dungeon.begun.length), ("Seed", str(dungeon.tree.seed))]
    yield Facts(summary(dungeon) + settings)
    yield Figure(chart_of(dungeon))
    for address, tile in dungeon.tiles.items():
        encounter = dungeon.encounters[address]
        yield Heading(3, f"Tile {tile.number}. {encounter.title}")
        if encounter.say:
            yield Paragraph(encounter.say, aloud=True)
        yield Facts(tile_facts(dungeon, tile.number))
