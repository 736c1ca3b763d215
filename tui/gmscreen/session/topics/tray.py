"""The dice tray and the notes, which belong to no one quest or dungeon."""

from dataclasses import dataclass, field, replace
from typing import Literal

from gmscreen.base.append_only import AppendOnly
from gmscreen.base.frozen import Frozen
from gmscreen.rolling.thrown import Thrown
from gmscreen.rolling.tree import Rolled, RollTree


class TrayUsed(Frozen):
    """Event: the tray's roll with this number is made, from these dice or this table."""

    kind: Literal["tray_used"] = "tray_used"
    number: int
    what: str
    seed: int


class Noted(Frozen):
    """Event: the GM wrote a note, perhaps on an address of the adventure with this number."""

    kind: Literal["noted"] = "noted"
    text: str
    address: str = ""
    adventure: int = 0


class Shown(Frozen):
    """Event: the GM showed the players a note, or the tray's roll at an address."""

    kind: Literal["shown"] = "shown"
    text: str
    address: str = ""
    dice: tuple[Thrown, ...] = ()


TrayEvent = TrayUsed | Rolled | Noted | Shown


@dataclass(frozen=True)
class TrayState:
    """All of it is private, except what is in `shown`."""

    tree: RollTree = field(default_factory=lambda: RollTree(0))
    last: TrayUsed | None = None
    notes: AppendOnly[Noted] = field(default_factory=AppendOnly)
    shown: AppendOnly[Shown] = field(default_factory=AppendOnly)


def fold(tray: TrayState | None, event: TrayEvent) -> TrayState:
    """The tray after one more event."""
    tray = tray or TrayState()
    match event:
        case TrayUsed():
            return replace(tray, last=event, tree=replace(tray.tree, seed=event.seed))
        case Rolled():
            return replace(tray, tree=tray.tree.after(event))
        case Noted():
            return replace(tray, notes=tray.notes.plus(event))
        case Shown():
            return replace(tray, shown=tray.shown.plus(event))
