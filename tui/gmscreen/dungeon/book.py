"""Rolls for which the GM can type what the book says, and the monsters that they type."""

from collections.abc import Callable, Mapping, Sequence

from gmscreen.base.errors import GmError
from gmscreen.dungeon.bestiary import known_profile
from gmscreen.dungeon.encounters import CONTENTS, MONSTERS
from gmscreen.dungeon.stat_lines import monsters_in, read_stat_line
from gmscreen.dungeon.state import Dungeon
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.editing import checked_phrases
from gmscreen.rolling.library import Library
from gmscreen.rolling.profiles import Profile
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import Roll, source_of, within

MONSTER = "monster"


def next_unread(dungeon: Dungeon, wanted: Callable[[str], bool]) -> Roll | None:
    """The first roll still to be looked up, of those whose address is wanted."""
    for address, roll in dungeon.tree.rolls.items():
        if roll.row.ask and wanted(address):
            return roll
    return None


def open_to_the_book(dungeon: Dungeon, branch: str, library: Library) -> list[Roll]:
    """A branch's rolls whose monsters are built or missing; failing any, those from the book."""
    rolls = dungeon.tree.branch(branch)
    sources = {branch, *map(source_of, dungeon.monsters)}
    rolls = [roll for roll in rolls if roll.row.ask or roll.address in sources]
    waiting = [roll for roll in rolls if roll.row.ask or roll.row.build]
    return waiting or [roll for roll in rolls if (roll.table, roll.total) in library.lookups]


def can_be_remembered(roll: Roll) -> bool:
    """Whether the roll is on a level's table."""
    return (roll.table or "").startswith(f"{MONSTERS}_")


def is_built_and_unfought(dungeon: Dungeon, address: str) -> bool:
    """Whether a roll's monsters only fill in for the book's, and none of them has been hurt."""
    if not dungeon.tree.rolls[address].row.build:
        return False
    return not any(within(source_of(id), address) for id in dungeon.wounds)


def typed_monsters(listing: str) -> tuple[str, ...]:
    """The phrases of a typed list, each of them checked, stats and all."""
    phrases = checked_phrases(monsters_in(listing), "Monsters")
    for phrase in phrases:
        if not any(map(str.isalpha, read_stat_line(parse_call(phrase).name).name)):
            raise GmError(f'"{phrase}" names no monster.')
    return phrases


def newcomers(row: Row, library: Library) -> dict[str, Profile]:
    """The row's monsters that have no profile, with any stats typed, by name in lower case."""
    found: dict[str, Profile] = {}
    for phrase in row.gives.get(MONSTER, ()):
        typed = read_stat_line(parse_call(phrase).name)
        earlier = found.get(typed.name.casefold())
        if not known_profile(typed.name, library) and not (earlier and earlier.stats):
            found[typed.name.casefold()] = typed
    return found


def by_name(row: Row, names: Mapping[str, str]) -> Row:
    """The row with some monsters called just by the name of their new profile."""
    before = row.gives.get(MONSTER, ())
    if not names:
        return row
    after = tuple(_renamed(phrase, names) for phrase in before)
    text = " + ".join(after) if row.text == " + ".join(before) else row.text
    return row.but(text=text, gives={**row.gives, MONSTER: after})


def _renamed(phrase: str, names: Mapping[str, str]) -> str:
    call = parse_call(phrase)
    name = names.get(read_stat_line(call.name).name.casefold())
    if name is None:
        return phrase
    needs = f" on {call.needs}+" if call.needs else ""
    return f"{call.dice or call.number} {name}{needs}"


def with_monsters(row: Row, phrases: Sequence[str]) -> Row:
    """A row that gives these monsters in place of its own, and says so."""
    text = " + ".join(phrases) or "Nothing"
    gives = {**row.gives, MONSTER: tuple(phrases)}
    return row.but(text=text, gives=gives, ask=False, build=0, as_written=True)


def open_to_monsters(roll: Roll) -> Roll:
    """A roll as it is offered for editing: any tile's contents may be given monsters."""
    if roll.table != CONTENTS:
        return roll
    gives = {MONSTER: (), **roll.row.gives}
    return roll.but(row=roll.row.but(gives=gives))
