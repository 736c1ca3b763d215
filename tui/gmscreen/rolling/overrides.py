"""How the GM overrides one address, and which rolls that clears."""

from dataclasses import dataclass

from gmscreen.base.errors import GmError
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tree import Roll, RollTree, lineage


@dataclass(frozen=True)
class Reroll:
    """Roll an entry again, or everything below a heading that is not locked.

    `skip` passes over so many attempts.
    """

    address: str
    skip: int = 0


@dataclass(frozen=True)
class Pick:
    """Choose the total, and so the row."""

    address: str
    total: int


@dataclass(frozen=True)
class RealDice:
    """Use the faces of dice thrown at the table."""

    address: str
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Edit:
    """Replace the row with the GM's own. This locks the entry."""

    address: str
    row: Row


Override = Reroll | Pick | RealDice | Edit


def replaced_by(override: Override, tree: RollTree) -> list[str]:
    """The addresses that an override clears. Locked entries and the rows above them are spared."""
    address = override.address
    branch = tree.branch(address)
    is_entry = address in tree.rolls
    if not branch or not (is_entry or isinstance(override, Reroll)):
        raise GmError(f"Nothing has been rolled at {address}.")
    if isinstance(override, Edit):
        return [address]
    locked = [roll for roll in branch if roll.locked]
    spared: set[str] = set()
    for roll in locked:
        spared.update(lineage(roll.address))
    replaced = [roll.address for roll in branch if roll.address not in spared]
    if not replaced or (is_entry and address in spared):
        raise locked_error(locked[0])
    return replaced


def with_attempt(override: Override | None, tree: RollTree) -> RollTree:
    """The tree with the override counted, if it is a reroll."""
    if not isinstance(override, Reroll):
        return tree
    attempts = dict(tree.attempts)
    attempts[override.address] = attempts.get(override.address, 0) + 1 + override.skip
    return RollTree(tree.seed, tree.rolls, attempts)


def locked_error(roll: Roll) -> GmError:
    """The refusal to change a locked entry."""
    return GmError(f'"{roll.label}: {roll.text}" is locked. Unlock it first.')
