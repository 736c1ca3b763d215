"""What all dialogs share: a framed box that Escape closes, recording nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Self, TypeVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region
from textual.renderables.background_screen import BackgroundScreen
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from gmscreen.app.keys import motion
from gmscreen.app.widgets.steady import SteadyScreen
from gmscreen.base.errors import GmError
from gmscreen.base.words import plain

T = TypeVar("T")


class Problem(Static):
    """Where a dialog explains a bad value. It takes no room until there is one."""

    def __init__(self, text: str = "") -> None:
        super().__init__(Content(text))
        self.display = bool(text)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Show any of our errors here."""
        try:
            yield
        except GmError as error:
            lines = map(plain, str(error).splitlines())
            self.update(Content("\n".join(lines)))
            self.display = True


@lru_cache(maxsize=1024)
def _tinted(style: Style | None, tint: Color) -> Style | None:
    (segment,) = BackgroundScreen.process_segments([Segment("", style)], tint)
    return segment.style


class Dialog(SteadyScreen[T | None], ModalScreen[T | None]):
    """A modal box that is dismissed with None when cancelled."""

    BINDINGS = [motion("escape", "close")]
    AUTO_FOCUS = "*"
    CLOSES_ON_CLICK_OUTSIDE = True
    """False where a stray click would lose what was typed."""
    _backdrop: list[Strip] | None = None

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual tints each segment of the screen below twice over: 40 ms at 140x42, for our 6."""
        if self.styles.background.a == 1:
            return super().render_lines(crop)
        if self._backdrop is None or not self.is_active or len(self._backdrop) != self.size.height:
            self._backdrop = self._screen_below()
        return [line.crop(*crop.column_span) for line in self._backdrop[crop.y : crop.bottom]]

    def _screen_below(self) -> list[Strip]:
        stack = self.app.screen_stack
        below = stack[stack.index(self) - 1]
        tint = self.styles.background
        return [
            Strip([Segment(text, _tinted(style, tint)) for text, style, _ in line])
            for line in below._compositor.render_strips(self.size)
        ]

    def refresh(self, *regions: Region, **options: Any) -> Self:
        """Textual names regions when the screen below has changed."""
        if regions:
            self._backdrop = None
        return super().refresh(*regions, **options)

    def on_compose(self) -> None:
        """Take the breakpoints' classes now, which would otherwise restyle every widget again."""
        self.add_class(*self.app.screen_stack[0].classes)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # Its widgets have only just been styled.

    def on_screen_suspend(self) -> None:
        self._backdrop = None

    def box(self, title: str, hint: str, *children: Widget) -> Vertical:
        """The frame, with a title above and the keys below."""
        frame = Vertical(*children, classes="box")
        frame.border_title = Content(title)
        frame.border_subtitle = Content(hint)
        return frame

    def close(self, result: T | None = None) -> None:
        """Dismiss once, however many keys arrive before the dialog has gone."""
        if self.is_active:
            self.dismiss(result)

    def settle(self) -> None:
        """Record whatever the dialog shows as under way, before the GM leaves it."""

    def action_close(self) -> None:
        self.close()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.CLOSES_ON_CLICK_OUTSIDE:
            self.close()
