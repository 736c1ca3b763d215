"""The pane beside the map: the figures, and below them a question's answers or some detail."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message

from gmscreen.app.keys import motion
from gmscreen.app.table.figures import Columns, FigureRow
from gmscreen.app.table.prompt import Answer, Prompt
from gmscreen.app.widgets.lines import Lines
from gmscreen.app.widgets.spans import Par, flush_if_room, keyed, wrapped

MIN_LEGEND = 4


class _Line(NamedTuple):
    content: Content
    ground: str = ""
    thing: str = ""
    answer: Answer[Any] | None = None


class Side(Lines):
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
        self._detail: Sequence[Par] = ()
        self._prompt: Prompt[Any] | None = None
        self._lines: list[_Line] = []

    def show(
        self,
        figures: Sequence[FigureRow],
        selected: str,
        detail: Sequence[Par],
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
        if len(lines) <= room or self._asks_for_a_figure():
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
            words = [(f"{key:<2} ", "key"), (answer.text, "floor" if answer.against else "")]
            spans = flush_if_room(words, [(answer.against, "muted")], width)
            ground = "cursor" if answer is self._prompt.current else ""
            lines.append(_Line(Content.assemble(*spans), ground, answer=answer))
        return lines

    def _detail_lines(self, width: int, room: int) -> list[_Line]:
        lines: list[_Line] = []
        for paragraph in self._detail:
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

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y + self.scroll_offset.y >= self.count:
            return
        line = self._lines[offset.y + self.scroll_offset.y]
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
