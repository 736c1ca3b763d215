"""What the GM can do to any entry of any roll tree: reroll, pick, real dice, edit and lock."""

from collections.abc import Callable, Sequence
from functools import reduce

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.frozen import Frozen
from gmscreen.base.words import plain
from gmscreen.dungeon.state import Explored
from gmscreen.quest.play.events import Deed
from gmscreen.quest.views.note_words import with_lapses
from gmscreen.rolling.editing import given_name
from gmscreen.rolling.overrides import Edit, Override, Pick, RealDice, Reroll
from gmscreen.rolling.tree import Roll, Rolled, RollTree, within
from gmscreen.session.actions import dungeons, playing, tray
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.state import SessionState
from gmscreen.session.topics.registry import topic_named

_OVERRIDERS: dict[str, Callable[[ActionContext, Override], tuple[RollTree, Sequence[Frozen]]]] = {
    "quest": playing.overridden,
    "dungeon": dungeons.overridden,
    "tray": tray.overridden,
}
"""For each topic that has a roll tree, the tree and the events that an override leads to."""
_DID = {Reroll: "Rerolled", Pick: "Picked", RealDice: "Real dice for", Edit: "Edited"}
NO_EFFECT = (
    "That would change nothing in the game. Edit what the entry gives or a roll below it, "
    "or pick another row (p). For a remark, write a note (n)."
)


def topic_of(address: str) -> str:
    """The topic whose tree holds an address."""
    return address.partition("/")[0]


def tree_of(state: SessionState, address: str) -> RollTree:
    """The tree in which something has been rolled at or below an address."""
    topic = topic_of(address)
    owner = state.of(topic) if topic in _OVERRIDERS else None
    tree: RollTree = owner.tree if owner else RollTree(0)
    if not tree.branch(address):
        raise GmError(f"Nothing has been rolled at {address}.{suggest(address, tree.rolls)}")
    return tree


def roll_at(state: SessionState, address: str) -> Roll:
    """The roll at an address."""
    roll = tree_of(state, address).rolls.get(address)
    if roll:
        return roll
    raise GmError("That is a heading. Open it and select one of its rolls.")


def _place(address: str) -> str:
    """Such as "room E" or "tile 4", for an address that is in one."""
    match address.split("/"):
        case [_, "room" | "tile" as kind, name, *_]:
            return f"{kind} {name}"
    return ""


def _name(tree: RollTree, address: str) -> str:
    roll = tree.rolls.get(address)
    if roll is None:
        return " ".join(address.split("/")[1:]) or f"the {address}"
    place = _place(address)
    return f"{roll.label} of {place}" if place else roll.label


def _has_effect(state: SessionState, edit: Edit, events: Sequence[Frozen]) -> bool:
    """Whether an edit does what it seems to, and does not just reword a result that stays."""
    old, new = roll_at(state, edit.address).row, edit.row
    topic = topic_of(edit.address)
    if topic == "tray" or not (old.gives or old.roll or old.ask or new.gives):
        return True  # The words are the whole result.
    if topic == "quest" and state.quest:
        if "monster" in old.gives and (old.gives, old.roll) == (new.gives, new.roll):
            return False
        awaits_the_board = within(edit.address, "quest/theme") or bool(given_name(new))
        if awaits_the_board and not state.quest.finished:
            return True
    return any(_changes_more_than(edit.address, event, state) for event in events)


def _changes_more_than(address: str, event: Frozen, state: SessionState) -> bool:
    match event:
        case Rolled():
            return bool(event.dropped) or any(roll.address != address for roll in event.rolls)
        case Explored():
            return bool(event.encounters)
        case Deed() if state.quest:
            return event not in list(state.quest.play.deeds)
    return True


def override(context: ActionContext, change: Override, then_lock: bool = False) -> Decision:
    """Reroll, pick, type real dice for, or edit the entry at an address."""
    address = change.address
    before = tree_of(context.state, address)
    tree, events = _OVERRIDERS[topic_of(address)](context, change)
    if isinstance(change, Edit) and not _has_effect(context.state, change, events):
        raise GmError(NO_EFFECT)
    label = f"{_DID[type(change)]} {_name(before, address)}"
    roll = tree.rolls.get(address)
    if roll:
        label += f": {plain(roll.text)}"
        if then_lock:
            events = [*events, Rolled(rolls=(roll.but(locked=True),))]
    quest = context.state.quest
    if quest and topic_of(address) == "quest":
        label = with_lapses(label, quest, reduce(topic_named("quest").fold, events, quest))
    return Decision(topic_of(address), label, events, address, overrides=address)


def lock(context: ActionContext, address: str) -> Decision:
    """Lock or unlock an entry, or all the entries under a heading."""
    tree = tree_of(context.state, address)
    rolls = [tree.rolls[address]] if address in tree.rolls else tree.branch(address)
    locked = not all(roll.locked for roll in rolls)
    event = Rolled(rolls=tuple(roll.but(locked=locked) for roll in rolls))
    return Decision(
        topic_of(address),
        f"{'Locked' if locked else 'Unlocked'} {_name(tree, address)}",
        [event],
        address,
    )
