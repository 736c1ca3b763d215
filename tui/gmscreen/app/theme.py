"""Our theme, and the inks that line-drawn widgets take from whichever theme is chosen."""

from dataclasses import replace
from functools import cache
from string import digits
from typing import Any

from rich.color import Color as RichColor
from rich.style import Style
from textual.app import App
from textual.color import BLACK, WHITE, Color
from textual.theme import Theme

TORCHLIGHT = Theme(
    name="torchlight",
    primary="#d9a441",
    secondary="#6fa8c7",
    accent="#e8833a",
    warning="#e6c15a",
    error="#e5604d",
    success="#86b86a",
    foreground="#e9dfcc",
    background="#17130f",
    surface="#221c16",
    panel="#30271d",
    variables={"footer-key-foreground": "#d9a441", "block-cursor-foreground": "#17130f"},
)
_HUES = ("primary", "secondary", "success", "error", "accent")
# Each ink's hue, and whether it is bold.
_COLOURED = {
    "title": ("primary", True),
    "key": ("primary", True),
    "label": ("primary", True),
    "note": ("secondary", True),
    "marker": ("accent", True),
    "aloud": ("secondary", False),
    "good": ("success", False),
    "bad": ("error", False),
    "flag": ("warning", False),
    "team1": ("secondary", True),
    "team2": ("accent", True),
    "closed": ("primary", True),
    "open": ("success", True),
    "secret": ("secondary", True),
    "stairs": ("success", True),
    "monster": ("error", True),
    "boss": ("error", True),
    "ally": ("success", True),
    "trap": ("warning", True),
    "goal": ("warning", True),
    "hot": ("error", False),
    "treasure": ("warning", False),
}
# How far each ink fades from the text's colour towards the background.
_FADED = {
    "muted": 0.35,
    "wall": 0.3,
    "block": 0.5,
    "fallen": 0.5,
    "floor": 0.6,
    "unused": 0.8,
}
_GROUND_FADES = {
    "idle": 0.82,
    "corridor": 0.88,
    "tint": 0.84,
    "glow": 0.68,
}
_WOOD = Color.parse("#9a6a3a")
# Pieces of furniture that touch take different ones of these inks.
FURNITURE_FADES = {"furniture": 0.35, "furniture-faint": 0.6, "furniture-strong": 0.15}


def with_readable_footer(theme: Theme) -> Theme:
    """A light theme whose footer has a contrast of 4.5 to 1 or more."""
    if theme.ansi:
        footer = {"footer-key-foreground": "ansi_default"}
    else:
        primary = Color.parse(theme.primary)
        footer = {
            "footer-background": primary.blend(WHITE, 0.8).hex,
            "footer-key-foreground": primary.blend(BLACK, 0.5).hex,
            "footer-description-foreground": BLACK.hex,
        }
    return replace(theme, variables=theme.variables | footer)


class Inks:
    """Styles by name. Colour never carries meaning alone, so any of these may be plain."""

    def __init__(self, variables: dict[str, str]) -> None:
        self._hues = {name: Color.parse(variables[name]) for name in (*_HUES, "warning")}
        self._text = Color.parse(variables["foreground"])
        self._background = Color.parse(variables["background"])
        self._ansi = self._background.ansi is not None
        self._light = self._background.brightness >= 0.5
        self.has_tints = not self._ansi
        self.ground = Style(bgcolor=self._background.rich_color)
        self._styles = self._letter_styles()
        self._add_grounded_styles()
        self.on = cache(self._on)

    def _letter_styles(self) -> dict[str, Style]:
        """The inks that colour only the letters."""
        styles = {
            "": Style(color=self._text.rich_color),
            "strong": Style(color=self._text.rich_color, bold=True),
            "gap": Style(color=self._faded(self._text, 0.85), dim=self._ansi or None),
        }
        for name, (hue, bold) in _COLOURED.items():
            styles[name] = Style(color=self._readable(self._hues[hue]), bold=bold)
        for name, fade in _FADED.items():
            if self._light:
                fade *= 0.7
            styles[name] = Style(color=self._faded(self._text, fade), dim=self._ansi or None)
        styles["aloud"] += Style(italic=True)
        return styles

    def _add_grounded_styles(self) -> None:
        """The inks that bring a ground of their own."""
        styles = self._styles
        inverted = self.ground + Style(reverse=True)
        styles["die"] = styles["strong"] + inverted
        styles["lit"] = styles["title"] + inverted
        styles["closed"] += inverted
        styles["secret"] += inverted
        styles["met"] = styles["monster"] + inverted
        for name, fade in FURNITURE_FADES.items():
            if self._light:
                fade += 0.15
            wood = None if self._ansi else self._faded(_WOOD, fade)
            styles[name] = styles[""] + Style(italic=True, bgcolor=wood)
        styles["chip"] = styles[""]
        if not self._ansi:
            styles["chip"] += Style(bgcolor=self._faded(self._text, 0.8))
            styles["open"] += Style(bgcolor=self._faded(self._hues["success"], 0.65))

    def _readable(self, colour: Color) -> RichColor:
        faint = self._light or colour.brightness < 0.35
        if faint and not self._ansi:
            colour = colour.blend(self._text, 0.5)
        return colour.rich_color

    def _faded(self, colour: Color, toward_background: float) -> RichColor:
        if not self._ansi:
            colour = colour.blend(self._background, toward_background)
        return colour.rich_color

    def _on(self, ink: str, ground: str = "") -> Style:
        """An ink on a ground.

        The grounds are "cursor", "idle" (a cursor without focus), "corridor", and a room's "tintN"
        or brighter "glowN".
        """
        style = self._styles[ink]
        if ground == "cursor":
            return self._styles["die" if ink in ("closed", "secret") else "lit"]
        if not ground or style.bgcolor:
            return self.ground + style
        if self._ansi:
            return style + Style(underline=ground == "idle")
        shade = ground.rstrip(digits)
        colour = self._text
        if shade != ground:
            number = int(ground.removeprefix(shade))
            colour = self._hues[_HUES[number % len(_HUES)]]
        return style + Style(bgcolor=self._faded(colour, _GROUND_FADES[shade]))


_INKS: dict[str, Inks] = {}


def inks(app: App[Any]) -> Inks:
    """The inks of the app's present theme."""
    if app.theme not in _INKS:
        _INKS[app.theme] = Inks(app.current_theme.to_color_system().generate())
    return _INKS[app.theme]
