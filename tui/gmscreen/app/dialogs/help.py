"""Help and the command palette, both made from the bindings that are live."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from textual.app import SystemCommand
from textual.binding import ActiveBinding
from textual.screen import Screen

from gmscreen.app.dialogs.sheet import Sheet
from gmscreen.app.widgets.spans import Par, par

MOVING = "Arrows or h j k l move, tab goes to the next pane, and the mouse works everywhere."
QUITTING = " quits, once esc has closed this help."


def live_commands(screen: Screen[Any]) -> list[ActiveBinding]:
    """Our commands that would work now, each once, nearest to the focus first."""
    commands: dict[str, ActiveBinding] = {}
    for active in screen.active_bindings.values():
        if active.binding.id and active.enabled:
            commands.setdefault(active.binding.id, active)
    return list(commands.values())


def palette_commands(screen: Screen[Any]) -> Iterator[SystemCommand]:
    """The same commands, for the palette."""
    for node, binding, _, _ in live_commands(screen):
        run = partial(screen.app.run_action, binding.action, node)
        yield SystemCommand(
            f"{binding.description} ({screen.app.get_key_display(binding)})", binding.tooltip, run
        )


def help_sheet(below: Screen[Any], legend: Par) -> Sheet:
    """The keys of a screen, and what its map's glyphs mean."""
    commands = live_commands(below)
    quit_keys = [below.app.get_key_display(c.binding) for c in commands if c.binding.id == "quit"]
    way_out = Par([(" or ".join([*quit_keys, "ctrl+q"]), "key"), (QUITTING, "muted")])
    paragraphs, group = [par(MOVING, "muted"), way_out], ""
    for node, binding, _, _ in commands:
        if group != (group := "Everywhere" if node is below.app else "Here"):
            paragraphs += [par(), par(group, "title")]
        paragraphs.append(
            Par(
                [(f"{below.app.get_key_display(binding):>7}  ", "key"), (binding.tooltip, "")],
                hang=9,
            )
        )
    return Sheet(
        "Help", paragraphs + ([par(), par("On the map", "title"), legend] if legend.spans else [])
    )
