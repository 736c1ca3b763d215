"""Keys that always work, but are in the footer only at the moments that call for them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from textual.binding import Binding, BindingType


def with_footers(
    bindings: Sequence[Binding], footers: Mapping[str, Collection[str]]
) -> list[BindingType]:
    """The bindings, each after a twin for every moment whose footer has its id.

    Textual cannot hide a binding and leave it working. A twin is shown, and is on only during its
    moment; the tab's `action_during` passes it on.
    """
    result: list[BindingType] = []
    for binding in bindings:
        moments = [moment for moment, ids in footers.items() if binding.id in ids]
        for moment in moments:
            action = f"during({moment!r}, {binding.action!r})"
            result.append(replace(binding, action=action, show=True))
        result.append(replace(binding, show=False) if moments else binding)
    return result
