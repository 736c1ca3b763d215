"""One thing that can be done now."""

from typing import Literal, NamedTuple

from gmscreen.rolling.questions import GM
from gmscreen.session.decisions import Action

PARTY = "party"
"""The seat of all the heroes together. Any one of them can take what is the party's to take."""

Kind = Literal[
    "start",
    "rescue",
    "attack",
    "cast",
    "shake_off",
    "pass",
    "end_round",
    "phase",
    "win",
    "not_yet",
    "power",
    "monsters",
    "loot",
    "door",
    "search",
    "trap",
    "join",
    "goal",
    "end",
]


class Choice(NamedTuple):
    """A lawful action, and the seat besides the GM's that may take it.

    `thing` is the figure or the door that it is aimed at. One that `is_due` is asked unbidden, and
    while there is such a one the players can take no other. One that belongs to a figure's turn in
    a fight has the action that offers that whole `turn`.
    """

    kind: Kind
    label: str
    action: Action
    seat: str = GM
    thing: str = ""
    is_due: bool = False
    turn: Action | None = None
