"""The keys that mean the same on the Quest and Dungeon tabs."""

from gmscreen.app.keys import key, motion

ENTRY_KEYS = [
    key("r", "reroll", "Reroll", "Reroll the selected entry, or a whole room", show=True),
    key("p", "pick", "Pick", "Pick the selected entry's row yourself"),
    key("d", "real_dice", "Real dice", "Type real dice for the selected entry"),
    key("e", "edit", "Edit", "Edit the selected entry, or a room's monsters"),
    key("L", "lock", "Lock", "Lock or unlock the selected entry"),
    key("z", "zoom", "Zoom", "Give the map the whole screen, or give it back"),
]


PLAY_KEYS = [
    key(
        "o", "choose_way", "Open", "Choose a door by its number on the map, and open it", show=True
    ),
    key("right_square_bracket", "next_way(1)", "Later door", "Select the next closed door"),
    key("left_square_bracket", "next_way(-1)", "Earlier door", "Select the previous closed door"),
    key("minus", "wound(-1)", "Wound", "Wound the selected figure"),
    key("plus,equals_sign", "wound(1)", "Heal", "Heal the selected figure"),
    key("S", "summary", "Summary", "Sum up how the party has done"),
]

TABLE_KEYS = [
    key("slash", "figure", "Figure", "Select a figure by its key, to wound, heal or kill it"),
    key("enter", "actions", "Actions", "List what can be done with whatever is selected"),
    key("E", "rolls", "Rolls", "Show the tree of rolled entries in place of the figures, or back"),
    key("A", "read", "Read all", "Read all of what just happened, and of the selection's notes"),
    motion("escape", "deselect"),
]
