"""The Dungeon tab's keys, and which of them the footer shows when."""

from typing import TYPE_CHECKING

from gmscreen.app.keys import key
from gmscreen.app.play.keys import (
    ENTRY_KEYS,
    PLAY_KEYS,
    PLAYING,
    SELECTION_KEYS,
    SHARED_KINDS,
    KindKeys,
    with_footers,
)

if TYPE_CHECKING:
    from gmscreen.session.choices.choice import Kind

_IN_A_DUNGEON = [
    key("a", "attack", "Attack", "Attack: who, whom, and the dice. Shows the to-hit numbers"),
    key("c", "cast", "Cast, use", "Cast a spell, drink a potion or read a scroll"),
    key("full_stop", "end_round", "Next phase", "Roll the monsters' phase; after it, end the turn"),
    *PLAY_KEYS,
    key("w", "power", "Power", "End the turn and roll the Power Phase; a 1 brings an event"),
    key("s,x", "take", "Treasure, traps", "Take the tile's treasure, or spring or avoid its trap"),
    *SELECTION_KEYS,
    key(
        "b", "wound(0)", "Wounds", "Change the Wounds of monsters and warriors, the slain included"
    ),
    key("dollar_sign", "gold", "Gold", "Give or take gold: the selected warrior's, or in common"),
    key(
        "exclamation_mark,C",
        "goal",
        "End dungeon",
        "End the dungeon, and roll the objective's reward",
    ),
    key("m", "move", "Move door", "Move the selected door to another wall"),
]
_FIRST = key("space", "open", "Next door", "Do the next thing, or open the selected door")
_ALWAYS = [
    key("i", "sheet", "Sheet", "Open a warrior's sheet: profile, gear and spells"),
    key("H", "party", "Add a warrior", "Add a warrior: one of the box's, or any typed in"),
    key("f", "finish", "Finish", "Open door after door, up to the objective"),
    *ENTRY_KEYS,
    key("N", "new", "New dungeon", "Start a new dungeon of a length and level that you choose"),
]
DUNGEON_KINDS: "dict[Kind, KindKeys]" = {
    **SHARED_KINDS,
    "join": KindKeys("Bring them in", "", "H", "party"),
    "monsters": KindKeys("Monsters", "", ".", "end_round"),
    "power": KindKeys("Next turn", "", "w", "power"),
    "loot": KindKeys("Take it", "Treasure and traps", "s", "take"),
    "trap": KindKeys("Spring it", "Treasure and traps", "s", "take"),
    "end": KindKeys("The end", "", "!", "goal"),
}
_FOOTERS = {
    "rolling": ("open", "new", "sheet"),
    "rolls": ("open", "choose_way", "reroll", "rolls"),
    PLAYING: ("actions",),
    "ended": ("sheet", "summary", "new"),
}

DUNGEON_KEYS = with_footers([_FIRST, *_IN_A_DUNGEON, *_ALWAYS], _FOOTERS, DUNGEON_KINDS)
NEED_A_DUNGEON = {binding.action.partition("(")[0] for binding in _IN_A_DUNGEON}
