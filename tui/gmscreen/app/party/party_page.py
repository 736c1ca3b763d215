"""What both games' pages share: a line for each member, above the selected one's sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from rich.cells import cell_len
from textual.containers import Vertical
from textual.content import Content

from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.keys import key, motion
from gmscreen.app.party.dealing import Dealing, Possession
from gmscreen.app.party.sheet_view import SheetView
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.widgets.lines import Bar, CursorLines
from gmscreen.app.widgets.spans import Span
from gmscreen.base.errors import GmError
from gmscreen.heroes.owners import Someone
from gmscreen.maps.scene import HeroSheet
from gmscreen.session.decisions import Action

NAME_WIDTHS = (14, 24)
GOLD = "{:>8}  "

# The lists have keys of their own for these.
_BEFORE_THE_LISTS = [
    key("enter", "actions", "Actions", "List what can be done with the selection", show=True),
    key("g", "give", "Give", "Give the selected thing to someone, or else gold"),
    key("G", "give_gold", "Give gold", "Give some of their gold to someone"),
]
PAGE_KEYS = [
    *(replace(binding, priority=True) for binding in _BEFORE_THE_LISTS),
    key("s", "sell", "Sell", "Sell a thing"),
    key("a", "add", "Add", "Add a thing or gold, for nothing"),
    key("x,delete", "remove", "Remove", "Drop the selected thing, or dismiss its owner"),
    key("equals_sign", "share_out", "Share out", "Share out what is held in common"),
    motion("right,l", "app.focus_next"),
    motion("left,h", "app.focus_previous"),
]


@dataclass(frozen=True)
class MemberLine(Generic[Someone]):
    """`kind` is a hero's class, and `remark` says why they are not playing."""

    owner: Someone
    sheet: HeroSheet
    figures: str
    kind: str = ""
    remark: str = ""
    things: str = ""

    @property
    def title(self) -> str:
        """The name, and the class unless the name says it."""
        name = self.sheet.name
        return name if self.kind in name else f"{name}, {self.kind}"


class Members(CursorLines, Generic[Someone]):
    """The cursor stays with its owner when the lines change places."""

    members: Sequence[MemberLine[Someone]] = ()
    name_width = 0

    @property
    def member(self) -> MemberLine[Someone]:
        """The line under the cursor."""
        return self.members[self.cursor]

    def show(self, members: Sequence[MemberLine[Someone]], select: str = "") -> None:
        """Replace the lines."""
        wanted = select or (self.member.owner.id if self.members else "")
        self.members = members
        least, most = NAME_WIDTHS
        longest = max(cell_len(member.title) for member in members)
        self.name_width = max(least, min(longest, most))
        self.styles.height = len(members)
        self.set_count(len(members))
        ids = [member.owner.id for member in members]
        self.go_to(ids.index(wanted) if wanted in ids else self.cursor)

    def line(self, index: int) -> Content:
        member = self.members[index]
        sheet = member.sheet
        is_away = member.remark in ("at home", "dead")
        name = Content.assemble(
            (sheet.name, "muted" if is_away else "strong"),
            (member.title.removeprefix(sheet.name), "muted"),
        )
        spans: list[Span] = [
            (member.figures, "floor" if is_away else ""),
            (GOLD.format(sheet.gold), "treasure" if sheet.gold else "floor"),
        ]
        if member.remark:
            spans.append((f"{member.remark}  ", "bad" if member.remark == "dead" else "flag"))
        spans.append((member.things, "muted"))
        name = name.truncate(self.name_width, ellipsis=True, pad=True)
        return Content.assemble(" ", name, *spans)


class PartyPage(Dealing[Someone, Possession], Vertical):
    """A game gives its lines, its menus and its prices."""

    DEFAULT_CSS = """
    PartyPage {
        SheetView { height: 1fr; }
        SheetView .columns { height: 1fr; }
        SheetView Page { padding-left: 1; }
    }
    """
    columns: str
    buyer = "anyone"

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.runner = runner
        self.heading = Bar()
        self.members = Members[Someone]()
        self.sheet = SheetView(with_figures=False)

    def lines(self) -> list[MemberLine[Someone]]:
        """The party as it stands."""
        raise NotImplementedError

    def choices(self) -> list[MenuItem[str]]:
        """What can be done with the selected thing or its owner, as the names of actions."""
        raise NotImplementedError

    def for_sale(self) -> list[MenuItem[Possession]]:
        """The owner's things that have a buyer, with what they would fetch."""
        raise NotImplementedError

    async def sell(self, item: Possession) -> None:
        """Sell one of the owner's things."""
        raise NotImplementedError

    def dismissal(self) -> Action:
        """The action by which the selected one leaves for good."""
        raise NotImplementedError

    @property
    def owner(self) -> Someone:
        return self.members.member.owner

    def show(self, select: str = "") -> None:
        """Bring the page up to date."""
        self.members.show(self.lines(), select)
        heading = f" {'':{self.members.name_width}}{self.columns}{GOLD.format('Gold')}"
        self.heading.show([(heading, "muted")])
        self.show_member()

    def show_member(self) -> None:
        """Draw what depends on who is selected."""
        sheet = self.members.member.sheet
        self.sheet.show(sheet)
        if self.sheet.has_focus_within and not sheet.items:
            self.members.focus()

    def on_cursor_lines_moved(self, event: CursorLines.Moved) -> None:
        event.stop()
        if self.members.members:
            with self.runner.reporting():
                self.show_member()

    def on_cursor_lines_chosen(self, event: CursorLines.Chosen) -> None:
        event.stop()
        self.action_actions()

    @interview
    async def action_actions(self) -> None:
        title = self.item.name if self.item else self.owner.name
        await self.run_action(await self.runner.choose(title, self.choices()))

    @interview
    async def action_sell(self) -> None:
        item, name = self.item, self.owner.name
        if item is None and not self.for_sale():
            raise GmError(f"{name} has nothing that {self.buyer} would buy.")
        await self.sell(item or await self.runner.choose(f"{name} sells", self.for_sale()))

    @interview
    async def action_remove(self) -> None:
        if self.sheet.has_focus_within:
            self.action_drop()
            return
        leaving = self.dismissal()
        await self.runner.confirm(f"{self.owner.name} would leave the party for good.", "Dismiss")
        await self.runner.do(leaving)
