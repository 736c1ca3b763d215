"""Beginning a story arc, and seeing where it stands."""

from functools import partial

from textual.app import ComposeResult

from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.dialogs.reader import fitted
from gmscreen.app.keys import motion
from gmscreen.app.runner import ActionRunner
from gmscreen.app.widgets.lines import Page
from gmscreen.app.widgets.spans import Par, aloud, fact
from gmscreen.campaign.arc import LENGTHS, USUAL_LENGTH
from gmscreen.campaign.arc_progress import ArcProgress, ArcQuest, facts_of
from gmscreen.session.actions import arcs

_INKS = {"won": "good", "lost": "bad", "abandoned": "flag", "open": "title", "ahead": "muted"}
_TITLE_WIDTH = 25


async def begin_story(runner: ActionRunner) -> None:
    """Ask which story and how long, and begin it."""
    threads = arcs.threads(runner.session.context())
    choices = [MenuItem(row.text, row.text, about=row.say) for row in threads]
    title = await runner.choose("Which story?", choices)
    lengths = [MenuItem(length, f"{length} quests", key=str(length % 10)) for length in LENGTHS]
    length = await runner.choose("How long?", lengths, LENGTHS.index(USUAL_LENGTH))
    await runner.do(partial(arcs.begin, length=length, title=title))


async def look_at_story(runner: ActionRunner) -> None:
    """Show where the story stands, and do what the GM then asks for."""
    story = arcs.standing(runner.state)
    wish = await runner.ask(StorySheet(story)) if story else "begin"
    if wish == "begin":
        await begin_story(runner)
        await look_at_story(runner)
    elif wish == "drop":
        await runner.do(arcs.drop)
    else:
        runner.go_to("quest", wish)


def _stage_line(stage: ArcQuest) -> Par:
    spans = [
        (f"{stage.number:>2} ", "muted"),
        (f"{stage.status:<10}", _INKS[stage.status]),
        (f"{stage.title:<{_TITLE_WIDTH}} ", "muted" if stage.status == "ahead" else "strong"),
        (f"{stage.difficulty:<5}", "muted"),
        (stage.villain, ""),
    ]
    return Par(spans, hang=13)


class StorySheet(Dialog[str]):
    """The whole arc, for the GM's eyes. Dismissed with "begin", "drop" or a Quest tab's action."""

    BINDINGS = [
        motion("enter", "go_on"),
        motion("n", "choose('begin')"),
        motion("x", "choose('drop')"),
        motion("A", "close"),
    ]
    AUTO_FOCUS = "Page"

    def __init__(self, story: ArcProgress) -> None:
        super().__init__()
        self._story = story
        self._is_open = any(stage.status == "open" for stage in story.stages)

    def compose(self) -> ComposeResult:
        story = self._story
        lines = [*aloud(story.premise), Par(), *(fact(*pair) for pair in facts_of(story)), Par()]
        lines += map(_stage_line, story.stages)
        onward = "go to it" if self._is_open else "roll it"
        hint = f"enter {onward} · n another story · x drop · esc close"
        if story.is_over:
            hint = "enter another story · esc close"
        yield fitted(self.box(f"{story.title}: {story.progress}", hint, Page(lines)), lines)

    def action_go_on(self) -> None:
        if self._story.is_over:
            self.close("begin")
        else:
            self.close("" if self._is_open else "next_in_story")

    def action_choose(self, wish: str) -> None:
        self.close(wish)
