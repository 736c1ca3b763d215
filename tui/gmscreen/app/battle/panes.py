"""What the Battle tab writes in its results pane and on its two bars."""

from gmscreen.app.battle.charts import lineup_pars, results_pars
from gmscreen.app.widgets.spans import Par, Spans, keyed, par
from gmscreen.battle.results import Simulated
from gmscreen.battle.setup import Battle
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.lineup import changes, team_words
from gmscreen.formats.results import run_words

PROGRESS_CELLS = 16


class Cast:
    """Who fights in a battle, worded once for all the times that a run is redrawn."""

    def __init__(self, battle: Battle, catalog: Catalog) -> None:
        self.battle = battle
        self.in_full = lineup_pars(battle, catalog)
        changed = team_words([card for card in battle.fighters if changes(card, catalog)], catalog)
        self.in_brief = [Par([(changed, "flag")], wrap=False)] if changed else []


def results_page(run: Simulated, present: Battle, cast: Cast) -> list[Par]:
    """A run's results, flagged if the teams have changed since."""
    heading = [(run_words(run.results.fights, run.seed, run.battle.controls), "title")]
    if not run.battle.fights_like(present):
        heading.append(("  not the present teams", "flag"))
    return [Par(heading), *cast.in_brief, *results_pars(run.battle, run.results, cast.in_full)]


def welcome_page(battle: Battle, catalog: Catalog) -> list[Par]:
    """Who is to fight, and what to press."""
    first, second = (team_words(team, catalog) or "Nobody" for team in battle.teams)
    return [
        par(first, "team1"),
        par("against", "muted"),
        par(second, "team2"),
        par(),
        keyed(
            ("space", "run"), ("s", "stream"), ("w", "watch one fight"), ("3", "change the teams")
        ),
        keyed(("B", "balance to a chance"), ("V", "compare versions"), ("W", "sweep a stat")),
    ]


def next_run_line(battle: Battle) -> Spans:
    """The status between runs."""
    controls = battle.controls
    words = run_words(controls.iterations, controls.seed, controls)
    return [(" Next run  ", "title"), (f"{words}  ", "muted"), *keyed(("C", "controls")).spans]


def progress_line(done: int, wanted: int, paused: bool) -> Spans:
    """The status during a run."""
    filled = PROGRESS_CELLS * done // wanted
    return [
        (" Paused   " if paused else " Running  ", "title"),
        ("■" * filled, "title"),
        ("□" * (PROGRESS_CELLS - filled), "floor"),
        (f"  {done:,} of {wanted:,}  ", ""),
        *keyed(("esc", "stop")).spans,
    ]


def place_in_log_line(fight: int, fights: int, following: bool) -> Spans:
    """Which fight the log shows, and how to move about."""
    keys = [("/", "search"), ("J", "jump"), ("z", "zoom")]
    if not following:
        keys.append(("G", "follow the end"))
    return [(f" Fight {fight + 1:,} of {fights:,}  ", "strong"), *keyed(*keys).spans]


def notice_line(notice: str, key: str, does: str) -> Spans:
    """Something that the GM should know, and the key that answers it."""
    return [(f" {notice}  ", "flag"), *keyed((key, does)).spans]
