"""A roll as `--format json` prints it."""

from typing import Any

from gmscreen.rolling.tree import Roll

Record = dict[str, Any]


def roll_record(roll: Roll) -> Record:
    """One roll. `dice` are the faces of the physical dice."""
    return {
        "address": roll.address,
        "table": roll.table,
        "notation": roll.notation,
        "dice": roll.dice,
        "discarded": roll.discarded,
        "total": roll.total,
        "text": roll.text,
        "origin": roll.origin,
        "how": roll.how,
        "locked": roll.locked,
    }
