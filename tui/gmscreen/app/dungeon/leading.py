"""The words and the key for the next step of the turn."""

from typing import NamedTuple

from gmscreen.dungeon.play import steps
from gmscreen.dungeon.state import Dungeon


class Lead(NamedTuple):
    """A step as it is listed, and the tab's action for it."""

    key: str
    text: str
    action: str


_LEADS: dict[steps.Step, Lead] = {
    "ambush": Lead(".", "Roll the ambush", "end_round"),
    "power": Lead("w", "Roll Power", "power"),
    "monsters": Lead(".", "Monsters' phase", "end_round"),
    "loot": Lead("s", "Treasure and traps", "take"),
    "door": Lead("space", "Open the next door", "open"),
    "end": Lead("!", "End the dungeon", "goal"),
    "new": Lead("N", "New dungeon", "new"),
}


def shown(dungeon: Dungeon) -> Lead:
    """The next step. A named warrior's blow has no key but Enter."""
    step = steps.next_step(dungeon)
    if step == "blow":
        return Lead("", f"{steps.yet_to_strike(dungeon)[0].name} attacks", "attack")
    return _LEADS[step]
