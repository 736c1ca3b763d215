"""Help and the command palette, both made from the bindings that are live."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from textual.app import ComposeResult, SystemCommand
from textual.binding import ActiveBinding
from textual.screen import Screen

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import Par, par

MOVING = "Arrows or h j k l move, tab goes to the next pane, and the mouse works everywhere."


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
        yield SystemCommand(f"{binding.description} ({screen.app.get_key_display(binding)})", binding.tooltip, run)


class Help(Dialog[None]):
    """The keys of the screen below."""

    BINDINGS = [motion("question_mark,f1,q", "close")]

    def __init__(self, below: Screen[Any], legend: Par) -> None:
        super().__init__()
        self._paragraphs = [par(MOVING, "muted")]
        group = None
        for node, binding, _, _ in live_commands(below):
            if group != (group := "Everywhere" if node is below.app else "Here"):
                self._paragraphs += [par(), par(group, "title")]
            spans = [(f"{below.app.get_key_display(binding):>7}  ", "key"), (binding.tooltip, "")]
            self._paragraphs.append(Par(spans, hang=9))
        if legend.spans:
            self._paragraphs += [par(), par("On the map", "title"), legend]

    def compose(self) -> ComposeResult:
        yield self.box("Help", "↑↓ scroll · esc close", Page(self._paragraphs)).add_class("tall")
