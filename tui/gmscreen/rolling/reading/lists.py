"""Plain, bulleted and numbered lists, and their titles."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from gmscreen.base.words import slug
from gmscreen.rolling.reading.drafts import Draft, Entry, Line, Source
from gmscreen.rolling.reading.numbers import (
    DASH,
    RANGE,
    SURE_DATE,
    as_range,
    dice_and_title,
    follows,
    leading_dice,
    only_count,
    totals_of,
)
from gmscreen.rolling.reading.odds import has_a_number_beside, has_odds_beside
from gmscreen.rolling.tables import MAX_ROWS

_BULLET = re.compile(rf"(?:{DASH}|[*+•·◦▪]) +")
_RULE = re.compile(r"\s*[-=_*]{3,}\s*")
_HEADING = re.compile("#{1,6} ")
_NUMBER_AND_MARK = (
    rf"(?:\*\*|\()?(?P<on>{SURE_DATE}|{RANGE}(?:, ?{RANGE}(?=[,.:)])){{0,20}})(?:\*\*)?"
    r"(?! ?%| per ?cent| (?:in|out of) [0-9])"
    rf"(?:(?P<mark>[:)]|\.(?![0-9])| ?{DASH}(?![0-9])| [=|])(?:\*\*)? ?| |$)"
)
_NUMBERED = re.compile(rf"{_NUMBER_AND_MARK}(?P<text>.*)", re.IGNORECASE)
_NUMBER_WITHIN = re.compile(rf"(?<= )(?=[0-9(*]){_NUMBER_AND_MARK}(?=\S)", re.IGNORECASE)
_TITLE_WORDS = re.compile(
    r"^(?:random|wandering|things|roll for|(?:list|table) of)\b"
    r"|\b(?:names?|encounters?|events|results?|rumou?rs|hooks|omens|traits|quirks|npcs|types?"
    r"|table|list|chart|generator|weather|loot|monsters|treasures|items"
    r"|dressing|contents|features|effects|complications|finds)$",
    re.IGNORECASE,
)
_KIND_OF_THING = re.compile(
    r"(?:treasure|reward|monster|enem(?:y|ie)|foe|villain|trap|hazard|event|omen|item|weapon|armou?r"
    r"|gear|equipment|potion|spell|furniture|room|location|terrain|smell|sound|mood|colou?r)s?",
    re.IGNORECASE,
)
_LIKE_A_RESULT = re.compile(r"(?:an?|one|two|three|some|no|nothing|none|empty|[0-9]\w*)\b", re.I)
_ARTICLE = re.compile(r"(?:an?|the|[0-9]\w*) ", re.IGNORECASE)
_PLURAL = re.compile(r"[^su]s$")
_STOPS = (".", "!", "。")
_LITTLE_WORDS = (" a", " an", " the", " of", " to", " and", " in", " with", " for", " by")
WRAPPED_AT = 40
"""No shorter line is taken for one that was wrapped, unless lower case follows it."""
TITLE, RESULT = "The title", "A result"
TABLES = "Each is a table with a title"
PARAGRAPHS = "Each is one result"
ONE_LIST = "One list, a result a line"
Block = list[Line]
Marks = set[str | None]
"""What follows the numbers of a list's rows, such as the stop of "1."."""


def read_lists(lines: Sequence[Line], source: Source) -> list[Draft]:
    """The lists in a text, each of which begins with a title if there are several."""
    written: list[Line] = []
    for line in lines:
        if not _RULE.fullmatch(line.text):
            written += [line] if line.text.strip() else []
        elif _is_underlined(written, line):
            written[-1] = Line(line.at, f"# {written[-1].text}")
    sections: list[Block] = [[]]
    for index, line in enumerate(written):
        if _begins_another(sections[-1], written[index : index + 3]):
            sections.append([])
        sections[-1].append(line)
    return [draft for lines in sections if lines for draft in _read_section(lines, source)]


def _is_underlined(above: Block, rule: Line) -> bool:
    """Whether a rule stands under the first line of a block."""
    is_alone = len(above) == 1 or (len(above) > 1 and above[-2].at < rule.at - 2)
    return is_alone and above[-1].at == rule.at - 1 and not _is_item(above[-1].text)


def _begins_another(above: Block, ahead: Block) -> bool:
    if len(above) < 3 or len(ahead) < 3:
        return False
    title, first, _ = ahead
    if _HEADING.match(title.text):
        return True
    if _is_item(title.text) or title.text[0].isspace():
        return False
    is_apart = title.at > above[-1].at + 1
    if _is_marked_as_title(title.text) and not _is_marked_as_title(above[-1].text):
        return is_apart or _is_marked_as_title(above[0].text)
    found = _numbered(first.text)
    if found and re.match("0?1(?![0-9])", found["on"]) and is_numbered(above[-1].text):
        return True
    if _BULLET.match(first.text) and _BULLET.match(above[-1].text):
        return is_apart
    return is_apart and _has_dice_title(above) and _has_dice_title(ahead)


def _has_dice_title(lines: Block) -> bool:
    return not is_numbered(lines[0].text) and bool(dice_and_title(_bare(lines[0].text))[0])


def is_numbered(text: str) -> bool:
    """Whether a line begins with a number or a range."""
    return bool(_numbered(text))


def _is_item(text: str) -> bool:
    return is_numbered(text) or bool(_BULLET.match(text.lstrip()))


@lru_cache(maxsize=MAX_ROWS * 2)
def _numbered(text: str) -> re.Match[str] | None:
    return _NUMBERED.fullmatch(_unbulleted(text))


def _unbulleted(text: str) -> str:
    text = " ".join(text.split())
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _read_section(lines: Block, source: Source) -> list[Draft]:
    draft = Draft(source)
    titles = [line for line in lines if _HEADING.match(line.text)]
    body = [line for line in lines if not _HEADING.match(line.text)]
    numbered = [index for index, line in enumerate(body) if is_numbered(line.text)]
    bulleted = [index for index, line in enumerate(body) if _BULLET.match(line.text.lstrip())]
    if are_numbered(body):
        _take_titles(draft, [*titles, *body[: numbered[0]]])
        return _read_numbered(draft, body[numbered[0] :])
    if bulleted and (len(bulleted) > 1 or bulleted[0] == len(body) - 1):
        _take_titles(draft, [*titles, *body[: bulleted[0]]])
        for line in body[bulleted[0] :]:
            if _BULLET.match(line.text.lstrip()):
                draft.entries.append(_entry([line]))
            else:
                _go_on(draft, line, "bullet")
    elif body:
        return _read_plain(draft, titles, body)
    return [draft]


def are_numbered(lines: Block) -> bool:
    """Whether the numbers that lines begin with count the rows, unlike those of "2 orcs"."""
    found = list(filter(None, (_numbered(line.text) for line in lines)))
    if sum(bool(match["mark"]) for match in found) >= 2:
        return True
    if not any(match["text"] for match in found):
        return False
    has_ranges = any(not match["on"].isdigit() for match in found)
    if any(_BULLET.match(line.text) for line in lines) and not has_ranges:
        return False
    is_counted = only_count([match["on"] for match in found])
    others = [line.text for line in lines if not is_numbered(line.text)]
    if not is_counted and not has_ranges and any(map(_is_like_a_result, others)):
        return False
    return (is_counted and len(found) > 2) or len(found) * 2 > len(lines)


def _read_plain(draft: Draft, titles: Block, body: Block) -> list[Draft]:
    """Lines without numbers or bullets, where blank lines may part tables, results or nothing."""
    blocks = [[body[0]]]
    for above, line in pairwise(body):
        if line.at > above.at + 1:
            blocks.append([])
        blocks[-1].append(line)
    sizes = [len(block) for block in blocks]
    if len(blocks) % 2 == 0 and set(sizes[::2]) == {1} and 1 not in sizes[1::2] and not titles:
        pairs = list(zip(blocks[::2], blocks[1::2], strict=True))
        if len(pairs) == 1 or not any(_is_wrapped(rows) for _, rows in pairs):
            return [_plain(Draft(draft.source), title, _unwrapped(rows)) for title, rows in pairs]
    parted = _what_blanks_part(draft, blocks) if len(blocks) > 1 else ONE_LIST
    if parted == TABLES:
        _plain(draft, [*titles, blocks[0][0]], _unwrapped(blocks[0][1:]))
        others = [_plain(Draft(draft.source), b[:1], _unwrapped(b[1:])) for b in blocks[1:]]
        return [draft] if draft.faults else [draft, *others]
    rows = blocks if parted == PARAGRAPHS else _unwrapped(body)
    if not titles and len(rows[0]) == 1 and _begins_with_title(draft, rows):
        titles, *rows = rows
    return [_plain(draft, titles, rows)]


def _what_blanks_part(draft: Draft, blocks: Sequence[Block]) -> str:
    long = [block for block in blocks if len(block) > 1]
    if all(map(_is_wrapped, long)):
        return PARAGRAPHS
    texts = [[line.text.strip() for line in block] for block in long]
    titled = [_is_title(first, others) is not False for first, *others in texts]
    could_be_tables = all(len(block) > 2 for block in blocks)
    if could_be_tables and all(titled):
        return TABLES
    is_one_stray = len(blocks) == 2 and not could_be_tables
    if is_one_stray and not any(titled) and not any(map(_is_wrapped, long)):
        return ONE_LIST
    return draft.ask(
        f"line {blocks[1][0].at - 1} is blank. What are these groups of lines?",
        "End each title with a colon, or begin each result with a dash",
        *([TABLES] if could_be_tables else []),
        PARAGRAPHS,
        ONE_LIST,
    )


def _is_wrapped(block: Block) -> bool:
    """Whether some lines are a paragraph: none is short, and one breaks off in mid-sentence."""
    texts = [line.text.strip() for line in block]
    if any(len(text) < WRAPPED_AT / 3 for text in texts[:-1]):
        return False
    ends_a_sentence = texts[-1].endswith((".", "!", "?"))
    return any(
        (texts[0][0].isupper() and below[0].islower())
        or (ends_a_sentence and above.endswith(_LITTLE_WORDS))
        or (ends_a_sentence and len(above) >= WRAPPED_AT and above[-1] not in '.!?:"”)')
        for above, below in pairwise(texts)
    )


def _unwrapped(lines: Block) -> list[Block]:
    """A line each, but lower case goes on from a long line that began with a capital."""
    rows: list[Block] = []
    for line in lines:
        above = rows[-1] if rows else [Line(0, " ")]
        is_open = len(above[-1].text) >= WRAPPED_AT and above[0].text[0].isupper()
        if is_open and (line.text[0].islower() or line.text[0].isspace()):
            above.append(line)
        else:
            rows.append([line])
    return rows


def _bare(title: str) -> str:
    """A title without the marks around it."""
    return " ".join(title.split()).strip("#*_= ")


def _is_marked_as_title(text: str) -> bool:
    """Whether a line is a heading, is bold or ends in a colon."""
    return bool(re.fullmatch(r"#{1,6} .*|.*:\**|\*\*[^*]+\*\*|=+ .* =+|\[[^][]+\]", text.strip()))


def _is_like_a_result(text: str) -> bool:
    """Whether a line begins as no title does: "A rope", "Nothing" or "2 orcs"."""
    return bool(_LIKE_A_RESULT.match(text)) and not _TITLE_WORDS.search(text)


def _is_title(first: str, others: Sequence[str]) -> bool | None:
    """Whether the first of some lines is their title, or None if it may well be either."""
    if _is_marked_as_title(first) and not all(map(_is_marked_as_title, others)):
        return True
    if dice_and_title(_bare(first))[0]:
        return _is_dice_title(_bare(first), others)
    if len(others) < 2 or _is_like_a_result(first):
        return False
    if not has_a_number_beside(first) and all(map(has_a_number_beside, others)):
        return all(map(has_odds_beside, others)) or None
    return None if _stands_out(first, others) else False


def _is_dice_title(first: str, others: Sequence[str]) -> bool | None:
    """Tell "d6 Weather" from "2d6 rats"."""
    dice, title = dice_and_title(first)
    fits = len(totals_of(dice)) == len(others)
    if any(leading_dice(_bare(text))[0] for text in others):
        return fits and (None if first[0].isdigit() else True)
    if fits or not title or (first[0] in "dD" and leading_dice(first)[0]):
        return True
    if title[0].islower() or any(dice_and_title(_bare(text))[0] for text in others):
        return False
    return None


def _stands_out(first: str, others: Sequence[str]) -> bool:
    """Whether a line has a title's words, or a form that none of the others has."""
    if first.endswith(_STOPS):
        return False
    are_names = all(" " in text and text.istitle() for text in others)
    forms: tuple[Callable[[str], object], ...] = (
        _TITLE_WORDS.search,
        _KIND_OF_THING.fullmatch,
        lambda text: text.isupper(),
        lambda text: text[0].islower(),
        lambda text: text.endswith("?"),
        lambda text: not text.endswith((*_STOPS, "?", '"', "”", ")")),
        lambda text: not _ARTICLE.match(text),
        lambda text: len(others) > 2 and _PLURAL.search(text),
        lambda text: len(others) > 2 and text[:2] != others[0][:2],
        lambda text: are_names and not text.istitle(),
        lambda text: max(len(text), 10) * 3 < min(map(len, others)),
    )
    return any(form(first) and not any(map(form, others)) for form in forms)


def _begins_with_title(draft: Draft, rows: Sequence[Block]) -> bool:
    first, *others = [_entry(row).text for row in rows]
    if len(others) > 1 and slug(first) == slug(draft.source.name):
        return True
    verdict = _is_title(first, others)
    if verdict is not None:
        return verdict
    question = f'line {rows[0][0].at}: is "{first[:40]}" the title or a result?'
    advice = "End a title with a colon. If it is a result, put a title above it"
    return draft.ask(question, advice, TITLE, RESULT) == TITLE


def _plain(draft: Draft, titles: Block, rows: Sequence[Block]) -> Draft:
    _take_titles(draft, titles)
    draft.entries = [_entry(row) for row in rows]
    return draft


def _entry(lines: Block) -> Entry:
    return Entry(f"line {lines[0].at}", _unbulleted(" ".join(line.text for line in lines)))


def _take_titles(draft: Draft, titles: Block) -> None:
    notes = []
    for line in sorted(titles):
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


def _go_on(draft: Draft, line: Line, lacking: str) -> None:
    """Add a line to the row above, if it is indented, in lower case or under a bare number."""
    above = draft.entries[-1]
    if line.text[0].isspace() or line.text[0].islower() or not above.text:
        draft.entries[-1] = above._replace(text=f"{above.text} {line.text.strip()}".strip())
    else:
        advice = "Give it one, or indent it to go on from the line above"
        draft.faults.append(f"line {line.at} has no {lacking}. {advice}")


def _read_numbered(draft: Draft, lines: Block) -> list[Draft]:
    marks = set()
    for line in lines:
        found = _numbered(line.text)
        if found:
            on = as_range(found["on"]) or found["on"]
            draft.entries.append(Entry(f"line {line.at}", found["text"], on))
            marks.add(found["mark"])
        else:
            _go_on(draft, line, "number")
    draft.numbers_are_rolls = marks <= {".", ")"}
    entries = draft.entries
    if not all(as_range(entry.on) for entry in entries):
        return [draft]
    totals = totals_of(draft.dice)
    if not totals or not follows(entries[-1].on, str(totals[-1] + 1)):
        draft.entries = _across(entries, marks) or _down(draft, entries, marks)
    return _side_by_side(draft, marks)


def _across(entries: Sequence[Entry], marks: Marks) -> list[Entry]:
    """The rows of "1 Rain 2 Sun" over "3 Wind 4 Fog", or none if they do not run so."""
    rows: list[Entry] = []
    for entry in entries:
        if rows and not follows(rows[-1].on, entry.on):
            return []
        rows.append(entry)
        while pair := _parted(rows[-1], rows[-1].on, marks):
            rows[-1:] = pair
    return rows if len(rows) > len(entries) + 1 else []


def _down(draft: Draft, column: list[Entry], marks: Marks) -> list[Entry]:
    """The rows of "1 Rain 3 Wind" over "2 Sun 4 Fog". "1 Meet 3 Orcs" only looks so."""
    lefts, rights = _two_columns(column, column[-1].on, marks)
    if not rights:
        return column
    is_sure = draft.dice or len({entry.text for entry in lefts}) == len(lefts)
    advice = "Name the dice in a line above the rows"
    if not is_sure and not _begins(draft, rights[0], "row", advice):
        return column
    return [*lefts, *_down(draft, rights, marks)]


def _side_by_side(draft: Draft, marks: Marks) -> list[Draft]:
    """Two tables, if numbers begin again as in "1 Rain 1 Tinker". "1 Lose 1 Body" only looks so."""
    lefts, rights = _two_columns(draft.entries, "0", marks)
    advice = 'Put each table below the last. If it is one table, number its rows "1." "2." and on'
    if not rights or (None in marks and not _begins(draft, rights[0], "table", advice)):
        return [draft]
    draft.entries = lefts
    return [draft, *_side_by_side(Draft(draft.source, rights, name=draft.name), marks)]


def _two_columns(column: list[Entry], after: str, marks: Marks) -> tuple[list[Entry], list[Entry]]:
    """Rows as two columns, if most of them hold numbers that run on from `after`."""
    lefts = list(column)
    rights: list[Entry] = []
    for index, entry in enumerate(column):
        pair = _parted(entry, rights[-1].on if rights else after, marks)
        if not pair:
            break
        lefts[index] = pair[0]
        rights.append(pair[1])
    return (lefts, rights) if len(rights) >= max(2, len(column) / 2) else (column, [])


def _begins(draft: Draft, entry: Entry, what: str, advice: str) -> bool:
    question = f'{entry.place}: does "{entry.on} {entry.text[:40]}" begin another {what}?'
    return draft.ask(question, advice, "No", "Yes") == "Yes"


def _parted(entry: Entry, after: str, marks: Marks) -> list[Entry]:
    """A row as two, if the number that follows `after` stands in it, written as the rows' are."""
    for found in _NUMBER_WITHIN.finditer(entry.text):
        left = entry.text[: found.start()].strip(" ,;|")
        right = entry.text[found.end() :]
        is_a_count = not found["mark"] and left[:1].isupper() and right[0].islower()
        on = as_range(found["on"])
        if found["mark"] in marks and not is_a_count and follows(after, on):
            return [entry._replace(text=left), entry._replace(text=right, on=on)]
    return []
