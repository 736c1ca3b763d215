"""How each kind of choice is named and keyed, and which keys the footer shows when."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from textual.binding import Binding, BindingType

if TYPE_CHECKING:
    from gmscreen.session.choices.choice import Choice, Kind

NEXT = "open"
"""The id of the key that takes the first choice."""
PLAYING = "playing"
KINDS_SHOWN = 2


class KindKeys(NamedTuple):
    """What the footer calls a kind of choice that comes first, and the key that leads to any."""

    as_next: str
    line: str = ""
    key: str = ""
    action: str = ""


def moments_of(choices: "Iterable[Choice]", kinds: "Mapping[Kind, KindKeys]") -> frozenset[str]:
    """The first choice's kind, and the actions of the likeliest kinds that have a key."""
    moments = {PLAYING}
    actions: set[str] = set()
    for place, choice in enumerate(choices):
        if not place:
            moments.add(f"next {choice.kind}")
        if kinds[choice.kind].action:
            actions.add(kinds[choice.kind].action)
        if len(actions) == KINDS_SHOWN:
            break
    return frozenset(moments | actions)


def with_footers(
    bindings: Sequence[Binding],
    footers: Mapping[str, Collection[str]],
    kinds: "Mapping[Kind, KindKeys]",
) -> list[BindingType]:
    """The bindings, each after a twin for every moment at which the footer shows it.

    Textual cannot hide a binding and leave it working. A twin is shown, and is on only during its
    moment; the tab's `action_during` passes it on.
    """
    result: list[BindingType] = []
    for binding in bindings:
        labels = {
            moment: binding.description for moment in footers if binding.id in footers[moment]
        }
        if binding.id == NEXT:
            labels |= {f"next {kind}": keys.as_next for kind, keys in kinds.items()}
        elif binding.id in [keys.action for keys in kinds.values()]:
            labels[str(binding.id)] = binding.description
        for moment, label in labels.items():
            action = f"during({moment!r}, {binding.action!r})"
            result.append(replace(binding, action=action, description=label, show=True))
        result.append(replace(binding, show=False) if labels else binding)
    return result
