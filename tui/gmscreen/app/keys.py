"""Key bindings. Each has an id, for remapping, and a tooltip, for the help and the palette."""

import re
from collections.abc import Collection
from importlib import import_module
from pkgutil import walk_packages

from textual.binding import Binding
from textual.events import Key

from gmscreen import app

# The kitty protocol names the keypad's signs apart. Its digits, arrows and Enter need no help.
_KEYPAD = {
    "add": ("plus", "+"),
    "subtract": ("minus", "-"),
    "multiply": ("asterisk", "*"),
    "divide": ("slash", "/"),
    "decimal": ("full_stop", "."),
    "separator": ("comma", ","),
    "equal": ("equals_sign", "="),
}
_IDS: set[str] = set()


def on_main_keyboard(event: Key) -> Key:
    """A key press, with a sign on the keypad turned into the same sign on the main keyboard."""
    if event.key not in _KEYPAD:
        return event
    name, character = _KEYPAD[event.key]
    return Key(name, event.character or character)


def key(keys: str, action: str, label: str, tooltip: str, *, show: bool = False) -> Binding:
    """A command that the help and the palette list, and with `show` the footer too."""
    name = action.removeprefix("app.")  # A screen's "app.undo" is remapped with the app's "undo".
    id = re.sub(r"\W+", "_", name.replace("-", "minus_")).strip("_")
    _IDS.add(id)
    return Binding(keys, action, label, show=show, tooltip=tooltip, id=id)


def motion(keys: str, action: str) -> Binding:
    """A movement key, which needs no listing."""
    return Binding(keys, action, show=False)


def action_ids(wanted: Collection[str]) -> set[str]:
    """The ids that can be remapped. Modules are imported until the `wanted` ones are found."""
    modules = walk_packages(app.__path__, f"{app.__name__}.") if wanted else ()
    for module in sorted(modules, key=lambda module: not module.name.endswith(".keys")):
        if _IDS.issuperset(wanted):
            break
        import_module(module.name)
    return set(_IDS)
