"""What the GM's console and the players' own window have in common."""

from pathlib import Path

from textual.app import App

from gmscreen.app.theme import TORCHLIGHT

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
        # Without colour, Textual turns the terminal's own colours into black on black.
        for name in [name for name, known in self.available_themes.items() if known.ansi and self.no_color]:
            self.unregister_theme(name)
        self.theme = theme if theme in self.available_themes else TORCHLIGHT.name
        self.animation_level = "none"
