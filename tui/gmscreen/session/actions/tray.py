"""The dice tray and notes."""

from collections.abc import Sequence
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.words import plain, typed_lines
from gmscreen.rolling.free import roll_anything
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.tree import Rolled, RollTree, within
from gmscreen.rolling.wording import roll_line
from gmscreen.session.desk import Noted, Shown, TrayUsed
from gmscreen.session.turn import Decision, Turn

TOPIC = "tray"
KEPT_ROLLS = 200


def _throw_of(address: str) -> str:
    return "/".join(address.split("/")[:2])


def _line(tree: RollTree, address: str) -> str:
    return "; ".join(map(roll_line, tree.branch(address)))


def roll(turn: Turn, what: str) -> Decision:
    """Roll any dice or table. The tray keeps its latest rolls; older ones remain in the history."""
    desk = turn.state.desk
    used = TrayUsed(number=desk.last.number + 1 if desk.last else 1, what=what, seed=turn.first_seed(TOPIC))
    address, tree = f"{TOPIC}/{used.number}", RollTree(used.seed, desk.tree.rolls, desk.tree.attempts)
    walk = turn.walk(tree)
    first = roll_anything(walk, what, address)
    later = walk.finish(partial(within, branch=address))
    oldest = tuple(old.address for old in tree.branch(f"{TOPIC}/{used.number - KEPT_ROLLS}"))
    event = Rolled(rolls=tuple(later.branch(address)), dropped=oldest)
    return Decision(TOPIC, f"Rolled {first.label}: {first.text}", [used, event], address)


def overridden(turn: Turn, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """The tray after an override. A roll that the players were shown is shown again."""
    desk, address = turn.state.desk, _throw_of(override.address)
    if (first := desk.tree.rolls.get(address)) is None:
        raise GmError("Choose one of the tray's rolls, such as tray/1.")
    shown = any(slip.address == address for slip in desk.shown)
    turn.object("The players have seen this roll." if shown else "")
    walk = turn.walk(desk.tree, override)
    roll_anything(walk, first.table or first.notation, address)
    later = walk.finish(partial(within, branch=address))
    return later, [
        desk.tree.difference(later),
        *([Shown(text=_line(later, address), address=address)] if shown else []),
    ]


def show(turn: Turn, address: str) -> Decision:
    """Show the players one of the tray's rolls."""
    text = _line(turn.state.desk.tree, address := _throw_of(address))
    if not text:
        raise GmError("Roll something first.")
    return Decision(TOPIC, f"Showed the players: {text}", [Shown(text=text, address=address)], address)


def note(turn: Turn, text: str, address: str = "", shown: bool = False) -> Decision:
    """Write a note, about an address of the open quest or dungeon if one is given."""
    if not (text := typed_lines(text)):
        raise GmError("The note is empty.")
    adventure = turn.state.of(address.partition("/")[0]) if address else None
    noted = Noted(text=text, address=address, adventure=adventure.begun.number) if adventure else Noted(text=text)
    if shown:
        return Decision(TOPIC, f"Note for the players: {plain(text)}", [noted, Shown(text=text)])
    return Decision(TOPIC, f"Note: {plain(text)}", [noted])
