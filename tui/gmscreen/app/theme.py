"""Our theme, and the inks that line-drawn widgets take from whichever theme is chosen."""

from dataclasses import replace
from functools import cache
from typing import Any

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
_COLOURED = {
    "title": ("primary", True),
    "key": ("primary", True),
    "label": ("primary", True),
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
    "treasure": ("warning", False),
}
_FADED = {
    "muted": 0.35,
    "wall": 0.3,
    "furniture": 0.4,
    "block": 0.5,
    "fallen": 0.5,
    "floor": 0.6,
    "unused": 0.8,
}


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
        self._colours = {
            name: Color.parse(variables[name])
            for name in (*_HUES, "warning", "foreground", "background")
        }
        self._ansi = self._colours["background"].ansi is not None
        text, ground = self._colours["foreground"], self._colours["background"]
        self._styles = {
            "": Style(color=text.rich_color),
            "gap": Style(color=self._mixed(text, 0.85).rich_color),
        }
        self._styles["strong"] = self._styles[""] + Style(bold=True)
        for name, (hue, bold) in _COLOURED.items():
            colour = self._colours[hue]
            faint = ground.brightness >= 0.5 or colour.brightness < 0.35
            readable = colour.blend(text, 0.5) if faint and not self._ansi else colour
            self._styles[name] = Style(color=readable.rich_color, bold=bold)
        for name, fade in _FADED.items():
            fade *= 0.7 if ground.brightness >= 0.5 else 1
            self._styles[name] = Style(
                color=self._mixed(text, fade).rich_color, dim=self._ansi or None
            )
        self._styles["aloud"] += Style(italic=True)
        self._styles["die"] = Style(
            color=text.rich_color, bgcolor=ground.rich_color, bold=True, reverse=True
        )
        self._styles["chip"] = self._styles[""] + Style(
            bgcolor=None if self._ansi else self._mixed(text, 0.8).rich_color
        )
        for door in ("closed", "secret"):
            self._styles[door] += Style(bgcolor=ground.rich_color, reverse=True)
        if not self._ansi:
            self._styles["open"] += Style(
                bgcolor=self._mixed(self._colours["success"], 0.65).rich_color
            )
        self._styles["lit"] = self._styles["title"] + Style(bgcolor=ground.rich_color, reverse=True)
        self.ground = Style(bgcolor=ground.rich_color)
        self.on = cache(self._on)

    def _mixed(self, colour: Color, toward_ground: float) -> Color:
        return colour if self._ansi else colour.blend(self._colours["background"], toward_ground)

    def _on(self, ink: str, ground: str = "") -> Style:
        """An ink on a ground: "cursor", "idle" (a cursor without focus), "corridor", "tintN" or a brighter "glowN"."""
        style = self._styles[ink]
        if ground == "cursor":
            return self._styles["die" if ink in ("closed", "secret") else "lit"]
        if not ground or style.bgcolor:
            return self.ground + style
        if self._ansi:
            return style + Style(underline=ground == "idle")
        if ground.startswith(("tint", "glow")):
            under = self._mixed(
                self._colours[_HUES[int(ground[4:]) % len(_HUES)]],
                0.84 if ground[0] == "t" else 0.68,
            )
        else:
            under = self._mixed(self._colours["foreground"], 0.82 if ground == "idle" else 0.88)
        return style + Style(bgcolor=under.rich_color)


_INKS: dict[str, Inks] = {}


def inks(app: App[Any]) -> Inks:
    """The inks of the app's present theme."""
    if app.theme not in _INKS:
        _INKS[app.theme] = Inks(app.current_theme.to_color_system().generate())
    return _INKS[app.theme]
