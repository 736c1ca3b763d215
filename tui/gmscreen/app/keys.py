"""Key bindings. Each has an id, so that it can be remapped, and a tooltip for the help and the palette."""

import re

from textual.binding import Binding


def key(keys: str, action: str, label: str, tooltip: str, *, show: bool = False) -> Binding:
    """A command that the help and the palette list, and with `show` the footer too."""
    id = re.sub(r"\W+", "_", action.replace("-", "minus_")).strip("_")
    return Binding(keys, action, label, show=show, tooltip=tooltip, id=id)


def motion(keys: str, action: str) -> Binding:
    """A movement key, which needs no listing."""
    return Binding(keys, action, show=False)
