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
from gmscreen.session.actions.context import ActionContext, Decision
from gmscreen.session.topics.tray import Noted, Shown, TrayUsed

TOPIC = "tray"
KEPT_ROLLS = 200


def _throw_of(address: str) -> str:
    return "/".join(address.split("/")[:2])


def _line(tree: RollTree, address: str) -> str:
    return "; ".join(map(roll_line, tree.branch(address)))


def roll(context: ActionContext, what: str) -> Decision:
    """Roll any dice or table. The tray keeps its latest rolls; older ones remain in the history."""
    desk = context.state.tray
    used = TrayUsed(
        number=desk.last.number + 1 if desk.last else 1, what=what, seed=context.first_seed(TOPIC)
    )
    address, tree = (
        f"{TOPIC}/{used.number}",
        RollTree(used.seed, desk.tree.rolls, desk.tree.attempts),
    )
    roller = context.roller(tree)
    first = roll_anything(roller, what, address)
    later = roller.finish(partial(within, branch=address))
    oldest = tuple(old.address for old in tree.branch(f"{TOPIC}/{used.number - KEPT_ROLLS}"))
    event = Rolled(rolls=tuple(later.branch(address)), dropped=oldest)
    return Decision(TOPIC, f"Rolled {first.label}: {first.text}", [used, event], address)


def overridden(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """The tray after an override. A roll that the players were shown is shown again."""
    desk, address = context.state.tray, _throw_of(override.address)
    if (first := desk.tree.rolls.get(address)) is None:
        raise GmError("Choose one of the tray's rolls, such as tray/1.")
    shown = any(slip.address == address for slip in desk.shown)
    context.object("The players have seen this roll." if shown else "")
    roller = context.roller(desk.tree, override)
    roll_anything(roller, first.table or first.notation, address)
    later = roller.finish(partial(within, branch=address))
    return later, [
        desk.tree.difference(later),
        *([Shown(text=_line(later, address), address=address)] if shown else []),
    ]


def show(context: ActionContext, address: str) -> Decision:
    """Show the players one of the tray's rolls."""
    text = _line(context.state.tray.tree, address := _throw_of(address))
    if not text:
        raise GmError("Roll something first.")
    return Decision(
        TOPIC, f"Showed the players: {text}", [Shown(text=text, address=address)], address
    )


def note(context: ActionContext, text: str, address: str = "", shown: bool = False) -> Decision:
    """Write a note, about an address of the open quest or dungeon if one is given."""
    if not (text := typed_lines(text)):
        raise GmError("The note is empty.")
    adventure = context.state.of(address.partition("/")[0]) if address else None
    noted = (
        Noted(text=text, address=address, adventure=adventure.begun.number)
        if adventure
        else Noted(text=text)
    )
    if shown:
        return Decision(TOPIC, f"Note for the players: {plain(text)}", [noted, Shown(text=text)])
    return Decision(TOPIC, f"Note: {plain(text)}", [noted])
