"""An adventure in play: the map, the figures, and what has just happened."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from string import ascii_uppercase
from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.events import Key
from textual.widget import Widget

from gmscreen.app.adventure.presenter import Presenter, Selection
from gmscreen.app.adventure.tab import AdventureTab
from gmscreen.app.dialogues import Cancelled
from gmscreen.app.runner import ActionRunner, dialogue
from gmscreen.app.table.figures import FigureRow
from gmscreen.app.table.news import News
from gmscreen.app.table.prompt import Answer, Hints, Prompt
from gmscreen.app.table.side import Side
from gmscreen.app.widgets.key_bar import KeyBar
from gmscreen.app.widgets.spans import Par, keyed, par, width_of, wrapped
from gmscreen.base.errors import GmError

T = TypeVar("T")


class TableTab(AdventureTab):
    """In play, the figures take the place of the tree of rolls, which one key brings back.

    Subclasses supply the figures, and the list of what can be done with the selection.
    """

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.side = Side(self.map.legend)
        self.news = News(classes="news")
        self.prompt: Prompt[Any] | None = None
        self._recast: dict[str, FigureRow] = {}
        self._other_detail: Sequence[Par] = ()
        self._rolls_wanted = False
        self._footer_moment = ""

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.news

    def panes(self) -> list[Widget]:
        return [*super().panes(), self.side]

    def figures(self) -> Sequence[FigureRow]:
        """The party, and the living monsters that are in play."""
        raise NotImplementedError

    def monsters_about(self) -> bool:
        """Whether there is anything to fight."""
        return any(not figure.friendly for figure in self.figures())

    async def offer_actions(self) -> None:
        """List what can be done with the selection, and do what the GM chooses."""
        raise NotImplementedError

    # What is on screen

    @property
    def playing(self) -> bool:
        """Whether play has started."""
        return self.view is not None and self.view.mode == "playing"

    @property
    def moment(self) -> str:
        """What the footer's keys are for: "fighting", "exploring", "rolls", or else the mode."""
        if not self.playing:
            return self.view.mode if self.view else "rolling"
        if self._rolls_wanted:
            return "rolls"
        return "fighting" if self.monsters_about() else "exploring"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action != "during":
            return True
        moment, passed_on = parameters
        name = str(passed_on).partition("(")[0]
        return moment == self._footer_moment and self.check_action(name, ())

    async def action_during(self, moment: str, action: str) -> None:
        await self.run_action(action)

    def choose_panes(self) -> None:
        if not self.playing:
            self._rolls_wanted = False
        at_table = self.playing and (self.prompt is not None or not self._rolls_wanted)
        if at_table != self.has_class("at-table"):
            self.set_class(at_table, "at-table")
            self.call_after_refresh(self.show_detail)  # The news is fitted to its pane.
            if self.display:
                self.take_focus()
        if self.moment != self._footer_moment:
            self._footer_moment = self.moment
            self.refresh_bindings()

    def take_focus(self) -> None:
        if self.has_class("at-table") and not self.has_class("zoomed"):
            self.side.focus()
        else:
            super().take_focus()

    def show_tale(self, view: Presenter) -> None:
        if not self.has_class("at-table"):
            super().show_tale(view)

    def show_detail(self, stay: bool = False) -> None:
        if self.view is None or not self.has_class("at-table"):
            super().show_detail(stay)
            return
        detail: Sequence[Par] = self._table_detail(self.view)
        if self.prompt:
            news = self._question(self.prompt)
        else:
            tale = self.view.tale()
            news, overflow = self._fitted(tale)
            detail = [*overflow, *_unsaid(detail, tale)]
        self.news.show(news)
        detail = self._other_detail or detail
        figures = [self._recast.get(figure.id, figure) for figure in self.figures()]
        self.side.show(figures, self.selection.thing, detail, self.prompt)

    def _table_detail(self, view: Presenter) -> list[Par]:
        """What there is to know of the selection, or of its place if it is just a roll."""
        detail = view.detail(self.selection) or view.detail(self.place())
        return [*self.notes(view), *detail]

    def place(self) -> Selection:
        """The room or the tile that the party is in."""
        raise NotImplementedError

    def _fitted(self, tale: Sequence[Par]) -> tuple[list[Par], list[Par]]:
        """What fits below the map, and the rest, which goes beside it.

        The first paragraph says what happened, so it begins below the map however long it is.
        """
        width, room = self.news.scrollable_content_region.size
        if tale and room and len(wrapped(tale[0], width)) > room:
            beginning, rest = _parted(tale[0], width, room)
            return beginning, [rest, *tale[1:]]
        fitting: list[Par] = []
        others: list[Par] = []
        for paragraph in tale:
            height = len(wrapped(paragraph, width))
            if height <= room:
                fitting.append(paragraph)
                room -= height
            else:
                others.append(paragraph)
        if not fitting:
            return list(tale[:1]), others
        return fitting, others

    def _question(self, prompt: Prompt[Any]) -> list[Par]:
        keys = keyed(*prompt.hints, ("esc", "cancel"))
        title = (f"{prompt.title}  ", "title")
        current = prompt.current
        if current and (current.against or current.about):
            aside = par(current.against, "flag") if current.against else par(current.about)
            return [Par([title, *keys.spans], wrap=False), aside]
        room = self.news.scrollable_content_region.width - width_of([title])
        remark = (_ending(prompt.remark, room), "")
        return [Par([remark, title], wrap=False), keys]

    def action_rolls(self) -> None:
        self._rolls_wanted = not self._rolls_wanted
        self.remove_class("zoomed")
        self.show()
        self.select(self.selection)

    def action_read(self) -> None:
        from gmscreen.app.dialogs.sheet import Sheet

        if self.view:
            tale = self.view.tale()
            everything = [*tale, par(), *_unsaid(self._table_detail(self.view), tale)]
            self.runner.open(Sheet("At the table", [*everything, par(), self.legend()]))

    def action_deselect(self) -> None:
        self.select(self.place(), unfold=False)

    # Asking in place

    async def ask(
        self, title: str, answers: Sequence[Answer[T]], hints: Hints = (), remark: str = ""
    ) -> T:
        """The value of the answer that the GM gives, with the map and the figures in view."""
        if not self.playing or not self.display:
            raise Cancelled
        prompt = Prompt(title, answers, hints, remark, self._prompt_moved)
        self._set_prompt(prompt)
        try:
            return await self.runner.ask_in_place(prompt)
        finally:
            if self.prompt is prompt and self.is_attached:
                self._set_prompt(None)

    @contextmanager
    def showing(self, rows: Sequence[FigureRow] = (), detail: Sequence[Par] = ()) -> Iterator[None]:
        """Show other lines for some figures, or another detail, while a question is asked."""
        self._recast = {row.id: row for row in rows}
        self._other_detail = detail
        try:
            yield
        finally:
            self._recast = {}
            self._other_detail = ()
            if self.is_attached:
                self.show_detail()

    def _set_prompt(self, prompt: Prompt[Any] | None) -> None:
        self.prompt = prompt
        if self.has_class("zoomed"):
            self.action_zoom()
        self.choose_panes()
        if prompt is None and self._rolls_wanted:
            self.show()
        self.light(self.selection)
        self._prompt_moved()
        self.call_later(self._veil_footer)

    def _veil_footer(self) -> None:
        """The footer's keys do not work while a question is open."""
        for footer in self.screen.query_children(KeyBar):
            footer.styles.opacity = 0.0 if self.prompt else 1.0

    def _prompt_moved(self) -> None:
        current = self.prompt.current if self.prompt else None
        if self.view and current and current.thing:
            self.light(self.view.selection_for(current.thing))
        self.show_detail()

    def on_news_key_clicked(self, event: News.KeyClicked) -> None:
        if self.prompt:
            self.prompt.press(Key(event.key, None))

    def on_hide(self) -> None:
        if self.prompt:
            self.prompt.close()

    async def ask_figure(
        self,
        title: str,
        figures: Sequence[FigureRow],
        others: Sequence[Answer[str]] = (),
        remark: str = "",
        keys: Sequence[Answer[str]] = (),
        likely: str = "",
    ) -> str:
        """The id of one of some figures, chosen by its key, or else one of the other answers.

        `others` are listed below the figures, and `keys` are only named in the hints.
        """
        answers = [
            Answer(figure.id, figure.key, thing=figure.id, is_likely=figure.id == likely)
            for figure in figures
        ]
        hints = [(_key_range(figures), "choose")] if figures else []
        hints += [(answer.key, answer.text) for answer in keys]
        answers += [answer._replace(text="") for answer in keys]
        return await self.ask(title, [*others, *answers], hints, remark)

    def select_thing(self, id: str) -> None:
        """Select a figure, a door or a piece."""
        if self.view:
            self.select(self.view.selection_for(id), unfold=False)

    # The selection

    @dialogue
    async def action_actions(self) -> None:
        await self.offer_actions()

    @dialogue
    async def action_figure(self) -> None:
        self.select_thing(await self.ask_figure("Which figure?", self.figures()))
        await self.offer_actions()

    @dialogue
    async def action_choose_way(self) -> None:
        if not self.openings:
            raise GmError("There is no way onward that the party knows of.")
        answers = []
        capitals = iter(ascii_uppercase)
        for way in self.openings:
            if len(way.key) == 1:
                answers.append(Answer(way.id, way.key, way.text, way.id))
            else:
                answers.append(Answer(way.id, next(capitals, ""), f"{way.key} {way.text}", way.id))
        self.go_through(await self.ask("Open which?", answers, [("its number", "opens it")]))

    def on_side_pointed(self, event: Side.Pointed) -> None:
        if self.view:
            self.pointed(self.view.selection_for(event.thing), event.clicked)

    def _is_selected(self, selection: Selection) -> bool:
        if selection.thing:
            return selection.thing == self.selection.thing
        return selection == self.selection

    def pointed(self, selection: Selection, clicked: bool) -> None:
        if self.prompt:
            self.prompt.point_at(selection.thing)
        elif self.playing and clicked and self._is_selected(selection):
            opening = self.selected_opening()
            if opening:
                self.go_through(opening.id)
            else:
                self.action_actions()
        else:
            super().pointed(selection, clicked)


def _parted(paragraph: Par, width: int, room: int) -> tuple[list[Par], Par]:
    """The first lines of a paragraph, and the rest of it, all in its first ink."""
    _, ink = paragraph.spans[0]
    lines = [line.plain.strip() for line in wrapped(paragraph, width)]
    rest = " ".join(lines[room:])
    return [par(line, ink) for line in lines[:room]], par(f"… {rest}", ink)


def _unsaid(detail: Sequence[Par], tale: Sequence[Par]) -> list[Par]:
    """The paragraphs that the tale does not have already, such as a note that has just come up."""

    def words(paragraph: Par) -> str:
        return "".join(text for text, _ in paragraph.spans)

    said = set(map(words, tale))
    return [paragraph for paragraph in detail if words(paragraph) not in said]


def _ending(text: str, room: int) -> str:
    """As many of a text's last words as fit, with a space after them."""
    if not text or room < 3:
        return ""
    if len(text) < room:
        return f"{text} "
    tail = text[1 - room :]
    _, _, whole_words = tail.partition(" ")
    return f"…{whole_words or tail[1:]} "


def _key_range(figures: Sequence[FigureRow]) -> str:
    """Such as "1-4 a-f"."""
    ranges = []
    for friendly in (True, False):
        keys = [one.key for one in figures if one.key and one.friendly == friendly]
        keys.sort(key=str.swapcase)
        if len(keys) > 1:
            ranges.append(f"{keys[0]}-{keys[-1]}")
        else:
            ranges += keys
    return " ".join(ranges)
