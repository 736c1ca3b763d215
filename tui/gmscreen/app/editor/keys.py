"""The editor's keys."""

from gmscreen.app.keys import key, motion
from gmscreen.app.play.keys import PLAYTEST

PLACING = [
    key("m", "monster", "Monster", "Place a monster, or an ally"),
    key("f", "furniture", "Furniture", "Place furniture, or a marker of your own"),
    key("d", "door(False)", "Door", "Put a door in the first wall in a direction"),
    key("s", "door(True)", "Secret door", "Put a secret door in the first wall in a direction"),
    key("t", "trap", "Trap", "Place a trap"),
    key("w", "way", "Start, exit", "Place the stairs, an entry door or an exit door"),
    key("b", "block", "Blocked", "Place a blocked square"),
    key("number_sign", "rock", "Rock", "Make the square solid rock, or floor again"),
    key("n", "write_note", "Note", "Write a lettered note about the square"),
    key("dollar_sign", "finds", "Treasure", "Say what the chest, monster or room here holds"),
    key("o", "room", "Room", "Take the room into use, or drop it with all that it holds"),
    key(
        "q",
        "story",
        "Story, goal",
        "Set the story, wandering monster, goal, reward or notes",
    ),
]
CHANGING = [
    key("e", "change", "Edit", "Change a name, stats, spells, a note, or a door's secrecy"),
    key("space", "carry", "Move", "Pick up what is here, or put it down"),
    key("x,delete,backspace", "remove", "Remove", "Remove what is here"),
    key("r", "turn", "Turn", "Turn the furniture here"),
]
AGAIN = key("full_stop", "again", "Again", "Place the last thing again")
TICK = key("c", "tick", "Checked", "Take the selected remark on an opened file off the list")
EDITOR_KEYS = [
    *PLACING,
    *CHANGING,
    AGAIN,
    TICK,
    key("enter", "offer", "Actions", "List what can be done here", show=True),
    key("g", "go", "Go to room", "Go to a room by its letter", show=True),
    key(
        "right_square_bracket,tab",
        "finding(1)",
        "To check",
        "Go to the next thing to check",
        show=True,
    ),
    key("left_square_bracket", "finding(-1)", "Back", "Go to the previous thing to check"),
    motion("shift+tab", "finding(-1)"),
    PLAYTEST,
    key("u", "app.undo", "Undo", "Undo the last action", show=True),
    key("U", "app.redo", "Redo", "Redo what was undone"),
    key("v", "app.flip", "Players", "Flip to the players' view, and back"),
    key(
        "question_mark,f1",
        "help",
        "Help",
        "Show these keys. Shift and an arrow leaps to a wall",
        show=True,
    ),
    key("escape,M", "leave", "Done", "Leave the editor; everything is already saved", show=True),
    key("Q", "app.quit", "Quit", "Quit (also ctrl+q)"),
    motion("shift+up,K", "leap('north')"),
    motion("shift+right,L", "leap('east')"),
    motion("shift+down,J", "leap('south')"),
    motion("shift+left,H", "leap('west')"),
]
