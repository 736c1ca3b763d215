"""What the glyphs on a chart mean."""

from gmscreen.maps.chart import Chart, Mark

_DOORS = {
    "closed": Mark("║", "closed", "Door"),
    "open": Mark("┊", "open", "Open door"),
    "secret": Mark("S", "secret", "Secret door"),
}
_ORDER = (
    "stairs",
    "goal",
    "boss",
    "monster",
    "ally",
    "trap",
    "treasure",
    "furniture",
    "block",
    "fallen",
)


def legend(chart: Chart) -> list[Mark]:
    """One mark for each glyph in use, named for all that it stands for."""
    names: dict[Mark, set[str]] = {}
    for mark in set(chart.marks.values()):
        if mark.role in _ORDER:
            name = "Furniture" if mark.glyph == "▒▒" else mark.name
            names.setdefault(mark._replace(name=""), set()).add(name)
    marks = [mark._replace(name=" or ".join(sorted(meanings))) for mark, meanings in names.items()]
    doors = [mark for kind, mark in _DOORS.items() if kind in chart.doors.values()]
    return doors + sorted(marks, key=lambda mark: (_ORDER.index(mark.role), mark.name))
