"""The one guard on what the players know, which changes only when the GM has agreed.

No action judges whether its change shows. It hands over the game before and after.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from gmscreen.base.words import listed
from gmscreen.session.decisions import ActionContext

G = TypeVar("G")


class Known(NamedTuple):
    """What the players know of a game.

    `parts` are under the names that the GM is told them by. `rest` is all else, much of which
    follows from the parts. `alive` says of each monster met, by id and name, whether it lives;
    it is called only to word a question.
    """

    parts: Mapping[str, object]
    rest: object
    alive: Callable[[], Mapping[tuple[str, str], bool]]


def guard(
    context: ActionContext,
    known: Callable[[G], Known | None],
    game: G,
    later: G,
    other_reasons: Iterable[str] = (),
) -> None:
    """Ask before a change that shows. The GM is asked only once, so give every reason at once."""
    if context.insist:
        return
    reasons = [*_differences(known(game), known(later)), *other_reasons]
    context.object(" ".join(dict.fromkeys(reasons)))


def _differences(before: Known | None, after: Known | None) -> list[str]:
    if before is None or after is None:
        return [] if before is after else ["This would change what the players have seen."]
    if (before.parts, before.rest) == (after.parts, after.rest):
        return []
    names = {**before.parts, **after.parts}
    changed = [name for name in names if before.parts.get(name) != after.parts.get(name)]
    reasons = [f"This would change {listed(changed)}."] if changed else []
    reasons.append("The players have seen this.")
    killed = _newly_dead(before, after)
    if killed:
        reasons.insert(0, f"This kills {listed(killed)}.")
    raised = _newly_dead(after, before)
    if raised:
        reasons.insert(0, f"This brings {listed(raised)} back to life.")
    return reasons


def _newly_dead(before: Known, after: Known) -> list[str]:
    living = {id for (id, _), lives in before.alive().items() if lives}
    return [name for (id, name), lives in after.alive().items() if id in living and not lives]
