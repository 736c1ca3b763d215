"""Typing monsters in: what the book says for a roll, any other edit of them, and profiles."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gmscreen.app.adventure import overriding
from gmscreen.app.dungeon.presenter import dungeon_of
from gmscreen.app.interviews import Cancelled
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import GmError, suggest
from gmscreen.base.words import sentence
from gmscreen.dungeon import book
from gmscreen.dungeon.bestiary import known_profile
from gmscreen.dungeon.pieces import Group
from gmscreen.dungeon.play.typed_sheets import NAME
from gmscreen.dungeon.stat_lines import TRAITS, can_fight, profile_fields, typed_profile
from gmscreen.rolling.editing import SAY, TEXT, edited, fields_of
from gmscreen.rolling.library import Lookup
from gmscreen.rolling.overrides import Edit
from gmscreen.rolling.profiles import Profile
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import Roll
from gmscreen.session.actions import dungeons
from gmscreen.session.actions.overriding import roll_at
from gmscreen.session.book_file import remember_lookup, remember_profile

BOOK_ABOUT = (
    "Type what the book says, such as: 1D6 Troll, 2 Mummy. You are asked for a new monster's stats."
)
PROFILE_ABOUT = "Kept for good. S means special. Type traits like Fear 5; Fly"
_MONSTER_FIELD = sentence(book.MONSTER)


async def consult(runner: ActionRunner, wanted: Callable[[str], bool]) -> None:
    """Ask about some rolls that have no monsters until they are looked up."""
    while roll := book.next_unread(dungeon_of(runner), wanted):
        await _look_up(runner, roll)


async def edit(runner: ActionRunner, address: str) -> None:
    """Ask what the book says for the rolls at and below an address, or else edit that entry."""
    library = runner.session.game_data.library
    rolls = book.open_to_the_book(dungeon_of(runner), address, library)
    for roll in rolls:
        await _look_up(runner, roll)
    if rolls:
        return
    roll = book.open_to_monsters(roll_at(runner.state, address))
    if _MONSTER_FIELD in fields_of(roll.row):
        await _edit_monsters(runner, roll)
    else:
        await overriding.edit(runner, roll)


async def edit_profile(runner: ActionRunner, group: Group) -> None:
    """Retype a monster's profile, for this dungeon and for good."""
    before = group.profile or Profile(name=group.name, stats={})
    profile = await _ask_profile(runner, f"Profile: {group.name}", before, PROFILE_ABOUT)
    if profile != before:
        _remember(runner, profile)
        await runner.do(partial(dungeons.set_profile, name=group.name, profile=profile))


async def _look_up(runner: ActionRunner, roll: Roll) -> None:
    def read(listing: str, keep: str = "no") -> tuple[Row, bool]:
        if keep.casefold() not in ("yes", "y", "no", "n"):
            raise GmError("Remember is yes or no.")
        if not listing and not roll.row.ask:
            raise GmError("Type the monsters, or press escape to keep those that are there.")
        row = book.with_monsters(roll.row, book.typed_monsters(listing))
        return _tried(runner, roll, row), keep.casefold().startswith("y")

    typed_before = () if roll.row.build else roll.row.gives.get(book.MONSTER, ())
    fields = {"Monsters": ", ".join(typed_before)}
    if book.can_be_remembered(roll):
        fields["Remember"] = "yes"
    about = f"The dice gave: {roll.text}.\n{BOOK_ABOUT}" if roll.row.build else BOOK_ABOUT
    row, keep = await runner.form(f"{roll.label}: {roll.total}", fields, read, about=about)
    row = await _put(runner, roll, row)
    monsters = row.gives[book.MONSTER]
    if keep and monsters and roll.table:
        remember_lookup(Lookup(table=roll.table, on=roll.total, monsters=monsters))


async def _edit_monsters(runner: ActionRunner, roll: Roll) -> None:
    fields = fields_of(roll.row)

    def read(*texts: str) -> Row:
        typed = dict(zip(fields, texts, strict=True))
        listing = typed[_MONSTER_FIELD]
        row = edited(roll.row, typed | {_MONSTER_FIELD: fields[_MONSTER_FIELD]})
        if listing != fields[_MONSTER_FIELD]:
            is_worded = row.text != roll.row.text or bool(row.say)
            relisted = book.with_monsters(row, book.typed_monsters(listing))
            row = row.but(gives=relisted.gives) if is_worded else relisted
        return _tried(runner, roll, row)

    title = f"Edit: {roll.label}"
    row = await runner.form(title, fields, read, about=overriding.EDIT_ABOUT, prose=(TEXT, SAY))
    await _put(runner, roll, row)


def _tried(runner: ActionRunner, roll: Roll, row: Row) -> Row:
    runner.tried(overriding.overriding(Edit(roll.address, row)))
    return row


async def _put(runner: ActionRunner, roll: Roll, row: Row) -> Row:
    """Give a roll the row, once the GM has been asked about each new monster in it."""
    names = {}
    for key, typed in book.newcomers(row, runner.session.game_data.library).items():
        name = await _learn(runner, typed)
        if name:
            names[key] = name
    row = book.by_name(row, names)
    await runner.do(overriding.overriding(Edit(roll.address, row)))
    return row


async def _learn(runner: ActionRunner, typed: Profile) -> str:
    """Remember a new monster and return its name, or "" if the GM gives no stats."""
    profile = typed
    if not can_fight(typed):
        names = {written.name for written in runner.session.game_data.library.profiles.values()}
        about = f"{PROFILE_ABOUT}.{suggest(typed.name, names)}"
        with suppress(Cancelled):
            profile = await _ask_profile(runner, f"New monster: {typed.name}", typed, about)
    if not profile.stats:
        return ""
    _remember(runner, profile)
    return profile.name


async def _ask_profile(runner: ActionRunner, title: str, before: Profile, about: str) -> Profile:
    """The profile as typed. Renamed as another monster that is known, it is that one."""
    fields = profile_fields(before)

    def read(*texts: str) -> Profile:
        typed = dict(zip(fields, texts, strict=True))
        known = known_profile(typed[NAME], runner.session.game_data.library)
        if known and known.name != before.name:
            return known
        return typed_profile(before, typed)

    return await runner.form(title, fields, read, about=about, prose=(NAME, TRAITS))


def _remember(runner: ActionRunner, profile: Profile) -> None:
    if profile != known_profile(profile.name, runner.session.game_data.library):
        remember_profile(profile)
