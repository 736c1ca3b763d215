"""The chronicle: a line for each quest, above all that it says of the selected one."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.keys import motion
from gmscreen.app.widgets.lines import Bar, CursorLines, Page
from gmscreen.app.widgets.spans import Par, Span, fact
from gmscreen.base.words import listed
from gmscreen.campaign import chronicle
from gmscreen.campaign.state import Chapter

HINT = "↑↓ quest · esc close · then X to print"
HEROES = "The heroes' deeds"
ENDING_INKS = {"won": "good", "lost": "bad", "abandoned": "flag"}


def chapter_line(number: int, chapter: Chapter) -> Par:
    """How a quest ended, and what it cost and brought."""
    slain = "on paper" if chapter.on_paper else f"{sum(chapter.slain.values())} slain"
    spans: list[Span] = [
        (f"{number:>2} ", "muted"),
        (f"{chapter.ending:<10}", ENDING_INKS[chapter.ending]),
        (f"{chronicle.gold_won(chapter):>4} gold ", "treasure"),
        (f"{slain:>9}  ", "muted"),
        (f"{chapter.title}  ", "strong"),
    ]
    if chapter.deaths:
        spans.append((f"{listed(chapter.deaths)} died", "bad"))
    return Par(spans, wrap=False)


class Chapters(CursorLines):
    """A line for the heroes, and then the quests, the latest first."""

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        super().__init__()
        self._chapters = chapters

    @property
    def chapter(self) -> Chapter | None:
        """The selected one, unless the cursor is on the heroes."""
        return self._chapters[-self.cursor] if self.cursor else None

    def on_mount(self) -> None:
        self.styles.height = len(self._chapters) + 1
        self.set_count(len(self._chapters) + 1)
        self.action_move(1)

    def line(self, index: int) -> Content:
        if index == 0:
            return Content.assemble((f"   {HEROES}", "title"))
        number = len(self._chapters) + 1 - index
        return Content.assemble(*chapter_line(number, self._chapters[-index]).spans)


class Chronicle(Dialog[None]):
    """Opens on the latest quest. It is the GM's: it tells what the players missed."""

    DEFAULT_CSS = """
    Chronicle {
        .box.wide { height: 100%; }
        Bar { height: 2; border-bottom: solid $panel; }
        Chapters { max-height: 45%; }
        Page { height: 1fr; border-top: solid $panel; }
    }
    """
    BINDINGS = [motion("c", "close")]
    AUTO_FOCUS = "Chapters"

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        super().__init__()
        self._chapters = chapters
        self._list = Chapters(chapters)
        self._detail = Page()

    def compose(self) -> ComposeResult:
        spans: list[Span] = []
        for label, figure in chronicle.totals(self._chapters):
            spans += [(f"{label} ", "muted"), (f"{figure}  ", "strong")]
        totals = Bar()
        totals.show(spans)
        yield self.box("The chronicle", HINT, totals, self._list, self._detail).add_class("wide")

    def on_cursor_lines_moved(self) -> None:
        chapter = self._list.chapter
        if chapter:
            title = Par([(f"{chapter.title}  ", "title"), (chronicle.outcome(chapter), "muted")])
            facts = chronicle.chapter_facts(chapter)
        else:
            title = Par([(HEROES, "title")])
            facts = chronicle.career_facts(self._chapters)
        self._detail.show([title, *(fact(label, text) for label, text in facts)])
