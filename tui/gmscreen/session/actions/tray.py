"""The dice tray and notes."""

from collections.abc import Sequence
from functools import partial

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.words import plain, typed_lines
from gmscreen.rolling.free import roll_anything
from gmscreen.rolling.overrides import Override
from gmscreen.rolling.thrown import Thrown
from gmscreen.rolling.tree import Rolled, RollTree, top_of, within
from gmscreen.rolling.wording import roll_line
from gmscreen.session.decisions import ActionContext, Decision
from gmscreen.session.topics.tray import Noted, Shown, TrayUsed

TOPIC = "tray"
KEPT_ROLLS = 200


def _throw_of(address: str) -> str:
    return top_of(address, 2)


def _shown(tree: RollTree, address: str) -> Shown:
    rolls = tree.branch(address)
    dice = (Thrown(label=one.label, notation=one.notation, faces=one.dice) for one in rolls)
    return Shown(text="; ".join(map(roll_line, rolls)), address=address, dice=tuple(dice))


def roll(context: ActionContext, what: str) -> Decision:
    """Roll any dice or table. The tray keeps its latest rolls; the history has the rest."""
    tray = context.state.tray
    number = tray.last.number + 1 if tray.last else 1
    used = TrayUsed(number=number, what=what, seed=context.first_seed(TOPIC))
    address = f"{TOPIC}/{number}"
    tree = RollTree(used.seed, tray.tree.rolls, tray.tree.attempts)
    roller = context.roller(tree)
    first = roll_anything(roller, what, address)
    later = roller.finish(partial(within, branch=address))
    oldest = tree.branch(f"{TOPIC}/{number - KEPT_ROLLS}")
    rolled = Rolled(
        rolls=tuple(later.branch(address)),
        dropped=tuple(old.address for old in oldest),
    )
    return Decision(TOPIC, f"Rolled {first.label}: {first.text}", [used, rolled], address)


def overridden(context: ActionContext, override: Override) -> tuple[RollTree, Sequence[Frozen]]:
    """The tray after an override. A roll that the players were shown is shown again."""
    tray = context.state.tray
    address = _throw_of(override.address)
    first = tray.tree.rolls.get(address)
    if first is None:
        raise GmError("Choose one of the tray's rolls, such as tray/1.")
    was_shown = any(shown.address == address for shown in tray.shown)
    if was_shown:
        context.object("The players have seen this roll.")
    roller = context.roller(tray.tree, override)
    roll_anything(roller, first.table or first.notation, address)
    later = roller.finish(partial(within, branch=address))
    events: list[Frozen] = [tray.tree.difference(later)]
    if was_shown:
        events.append(_shown(later, address))
    return later, events


def show(context: ActionContext, address: str) -> Decision:
    """Show the players one of the tray's rolls."""
    address = _throw_of(address)
    shown = _shown(context.state.tray.tree, address)
    if not shown.text:
        raise GmError("Roll something first.")
    return Decision(TOPIC, f"Showed the players: {shown.text}", [shown], address)


def note(context: ActionContext, text: str, address: str = "", shown: bool = False) -> Decision:
    """Write a note, about an address of the open quest or dungeon if one is given."""
    text = typed_lines(text)
    if not text:
        raise GmError("The note is empty.")
    noted = Noted(text=text)
    topic = address.partition("/")[0]
    adventure = context.state.of(topic) if address else None
    if adventure:
        noted = noted.but(address=address, adventure=adventure.begun.number)
    if shown:
        return Decision(TOPIC, f"Note for the players: {plain(text)}", [noted, Shown(text=text)])
    return Decision(TOPIC, f"Note: {plain(text)}", [noted])
