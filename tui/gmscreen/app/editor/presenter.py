"""What the editor shows of a quest."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from textual.binding import Binding
from textual.content import Content

from gmscreen.app.prompt import Prompt
from gmscreen.app.widgets.panel import PanelLine
from gmscreen.app.widgets.spans import Par, Span, Spans, fact, par, wrapped
from gmscreen.maps.chart import Chart, Mark, Square
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.changing import middle_of
from gmscreen.quest.scenario.findings import Finding
from gmscreen.quest.scenario.parts import Door, Note, stat_line
from gmscreen.quest.scenario.placing import FACINGS, Part, ahead, part_name, parts_at
from gmscreen.quest.views.gm_map import gm_chart
from gmscreen.quest.views.note_words import note_moment, note_words

_KEY_NAMES = {"space": "␣", "up": "↑", "down": "↓", "left": "←", "right": "→"}
_REMEDIES = {"start": "w", "goal": "q g", "wandering": "q w"}


def editor_chart(quest: Quest) -> Chart:
    """The GM's map, with the rest of the printed board to count squares by."""
    chart = gm_chart(quest)
    marks = dict(chart.marks)
    for letter in quest.board.rooms:
        if letter not in quest.scenario.rooms:
            label = Mark(f"#{letter.lower()}", "label")
            marks.setdefault(middle_of(quest.board, letter), label)
    areas = []
    for area in chart.areas:
        if area.light == "rock" and not quest.play.started:
            solid = area.squares & quest.scenario.rock
            areas.append(area._replace(squares=solid))
            areas.append(area._replace(squares=area.squares - solid, light="hidden"))
        else:
            areas.append(area)
    return Chart(tuple(area for area in areas if area.squares), marks, chart.doors)


def advice(finding: Finding, tick: str) -> Par:
    """A finding in full, and the key that deals with it."""
    hints = {
        "start": ("w", "puts stairs or an entry door at the cursor"),
        "goal": ("enter", "sets one"),
        "wandering": ("enter", "chooses one"),
        "remark": (tick, "ticks it off"),
    }
    spans = [(finding.text, "flag")]
    if finding.kind in hints:
        key, effect = hints[finding.kind]
        spans += [(f"  {key}", "key"), (f" {effect}", "muted")]
    if finding.kind == "remark" and finding.square is None:
        spans += [("  q", "key"), (" has the story and notes", "muted")]
    return Par(spans)


def first_square(quest: Quest) -> Square:
    """Where the cursor begins: with the heroes, or else in the first room."""
    start = quest.scenario.start
    if quest.play.here:
        return quest.play.here
    if start and start.squares:
        return start.squares[0]
    return middle_of(quest.board, min(quest.board.rooms, default=CORRIDOR))


def heading(quest: Quest, square: Square) -> Spans:
    """The title, and where the cursor is, counted from 1 at the top left."""
    area = quest.board.area[square]
    place = "Corridor" if area == CORRIDOR else f"Room {area}"
    if not quest.scenario.uses(area):
        place += ", not in use"
    elif square in quest.scenario.rock:
        place += ", rock"
    return [
        (" Drawing  ", "muted"),
        (quest.title, "title"),
        (f"   {place}", "strong"),
        (f"   column {square[0] + 1}, row {square[1] + 1}", "muted"),
    ]


def name_from(part: Part, square: Square) -> str:
    """A part's name, which for a door says in which wall of a square it is."""
    if isinstance(part, Door):
        way = next(way for way in FACINGS if ahead(square, way) in part.edge)
        return f"{part_name(part)} {way}"
    return part_name(part)


def _detail(quest: Quest, part: Part) -> str:
    if isinstance(part, Door):
        return ""
    if isinstance(part, Note):
        return f"{note_moment(quest, part)}. {note_words(quest, part)}"
    details = []
    if part.geared_stats:
        details += [stat_line(part.geared_stats), *part.gear_names]
    if part.trap:
        details.append(part.trap.effect)
    if part.facing:
        details.append(f"faces {part.facing}")
    details += [spell.name for spell in part.spells]
    details += [f"holds {find}" for find in part.loot]
    return " · ".join(details)


def about(quest: Quest, square: Square) -> list[Par]:
    """What is on a square, and what its room holds."""
    lines = [
        fact(name_from(part, square), _detail(quest, part))
        for part in parts_at(quest.scenario, square)
    ]
    room = quest.scenario.rooms.get(quest.board.area[square])
    if room and room.finds:
        lines.append(fact("In the room", ", ".join(map(str, room.finds))))
    return lines


def key_name(key: str) -> str:
    """A key in one character, if it has one."""
    return _KEY_NAMES.get(key, key)


def commands(
    bindings: Sequence[Binding],
    spelled: Callable[[Binding], str],
    run: Callable[[Binding], None],
    width: int,
    useful: Collection[Binding] | None = None,
) -> list[PanelLine]:
    """Commands in two columns. Those that are not `useful` here are faint."""
    rows = []
    for pair in zip(bindings[::2], bindings[1::2], strict=True):
        spans: list[Span] = []
        for binding in pair:
            is_faint = useful is not None and binding not in useful
            label = f" {binding.description}".ljust(width // 2 - 1)
            spans.append((spelled(binding), "floor" if is_faint else "key"))
            spans.append((label, "floor" if is_faint else ""))
        rows.append(
            PanelLine(Content.assemble(*spans), [partial(run, binding) for binding in pair])
        )
    return rows


def question(prompt: Prompt[Any], width: int) -> list[PanelLine]:
    """A question and its answers."""
    rows = [PanelLine(line) for line in wrapped(par(prompt.title, "title"), width)]
    for answer in prompt.stops:
        key = f"{key_name(answer.key):1} "
        line = Content.assemble((key, "key"), answer.text, (f"  {answer.about}", "muted")).rstrip()
        rows.append(PanelLine(line, [partial(prompt.close, answer)], answer is prompt.current))
    return [
        *rows,
        PanelLine(Content.assemble(("esc", "key"), (" cancels", "muted")), [prompt.close]),
    ]


def to_check(
    findings: Sequence[Finding],
    current: Finding | None,
    visit: Callable[[Finding], None],
    width: int,
) -> list[PanelLine]:
    """The running list of what looks wrong."""
    if not findings:
        return [PanelLine(Content.styled("✓ Nothing to check", "good"))]
    heading = f"To check: {len(findings)} "
    rule = "─" * max(0, width - len(heading))
    rows = [PanelLine(Content.assemble((heading, "flag"), (rule, "unused")))]
    for finding in findings:
        spans = [("• ", "flag"), (finding.text, "")]
        if finding.kind in _REMEDIES:
            spans.append((" " + _REMEDIES[finding.kind].replace(" ", "\xa0"), "key"))
        for line in wrapped(Par(spans, hang=2), width):
            rows.append(PanelLine(line, [partial(visit, finding)], finding == current))
    return rows
