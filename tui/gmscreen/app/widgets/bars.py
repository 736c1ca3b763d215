"""The top line, with the tabs, and the bottom line, with the keys for what is happening now."""

from collections.abc import Collection, Sequence

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from gmscreen.app.theme import inks
from gmscreen.app.widgets.spans import Span, inked, label_at, width_of

NARROW = 60


class TabBar(Widget):
    """One row, where Textual's own tabs take two."""

    DEFAULT_CSS = "TabBar { height: 1; dock: top; text-wrap: nowrap; }"
    ALLOW_SELECT = False

    class Picked(Message):
        """A tab was clicked."""

        def __init__(self, tab: str) -> None:
            super().__init__()
            self.tab = tab

    def __init__(self, tabs: Sequence[str]) -> None:
        super().__init__()
        self._tabs = tabs
        self._active = ""
        self._session = ""
        self._flag = ""

    def show(self, active: str, session: str, flag: str) -> None:
        """Mark the active tab, and name the session and any mode that is on."""
        self._active = active
        self._session = session
        self._flag = flag
        self.refresh()

    def _labels(self) -> list[Span]:
        labels = []
        for number, tab in enumerate(self._tabs, 1):
            text = f" {number} "
            if self.size.width >= NARROW:
                text += f"{tab.title()} "
            labels.append((text, "lit" if tab == self._active else "muted"))
        return labels

    def render(self) -> Content:
        left = self._labels()
        right: list[Span] = [(f"{self._flag} ", "flag"), (f"{self._session} ", "muted")]
        if self.size.width < NARROW:
            right = [("^q", "key"), (" quit ", "muted")]
        gap = max(1, self.size.width - width_of(left) - width_of(right))
        line = Content.assemble(*left, " " * gap, *right)
        return inked(line, self.size.width, inks(self.app), "corridor")

    def on_click(self, event: events.Click) -> None:
        widths = (len(label) for label, _ in self._labels())
        tab = label_at(event.x, zip(self._tabs, widths, strict=True))
        if tab is not None:
            self.post_message(self.Picked(tab))


class KeyBar(Widget):
    """One drawn line. Textual's `Footer` mounts a widget a key, and costs 17 ms a change."""

    COMPONENT_CLASSES = {"key-bar--key"}
    DEFAULT_CSS = """
    KeyBar {
        height: 1;
        dock: bottom;
        text-wrap: nowrap;
        text-overflow: clip;
        color: $footer-description-foreground;
        background: $footer-background;
        & > .key-bar--key { color: $footer-key-foreground; text-style: bold; }
    }
    """
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._bindings_shown: list[Binding] = []
        self._only: Collection[str] | None = None

    def show_only(self, ids: Collection[str] | None) -> None:
        """Show just the keys with some ids, or with None the usual ones again."""
        if ids != self._only:
            self._only = ids
            self._follow(self.screen)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow, immediate=True)

    def _follow(self, screen: Screen[object]) -> None:
        """An action that has several keys is shown by its first."""
        by_action: dict[str, Binding] = {}
        for active in screen.active_bindings.values():
            is_wanted = (
                active.binding.show if self._only is None else active.binding.id in self._only
            )
            if is_wanted and active.enabled:
                by_action.setdefault(active.binding.action, active.binding)
        bindings = list(by_action.values())
        if bindings != self._bindings_shown:
            self._bindings_shown = bindings
            self.refresh()

    def _label(self, binding: Binding) -> Content:
        key = self.app.get_key_display(binding)
        style = self.get_visual_style("key-bar--key")
        return Content.assemble(Content.styled(key, style), f" {binding.description} ")

    def _binding_at(self, x: int) -> Binding | None:
        labels = ((binding, self._label(binding).cell_length) for binding in self._bindings_shown)
        return label_at(x, labels)

    def render(self) -> Content:
        return Content.assemble(*map(self._label, self._bindings_shown))

    def on_click(self, event: events.Click) -> None:
        binding = self._binding_at(event.x)
        if binding:
            self.app.simulate_key(binding.key)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        binding = self._binding_at(event.x)
        self.tooltip = Content(binding.tooltip) if binding and binding.tooltip else None
