"""Rolling a quest's twists."""

from functools import partial
from string import ascii_uppercase

from gmscreen.base.words import counted, slug
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.stage import Stage
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.editing import is_own
from gmscreen.quest.scenario.scenario import Scenario
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.roller import Ban, Roller
from gmscreen.rolling.rows import Row

TABLE = "heroquest.twists"
ADDRESS = "quest/twists"
HOW_MANY = "1D3+1"


def with_twists_rolled(
    quest: Quest, scenario: Scenario, roller: Roller, catalog: Catalog
) -> Scenario:
    """A finished scenario with a lettered note for each of its twists.

    One that was rolled before keeps its place if it can, and all of it once it is seen.
    """
    count = roller.dice(HOW_MANY, ADDRESS, "Twists", partial(counted, name="twist"), "added").total
    stage = Stage(quest.board, scenario, catalog)
    rolled = (roller.rolls.get(f"{ADDRESS}/{number}") for number in range(1, count + 1))
    families = {roll.address: _families(roll.row) for roll in rolled if roll}
    own_marks = {note.mark for note in quest.scenario.notes.values() if is_own(note.id)}
    marks = (letter for letter in ascii_uppercase if letter not in own_marks)
    for number, mark in zip(range(1, count + 1), marks, strict=False):
        address = f"{ADDRESS}/{number}"
        taken = set().union(*(families[at] for at in families if at != address))

        def is_unfit(row: Row, taken: set[str] = taken, stage: Stage = stage) -> bool:
            return not taken.isdisjoint(_families(row)) or not stage.can_host(row)

        if address not in roller.rolls and all(map(is_unfit, roller.library[TABLE].outcomes)):
            break
        ban = Ban(is_unfit, "This quest has no place for that twist, or has one like it.")
        row = roller.table(TABLE, address, label=f"Twist {mark}", ban=ban).roll.row
        families[address] = _families(row)
        id = f"{address}#{slug(row.text)}"
        note = quest.rolled.notes.get(id)
        if note is None or quest.play.revealed.isdisjoint(note.squares):
            note = stage.note_for(row, Chance(quest.tree.seed, id), note)
        if note:
            stage = stage.with_note(note.but(id=id, mark=mark))
    return stage.scenario


def _families(row: Row) -> tuple[str, ...]:
    return row.gives.get("family") or (row.text,)
