"""Single entries of a roll tree: stored ones are kept, missing ones rolled, orphans dropped."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.rolling.decks import cards_left
from gmscreen.rolling.dice import Dice, parse_dice
from gmscreen.rolling.mentions import mentions_in
from gmscreen.rolling.overrides import Override, locked_error, replaced_by, with_attempt
from gmscreen.rolling.questions import Answers
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import Origin, Table
from gmscreen.rolling.throwing import Result, Thrower
from gmscreen.rolling.tree import Roll, RollTree, within


class Ban(NamedTuple):
    """Rows that a ruling sends back to be rolled again, and why."""

    applies: Callable[[Row], bool]
    reason: str


class Terms(NamedTuple):
    """How one roll on a table departs from the table as written."""

    label: str = ""
    weights: Sequence[int] = ()
    ban: Ban | None = None
    modifier: int = 0


class EntryRoller:
    """Visits the addresses that a game asks for, applying at most one override."""

    def __init__(self, tree: RollTree, override: Override | None, answers: Answers) -> None:
        self.override = override
        self.rolls = dict(tree.rolls)
        self.withheld: Mapping[str, Collection[str]] = {}
        """By table without dice, the texts of rows that come up only if no other can."""
        self._before = with_attempt(override, tree)
        self._thrower = Thrower(self._before, override, answers)
        self._visited: set[str] = set()
        self._drawn: dict[str, list[Roll]] = {}
        if override:
            for address in replaced_by(override, tree):
                del self.rolls[address]

    def finish(self, scope: Callable[[str], bool] = bool) -> RollTree:
        """The new tree, without the rolls in scope that were not visited."""
        before = self._before
        rolls = {
            address: roll
            for address, roll in self.rolls.items()
            if address in self._visited or not scope(address)
        }
        for address in before.rolls.keys() - rolls.keys():
            if before.rolls[address].locked:
                raise locked_error(before.rolls[address])
        return RollTree(before.seed, rolls, before.attempts)

    def earlier(self, address: str) -> Roll | None:
        """The roll that stood at an address before this roller began."""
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
        if address not in self.rolls:
            dice = parse_dice(notation)
            result = self._dice_result(dice, address, label)
            self.rolls[address] = Roll(
                address=address,
                label=label,
                row=result.row or _plain_row(text(result.total)),
                total=result.total,
                notation=dice.notation,
                dice=result.faces,
                discarded=result.discarded,
                origin=origin,
                how=result.how,
                locked=result.how == "edited",
            )
        self._visited.add(address)
        return self.rolls[address]

    def _dice_result(self, dice: Dice, address: str, label: str) -> Result:
        chosen = self._thrower.chosen(address)
        if chosen is None:
            return self._thrower.thrown(dice, address, label, lambda total: "")
        low, high = dice.bounds
        if chosen.how == "picked" and not low <= chosen.total <= high:
            raise GmError(f"{dice.notation} gives {low} to {high}.")
        return chosen

    def _roll_table(self, table: Table, address: str, terms: Terms) -> Roll:
        """A new roll on a table, without its follow-up rolls."""
        if terms.modifier and not table.dice:
            raise GmError(f"{table.name} is not rolled with dice, so nothing can be added.")
        dice = parse_dice(table.dice).plus(terms.modifier) if table.dice else None
        label = terms.label or table.name or table.id
        result = self._table_result(table, dice, address, label, terms)
        row = result.row
        origin = table.origin
        if row is None:
            index = table.index_for(result.total)
            row = table.outcomes[index]
            origin = table.rows[index].origin or origin
        roll = Roll(
            address=address,
            label=label,
            row=row,
            total=result.total,
            table=table.id,
            edition=table.edition,
            notation=dice.notation if dice else "",
            dice=result.faces,
            discarded=result.discarded,
            weights=() if dice or table.deck else tuple(terms.weights),
            origin=origin,
            how=result.how,
            locked=result.how == "edited",
            ruling=result.ruling,
            modifier=terms.modifier,
        )
        may_have_dice = table.has_dice_in_text or result.how == "edited"
        if may_have_dice and self._has_dice_to_fill(roll):
            roll = roll.but(filled=row.text)
        if table.deck:
            self._held(table).append(roll)
        return roll

    def _table_result(
        self, table: Table, dice: Dice | None, address: str, label: str, terms: Terms
    ) -> Result:
        chosen = self._thrower.chosen(address)
        if chosen:
            reason = "" if chosen.row else _refusal(table, terms, chosen.total)
            if reason:
                raise GmError(reason)
            return chosen
        if dice:
            return self._thrower.thrown(dice, address, label, partial(_refusal, table, terms))
        odds = self._odds(table, address, terms)
        if not any(odds):
            raise GmError(f"{table.name} has no row left to give.")
        return Result(self._thrower.chance(address).weighted(odds) + 1)

    def _odds(self, table: Table, address: str, terms: Terms) -> Sequence[int]:
        """The odds of each row of a table without dice."""
        odds = terms.weights or table.weights
        if table.deck:
            odds = cards_left(
                table, self._held(table), address, self._offered(table, table.weights)
            )
        if terms.ban:
            banned = map(terms.ban.applies, table.outcomes)
            odds = [0 if is_banned else odd for is_banned, odd in zip(banned, odds, strict=True)]
        return odds if table.deck else self._offered(table, odds)

    def _offered(self, table: Table, odds: Sequence[int]) -> Sequence[int]:
        withheld = self.withheld.get(table.id)
        if not withheld:
            return odds
        rows = zip(table.rows, odds, strict=True)
        offered = [0 if row.text in withheld else odd for row, odd in rows]
        return offered if any(offered) else odds

    def _has_dice_to_fill(self, roll: Roll) -> bool:
        """Whether a new roll's text has dice to roll. Those left as written stay so in an edit."""
        if roll.how == "edited":
            earlier = self._before.rolls[roll.address]
            if not earlier.filled and mentions_in(earlier.row.text):
                return False
        return bool(roll.row.dice_to_roll)

    def _held(self, deck: Table) -> list[Roll]:
        if deck.id not in self._drawn:
            self._drawn[deck.id] = [roll for roll in self.rolls.values() if roll.table == deck.id]
        return self._drawn[deck.id]


def _refusal(table: Table, terms: Terms, total: int) -> str:
    """Why a total on a table cannot stand, or "" if it can."""
    if not terms.modifier and total not in table.index_by_total:
        raise GmError(f"{table.name} has no row {total}.")
    index = table.index_for(total)
    if table.rows[index].reroll:
        return "That row says to roll again."
    if terms.ban and terms.ban.applies(table.outcomes[index]):
        return terms.ban.reason
    return ""


@lru_cache(maxsize=1024)
def _plain_row(text: str) -> Row:
    return Row(text=text)
