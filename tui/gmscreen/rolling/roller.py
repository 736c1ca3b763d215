"""One walk over a roll tree: it keeps the stored rolls, rolls the missing ones and drops the orphans."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, plural, sentence, slug
from gmscreen.rolling.calls import MAX_COUNT, Call, parse_call
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.decks import cards_left
from gmscreen.rolling.dice import Dice, parse_dice
from gmscreen.rolling.library import Library
from gmscreen.rolling.mentions import mentions_in
from gmscreen.rolling.overrides import Edit, Override, Pick, RealDice, Reroll
from gmscreen.rolling.tables import Origin, Row, Table
from gmscreen.rolling.tree import Roll, RollTree, lineage, within

MAX_DEPTH = 60
MAX_ROLLS = 2000
MAX_GIFTS = 10_000
MAX_THROWS = 10_000
Throws = Mapping[str, tuple[int, ...] | None]
"""Real dice typed so far, by address. None lets the console roll that one."""


class DiceNeeded(Exception):
    """In real-dice mode, the walk has reached a roll that the GM has yet to make."""

    def __init__(self, address: str, label: str, dice: Dice, refusal: str = "") -> None:
        self.address, self.label, self.dice, self.refusal = address, label, dice, refusal


class RolledThing(NamedTuple):
    """Something that a row gives, with its number rolled. `source` is the address of that row's roll."""

    kind: str
    name: str
    number: int
    source: str


@dataclass(frozen=True, slots=True)
class Outcome:
    """A roll and all that it and its follow-up rolls give."""

    roll: Roll
    things: list[RolledThing]

    def named(self, kind: str) -> list[str]:
        """The names of the gifts of one kind, each as often as its number."""
        gifts = [gift for gift in self.things if gift.kind == kind]
        if sum(gift.number for gift in gifts) > MAX_COUNT:
            raise GmError(f"{self.roll.label} gives more than {MAX_COUNT:,} of the kind {kind}.")
        return [gift.name for gift in gifts for _ in range(gift.number)]


class Ban(NamedTuple):
    """Rows that a ruling sends back to be rolled again, and why."""

    applies: Callable[[Row], bool]
    reason: str


class Roller:
    """Visits the addresses that a game asks for, applying at most one override.

    With `throws`, it is in real-dice mode and raises `DiceNeeded` at the first roll that has no answer there.
    """

    def __init__(
        self,
        tree: RollTree,
        library: Library,
        override: Override | None = None,
        throws: Throws | None = None,
    ) -> None:
        self.library, self.override, self._throws, self._before = library, override, throws, tree
        self.rolls = dict(tree.rolls)
        self._attempts = tree.attempts
        self._visited: set[str] = set()
        self._drawn: dict[str, list[Roll]] = {}
        self._budget = 0
        if override:
            self._clear(override)

    def _clear(self, override: Override) -> None:
        """Remove what the override replaces, sparing locked entries and the rows above them."""
        address, branch = override.address, self._before.branch(override.address)
        if not branch or (address not in self.rolls and not isinstance(override, Reroll)):
            raise GmError(f"Nothing has been rolled at {address}.")
        locks = [roll for roll in branch if roll.locked]
        if isinstance(override, Edit):
            del self.rolls[address]
            return
        held = {above for lock in locks for above in lineage(lock.address)}
        if (address in held and address in self.rolls) or all(
            roll.address in held for roll in branch
        ):
            raise _locked(locks[0])
        for roll in branch:
            if roll.address not in held:
                del self.rolls[roll.address]
        if isinstance(override, Reroll):
            self._attempts = {
                **self._attempts,
                address: self._attempts.get(address, 0) + 1 + override.skip,
            }

    def finish(self, scope: Callable[[str], bool] = bool) -> RollTree:
        """The new tree, without the rolls in scope that the walk did not reach."""
        rolls = {
            at: roll for at, roll in self.rolls.items() if at in self._visited or not scope(at)
        }
        for address in self._before.rolls.keys() - rolls.keys():
            if self._before.rolls[address].locked:
                raise _locked(self._before.rolls[address])
        return RollTree(self._before.seed, rolls, self._attempts)

    def earlier(self, address: str) -> Roll | None:
        """The roll that stood at an address before this walk."""
        return self._before.rolls.get(address)

    def overrides(self, address: str) -> bool:
        """Whether the override covers this address."""
        return self.override is not None and within(address, self.override.address)

    def dice(
        self,
        notation: str,
        address: str,
        label: str,
        text: Callable[[int], str] = str,
        origin: Origin = "source",
    ) -> Roll:
        """The roll of bare dice at an address, with `text` to put its total into words."""
        if (roll := self.rolls.get(address)) is None:
            dice = parse_dice(notation)
            fields = self._chosen(address) or self._throw(dice, address, label, lambda total: "")
            if isinstance(self.override, Pick) and fields.get("how") == "picked":
                low, high = dice.bounds
                if not low <= fields["total"] <= high:
                    raise GmError(f"{dice.notation} gives {low} to {high}.")
            row = fields.pop("row", None) or _plain_row(text(fields["total"]))
            roll = Roll(
                address=address,
                label=label,
                row=row,
                notation=dice.notation,
                origin=origin,
                **fields,
            )
            self.rolls[address] = roll
        self._visited.add(address)
        return roll

    def table(
        self,
        id: str,
        address: str,
        *,
        label: str = "",
        weights: Sequence[int] = (),
        ban: Ban | None = None,
        modifier: int = 0,
    ) -> Outcome:
        """The roll on a table at an address, with all its follow-up rolls."""
        self._budget = MAX_ROLLS
        roll = self._visit(id, address, label, weights, ban, modifier)
        gifts = list(islice(self._follow(roll, kind_only=False), MAX_GIFTS + 1))
        if len(gifts) > MAX_GIFTS:
            raise GmError(f"Table {id} ran away: one roll can give {MAX_GIFTS:,} things.")
        return Outcome(self.rolls[address], gifts)

    def _spend(self, id: str | None, address: str) -> None:
        """Count one more roll against what a roll on a table may lead to."""
        self._budget -= 1
        if self._budget < 0 or address.count("/") > MAX_DEPTH:
            raise GmError(
                f"Table {id} ran away: one roll can lead to {MAX_ROLLS:,} others, {MAX_DEPTH} deep."
            )

    def _visit(
        self,
        id: str,
        address: str,
        label: str,
        weights: Sequence[int] = (),
        ban: Ban | None = None,
        modifier: int = 0,
    ) -> Roll:
        self._spend(id, address)
        if address not in self.rolls:
            table = self.library[id]
            self.rolls[address] = self._roll_table(table, address, label, weights, ban, modifier)
        self._visited.add(address)
        return self.rolls[address]

    def _roll_table(
        self,
        table: Table,
        address: str,
        label: str,
        weights: Sequence[int],
        ban: Ban | None,
        modifier: int,
    ) -> Roll:
        def refusal(total: int) -> str:
            if not modifier and total not in table.index_by_total:
                raise GmError(f"{table.name} has no row {total}.")
            index = table.index_for(total)
            row = table.outcomes[index]
            return (
                "That row says to roll again."
                if table.rows[index].reroll
                else ban.reason
                if ban and ban.applies(row)
                else ""
            )

        if modifier and not table.dice:
            raise GmError(f"{table.name} is not rolled with dice, so nothing can be added.")
        dice = parse_dice(table.dice).plus(modifier) if table.dice else None
        label = label or table.name or table.id
        fields = self._chosen(address)
        if not fields and dice:
            fields = self._throw(dice, address, label, refusal)
        elif not fields:
            odds = (
                cards_left(table, self._held(table), address)
                if table.deck
                else weights or table.weights
            )
            odds = [
                0 if ban and ban.applies(row) else odd
                for row, odd in zip(table.outcomes, odds, strict=True)
            ]
            if not any(odds):
                raise GmError(f"{table.name} has no row left to give.")
            fields = {"total": self._chance(address).weighted(odds) + 1}
        elif "row" not in fields and (reason := refusal(fields["total"])):
            raise GmError(reason)
        row, origin = fields.pop("row", None), table.origin
        if row is None:
            index = table.index_for(fields["total"])
            row, origin = table.outcomes[index], table.rows[index].origin or origin
        roll = Roll(
            address=address,
            label=label,
            row=row,
            table=table.id,
            edition=table.edition,
            notation=dice.notation if dice else "",
            weights=() if table.dice or table.deck else tuple(weights),
            origin=origin,
            **fields,
        )
        if modifier:
            roll = roll.but(modifier=modifier)
        if (table.has_dice_in_text or roll.how == "edited") and self._fills(roll):
            roll = roll.but(filled=row.text)
        if table.deck:
            self._held(table).append(roll)
        return roll

    def _fills(self, roll: Roll) -> bool:
        """Whether a new roll's text has dice to roll. Those that were left as written stay so in an edit."""
        if roll.how == "edited":
            earlier = self._before.rolls[roll.address]
            if not earlier.filled and mentions_in(earlier.row.text):
                return False
        return bool(roll.row.dice_to_roll)

    def _held(self, deck: Table) -> list[Roll]:
        if deck.id not in self._drawn:
            self._drawn[deck.id] = [roll for roll in self.rolls.values() if roll.table == deck.id]
        return self._drawn[deck.id]

    def _chosen(self, address: str) -> dict[str, Any]:
        """The fields of a roll that the GM picked or edited."""
        match self.override:
            case Pick(at, total) if at == address:
                return {"total": total, "how": "picked"}
            case Edit(at, row) if at == address:
                return {
                    "total": self._before.rolls[at].total,
                    "row": row,
                    "how": "edited",
                    "locked": True,
                }
        return {}

    def _throw(
        self, dice: Dice, address: str, label: str, refusal: Callable[[int], str]
    ) -> dict[str, Any]:
        """The fields of a roll made with real dice or the console's, thrown again while `refusal` objects."""
        if isinstance(self.override, RealDice) and self.override.address == address:
            if reason := refusal(total := dice.total(self.override.faces)):
                raise GmError(reason)
            return {"dice": self.override.faces, "total": total, "how": "typed"}
        if self._throws is not None and dice.dice:
            if address not in self._throws:
                raise DiceNeeded(address, label, dice)
            if typed := self._throws[address]:
                if reason := refusal(total := dice.total(typed)):
                    raise DiceNeeded(address, label, dice, reason)
                return {"dice": typed, "total": total, "how": "typed"}
        chance = self._chance(address)
        discarded: list[tuple[int, ...]] = []
        ruling = ""
        for _ in range(MAX_THROWS):
            faces, again = dice.throw(chance)
            discarded += [(face,) for face in again]
            if not (reason := refusal(total := dice.total(faces))):
                return {
                    "dice": faces,
                    "total": total,
                    "discarded": tuple(discarded[-20:]),
                    "ruling": ruling,
                }
            discarded.append(faces)
            ruling = reason
        raise GmError(f"{label} was rolled {MAX_THROWS:,} times without a result that stands.")

    def _chance(self, address: str) -> Chance:
        attempts = [self._attempts.get(at, 0) for at in lineage(address)] if self._attempts else []
        return Chance(self._before.seed, address, *(attempts if any(attempts) else ()))

    def _follow(self, roll: Roll, kind_only: bool) -> Iterator[RolledThing]:
        """Make the rolls that a row calls for, and yield what it and they give."""
        used: dict[str, int] = {}

        def child(segment: str) -> str:
            used[segment] = used.get(segment, 0) + 1
            return f"{roll.address}/{segment}{used[segment] if used[segment] > 1 else ''}"

        if roll.filled and not kind_only:
            roll = self._fill(roll, child)
        if roll.row.ask and not kind_only:
            yield RolledThing("ask", f"{roll.label}: {roll.total}", 1, roll.address)
        for kind, phrases in roll.row.gives.items():
            for call in map(parse_call, phrases):
                if kind_only:
                    yield RolledThing(f"kind of {kind}", call.name, 1, roll.address)
                elif not call.dice and not call.needs:
                    name = roll.text if call.name == roll.row.text else call.name
                    yield RolledThing(kind, name, call.number, roll.address)
                elif number := self._how_many(call, child(slug(call.name)), call.name, roll):
                    yield RolledThing(kind, call.name, number, roll.address)
        for call in map(parse_call, roll.row.roll):
            table = self.library[call.name]
            address = child(table.segment)
            addresses = [address]
            if call.dice or call.needs or call.number != 1:
                number = self._how_many(
                    call, address, table.name, roll, "roll" if not table.deck else "card"
                )
                addresses = [f"{address}/{index + 1}" for index in range(number)]
            for at in addresses:
                yield from self._follow(self._visit(table.id, at, ""), kind_only or call.kind_only)

    def _fill(self, roll: Roll, child: Callable[[str], str]) -> Roll:
        """Roll the dice in a row's text, each as an entry, and write their totals into it."""
        text, pieces, written = roll.row.text, [], 0
        for mention in roll.row.dice_to_roll:
            address, notation = child("dice"), mention.dice.notation
            self._spend(roll.table, address)
            stored = self.rolls.get(address)
            if stored and stored.notation != notation:  # The row was edited.
                if stored.locked:
                    raise _locked(stored)
                del self.rolls[address]
            total = self.dice(notation, address, mention.label, origin=roll.origin).total
            pieces += [text[written : mention.start], str(total)]
            written = mention.stop
        self.rolls[roll.address] = roll.but(filled="".join(pieces) + text[written:])
        return self.rolls[roll.address]

    def _how_many(self, call: Call, address: str, name: str, caller: Roll, unit: str = "") -> int:
        origin = caller.origin
        if call.needs or call.dice:
            self._spend(caller.table, address)
        if call.needs:
            label = f"{sentence(name)} on {call.needs}+"
            roll = self.dice(
                "1D6", address, label, lambda total: "Yes" if total >= call.needs else "No", origin
            )
            return call.number * (roll.total >= call.needs)
        if call.dice:
            label = sentence(name if unit else plural(name))
            roll = self.dice(
                call.dice,
                address,
                label,
                lambda total: counted(max(0, total), unit or name),
                origin,
            )
            return max(0, roll.total)
        return call.number


@lru_cache(maxsize=1024)
def _plain_row(text: str) -> Row:
    return Row(text=text)


def _locked(roll: Roll) -> GmError:
    return GmError(f'"{roll.label}: {roll.text}" is locked ({roll.address}). Unlock it first.')
