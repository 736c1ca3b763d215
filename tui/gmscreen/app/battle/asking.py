"""The questions before a solve, a sweep or a comparison."""

from functools import partial

from gmscreen.app.battle.study_views import ComparisonView, SweepView
from gmscreen.app.dialogs.menu import Choice
from gmscreen.app.runner import ActionRunner
from gmscreen.base.errors import GmError
from gmscreen.battle import studies
from gmscreen.battle.dials import Dial, dials_of
from gmscreen.battle.setup import Battle
from gmscreen.battle.studies import Version
from gmscreen.catalog.lineup import team_words
from gmscreen.catalog.mustering import muster
from gmscreen.session.actions import teams

VERSIONS = 5
_LINES = [f"Team {team}, version {line + 1}" for team in (1, 2) for line in range(VERSIONS)]
_BOUND_HINTS = ("the least value to try", "the greatest")
_ABOUT_VERSIONS = (
    "One version a line, such as: dwarf with battle axe and helmet, 2 orcs with body 3. "
    "Empty lines are skipped."
)


class Studies:
    """Asks, then shows the study. What was typed is offered again the next time."""

    def __init__(self, runner: ActionRunner) -> None:
        self._runner = runner
        self._goal = {"Chance": "70", "Of a": "win"}
        self._versions: dict[str, str] = {}

    @property
    def _battle(self) -> Battle:
        return teams.current(self._runner.session.context()).battle

    async def _choose_dial(self, title: str) -> Dial:
        self._battle.check()
        choices = [
            Choice(dial, dial.label, f"Team {dial.team + 1}, now {dial.now}")
            for dial in dials_of(self._battle)
        ]
        dial = await self._runner.choose(title, choices)
        dial.check()
        return dial

    async def solve(self) -> None:
        """Find the value that gives a chance."""
        dial = await self._choose_dial("Balance by changing")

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
        dial = await self._choose_dial("Chart the odds over")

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
