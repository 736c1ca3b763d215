"""What the GM's console and the players' own window have in common."""

from pathlib import Path

from textual import events
from textual.app import App

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.dialogues import Dialogues
from gmscreen.app.keys import on_main_keyboard
from gmscreen.app.theme import TORCHLIGHT, with_readable_footer
from gmscreen.app.typeahead import Typeahead

FOLLOW_SECONDS = 0.1


class Shell(App[None]):
    """Our stylesheet, breakpoints and theme, and keys that are taken in turn."""

    TITLE = "gmscreen"
    CSS_PATH = Path(__file__).with_name("console.tcss")
    AUTO_FOCUS = None
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]

    def __init__(self, theme: str) -> None:
        super().__init__()
        self.dialogues = Dialogues(self)
        self.typeahead = Typeahead(self, self.dialogues, super().on_event)
        self._register_themes()
        self.theme = theme if theme in self.available_themes else TORCHLIGHT.name
        self.animation_level = "none"

    def _register_themes(self) -> None:
        self.register_theme(TORCHLIGHT)
        for known in self.available_themes.values():
            if not known.dark:
                self.register_theme(with_readable_footer(known))
        if self.no_color:
            # Without colour, Textual turns the terminal's own colours into black on black.
            for name, known in self.available_themes.items():
                if known.ansi:
                    self.unregister_theme(name)

    def refresh_css(self, animate: bool = True) -> None:
        """Until there is a screen, a theme only sets the colours that the CSS is parsed with."""
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self.typeahead.add(on_main_keyboard(event))
        elif isinstance(event, events.Paste) and not event.is_forwarded:
            self.typeahead.add(event)
        else:
            await super().on_event(event)

    async def action_quit(self) -> None:
        """Quit, unless what an open dialog had under way raises a question."""
        screen = self.screen
        if isinstance(screen, Dialog):
            screen.settle()
        if self.screen is screen and not self.dialogues.busy:
            await super().action_quit()
