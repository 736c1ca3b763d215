"""What the GM can do to any entry of any roll tree: reroll, pick, real dice, edit and lock."""

from collections.abc import Callable, Sequence

from gmscreen.base.errors import GmError, suggest
from gmscreen.base.frozen import Frozen
from gmscreen.quest.generate import PLAY
from gmscreen.rolling.overrides import Edit, Override, Pick, RealDice, Reroll
from gmscreen.rolling.tree import Roll, Rolled, RollTree, within
from gmscreen.session.actions import dungeons, playing, quests, tray
from gmscreen.session.timeline import State
from gmscreen.session.turn import Decision, Turn

_DID = {Reroll: "Rerolled", Pick: "Picked", RealDice: "Real dice for", Edit: "Edited"}


def _override_quest(turn: Turn, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    if within(override.address, PLAY):
        return playing.overridden(turn, override)
    later = quests.overridden(turn, [override])
    return later.tree, quests.current(turn).difference(later)


_OVERRIDERS: dict[str, Callable[[Turn, Override], tuple[RollTree, Sequence[Frozen]]]] = {
    "quest": _override_quest,
    "dungeon": dungeons.overridden,
    "tray": tray.overridden,
}


def topic_of(address: str) -> str:
    """The topic whose tree holds an address."""
    return address.partition("/")[0]


def tree_of(state: State, address: str) -> RollTree:
    """The tree in which something has been rolled at or below an address."""
    owner = state.of(topic_of(address)) if topic_of(address) in _OVERRIDERS else None
    tree: RollTree = owner.tree if owner else RollTree(0)
    if not tree.branch(address):
        raise GmError(f"Nothing has been rolled at {address}.{suggest(address, tree.rolls)}")
    return tree


def roll_at(state: State, address: str) -> Roll:
    """The roll at an address."""
    if roll := tree_of(state, address).rolls.get(address):
        return roll
    raise GmError("That is a heading. Open it and select one of its rolls.")


def _place(address: str) -> str:
    """Such as "room E" or "tile 4", for an address that is in one."""
    parts = address.split("/")
    return " ".join(parts[1:3]) if parts[1:2] in (["room"], ["tile"]) else ""


def _name(tree: RollTree, address: str) -> str:
    if roll := tree.rolls.get(address):
        return roll.label + (f" of {_place(address)}" if _place(address) else "")
    return " ".join(address.split("/")[1:]) or f"the {address}"


def override(turn: Turn, change: Override, then_lock: bool = False) -> Decision:
    """Reroll, pick, type real dice for, or edit the entry at an address."""
    address = change.address
    before = tree_of(turn.state, address)
    tree, events = _OVERRIDERS[topic_of(address)](turn, change)
    label = f"{_DID[type(change)]} {_name(before, address)}"
    if roll := tree.rolls.get(address):
        label += f": {roll.text}"
        if then_lock:
            events = [*events, Rolled(rolls=(roll.but(locked=True),))]
    return Decision(topic_of(address), label, events, address, overrides=address)


def lock(turn: Turn, address: str) -> Decision:
    """Lock or unlock an entry, or all the entries under a heading."""
    tree = tree_of(turn.state, address)
    rolls = [tree.rolls[address]] if address in tree.rolls else tree.branch(address)
    locked = not all(roll.locked for roll in rolls)
    event = Rolled(rolls=tuple(roll.but(locked=locked) for roll in rolls))
    return Decision(topic_of(address), f"{'Locked' if locked else 'Unlocked'} {_name(tree, address)}", [event], address)
