"""The panes in play: the figures beside the map, the news below it, and a question in either."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rich.cells import chop_cells
from textual.content import Content
from textual.geometry import Region
from textual.message import Message

from gmscreen.app.keys import motion
from gmscreen.app.play.figure_rows import Columns, FigureRow
from gmscreen.app.play.room_card import RoomCard
from gmscreen.app.prompt import Prompt, PromptItem
from gmscreen.app.widgets.lines import Lines, Page
from gmscreen.app.widgets.spans import Par, keyed, par, width_of, wrapped

MIN_LEGEND = 4

_FULL_NAMES = {"esc": "escape"}


class _Line(NamedTuple):
    content: Content
    ground: str = ""
    thing: str = ""
    answer: PromptItem[Any] | None = None


class SidePane(Lines):
    """One widget for all of it, so that a death or a question lays nothing out again."""

    BINDINGS = [motion("up,k", "step(-1)"), motion("down,j", "step(1)")]

    class Pointed(Message):
        """The user moved to a figure, or clicked one."""

        def __init__(self, thing: str, clicked: bool) -> None:
            super().__init__()
            self.thing = thing
            self.clicked = clicked

    def __init__(self, legend: Callable[[], Par]) -> None:
        super().__init__()
        self._legend = legend
        self._figures: Sequence[FigureRow] = ()
        self._selected = ""
        self._detail: Sequence[Par] | RoomCard = ()
        self._prompt: Prompt[Any] | None = None
        self._lines: list[_Line] = []

    def show(
        self,
        figures: Sequence[FigureRow],
        selected: str,
        detail: Sequence[Par] | RoomCard,
        prompt: Prompt[Any] | None,
    ) -> None:
        """Replace what is shown. A prompt's list takes the detail's place."""
        self._figures = figures
        self._selected = selected
        self._detail = detail
        self._prompt = prompt
        self._relist()

    def on_resize(self) -> None:
        self._relist()

    def _relist(self) -> None:
        width, height = self.scrollable_content_region.size
        if not width or not height:
            return
        lines = self._figure_lines(width)
        if lines:
            lines.append(_rule(width))
        answers = self._answer_lines(width)
        if answers:
            lines = self._leaving_room(lines, height - len(answers)) + answers
        else:
            lines += self._detail_lines(width, height - len(lines))
        if lines == self._lines:
            return
        self._lines = lines
        self.set_count(len(lines))
        grounds = [line.ground for line in lines]
        cursor = grounds.index("cursor") if "cursor" in grounds else 0
        if cursor >= height or self.scroll_y:
            wanted = Region(0, cursor, 1, 1)
            self.scroll_to_region(wanted, animate=False, immediate=True, x_axis=False, force=True)

    def _figure_lines(self, width: int) -> list[_Line]:
        current = self._prompt.current if self._prompt else None
        lines: list[_Line] = []
        for friendly in (True, False):
            figures = tuple(figure for figure in self._figures if figure.friendly == friendly)
            if figures and lines:
                lines.append(_rule(width))
            for figure, contents in zip(figures, _drawn(figures, width), strict=True):
                ground = ""
                if current and current.thing == figure.id:
                    ground = "cursor"
                elif figure.id == self._selected:
                    ground = "idle" if self._prompt else "cursor"
                lines += [_Line(content, ground, figure.id) for content in contents]
        return lines

    def _leaving_room(self, lines: list[_Line], room: int) -> list[_Line]:
        """As many of the figures as fit above a list, the selected one among them."""
        if not lines or len(lines) <= room or self._asks_for_a_figure():
            return lines
        *figures, rule = lines
        shown = max(1, room - 1)
        selected = next((index for index, line in enumerate(figures) if line.ground), 0)
        first = max(0, selected + 1 - shown)
        return [*figures[first : first + shown], rule]

    def _asks_for_a_figure(self) -> bool:
        answers = self._prompt.answers if self._prompt else ()
        return any(answer.thing and not answer.text for answer in answers)

    def _answer_lines(self, width: int) -> list[_Line]:
        if self._prompt is None:
            return []
        lines = []
        for answer in self._prompt.stops:
            if not answer.text:
                continue
            key = "␣" if answer.key == "space" else answer.key
            words = Content.assemble((f"{key:<2} ", "key"), answer.text)
            ground = "cursor" if answer is self._prompt.current else ""
            lines.append(_Line(words, ground, answer=answer))
        return lines

    def _detail_lines(self, width: int, room: int) -> list[_Line]:
        lines: list[_Line] = []
        detail = self._detail
        for paragraph in detail.paragraphs(width, room) if isinstance(detail, RoomCard) else detail:
            lines += map(_Line, wrapped(paragraph, width))
            if len(lines) > room:
                more = Content.assemble(("… ", "muted"), *keyed(("A", "reads it all")).spans)
                return [*lines[: max(0, room - 1)], _Line(more)]
        return lines + self._legend_lines(width, room - len(lines))

    def _legend_lines(self, width: int, room: int) -> list[_Line]:
        """The legend, at the bottom, if there is room for all of it."""
        if room < MIN_LEGEND:
            return []
        legend = [_rule(width), *map(_Line, wrapped(self._legend(), width))]
        if len(legend) > room:
            return []
        return [_Line(Content())] * (room - len(legend)) + legend

    def line(self, index: int) -> Content:
        return self._lines[index].content

    def ground(self, index: int) -> str:
        return self._lines[index].ground

    def action_step(self, step: int) -> None:
        ids = [figure.id for figure in self._figures]
        if not ids:
            return
        if self._selected in ids:
            index = max(0, min(ids.index(self._selected) + step, len(ids) - 1))
        else:
            index = 0 if step > 0 else -1
        self.post_message(self.Pointed(ids[index], clicked=False))

    def clicked(self, index: int, x: int) -> None:
        line = self._lines[index]
        if self._prompt and line.answer:
            self._prompt.close(line.answer)
        elif line.thing:
            self.post_message(self.Pointed(line.thing, clicked=True))


@lru_cache(maxsize=8)
def _drawn(figures: tuple[FigureRow, ...], width: int) -> list[list[Content]]:
    """Each figure's lines. One key can show the same forty figures three times over."""
    columns = Columns(figures, width)
    return [[Content.assemble(*spans) for spans in columns.lines(figure)] for figure in figures]


def _rule(width: int) -> _Line:
    return _Line(Content.styled("─" * width, "unused"))


class News(Page, can_focus=False):
    """A click on a key, or on the words that follow it, stands for that key."""

    class KeyClicked(Message):
        """The user clicked a key's hint."""

        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def fitted(self, tale: Sequence[Par]) -> tuple[list[Par], list[Par]]:
        """What fits below the map, and the rest, which goes beside it.

        The first paragraph says what happened, so it begins below the map however long it is.
        """
        width, room = self.scrollable_content_region.size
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

    def question(self, prompt: Prompt[Any]) -> list[Par]:
        """A prompt in two lines, or more if the pane has them and its remark needs them."""
        keys = keyed(*prompt.hints, ("esc", "cancel"))
        title = (f"{prompt.title}  ", "title")
        current = prompt.current
        if prompt.why_empty:
            return [Par([title, *keyed(("esc", "cancel")).spans]), par(prompt.why_empty, "flag")]
        if current and (current.against or current.about):
            aside = par(current.against, "flag") if current.against else par(current.about)
            return [Par([title, *keys.spans], wrap=False), aside]
        width, height = self.scrollable_content_region.size
        room = width - width_of([title])
        if prompt.remark and (prompt.gives_way or len(prompt.remark) >= room):
            # What has just happened gets the lines above the question, if the keys fit beside it.
            for hints in (keys, keyed(*prompt.hints)):
                if width_of(hints.spans) <= room:
                    asking = Par([title, *hints.spans], wrap=False)
                    return [_last_lines(prompt.remark, width, height - 1), asking]
        remark = (_ending(prompt.remark, room), "")
        return [Par([remark, title], wrap=False), keys]

    def clicked(self, index: int, x: int) -> None:
        key = _key_at(self.lines[index], x)
        if key:
            self.post_message(self.KeyClicked(_FULL_NAMES.get(key, key)))


def _key_at(line: Content, column: int) -> str:
    """The key that a column of a line is on. Words that explain several keys are none of them."""
    if column >= line.cell_length:
        return ""
    position = len(chop_cells(line.plain, column + 1)[0]) - 1
    begun = [span for span in line.spans if span.style == "key" and span.start <= position]
    if not begun:
        return ""
    start, end, _ = begun[-1]
    keys = list(re.finditer(r"\S+", line.plain[start:end]))
    if len(keys) > 1:
        keys = [key for key in keys if key.start() <= position - start < key.end()]
    return keys[0][0] if keys else ""


def _parted(paragraph: Par, width: int, room: int) -> tuple[list[Par], Par]:
    """The first lines of a paragraph, and the rest of it, all in its first ink."""
    _, ink = paragraph.spans[0]
    lines = [line.plain.strip() for line in wrapped(paragraph, width)]
    rest = " ".join(lines[room:])
    return [par(line, ink) for line in lines[:room]], par(f"… {rest}", ink)


def _last_lines(text: str, width: int, room: int) -> Par:
    """A text, or its end if it needs more lines than there are."""
    whole = par(text)
    return whole if len(wrapped(whole, width)) <= room else par(_ending(text, width - 1))


def _ending(text: str, room: int) -> str:
    """As many of a text's last words as fit, with a space after them."""
    if not text or room < 3:
        return ""
    if len(text) < room:
        return f"{text} "
    tail = text[1 - room :]
    _, _, whole_words = tail.partition(" ")
    return f"…{whole_words or tail[1:]} "
