"""The Quest tab's keys, and which of them the footer shows when."""

from dataclasses import replace
from typing import TYPE_CHECKING

from gmscreen.app.keys import key
from gmscreen.app.play.keys import (
    ENTRY_KEYS,
    ONWARD,
    PLAY_KEYS,
    PLAYING,
    PLAYTEST,
    SELECTION_KEYS,
    SHARED_KINDS,
    TUNE,
    KindKeys,
    with_footers,
)

if TYPE_CHECKING:
    from gmscreen.session.choices.choice import Kind

_ROLLING = [
    key("space", "advance('roll')", "Roll", "Make the next roll", show=True),
    key("o", "advance('room')", "Room", "Make the rest of this room's rolls in this step"),
    key("s", "advance('step')", "Step", "Make the rest of this step's rolls"),
    key(
        "f", "advance('all')", "Finish", "Make all the remaining rolls and set the board", show=True
    ),
]
_READY = [
    key(
        "space",
        "set_out",
        "Start",
        "See how deadly the quest is, then tune or play it",
        show=True,
    ),
    key("P", "start", "Play", "Start playing at once: show the players the stairs' room"),
]
_NEXT_STEPS = replace(
    key("enter", "next_steps", "Actions", "List what can be done now", show=True),
    id="off_table",  # The id by which users' settings remap it.
)
_PLAYING = [
    key("space", "open", "Go on", "Do the next thing, or open the selected door"),
    key("a", "attack", "Attack", "Attack: who, whom, and the dice. Or let an ally join"),
    key("c", "cast", "Cast, use", "Cast a spell, drink a potion or use an item"),
    *PLAY_KEYS,
    key("s", "search", "Search", "Search the selected place for treasure, traps or secret doors"),
    key("x", "trap", "Trap", "Spring, disarm or jump a trap"),
    *SELECTION_KEYS,
    key("full_stop", "end_round", "End round", "End the round"),
    key("b", "wound(0)", "Body", "Change the Body of heroes and monsters, the slain included"),
    key("i", "sheet", "Sheet", "Open a hero's sheet: gear, items and spells"),
    key("w", "wander", "Wandering", "Bring on the wandering monster"),
    key("dollar_sign", "purse", "Gold", "Change someone's gold and finds"),
    key("R", "reveal", "Reveal", "Reveal the selected room without opening a door"),
    key("exclamation_mark", "goal", "Goal", "Mark the goal met and sum up the quest"),
    key("C", "end", "End quest", "End the quest: won, lost or abandoned"),
]
_ALWAYS = [
    *ENTRY_KEYS,
    key("H", "party", "Heroes", "Choose the heroes, their names and their spells"),
    key("m", "move", "Move", "Move the selected door or piece"),
    key(
        "B",
        "balance",
        "Danger",
        "Reroll the selected room toward a danger, or balance its boss there",
    ),
    PLAYTEST,
    TUNE,
    key("F", "send", "To Team 2", "Send the selected room's monsters to Team 2"),
    key("N", "new", "New quest", "Roll, draw or open a new quest"),
    key("M", "draw", "Edit map", "Draw on the map: rooms, doors, pieces, notes and the story"),
]
QUEST_KINDS: "dict[Kind, KindKeys]" = {
    **SHARED_KINDS,
    "rescue": KindKeys("Rescue"),
    "shake_off": KindKeys("Mind roll"),
    "pass": KindKeys("Pass"),
    "end_round": KindKeys("Next round", "", ".", "end_round"),
    "search": KindKeys("Next search", "Search", "s", "search"),
    "trap": KindKeys("Disarm", "Deal with a trap", "x", "trap"),
    "join": KindKeys("Free the captive"),
    "goal": KindKeys("Way home"),
    "end": KindKeys("The end", "End the quest", "C", "end"),
}
_FOOTERS = {
    "rolling": ("reroll",),
    "ready": ("reroll", "draw"),
    "drawn": ("party", "draw"),
    "rolls": ("choose_way", "search", "reroll", "rolls"),
    PLAYING: ("actions",),
    "ended": ("onward", "summary"),
}

_BEFORE_THE_TREE = replace(_NEXT_STEPS, priority=True)

QUEST_KEYS = with_footers(
    [*_ROLLING, *_READY, ONWARD, _BEFORE_THE_TREE, *_PLAYING, *_ALWAYS], _FOOTERS, QUEST_KINDS
)
MODE_OF_ACTION = {
    binding.action.partition("(")[0]: mode
    for mode, bindings in (("rolling", _ROLLING), ("ready", _READY), ("playing", _PLAYING))
    for binding in bindings
}
"""The actions that work in only one of the presenter's modes."""
