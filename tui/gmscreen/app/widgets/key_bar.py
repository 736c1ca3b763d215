"""The bottom line: the keys for what is happening now."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from gmscreen.app.widgets.spans import label_at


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

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow, immediate=True)

    def _follow(self, screen: Screen[object]) -> None:
        """An action that has several keys is shown by its first."""
        by_action: dict[str, Binding] = {}
        for active in screen.active_bindings.values():
            if active.binding.show and active.enabled:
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
