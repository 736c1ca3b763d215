"""What the GM's console and the players' own window have in common."""

from pathlib import Path

from textual import events
from textual.app import App

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import on_main_keyboard
from gmscreen.app.theme import TORCHLIGHT, with_readable_footer

FOLLOW_SECONDS = 0.1


class Shell(App[None]):
    """Our stylesheet, breakpoints and theme."""

    TITLE = "gmscreen"
    CSS_PATH = Path(__file__).with_name("console.tcss")
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]

    def __init__(self, theme: str) -> None:
        super().__init__()
        self.register_theme(TORCHLIGHT)
        for known in self.available_themes.values():
            if not known.dark:
                self.register_theme(with_readable_footer(known))
        # Without colour, Textual turns the terminal's own colours into black on black.
        for name in [
            name for name, known in self.available_themes.items() if known.ansi and self.no_color
        ]:
            self.unregister_theme(name)
        self.theme = theme if theme in self.available_themes else TORCHLIGHT.name
        self.animation_level = "none"

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            event = on_main_keyboard(event)
        await super().on_event(event)

    async def action_quit(self) -> None:
        """Quit, unless what an open dialog had under way raises a question."""
        screen = self.screen
        if isinstance(screen, Dialog):
            screen.settle()
        if self.screen is screen:
            await super().action_quit()
