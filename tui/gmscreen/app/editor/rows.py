"""The lines of the editor's panel: commands, a question, and what there is to check."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from textual.binding import Binding
from textual.content import Content

from gmscreen.app.editor.panel import Row
from gmscreen.app.table.prompt import Prompt
from gmscreen.app.widgets.spans import Par, Span, par, wrapped
from gmscreen.quest.scenario.findings import Finding

_KEY_NAMES = {"space": "␣", "up": "↑", "down": "↓", "left": "←", "right": "→"}
_REMEDIES = {"start": "w", "goal": "q g", "wandering": "q w"}


def key_name(key: str) -> str:
    """A key in one character, if it has one."""
    return _KEY_NAMES.get(key, key)


def commands(
    bindings: Sequence[Binding],
    spelled: Callable[[Binding], str],
    run: Callable[[Binding], None],
    width: int,
    useful: Collection[Binding] | None = None,
) -> list[Row]:
    """Commands in two columns. Those that are not `useful` here are faint."""
    rows = []
    for pair in zip(bindings[::2], bindings[1::2], strict=True):
        spans: list[Span] = []
        for binding in pair:
            is_faint = useful is not None and binding not in useful
            label = f" {binding.description}".ljust(width // 2 - 1)
            spans.append((spelled(binding), "floor" if is_faint else "key"))
            spans.append((label, "floor" if is_faint else ""))
        rows.append(Row(Content.assemble(*spans), [partial(run, binding) for binding in pair]))
    return rows


def question(prompt: Prompt[Any], width: int) -> list[Row]:
    """A question and its answers."""
    rows = [Row(line) for line in wrapped(par(prompt.title, "title"), width)]
    for answer in prompt.stops:
        key = f"{key_name(answer.key):1} "
        line = Content.assemble((key, "key"), answer.text, (f"  {answer.about}", "muted")).rstrip()
        rows.append(Row(line, [partial(prompt.close, answer)], answer is prompt.current))
    return [*rows, Row(Content.assemble(("esc", "key"), (" cancels", "muted")), [prompt.close])]


def to_check(
    findings: Sequence[Finding],
    current: Finding | None,
    visit: Callable[[Finding], None],
    width: int,
) -> list[Row]:
    """The running list of what looks wrong."""
    if not findings:
        return [Row(Content.styled("✓ Nothing to check", "good"))]
    heading = f"To check: {len(findings)} "
    rule = "─" * max(0, width - len(heading))
    rows = [Row(Content.assemble((heading, "flag"), (rule, "unused")))]
    for finding in findings:
        spans = [("• ", "flag"), (finding.text, "")]
        if finding.kind in _REMEDIES:
            spans.append((" " + _REMEDIES[finding.kind].replace(" ", "\xa0"), "key"))
        for line in wrapped(Par(spans, hang=2), width):
            rows.append(Row(line, [partial(visit, finding)], finding == current))
    return rows
