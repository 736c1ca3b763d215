"""Twists: a trigger and its effects, which a lettered note can carry.

A twist names places and roles, and no piece, so that it outlives edits and can be written in a
file. Its keeper is the monster on its note's square, or else the toughest in its note's room.
"""

from typing import Literal

from pydantic import Field

from gmscreen.base.frozen import Frozen
from gmscreen.base.words import counted, listed, sentence
from gmscreen.heroes.items import Item

Trigger = Literal["revealed", "cleared", "searched", "wounded", "slain"]
"""`cleared` is revealed with no monster left; the last two are about the keeper."""
Does = Literal[
    "unlock",
    "open",
    "summon",
    "heal",
    "harm",
    "attack",
    "defend",
    "delay",
    "escape",
    "give",
    "show_traps",
    "show_doors",
    "disarm",
]
Whom = Literal["", "heroes", "hero", "keeper", "villain", "monsters", "stairs"]
"""`hero` is the one who set it off or, for healing, the worst hurt. `monsters` are a room's."""

_TRIGGERS: dict[Trigger, str] = {
    "revealed": "when revealed",
    "cleared": "once no monster is left here",
    "searched": "on a search for treasure",
    "wounded": "when its monster is first wounded",
    "slain": "when its monster is slain",
}
_WHOM: dict[Whom, str] = {
    "": "",
    "heroes": "each hero",
    "hero": "one hero",
    "keeper": "its monster",
    "villain": "the villain",
    "monsters": "each monster",
    "stairs": "the stairs",
}


class Effect(Frozen):
    """One thing that a twist does. With no `room`, that is anywhere or, for monsters, its own."""

    does: Does
    amount: int = Field(default=1, ge=-20, le=20)
    on: Whom = ""
    room: str = ""
    item: Item | None = None

    def __str__(self) -> str:
        whom = _WHOM[self.on]
        if self.on == "monsters":
            whom += f" of room {self.room}" if self.room else " here"
        where = f" in room {self.room}" if self.room else ""
        match self.does:
            case "unlock":
                return f"room {self.room}, locked until then, is unlocked"
            case "open":
                return f"a door of room {self.room} opens"
            case "summon":
                place = f"at {whom}" if whom else "here"
                verb = "appears" if self.amount == 1 else "appear"
                return f"{counted(self.amount, 'wandering monster')} {verb} {place}"
            case "heal":
                return (
                    f"{'the worst hurt' if self.on == 'hero' else whom} regains {self.amount} Body"
                )
            case "harm":
                return f"{whom} loses {self.amount} Body"
            case "attack" | "defend":
                lasting = " until a fight ends" if self.on in ("heroes", "hero") else ""
                return f"{whom} has {self.amount:+} {self.does.title()}{lasting}"
            case "delay":
                return f"{whom} loses {counted(self.amount, 'turn')}"
            case "escape":
                return f"{whom} leaves the board for good"
            case "give":
                return f"one hero gets {self.item.name if self.item else 'nothing'}"
            case "show_traps":
                return f"the traps{where} are known"
            case "show_doors":
                return f"the secret doors{where} are known"
            case "disarm":
                return f"the traps{where} are disarmed"


class Twist(Frozen):
    """It happens once, `after` so many rounds unless its keeper has been slain meanwhile.

    The `omen` is read aloud when that wait begins or, with no wait, when its place is revealed.
    """

    when: Trigger = "revealed"
    after: int = Field(default=0, ge=0, le=99)
    omen: str = ""
    effects: tuple[Effect, ...] = Field(default=(), max_length=8)

    @property
    def moment(self) -> str:
        """When it happens, in words."""
        if not self.after:
            return _TRIGGERS[self.when]
        return f"{_TRIGGERS[self.when]}, after {counted(self.after, 'round')}"

    @property
    def can_be_stopped(self) -> bool:
        """Whether slaying its keeper in time prevents it."""
        return self.after > 0 and self.when in ("revealed", "wounded")

    @property
    def rules(self) -> str:
        """What it does, in words."""
        if not self.effects:
            return ""
        unless = ", unless its monster is slain first" if self.can_be_stopped else ""
        return f"{sentence(listed(map(str, self.effects)))}{unless}."
