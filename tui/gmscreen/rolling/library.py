"""Table files, loaded together and checked against each other."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import field_validator

from gmscreen.base.errors import GmError, NoTable, suggest
from gmscreen.base.files import read_text
from gmscreen.base.frozen import Frozen
from gmscreen.base.parsing import parse_toml
from gmscreen.base.problems import defined_twice, refuse, validated
from gmscreen.base.words import plural
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.editing import checked_phrases
from gmscreen.rolling.profiles import WrittenProfile
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import Phrases, Table, TableId, TableRow
from gmscreen.rolling.tree import Roll

MAX_SUGGESTIONS = 5


class Lookup(Frozen):
    """What the GM's book has `on` one total of a table, whose own row there asks or builds."""

    table: TableId
    on: int
    monsters: Phrases

    @field_validator("monsters")
    @classmethod
    def _check_monsters(cls, phrases: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return checked_phrases(phrases, "It")
        except GmError as error:
            raise ValueError(str(error)) from error

    @property
    def key(self) -> tuple[str, int]:
        """The table and the total."""
        return self.table, self.on


class TableFile(Frozen):
    """What a TOML file of tables holds."""

    table: tuple[Table, ...] = ()
    profile: tuple[WrittenProfile, ...] = ()
    lookup: tuple[Lookup, ...] = ()
    alias: dict[str, str] = {}

    @property
    def defined(self) -> list[str]:
        """What it defines, as messages name it."""
        return [
            *(f"table {table.id}" for table in self.table),
            *(f"profile {profile.name.casefold()}" for profile in self.profile),
            *(f"lookup {lookup.table} on {lookup.on}" for lookup in self.lookup),
            *(f"alias {alias}" for alias in self.alias),
        ]


@dataclass(frozen=True)
class Library:
    """Every table by its id, and every profile by its name or its plural in lower case."""

    tables: Mapping[str, Table] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[str, Path] = field(default_factory=dict)
    profiles: Mapping[str, WrittenProfile] = field(default_factory=dict)
    left_out: Mapping[Path, str] = field(default_factory=dict)
    """Why each file that gave no table, or not all of its tables, did not."""
    lookups: Mapping[tuple[str, int], Lookup] = field(default_factory=dict)
    builder: Callable[["Library", int, Chance], Row] | None = None
    """Makes a row of monsters to a mean gold."""

    def completed(self, roll: Roll, chance: Chance) -> Roll:
        """A roll whose row asks or builds, with the book's monsters or else with built ones."""
        row = roll.row
        lookup = self.lookups.get((roll.table or "", roll.total))
        if lookup:
            text = " + ".join(lookup.monsters) or "Nothing"
            known = Row(text=text, gives={"monster": lookup.monsters})
            return roll.but(row=_filled_in(row, known), origin="source", filled="")
        if row.build and self.builder:
            built = self.builder(self, row.build, chance)
            return roll.but(row=_filled_in(row, built), origin="added", filled="")
        return roll

    def find(self, id: str) -> Table | None:
        """The table with this id or alias, if any."""
        return self.tables.get(id) or self.tables.get(self.aliases.get(id, ""))

    def __getitem__(self, id: str) -> Table:
        table = self.find(id)
        if table:
            return table
        raise GmError(f"There is no table {id}.{suggest(id, self.tables)}")

    def tables_in(self, path: Path) -> list[Table]:
        """The tables that a file gave, in its order."""
        return [self.tables[id] for id, file in self.files.items() if file == path]

    def aliased(self, alias: str, id: str) -> "Library":
        """This library with an alias pointing at another table."""
        return replace(self, aliases={**self.aliases, alias: id})

    def plus(self, paths: Iterable[Path], peers: Container[Path] = ()) -> "Library":
        """This library with more files, whose tables add to it or replace by id.

        One fault refuses them all. Those among `peers` have no order, so they cannot replace each
        other's entries, and one that holds no table is only left out.
        """
        tables = dict(self.tables)
        aliases = dict(self.aliases)
        files = dict(self.files)
        profiles = dict(self.profiles)
        left_out = dict(self.left_out)
        lookups = dict(self.lookups)
        looked_up_in: dict[tuple[str, int], Path] = {}
        problems: list[str] = []
        defined: dict[Path, list[str]] = {}
        for path in paths:
            try:
                loaded, faults = read_table_file(path)
            except GmError as error:
                if isinstance(error, NoTable) and path in peers:
                    left_out[path] = str(error)
                else:
                    problems.append(str(error))
                continue
            if faults:
                left_out[path] = "\n".join(faults)
            if path in peers:
                defined[path] = loaded.defined
            for profile in loaded.profile:
                profiles[plural(profile.name).casefold()] = profile
                profiles[profile.name.casefold()] = profile
            for table in loaded.table:
                tables[table.id] = table
                files.pop(table.id, None)
                files[table.id] = path
            for lookup in loaded.lookup:
                lookups[lookup.key] = lookup
                looked_up_in[lookup.key] = path
            aliases |= loaded.alias
        refuse(problems + defined_twice(defined))
        library = Library(tables, aliases, files, profiles, left_out, lookups, self.builder)
        refuse(library._missing_tables() + library._stray_lookups(looked_up_in))
        refuse(library._endless_tables())
        return library

    def _missing_tables(self) -> list[str]:
        problems: list[str] = []
        for table in self.tables.values():
            for number, row in enumerate(table.rows, 1):
                for call in map(parse_call, row.roll):
                    if self.find(call.name):
                        continue
                    place = f"{self.files[table.id]}: table {table.id}, row {number}"
                    problem = f"{place}: there is no table {call.name}."
                    if len(problems) < MAX_SUGGESTIONS:
                        problem += suggest(call.name, self.tables)
                    problems.append(problem)
        return problems

    def _stray_lookups(self, files: Mapping[tuple[str, int], Path]) -> list[str]:
        problems = []
        for (id, total), path in files.items():
            place = f"{path}: lookup {id} on {total}"
            if id not in self.tables:
                problems.append(f"{place}: there is no such table.")
            elif total not in self.tables[id].index_by_total:
                problems.append(f"{place}: the table has no such total.")
        return problems

    def _endless_tables(self) -> list[str]:
        ending = self._ending_tables()
        reason = "it can never finish, because every row rolls on tables that never do"
        endless = [id for id in self.tables if id not in ending]
        return [f"{self.files[id]}: table {id}: {reason}." for id in endless]

    def _ending_tables(self) -> set[str]:
        """A table can end if one of its rows calls only tables that can end."""
        waiting: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)
        ready = []
        for table in self.tables.values():
            for row in table.rows:
                if row.reroll:
                    continue
                needed = self._always_called(row)
                if not needed:
                    ready.append(table.id)
                for id in needed:
                    waiting[id].append((table.id, needed))
        ending = set()
        while ready:
            id = ready.pop()
            ending.add(id)
            for caller, needed in waiting.pop(id, ()):
                needed.discard(id)
                if not needed:
                    ready.append(caller)
        return ending

    def _always_called(self, row: TableRow) -> set[str]:
        calls = map(parse_call, row.roll)
        return {self[call.name].id for call in calls if call.needs < 2}


def _filled_in(row: Row, monsters: Row) -> Row:
    gives = row.gives | monsters.gives
    return row.but(
        text=monsters.text, gives=gives, ask=False, build=monsters.build, as_written=True
    )


def is_toml_file(path: Path) -> bool:
    """Whether a file's name says that it is of our own kind."""
    return path.suffix.lower() == ".toml"


def read_table_file(path: Path) -> tuple[TableFile, tuple[str, ...]]:
    """What a file of any kind holds, and the faults of any tables in it that are left out."""
    text = read_text(path)
    if is_toml_file(path):
        return _from_toml(text, path), ()
    from gmscreen.rolling.reading import texts  # Imported late: built-in tables do not need it.

    if texts.is_toml(text):
        return _from_toml(text, path), ()
    reading = texts.read_tables(text, Path(path.name), str(path))
    return TableFile(table=reading.tables), reading.faults


def _from_toml(text: str, path: Path) -> TableFile:
    data = parse_toml(text, str(path))
    if not data.keys() & {"table", "profile", "lookup"}:
        raise NoTable(f"{path} has no tables. Begin each one with a line that says [[table]].")
    loaded = validated(TableFile, data, path)
    seen: set[str] = set()
    for table in loaded.table:
        if table.id in seen:
            raise GmError(f"{path}: table {table.id} stands twice.")
        seen.add(table.id)
    return loaded
