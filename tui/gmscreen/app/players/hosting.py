"""Running the players' page from the console, and showing its address to scan or to type."""

from collections.abc import Callable, Sequence
from typing import Literal

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import GmError
from gmscreen.session.projector import Projector
from gmscreen.web.address import code_lines
from gmscreen.web.site import PortInUse, Site

Request = Literal["renew", "stop", "move"]
ABOUT = """\
Scan the code, or type the address, on any phone, tablet or TV on the same network.

It shows only what the players know, and can change nothing.

It stays on when you close this."""

ANY_PORT = 0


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


class Host:
    """Starts, feeds and stops the page. `changed` hears when its `flag` may have."""

    def __init__(self, runner: ActionRunner, changed: Callable[[], None]) -> None:
        self.site: Site | None = None
        self._runner = runner
        self._changed = changed
        self._projector = Projector()
        self._invitation: Invitation | None = None

    @property
    def flag(self) -> str:
        """For the top line, such as "page: 3"."""
        return f"page: {self.site.watchers}" if self.site else ""

    async def invite(self) -> None:
        """Start the page if it is off, and show its address. This is an interview."""
        site = self.site or await self._start(self._runner.settings.page_host)
        while True:
            others = site.other_hosts
            request = await self._show_code(site, others)
            if request == "renew":
                question = "Everyone will have to scan the new code."
                await self._runner.confirm(question, "New address")
                site.renew()
                continue
            if request == "move" and site.watchers:
                await self._runner.confirm("Those who are watching will lose the page.", "Move it")
            await self.stop()
            self._changed()
            if request == "stop":
                self._runner.say("The players' page is off.")
                return
            site = await self._start(others[0])

    async def _show_code(self, site: Site, others: list[str]) -> Request:
        self._invitation = Invitation(site.url, site.watchers, others)
        self._runner.players_looking = True
        try:
            return await self._runner.ask(self._invitation)
        finally:
            self._runner.players_looking = False

    async def _start(self, host: str) -> Site:
        site = Site(self._watched)
        site.show(self._projector.page(self._runner.session))
        try:
            await site.start(host)
        except PortInUse as error:
            question = f"{error} On another port, the players must scan the code again."
            await self._runner.confirm(question, "Use another port")
            await site.start(host, ANY_PORT)
        self.site = site
        self.publish()
        self._changed()
        return site

    def publish(self) -> None:
        """Bring the page up to date."""
        if self.site is None:
            return
        try:
            self.site.show(self._projector.page(self._runner.session))
        except GmError:
            self.site.lose_touch()

    def _watched(self) -> None:
        if self.site:
            self._changed()
            if self._invitation:
                self._invitation.count(self.site.watchers)

    async def stop(self) -> None:
        """Turn the page off."""
        site, self.site = self.site, None
        if site:
            await site.stop()
