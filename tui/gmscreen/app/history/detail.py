"""The pane that shows one action of the history, with its rolls."""

from collections.abc import Sequence

from gmscreen.app.widgets.dice_faces import small_faces
from gmscreen.app.widgets.spans import Par, keyed, par
from gmscreen.rolling.tree import Roll
from gmscreen.session.history.reading import History
from gmscreen.session.storage.database import Entry

MAX_ROLLS_SHOWN = 60


def entry_detail(entry: Entry, rolls: Sequence[Roll], history: History) -> list[Par]:
    """What was done and when, and what it rolled."""
    mark = history.mark(entry, rolls)
    time = entry.at[:19].replace("T", " ")
    lines = [Par([(entry.label, "strong"), (f"  {mark}", "bad")]), par(time, "floor")]
    if entry.verb == "aside":
        lines.append(keyed(("enter", "open this run")))
    for roll in rolls[:MAX_ROLLS_SHOWN]:
        lines.append(_roll_line(roll, history.rerolled(entry, roll.address)))
    left_out = len(rolls) - MAX_ROLLS_SHOWN
    if left_out > 0:
        lines.append(par(f"… and {left_out} more rolls", "muted"))
    return lines


def _roll_line(roll: Roll, rerolled_since: bool) -> Par:
    source = roll.table or roll.notation
    if roll.how != "rolled":
        source = f"{source} {roll.how}".lstrip()
    spans = [
        (f"{roll.label}: ", "muted"),
        (f"{roll.text} ", ""),
        *small_faces(roll, "chip"),
        (source, "floor"),
    ]
    if rerolled_since:
        spans.append(("  rerolled since", "bad"))
    return Par(spans, hang=2)
