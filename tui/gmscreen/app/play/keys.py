"""The keys that both games share, those of each kind of choice, and which the footer shows when."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from textual.binding import Binding, BindingType

from gmscreen.app.keys import key, motion

if TYPE_CHECKING:
    from gmscreen.session.choices.choice import Choice, Kind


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
    key("asterisk", "shortcut('phase')", "Roll all", "Roll all the blows of the side that is next"),
    key("K", "shortcut('win')", "Fight won", "We won this fight: its monsters are slain"),
    key("y", "not_yet", "Not yet", "With Reveal only, open a door while the fight goes on"),
    key("V", "change_way", "Way to play", "Change between Reveal only and Keep score"),
    key("S", "summary", "Summary", "Sum up how the party has done"),
]

SELECTION_KEYS = [
    key("slash", "figure", "Figure", "Select a figure by its key, to wound, heal or kill it"),
    key("enter", "actions", "Actions", "List what can be done with whatever is selected"),
    key("E", "rolls", "Rolls", "Show the tree of rolled entries in place of the figures, or back"),
    key("A", "read", "Read all", "Read all of what just happened, and of the selection's notes"),
    motion("escape", "deselect"),
]

NEXT = "open"
"""The id of the key that takes the first choice."""
IN_THE_QUEUE = ("shortcut_phase", "shortcut_win", "undo", "help")
"""The ids of the keys that the footer shows while a fight asks who attacks whom."""
PLAYING = "playing"
KINDS_SHOWN = 2

PLAYTEST = key("W", "playtest", "Odds", "Show the playtest: who dies, where, and how often")
TUNE = key("Z", "tune", "Difficulty", "Tune the whole quest to easy, fair, hard or deadly")

ONWARD = key("space", "onward", "Next quest", "Go on to the next quest")


class KindKeys(NamedTuple):
    """What the footer calls a kind of choice that comes first, and the key that leads to any."""

    as_next: str
    line: str = ""
    key: str = ""
    action: str = ""


SHARED_KINDS: "dict[Kind, KindKeys]" = {
    "attack": KindKeys("Fight", "Attack", "a", "attack"),
    "cast": KindKeys("Cast", "Cast or use", "c", "cast"),
    "phase": KindKeys("Roll them all", "", "*", "shortcut('phase')"),
    "win": KindKeys("Fight is over", "", "K", "shortcut('win')"),
    "door": KindKeys("Next door", "Choose a door", "o", "choose_way"),
    "not_yet": KindKeys("Open it", "Not yet: open a door, fight on", "y", "not_yet"),
}


def moments_of(choices: "Iterable[Choice]", kinds: "Mapping[Kind, KindKeys]") -> frozenset[str]:
    """The first choice's kind, and the actions of the likeliest kinds that have a key."""
    moments = {PLAYING}
    actions: set[str] = set()
    for place, choice in enumerate(choices):
        if not place:
            moments.add(f"next {choice.kind}")
        if kinds[choice.kind].action:
            actions.add(kinds[choice.kind].action)
        if len(actions) == KINDS_SHOWN:
            break
    return frozenset(moments | actions)


def with_footers(
    bindings: Sequence[Binding],
    footers: Mapping[str, Collection[str]],
    kinds: "Mapping[Kind, KindKeys]",
) -> list[BindingType]:
    """The bindings, each after a twin for every moment at which the footer shows it.

    Textual cannot hide a binding and leave it working. A twin is shown, and is on only during its
    moment; the tab's `action_during` passes it on.
    """
    result: list[BindingType] = []
    for binding in bindings:
        labels = {
            moment: binding.description for moment in footers if binding.id in footers[moment]
        }
        if binding.id == NEXT:
            labels |= {f"next {kind}": keys.as_next for kind, keys in kinds.items()}
        elif binding.action in [keys.action for keys in kinds.values()]:
            labels[binding.action] = binding.description
        for moment, label in labels.items():
            action = f"during({moment!r}, {binding.action!r})"
            result.append(replace(binding, action=action, description=label, show=True))
        result.append(replace(binding, show=False) if labels else binding)
    return result
