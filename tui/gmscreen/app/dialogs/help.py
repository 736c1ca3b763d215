"""Help and the command palette, both made from the bindings that are live."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from textual.app import SystemCommand
from textual.binding import ActiveBinding
from textual.screen import Screen

from gmscreen.app.dialogs.reader import Reader
from gmscreen.app.widgets.spans import Par, keyed, par

KEY_WIDTH = 7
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
        title = f"{binding.description} ({screen.app.get_key_display(binding)})"
        yield SystemCommand(title, binding.tooltip, run)


def help_sheet(below: Screen[Any], legend: Par) -> Reader:
    """The keys of a screen, and what its map's glyphs mean."""
    app = below.app
    commands = live_commands(below)
    quit_keys = [
        app.get_key_display(command.binding) for command in commands if command.binding.id == "quit"
    ]
    way_out = " or ".join([*quit_keys, "ctrl+q"])
    paragraphs = [par(MOVING, "muted"), Par([(way_out, "key"), (QUITTING, "muted")])]
    for everywhere, group in groupby(commands, key=lambda command: command.node is app):
        paragraphs += [par(), par("Everywhere" if everywhere else "Here", "title")]
        tabs = []
        for command in group:
            keys = app.get_key_display(command.binding)
            if command.binding.action.startswith("tab("):
                tabs.append((keys, command.binding.description))
                continue
            spans = [(f"{keys:>{KEY_WIDTH}}  ", "key"), (command.binding.tooltip, "")]
            paragraphs.append(Par(spans, hang=KEY_WIDTH + 2))
        if tabs:
            paragraphs.append(Par([(" " * (KEY_WIDTH - 1), ""), *keyed(*tabs).spans]))
    if legend.spans:
        paragraphs += [par(), par("On the map", "title"), legend]
    return Reader("Help", paragraphs)
