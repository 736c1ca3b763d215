"""Traps as data."""

from functools import cache
from typing import Literal

from pydantic import Field

from gmscreen.base.files import read_toml, shipped
from gmscreen.base.frozen import Frozen
from gmscreen.base.words import sentence

TRAPS_FILE = "traps.toml"
_AFTERWARDS = {"nothing": "", "pit": "stays open", "block": "blocks its square for good"}


class Trap(Frozen):
    """What a trap does: its `damage`, and 1 Body more for each skull on its combat `dice`.

    `disguise` is the furniture that it looks like. `in_corridor` is the id of the trap that takes
    its place outside a room.
    """

    id: str = ""
    name: str
    damage: int = Field(default=0, ge=0, le=99)
    dice: int = Field(default=0, ge=0, le=20)
    trigger: Literal["step", "search"] = "step"
    leaves: Literal["nothing", "pit", "block"] = "nothing"
    disguise: str = ""
    in_corridor: str = ""

    @property
    def effect(self) -> str:
        """What it does, in words."""
        parts = []
        if self.damage:
            parts.append(f"costs {self.damage} Body")
        if self.dice:
            dice = "1 combat die" if self.dice == 1 else f"{self.dice} combat dice"
            parts.append(f"{dice}, 1 Body a skull")
        harm = " and ".join(parts) or "does no harm"
        if self.trigger == "search":
            harm += " when the room is searched for treasure"
        return sentence("; ".join(filter(None, (harm, _AFTERWARDS[self.leaves])))) + "."


@cache
def known_traps() -> dict[str, Trap]:
    """The game's traps, by id."""
    listing = read_toml(shipped() / "heroquest" / TRAPS_FILE)["trap"]
    return {trap.id: trap for trap in map(Trap.model_validate, listing)}


def trap_called(name: str) -> Trap:
    """The trap with this id or name, or else a plain one."""
    for trap in known_traps().values():
        if name.casefold() in (trap.id, trap.name.casefold()):
            return trap
    return Trap(name=name, damage=1)
