"""A story arc: its thread, its archenemy and lieutenants, and the words of each of its quests."""

from collections.abc import Collection, Sequence
from itertools import combinations, pairwise
from typing import Literal

from gmscreen.base.errors import GmError
from gmscreen.base.frozen import Frozen
from gmscreen.base.problems import validated
from gmscreen.base.words import filled
from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.generation.villain import ARCHENEMIES, FIGURES, rolled_foe, spent_words
from gmscreen.quest.plan.sequel import Foe, Script
from gmscreen.quest.playtest.results import Difficulty
from gmscreen.quest.scenario.story import Persona
from gmscreen.rolling.chance import Chance
from gmscreen.rolling.library import Library
from gmscreen.rolling.roller import Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import Table
from gmscreen.rolling.tree import RollTree

THREADS = "heroquest.arcs"
LENGTHS = range(3, 11)
USUAL_LENGTH = 5
MAX_PARTS = 16
_LIEUTENANTS = "heroquest.arcs.lieutenants"
_SIZES: dict[Difficulty, str] = {"easy": "1D3+5", "fair": "1D4+7", "hard": "1D4+10"}


class Instalment(Frozen):
    """One quest of an arc. The briefing after it opens with `won` or with `lost`."""

    script: Script
    villain: Foe
    size: str
    difficulty: Difficulty
    won: str = ""
    lost: str = ""


class Arc(Frozen):
    """Event: a story arc has begun. The players know its `title`, `premise` and length.

    The last part is the finale, whose villain is the archenemy. No quest whose number is below
    `first_quest` belongs to it.
    """

    kind: Literal["arc_begun"] = "arc_begun"
    title: str
    premise: str
    parts: tuple[Instalment, ...]
    first_quest: int = 1

    @property
    def archenemy(self) -> Foe:
        """Who is behind it all."""
        return self.parts[-1].villain


def rolled_arc(
    thread: Row,
    length: int,
    seed: int,
    known: Collection[Persona],
    library: Library,
    catalog: Catalog,
) -> Arc:
    """An arc on a thread, whose foes share no name or title with each other or the `known`."""
    if length not in LENGTHS:
        raise GmError(f"A story arc has {LENGTHS[0]} to {LENGTHS[-1]} quests.")
    rows = _chosen_parts(library[_given(thread, "parts")], length, Chance(seed, "parts"))
    foes = _foes(thread, length, seed, known, library, catalog)
    blanks = {"archenemy": foes[-1].persona.name}
    motives = Chance(seed, "motives").rotated(library[_LIEUTENANTS].outcomes)
    parts = []
    for index, (row, foe) in enumerate(zip(rows, foes, strict=True)):
        motive = _given(row, "motive") or motives[index % len(motives)].text
        script = {
            "goal": _given(row, "goal"),
            "title": row.text,
            "briefing": filled(row.say, blanks),
            "motive": filled(motive, blanks),
            "ending": filled(_given(row, "ending"), blanks),
        }
        difficulty = _difficulty(index + 1, length)
        part = Instalment(
            script=validated(Script, script, f'The arc\'s quest "{row.text}"'),
            villain=foe,
            size=_SIZES[difficulty],
            difficulty=difficulty,
            won=filled(_given(row, "won"), blanks),
            lost=filled(_given(row, "lost"), blanks),
        )
        parts.append(part)
    return Arc(title=thread.text, premise=filled(thread.say, blanks), parts=tuple(parts))


def _given(row: Row, kind: str) -> str:
    return next(iter(row.gives.get(kind, ())), "")


def _difficulty(number: int, length: int) -> Difficulty:
    if number == length:
        return "hard"
    return "easy" if number <= length // 3 else "fair"


def _chosen_parts(table: Table, length: int, chance: Chance) -> Sequence[Row]:
    """The first row, the last, and some between in their order, with goals as varied as can be."""
    if not length <= len(table.outcomes) <= MAX_PARTS:
        raise GmError(f"Table {table.id} must have {length} to {MAX_PARTS} rows for this arc.")
    first, *between, last = table.outcomes
    tellings = [(first, *some, last) for some in combinations(between, length - 2)]

    def monotony(rows: Sequence[Row]) -> tuple[int, int]:
        goals = [_given(row, "goal") for row in rows]
        return sum(one == other for one, other in pairwise(goals)), -len(set(goals))

    least = min(map(monotony, tellings))
    return chance.choice([rows for rows in tellings if monotony(rows) == least])


def _foes(
    thread: Row,
    length: int,
    seed: int,
    known: Collection[Persona],
    library: Library,
    catalog: Catalog,
) -> list[Foe]:
    """The lieutenants, who rise through the thread's ranks, and then the archenemy."""
    ranks = thread.gives.get("lieutenants", ())
    sorts = [(ARCHENEMIES, thread.gives.get("led_by", ()))]
    for index in range(length - 1):
        rank = index * len(ranks) // (length - 1)
        sorts.append((FIGURES, ranks[rank : rank + 1]))
    foes: list[Foe] = []
    for number, (table, figures) in enumerate(sorts):
        roller = Roller(RollTree(Chance(seed, "foe", number).below(2**53)), library)
        roller.withheld = spent_words([*known, *(foe.persona for foe in foes)])
        foes.append(rolled_foe(table, figures, roller, catalog))
    archenemy, *lieutenants = foes
    return [*lieutenants, archenemy]
