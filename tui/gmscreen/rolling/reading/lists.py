"""Plain, bulleted and numbered lists."""

import re
from collections.abc import Sequence

from gmscreen.base.words import counted
from gmscreen.rolling.reading.drafts import Draft, Entry, Line
from gmscreen.rolling.reading.numbers import (
    DASH,
    RANGE,
    SURE_DATE,
    as_range,
    dice_and_title,
    leading_dice,
    totals_of,
)

_BULLET = re.compile(rf"(?:{DASH}|[*+•·◦▪]) +")
_BLANK_OR_RULE = re.compile(r"\s*(?:[-=_*]{3,}\s*)?")
_HEADING = re.compile("#{1,6} ")
_NUMBERED = re.compile(
    rf"(?:\*\*|\()?(?P<on>{SURE_DATE}|{RANGE}(?:, ?{RANGE}(?=[,.:)])){{0,20}})(?:\*\*)?"
    rf"(?:(?P<mark>[:)]|\.(?![0-9])| ?{DASH}(?![0-9])| [=|])(?:\*\*)? ?| |$)(?P<text>.*)",
    re.IGNORECASE,
)
ADVICE = 'If the numbers belong to the results, put "1. ", "2. " and so on before them'


def read_lists(lines: Sequence[Line]) -> list[Draft]:
    """The lists in a text, each of which begins with a title if there are several."""
    written = [line for line in lines if not _BLANK_OR_RULE.fullmatch(line.text)]
    sections: list[list[Line]] = [[]]
    for index, line in enumerate(written):
        if _begins_another(sections[-1], written[index : index + 3]):
            sections.append([])
        sections[-1].append(line)
    return [read_list(section) for section in sections if section]


def _begins_another(above: Sequence[Line], ahead: Sequence[Line]) -> bool:
    if len(above) < 3 or len(ahead) < 3:
        return False
    title, first, _ = ahead
    if _HEADING.match(title.text):
        return True
    if title.at == above[-1].at + 1 or is_numbered(title.text):
        return False
    found = _numbered(first.text)
    starts_again = found and re.match("0?1(?![0-9])", found["on"]) and is_numbered(above[-1].text)
    return bool(starts_again) or (_has_dice_title(above) and _has_dice_title(ahead))


def _has_dice_title(lines: Sequence[Line]) -> bool:
    if not lines or is_numbered(lines[0].text):
        return False
    dice, _ = dice_and_title(_bare(lines[0].text))
    return bool(dice)


def is_numbered(text: str) -> bool:
    """Whether a line begins with a number or a range."""
    return bool(_numbered(text))


def _numbered(text: str) -> re.Match[str] | None:
    return _NUMBERED.fullmatch(_unbulleted(text))


def _unbulleted(text: str) -> str:
    text = " ".join(text.split())
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _bare(title: str) -> str:
    return " ".join(title.split()).strip("#*_ ")


def read_list(lines: Sequence[Line]) -> Draft:
    """One list, without blank lines. What stands above its first number or bullet is its title."""
    draft = Draft()
    headings = [line for line in lines if _HEADING.match(line.text)]
    body = [line for line in lines if not _HEADING.match(line.text)]
    has_numbers = are_numbered(body)
    if has_numbers:
        start = next(index for index, line in enumerate(body) if is_numbered(line.text))
    else:
        start = _first_plain_entry(body, draft)
    _take_titles(draft, sorted([*headings, *body[:start]]))
    if has_numbers:
        _add_numbered(draft, body[start:])
    else:
        draft.entries = [Entry(f"line {at}", _unbulleted(text)) for at, text in body[start:]]
    return draft


def are_numbered(lines: Sequence[Line]) -> bool:
    """Whether the numbers that lines begin with count the rows, unlike those of "2 orcs"."""
    found = list(filter(None, (_numbered(line.text) for line in lines)))
    marked = [match for match in found if match["mark"]]
    if len(marked) >= 2:
        return True
    if not any(match["text"] for match in found):
        return False
    has_ranges = any(not match["on"].isdigit() for match in found)
    if any(_BULLET.match(line.text) for line in lines) and not has_ranges:
        return False
    return len(found) * 2 > len(lines)


def _first_plain_entry(lines: Sequence[Line], draft: Draft) -> int:
    bulleted = [index for index, line in enumerate(lines) if _BULLET.match(line.text.lstrip())]
    if bulleted and len(bulleted) == len(lines) - bulleted[0]:
        return bulleted[0]
    return 1 if lines and _is_title(lines[0], lines[1:], draft) else 0


def _is_title(first: Line, others: Sequence[Line], draft: Draft) -> bool:
    """Tell "d6 Weather" from "2d6 rats", or else say that it cannot be told."""
    text = _bare(first.text)
    dice, title = dice_and_title(text)
    if not dice:
        return text.endswith(":") or _stands_apart(first, others, draft)
    fits = len(totals_of(dice)) == len(others)
    has_likes = any(leading_dice(_bare(line.text))[0] for line in others)
    if not has_likes and (fits or not title or text[0] in "dD"):
        return True
    if fits and not text[0].isdigit():
        return True
    if fits:
        draft.faults.append(
            f'line {first.at}: "{text}" could be the title or a result. Number the results'
        )
    elif not has_likes:
        rows = counted(len(others), "row")
        draft.cautions.append(f"line {first.at} is read as a result: {dice} does not fit {rows}")
    return False


def _stands_apart(first: Line, others: Sequence[Line], draft: Draft) -> bool:
    """Whether a list's only blank line is the one after its first."""
    if len(others) < 2 or others[0].at == first.at + 1:
        return False
    if others[-1].at - others[0].at >= len(others):
        return False
    draft.cautions.append(f"line {first.at} is read as the title")
    return True


def _take_titles(draft: Draft, titles: Sequence[Line]) -> None:
    notes = []
    for line in titles:
        text = _bare(line.text)
        dice, title = dice_and_title(text)
        if dice and not draft.dice:
            draft.dice = dice
            text = title
        if draft.name:
            notes.append(text)
        else:
            draft.name = text.removesuffix(":")
    draft.note = " ".join(notes)


def _add_numbered(draft: Draft, lines: Sequence[Line]) -> None:
    for at, text in lines:
        found = _numbered(text)
        if found:
            on = as_range(found["on"]) or found["on"]
            draft.entries.append(Entry(f"line {at}", found["text"], on))
            if not found["mark"]:
                draft.advice = ADVICE
        elif text[0].isspace() or text[0].islower() or not draft.entries[-1].text:
            above = draft.entries.pop()
            draft.entries.append(above._replace(text=f"{above.text} {text.strip()}".strip()))
        else:
            draft.faults.append(
                f"line {at} has no number. Give it one, or indent it to go on from the line above"
            )
