"""Rolling on a table, and making all the follow-up rolls that its rows call for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, plural, sentence, slug
from gmscreen.rolling.calls import Call, parse_call, with_plain_count
from gmscreen.rolling.editing import own_text_given, phrase_for
from gmscreen.rolling.entries import Ban, EntryRoller, Terms
from gmscreen.rolling.library import Library
from gmscreen.rolling.mentions import with_amounts
from gmscreen.rolling.overrides import Override, locked_error
from gmscreen.rolling.questions import NO_ANSWERS, Answers
from gmscreen.rolling.tree import Roll, RolledRow, RolledThing, RollTree, UniqueNames

__all__ = ["Ban", "Roller"]

MAX_DEPTH = 60
MAX_ROLLS = 2000
MAX_THINGS = 10_000
_AS_WRITTEN = Terms()
_SUMS = ("gold", "worth")
"""The kinds whose number is an amount. Elsewhere "1,000 coins" is one thing's name."""


class Roller(EntryRoller):
    """Rolls the dice and the tables that a game asks for, applying at most one override.

    With real dice, it raises `Unanswered` at the first roll that its `answers` lack.
    """

    def __init__(
        self,
        tree: RollTree,
        library: Library,
        override: Override | None = None,
        answers: Answers = NO_ANSWERS,
    ) -> None:
        super().__init__(tree, override, answers)
        self.library = library
        self._rolls_left = 0

    def table(
        self,
        id: str,
        address: str,
        *,
        label: str = "",
        weights: Sequence[int] = (),
        ban: Ban | None = None,
        modifier: int = 0,
    ) -> RolledRow:
        """The roll on a table at an address, with all its follow-up rolls."""
        self._rolls_left = MAX_ROLLS
        roll = self._visit(id, address, Terms(label, weights, ban, modifier))
        things = list(islice(self._follow(roll, kind_only=False), MAX_THINGS + 1))
        if len(things) > MAX_THINGS:
            raise GmError(f"Table {id} ran away: one roll can give {MAX_THINGS:,} things.")
        return RolledRow(self.rolls[address], things)

    def _spend(self, id: str | None, address: str) -> None:
        """Count one more roll against what a roll on a table may lead to."""
        self._rolls_left -= 1
        if self._rolls_left < 0 or address.count("/") > MAX_DEPTH:
            limit = f"{MAX_ROLLS:,} others, {MAX_DEPTH} deep"
            raise GmError(f"Table {id} ran away: one roll can lead to {limit}.")

    def _visit(self, id: str, address: str, terms: Terms = _AS_WRITTEN) -> Roll:
        self._spend(id, address)
        if address not in self.rolls:
            roll = self._roll_table(self.library[id], address, terms)
            if (roll.row.ask or roll.row.build) and roll.how != "edited":
                stream = self._thrower.chance(f"{address}/built {roll.total}")
                roll = self.library.completed(roll, stream)
            self.rolls[address] = roll
        self._visited.add(address)
        return self.rolls[address]

    def _follow(self, roll: Roll, kind_only: bool) -> Iterator[RolledThing]:
        """Make the rolls that a row calls for, and yield what it and they give."""
        children = UniqueNames()
        if roll.filled and not kind_only:
            roll = self._fill(roll, children)
        if roll.row.ask and not kind_only:
            yield RolledThing("ask", f"{roll.label}: {roll.total}", 1, roll.address)
        if roll.row.build and not kind_only:
            yield RolledThing("built", f"{roll.label}: {roll.total}", 1, roll.address)
        for kind in roll.row.gives:
            for call in _given(roll, kind):
                if kind_only:
                    yield RolledThing(f"kind of {kind}", call.name, 1, roll.address)
                elif call.dice or call.needs:
                    address = children.take(f"{roll.address}/{slug(call.name)}")
                    number = self._how_many(call, address, call.name, roll)
                    if number:
                        yield RolledThing(kind, call.name, number, roll.address)
                else:
                    name = with_amounts(roll.text) if call.name == roll.row.text else call.name
                    yield RolledThing(kind, name, call.number, roll.address)
        for call in map(parse_call, roll.row.roll):
            for follow_up in self._follow_ups(call, roll, children):
                yield from self._follow(follow_up, kind_only or call.kind_only)

    def _follow_ups(self, call: Call, caller: Roll, children: UniqueNames) -> Iterator[Roll]:
        """The rolls on the table that a call names."""
        table = self.library[call.name]
        address = children.take(f"{caller.address}/{table.segment}")
        if call.number == 1 and not call.dice and not call.needs:
            yield self._visit(table.id, address)
            return
        unit = "card" if table.deck else "roll"
        for index in range(self._how_many(call, address, table.name, caller, unit)):
            yield self._visit(table.id, f"{address}/{index + 1}")

    def _fill(self, roll: Roll, children: UniqueNames) -> Roll:
        """Roll the dice in a row's text, each as an entry, and write each total beside its dice."""
        text = roll.row.text
        filled = ""
        copied_to = 0
        is_as_stored = self.earlier(roll.address) is roll
        for mention in roll.row.dice_to_roll:
            address = children.take(f"{roll.address}/dice")
            notation = mention.dice.notation
            self._spend(roll.table, address)
            stored = self.rolls.get(address)
            if stored and stored.notation != notation:  # The row was edited.
                if stored.locked:
                    raise locked_error(stored)
                del self.rolls[address]
            thrown = self.dice(notation, address, mention.label, origin=roll.origin)
            is_as_stored = is_as_stored and self.earlier(address) is thrown
            filled += f"{text[copied_to : mention.stop]} ({thrown.total})"
            copied_to = mention.stop
        if is_as_stored:
            return roll
        self.rolls[roll.address] = roll.but(filled=filled + text[copied_to:])
        return self.rolls[roll.address]

    def _how_many(self, call: Call, address: str, name: str, caller: Roll, unit: str = "") -> int:
        """The number that a call asks for, rolled as an entry if it depends on dice."""
        if not call.needs and not call.dice:
            return call.number
        self._spend(caller.table, address)

        def yes_or_no(total: int) -> str:
            return "Yes" if total >= call.needs else "No"

        def so_many(total: int) -> str:
            return counted(max(0, total), unit or name)

        if call.needs:
            label = f"{sentence(name)} on {call.needs}+"
            roll = self.dice("1D6", address, label, yes_or_no, caller.origin)
            return call.number if roll.total >= call.needs else 0
        label = sentence(name if unit else plural(name))
        roll = self.dice(call.dice, address, label, so_many, caller.origin)
        return max(0, roll.total)


def _given(roll: Roll, kind: str) -> Iterable[Call]:
    """A row's own text is a name as it stands, even one that ends like "on 4+"."""
    phrases = roll.row.gives[kind]
    if phrases == phrase_for(roll.row.text):
        return [Call(own_text_given(roll))]
    if kind in _SUMS:
        return map(parse_call, map(with_plain_count, phrases))
    return map(parse_call, phrases)
