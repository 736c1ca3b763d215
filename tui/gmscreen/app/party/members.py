"""The party as a table: a line for each hero, the common purse, the absent and the fallen."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from gmscreen.app.widgets.lines import CursorLines
from gmscreen.app.widgets.spans import Span, Spans
from gmscreen.catalog.catalog import Catalog
from gmscreen.heroes.party import Party
from gmscreen.heroes.sheet import Hero, Holder
from gmscreen.maps.scene import HeroSheet

NAME_WIDTHS = (14, 24)
FIGURES = "{:>5} {:>4} {:>6} {:>6} {:>4}"
GOLD = "{:>8}  "


class Member(NamedTuple):
    """A line of the table. `kind` is a hero's class, and `remark` says why they are not playing."""

    holder: Holder
    sheet: HeroSheet
    kind: str = ""
    remark: str = ""


def members_of(party: Party, sheets: dict[str, HeroSheet], catalog: Catalog | None) -> list[Member]:
    """A line for each holder."""
    members = []
    for holder in party.holders:
        member = Member(holder, sheets[holder.id])
        if isinstance(holder, Hero):
            template = catalog.combatants.get(holder.template) if catalog else None
            kind = template.name if template else ""
            member = member._replace(kind=kind, remark=_remark(party, holder, member.sheet))
        members.append(member)
    return members


def _remark(party: Party, hero: Hero, sheet: HeroSheet) -> str:
    if hero in party.absent:
        return "at home"
    if not sheet.body:
        return "dead"
    return "hired" if hero.hired else ""


class Members(CursorLines):
    """The cursor stays with its holder when the lines change places."""

    members: Sequence[Member] = ()
    _name_width = 0

    @property
    def member(self) -> Member:
        """The line under the cursor."""
        return self.members[self.cursor]

    def show(self, members: Sequence[Member], select: str = "") -> None:
        """Replace the lines."""
        wanted = select or (self.member.holder.id if self.members else "")
        self.members = members
        least, most = NAME_WIDTHS
        longest = max(cell_len(_called(member)) for member in members)
        self._name_width = max(least, min(longest, most))
        self.styles.height = len(members)
        self.set_count(len(members))
        ids = [member.holder.id for member in members]
        self.go_to(ids.index(wanted) if wanted in ids else self.cursor)

    def heading(self) -> Spans:
        """The columns' names."""
        figures = FIGURES.format("Body", "Mind", "Attack", "Defend", "Move")
        return [(f" {'':{self._name_width}}{figures}{GOLD.format('Gold')}", "muted")]

    def line(self, index: int) -> Content:
        member = self.members[index]
        sheet = member.sheet
        is_away = member.remark in ("at home", "dead")
        name = Content.assemble(
            (sheet.name, "muted" if is_away else "strong"),
            (_called(member).removeprefix(sheet.name), "muted"),
        )
        spans: list[Span] = [
            (_figures(sheet), "floor" if is_away else ""),
            (GOLD.format(sheet.gold), "treasure" if sheet.gold else "floor"),
        ]
        if member.remark:
            spans.append((f"{member.remark}  ", "bad" if member.remark == "dead" else "flag"))
        carried = sorted(sheet.items, key=lambda item: not item.readied)
        spans.append((", ".join(item.label for item in carried), "muted"))
        name = name.truncate(self._name_width, ellipsis=True, pad=True)
        return Content.assemble(" ", name, *spans)


def _called(member: Member) -> str:
    name = member.sheet.name
    return name if member.kind in name else f"{name}, {member.kind}"


def _figures(sheet: HeroSheet) -> str:
    if not sheet.full:
        return FIGURES.format(*[""] * 5)
    body = str(sheet.full) if sheet.body == sheet.full else f"{sheet.body}/{sheet.full}"
    return FIGURES.format(body, sheet.mind, sheet.attack, sheet.defend, sheet.move)
