"""What the glyphs on a chart mean."""

from collections.abc import Container

from gmscreen.maps.chart import DoorKind, Mark, Square
from gmscreen.maps.lettering import FILLER
from gmscreen.maps.raster import UPRIGHT, Raster

DOOR_NAMES: dict[DoorKind, str] = {"closed": "Door", "open": "Open door", "secret": "Secret door"}
_DOORS = [Mark(UPRIGHT[kind], kind, name) for kind, name in DOOR_NAMES.items()]
ROLE_ORDER = (
    "stairs",
    "goal",
    "met",
    "boss",
    "monster",
    "ally",
    "trap",
    "treasure",
    "note",
    "marker",
    "furniture",
    "block",
)


def legend(raster: Raster, in_view: Container[Square] | None = None) -> list[Mark]:
    """One mark for each glyph in view, as the raster draws it, named for all that it stands for.

    A piece with whole words written on it needs none.
    """
    chart = raster.chart
    squares = chart.floor if in_view is None else in_view
    names: dict[Mark, set[str]] = {}
    for mark in {mark for square, mark in chart.marks.items() if square in squares}:
        glyph = _glyph(raster, mark) if mark.role in ROLE_ORDER else ""
        if glyph:
            names.setdefault(Mark(glyph, mark.role), set()).add(mark.name)
    marks = [mark._replace(name=" or ".join(sorted(meanings))) for mark, meanings in names.items()]
    marks.sort(key=_place)
    kinds = {
        kind for (one, other), kind in chart.doors.items() if one in squares or other in squares
    }
    return [door for door in _DOORS if door.role in kinds] + marks


def _glyph(raster: Raster, mark: Mark) -> str:
    if not mark.captions:
        return raster.glyph(mark).strip()
    rows = [row.strip(f"{FILLER} ") for row in raster.caption(mark)]
    return "" if " ".join(rows).strip() in mark.captions else mark.glyph


def _place(mark: Mark) -> tuple[int, str, str]:
    first = mark.glyph if mark.role == "met" else mark.name
    return ROLE_ORDER.index(mark.role), first, mark.glyph
