"""The roll tree: one line a section, with one section open at a time."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.message import Message

from gmscreen.app.keys import motion
from gmscreen.app.widgets.dice_faces import small_faces
from gmscreen.app.widgets.lines import CursorLines
from gmscreen.app.widgets.spans import Spans, flush_if_room
from gmscreen.rolling.tree import Roll, parent

_NUMBERED = ("room", "tile")


@lru_cache(maxsize=65536)
def section_of(address: str) -> str:
    """The top-level entry that an address belongs to, such as `quest/room/E` or `quest/theme`."""
    parts = address.split("/")
    if len(parts) > 1 and parts[1] in _NUMBERED:
        return "/".join(parts[:3])
    return "/".join(parts[:2])


class OutlineLine(NamedTuple):
    """A roll, or at depth 0 a section."""

    address: str
    depth: int


class Outline(CursorLines):
    """Rolls under their sections. A section that is no roll gets its line from `heading`.

    Refilling a Tree of 40 lines takes 12 ms, and this 4 ms, on top of the rest of a key's work.
    """

    BINDINGS = [motion("right,l", "unfold"), motion("left,h", "fold")]

    class Selected(Message):
        """The user moved to another address."""

    def __init__(
        self,
        heading: Callable[[str], Spans],
        order: Callable[[str], tuple[int, str]],
        worded: Callable[[str], str] = str,
    ) -> None:
        super().__init__()
        self._heading = heading
        self._order = order
        self._worded = worded
        self._rolls: Mapping[str, Roll] = {}
        self._headings: list[str] = []
        self._sections: dict[str, list[str]] = {}
        self._open = ""
        self.lines: list[OutlineLine] = []

    @property
    def address(self) -> str:
        """The address under the cursor."""
        return self.lines[self.cursor].address if self.lines else ""

    def show(self, rolls: Mapping[str, Roll], headings: list[str]) -> None:
        """Show other rolls. `headings` are sections to list even while they have no rolls."""
        if rolls is not self._rolls or headings != self._headings:
            sections: dict[str, list[str]] = {heading: [] for heading in headings}
            for address in rolls:
                sections.setdefault(section_of(address), []).append(address)
            self._rolls = rolls
            self._headings = headings
            self._sections = {key: sections[key] for key in sorted(sections, key=self._order)}
        self._relist()

    def select(self, address: str, unfold: bool = True) -> None:
        """Move to an address, or to the nearest line above it."""
        if unfold:
            self._open = section_of(address)
            self._relist()
        addresses = {line.address: index for index, line in enumerate(self.lines)}
        while address and address not in addresses:
            address = parent(address)
        below = sum(line.address.startswith(address + "/") for line in self.lines)
        self.go_to(addresses.get(address, self.cursor), below)

    def redraw(self, sections: Collection[str]) -> None:
        """Draw again just the headings of some sections."""
        for index, line in enumerate(self.lines):
            if line.address in sections:
                self.refresh_line(index)

    def _relist(self) -> None:
        self.lines = []
        for section, addresses in self._sections.items():
            self.lines.append(OutlineLine(section, 0))
            if section == self._open:
                self.lines += self._branch(section, addresses)
        self.cursor = max(0, min(self.cursor, len(self.lines) - 1))
        self.set_count(len(self.lines))

    def _branch(self, section: str, addresses: list[str]) -> list[OutlineLine]:
        children: dict[str, list[str]] = {}
        for address in addresses:
            above = parent(address)
            while above.startswith(section + "/") and above not in self._rolls:
                above = parent(above)
            children.setdefault(above, []).append(address)

        def below(address: str, depth: int) -> list[OutlineLine]:
            lines = []
            for child in children.get(address, ()):
                lines.append(OutlineLine(child, depth))
                lines += below(child, depth + 1)
            return lines

        return below(section, 1)

    def line(self, index: int) -> Content:
        address, depth = self.lines[index]
        indent = (self._indent(address, depth), "muted")
        roll = self._rolls.get(address)
        numbered_section = depth == 0 and address.count("/") > 1
        if roll is None or numbered_section:
            return Content.assemble(indent, *self._heading(address))
        words = [indent]
        if roll.locked:
            words.append(("[lock] ", "flag"))
        words.append((f"{roll.label}: ", "muted" if depth else "strong"))
        words.append((self._worded(roll.text), ""))
        dice = small_faces(roll, "chip")
        if roll.how in ("typed", "picked"):
            dice.insert(0, (f"{roll.how} ", "flag"))
        return Content.assemble(*flush_if_room(words, dice, self.scrollable_content_region.width))

    def _indent(self, address: str, depth: int) -> str:
        """Blanks, or an arrow for a section that has something to unfold."""
        if depth or self._sections[address] in ([], [address]):
            return "  " + " " * depth
        return "▾ " if address == self._open else "▸ "

    def moved(self) -> None:
        self.post_message(self.Selected())

    def clicked(self, index: int, x: int) -> None:
        self.action_move(index - self.cursor)
        if not self.lines[index].depth:
            self.action_choose()

    def action_choose(self) -> None:
        if self.address == self._open:
            self.action_fold()
        else:
            self.action_unfold()

    def action_unfold(self) -> None:
        if section_of(self.address) == self._open:
            self.action_move(1)
        elif self.lines:
            self.select(self.address)

    def action_fold(self) -> None:
        section = section_of(self.address)
        self._open = ""
        self._relist()
        self.select(section, unfold=False)
        self.moved()
