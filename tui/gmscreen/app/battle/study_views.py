"""Asking for a sweep, a solution or a comparison, and showing it as it is worked out."""

from collections.abc import Callable
from functools import partial
from textwrap import wrap
from typing import Any, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import DataTable, Static

from gmscreen.app.battle.results import Report, copy_report, lineup_pars, save_report
from gmscreen.app.dialogs.dialog import Dialog
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.kernels import COMPILING_FIGHTS
from gmscreen.app.keys import motion
from gmscreen.app.runner import ActionRunner, interview
from gmscreen.app.tab import stylesheet_beside
from gmscreen.app.widgets.lines import CursorLines, Page
from gmscreen.app.widgets.spans import Spans
from gmscreen.base.errors import GmError
from gmscreen.base.shares import percent
from gmscreen.battle import studies
from gmscreen.battle.dials import Dial, dials_of
from gmscreen.battle.setup import Battle
from gmscreen.battle.studies import (
    MEASURES,
    Comparison,
    Fighting,
    Measure,
    Solution,
    Sweep,
    Version,
    chance,
    fights_for,
)
from gmscreen.catalog.lineup import team_words
from gmscreen.catalog.mustering import muster
from gmscreen.formats import studies as reports
from gmscreen.formats.results import with_interval
from gmscreen.session.actions import teams
from gmscreen.session.decisions import Action
from gmscreen.session.line_ups import boss_of_team

S = TypeVar("S", Sweep, Comparison)
KEYS = "enter apply · d wins or deaths · y copy · S save · esc close"
CELL_WIDTH = 10
LEAST_LABEL = 14
CELL_LINES = 2
HEADING_LINES = 4

VERSIONS = 5
_LINES = [f"Team {team}, version {line + 1}" for team in (1, 2) for line in range(VERSIONS)]
_BOUND_HINTS = ("the least value to try", "the greatest")
_ABOUT_VERSIONS = (
    "One version a line, such as: dwarf with battle axe and helmet, 2 orcs with body 3. "
    "Empty lines are skipped."
)


class StudyView(Dialog[None], Generic[S]):
    """A headline, a body with a cursor, and who fought in the battle under the cursor.

    `work` is given the number of fights. It has the dice of the Teams tab's odds, so they agree.
    """

    DEFAULT_CSS = stylesheet_beside(__file__)
    SCOPED_CSS = False
    BINDINGS = [
        motion("d", "other_measure"),
        motion("y", "copy"),
        motion("S", "save"),
        motion("q", "close"),
    ]
    AUTO_FOCUS = ".body"

    def __init__(
        self,
        runner: ActionRunner,
        title: str,
        work: Callable[[int, Fighting], S],
        measure: Measure = "win",
    ) -> None:
        super().__init__()
        self.runner = runner
        self.measure = measure
        self.study: S | None = None
        self._title = title
        self._work: Callable[[int, Fighting], S] = work
        self._controls = teams.current(runner.session.context()).battle.controls
        self._catalog = runner.session.catalog
        self._headline = Static(classes="headline")
        self._lineup = Page(classes="lineup")

    def body(self) -> Widget:
        """The chart or the table."""
        raise NotImplementedError

    def draw(self, study: S) -> str:
        """Fill the body, and return what there is to say above it."""
        raise NotImplementedError

    def selected(self, study: S) -> tuple[Battle, Action]:
        """The battle under the cursor, and the action that makes it the present one."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.box(self._title, KEYS, self._headline, self.body(), self._lineup)

    def on_mount(self) -> None:
        self.run_worker(self._work_out())

    async def _work_out(self) -> None:
        self._show_progress(0)
        work = partial(self._work, fights_for(self._controls))
        seed = self._controls.seed or 0
        try:
            self.study = await self.runner.fights.study(work, seed, self._show_progress)
        except GmError as error:
            self._headline.update(Content.styled(str(error), "$text-error"))
        self._redraw()

    def _show_progress(self, fights: int) -> None:
        words = COMPILING_FIGHTS if self.runner.fights.compiling else f"Fighting… {fights:,} so far"
        self._headline.update(Content(words))

    def _redraw(self) -> None:
        if self.study:
            self._headline.update(Content(self.draw(self.study)))
            self.show_lineup()

    def show_lineup(self) -> None:
        """Follow the cursor."""
        if self.study:
            battle, _ = self.selected(self.study)
            self._lineup.show(lineup_pars(battle, self._catalog), stay=True)

    def apply(self) -> None:
        """Make the battle under the cursor the present one."""
        if self.study and self.is_active:
            battle, action = self.selected(self.study)
            self.close()
            if battle.teams != teams.current(self.runner.session.context()).battle.teams:
                self.runner.do_now(action)

    def action_other_measure(self) -> None:
        self.measure = "death" if self.measure == "win" else "win"
        self._redraw()

    def _report(self, study: S) -> Report:
        return partial(reports.report, study, self.measure, catalog=self._catalog)

    def action_copy(self) -> None:
        if self.study:
            copy_report(self.app, self.runner, self._report(self.study), self._controls.format)

    @interview
    async def action_save(self) -> None:
        if self.study:
            await save_report(self.runner, self._report(self.study), self._controls.format)


class _Bars(CursorLines):
    rows: tuple[Spans, ...] = ()

    def line(self, index: int) -> Content:
        return Content.assemble(*self.rows[index])


class SweepView(StudyView[Sweep]):
    """A bar for each value. The cursor starts on the answer, or else on the present value."""

    def body(self) -> Widget:
        self._bars = _Bars(classes="body")
        return self._bars

    def draw(self, study: Sweep) -> str:
        values = list(study.points)
        start = study.value if isinstance(study, Solution) else study.dial.now
        is_first = not self._bars.rows
        self._bars.rows = tuple(self._row(study, value) for value in values)
        self._bars.styles.height = len(values)
        self._bars.set_count(len(values))
        if is_first and start in values:
            self._bars.go_to(values.index(start))
        caption = f"{MEASURES[self.measure]}, in {reports.basis(study)}"
        if isinstance(study, Solution):
            return f"{reports.answer(study)}\n{caption}"
        return caption

    def _row(self, study: Sweep, value: int) -> Spans:
        share = chance(study.points[value], self.measure)
        marks = ["now"] if value == study.dial.now else []
        if isinstance(study, Solution) and value == study.value:
            marks.append("nearest")
        return [
            (f"{value:>4} ", "strong"),
            (f"{with_interval(share):<20}", ""),
            (reports.bar(share.value), "team1" if self.measure == "win" else "bad"),
            (f" {', '.join(marks)}", "flag"),
        ]

    def selected(self, study: Sweep) -> tuple[Battle, Action]:
        value = list(study.points)[self._bars.cursor]
        return study.dial.at(value), partial(teams.turn_dial, dial=study.dial, value=value)

    def on_cursor_lines_moved(self) -> None:
        self.show_lineup()

    def on_cursor_lines_chosen(self) -> None:
        self.apply()


def _folded(label: str, width: int, lines: int = CELL_LINES) -> Text:
    """A label on a few lines. If it is too long its middle goes, as versions differ at the end."""
    words = label.split()
    while len(words) > 2 and len(wrap(label, width)) > lines:
        middle = len(words) // 2
        label = " ".join([*words[:middle], "…", *words[middle + 1 :]])
        del words[middle]
    return Text("\n".join(wrap(label, width, max_lines=lines, placeholder="…")))


class _Cells(DataTable[Text]):
    BINDINGS = [
        motion("h", "cursor_left"),
        motion("j", "cursor_down"),
        motion("k", "cursor_up"),
        motion("l", "cursor_right"),
    ]


class ComparisonView(StudyView[Comparison]):
    """A row for each version of Team 1, and a column for each of Team 2."""

    def body(self) -> Widget:
        self._table = _Cells(classes="body", fixed_columns=1, zebra_stripes=True)
        return self._table

    def draw(self, study: Comparison) -> str:
        table = self._table
        row, column = table.cursor_coordinate
        padding = 2 * table.cell_padding
        room = self._headline.size.width - 1
        width = max(CELL_WIDTH, room // (len(study.columns) + 2) - padding)
        label_width = max(LEAST_LABEL, room - len(study.columns) * (width + padding) - padding)
        table.clear(columns=True)
        headings = [_folded(version.label, width, HEADING_LINES) for version in study.columns]
        table.header_height = max(CELL_LINES, *(len(text.split()) for text in headings))
        table.add_column(_folded(MEASURES[self.measure], label_width), width=label_width)
        for heading in headings:
            table.add_column(heading, width=width)
        marks = reports.noise_marks(study, self.measure)
        for version, cells, letters in zip(study.rows, study.cells, marks, strict=True):
            texts = [_folded(version.label, label_width)]
            for results, mark in zip(cells, letters, strict=True):
                share = chance(results, self.measure)
                figure = (percent(share.value), "bold")
                texts.append(Text.assemble(figure, f" {mark}\n", (share.span(1), "dim")))
            table.add_row(*texts, height=CELL_LINES)
        table.move_cursor(row=row, column=max(1, column))
        caption = f"Each cell: {reports.basis(study)}, with its 95% interval."
        return f"{caption}\n{reports.noise_words(marks)}"

    def selected(self, study: Comparison) -> tuple[Battle, Action]:
        row, column = self._table.cursor_coordinate
        battle = study.battle(row, max(0, column - 1))
        return battle, partial(teams.replace_teams, battle=battle)

    def on_data_table_cell_highlighted(self) -> None:
        if self._table.cursor_column == 0:
            self._table.move_cursor(column=1)
        self.show_lineup()

    def on_data_table_cell_selected(self) -> None:
        self.apply()


class Studies:
    """Asks, then shows the study. What was typed is offered again the next time."""

    def __init__(self, runner: ActionRunner) -> None:
        self._runner = runner
        self._goal = {"Chance": "70", "Of a": "win"}
        self._versions: dict[str, str] = {}

    @property
    def _battle(self) -> Battle:
        return teams.current(self._runner.session.context()).battle

    def _dials(self) -> list[MenuItem[Dial]]:
        self._battle.check()
        return [
            MenuItem(dial, dial.label, f"Team {dial.team + 1}, now {dial.now}")
            for dial in dials_of(self._battle)
        ]

    def _in_its_room(self) -> list[MenuItem[str]]:
        """The room of the open quest whose boss is in Team 2, if there is one."""
        quest = self._runner.state.quest
        if quest is None or not quest.finished or quest.play.ending:
            return []
        boss = boss_of_team(quest, self._battle.teams[1])
        if boss is None:
            return []
        line = f"The boss of room {boss.area}…"
        return [MenuItem(boss.area, line, "in its room, not in a line", "r")]

    async def solve(self) -> None:
        """Find the value that gives a chance, or leave a boss to be balanced in its room."""
        rooms = self._in_its_room()
        choices: list[MenuItem[Any]] = [*rooms, *self._dials()]
        dial = await self._runner.choose("Balance by changing", choices, start=len(rooms))
        if not isinstance(dial, Dial):
            self._runner.go_to("quest", f"balance_boss({dial!r})")
            return
        dial.check()

        def read(percent: str, measure: str, first: str, last: str) -> SweepView:
            goal = studies.goal_of(measure, percent)
            values = dial.between(first, last, dial.to_solve)
            self._goal = {"Chance": percent, "Of a": goal.measure}
            work = partial(studies.solve, dial, goal, values)
            return SweepView(self._runner, dial.label, work, goal.measure)

        fields = self._goal | _bounds(dial.to_solve)
        hints = ["percent", "win (by Team 1) or death (in Team 1)", *_BOUND_HINTS]
        self._runner.open(await self._runner.form(dial.label, fields, read, hints=hints))

    async def sweep(self) -> None:
        """Chart the odds over some values."""
        dial = await self._runner.choose("Chart the odds over", self._dials())
        dial.check()

        def read(first: str, last: str) -> SweepView:
            work = partial(studies.sweep, dial, dial.between(first, last, dial.to_sweep))
            return SweepView(self._runner, dial.label, work)

        fields = _bounds(dial.to_sweep)
        self._runner.open(await self._runner.form(dial.label, fields, read, hints=_BOUND_HINTS))

    async def compare(self) -> None:
        """Fight versions of the teams. The present teams are the first, until they are retyped."""
        battle = self._battle
        catalog = self._runner.session.catalog
        present = {
            line: Version(team_words(team, catalog), team)
            for line, team in zip(_LINES[::VERSIONS], battle.teams, strict=True)
        }
        offered = dict.fromkeys(_LINES, "") | {line: one.label for line, one in present.items()}

        def version(line: str, text: str) -> Version:
            if text == offered[line]:
                return present[line]
            try:
                return Version(text, muster(text, catalog, battle.fighters))
            except GmError as error:
                raise GmError(f"{line}: {error}") from error

        def versions(lines: list[str], typed: dict[str, str]) -> list[Version]:
            return [version(line, typed[line]) for line in lines if typed[line]]

        def read(*texts: str) -> ComparisonView:
            typed = dict(zip(_LINES, texts, strict=True))
            rows = versions(_LINES[:VERSIONS], typed)
            columns = versions(_LINES[VERSIONS:], typed)
            studies.pairings(rows, columns, battle.controls)
            self._versions = {line: text for line, text in typed.items() if text != offered[line]}
            work = partial(studies.compare, rows, columns, battle.controls)
            return ComparisonView(self._runner, "Comparison", work)

        fields = offered | self._versions
        self._runner.open(await self._runner.form("Compare", fields, read, about=_ABOUT_VERSIONS))


def _bounds(values: range) -> dict[str, str]:
    return {"From": str(values[0]), "To": str(values[-1])}
