"""The address of the players' page, to scan or to type."""

from collections.abc import Sequence
from typing import Literal

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.web.address import code_lines

Request = Literal["renew", "stop", "move"]
ABOUT = """\
Scan the code, or type the address, on any phone, tablet or TV on the same network.

It shows only what the players know, and can change nothing.

It stays on when you close this."""


class Invitation(Dialog[Request]):
    """It covers the console completely, and is dismissed with what to do to the page."""

    CLOSES_ON_CLICK_OUTSIDE = False
    BINDINGS = [
        motion("enter,at", "close"),
        motion("r", "request('renew')"),
        motion("x", "request('stop')"),
        motion("n", "request('move')"),
    ]

    def __init__(self, url: str, watchers: int, other_hosts: Sequence[str] = ()) -> None:
        super().__init__()
        self._other_hosts = other_hosts
        self._url = url
        self._watchers = Static(_watching(watchers), classes="watchers")

    def compose(self) -> ComposeResult:
        code = Static(Content("\n".join(code_lines(self._url))), classes="code")
        about = ABOUT
        hint = "r new address · x turn off · esc close"
        if self._other_hosts:
            about += f"\n\nNo answer? n tries {self._other_hosts[0]}, on another network."
            hint = f"n next network · {hint}"
        beside = Vertical(Static(about), self._watchers, classes="beside")
        address = Static(Content(self._url), classes="address")
        yield self.box("The players' page", hint, Horizontal(code, beside), address).add_class(
            "wide"
        )

    def count(self, watchers: int) -> None:
        """Say how many are watching."""
        if self.is_attached:
            self._watchers.update(_watching(watchers))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return parameters != ("move",) or bool(self._other_hosts)

    def action_request(self, request: Request) -> None:
        self.close(request)


def _watching(watchers: int) -> str:
    return f"{watchers} watching" if watchers else "Nobody is watching yet"
