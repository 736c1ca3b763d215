"""A HeroScribe file's notes: the marks that they belong to, and the wandering monster."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import get_args

from gmscreen.base.words import listed, sentence
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.entries import Ability, Equipment, Stats
from gmscreen.formats.heroscribe import icons
from gmscreen.formats.heroscribe.elements import flowed
from gmscreen.formats.heroscribe.icons import BOARD, extent, name_in
from gmscreen.formats.heroscribe.objects import monster_for
from gmscreen.formats.imported import Remark
from gmscreen.maps.chart import Square, block
from gmscreen.quest.plan.contents import spell_called
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.changing import monster_of
from gmscreen.quest.scenario.parts import STAIRS, Note, Piece, PieceKind, stat_line
from gmscreen.quest.scenario.stat_notes import note_name, stat_lines
from gmscreen.quest.scenario.traps import trap_called
from gmscreen.session.game_data import shipped_catalog

_PREFIX = re.compile(
    r"\(?(?P<mark>[A-Z]|\d\d?(?:-\d\d?)?)"
    r"(?:(?P<stop>\s*(?:[:)]|[-–—](?=\s)|\.(?!\w\.|\d)))\s*|(?P<gap>\s+))(?P<text>.*)",
    re.DOTALL,
)
_WANDERING = re.compile(
    r"(?:wandering\s+monsters?|(?:streunende|wandernde)s?\s+monster)"
    r"(?:\s+(?:in|for)\s+\w+\s+\w+)?\s*(?:[:=–—-]|is\b|are\b)\s*(.*)",
    re.IGNORECASE | re.DOTALL,
)
_GERMAN = {
    "chaoskrieger": "ChaosWarrior",
    "mumie": "Mummy",
    "mumien": "Mummy",
    "ork": "Orc",
    "orks": "Orc",
    "skelett": "Skeleton",
    "skelette": "Skeleton",
}
_ICONS = {id.casefold(): id for id in (*icons.FIGURES, *icons.LOOKALIKES)} | _GERMAN
_OPENER = re.compile(
    r"(?:The|This|These|Those|There|Here|That|An?|All|Any|Each|Both|If|When|Whoever|Once|As|At|In"
    r"|On|It|He|She|They|You|Place|Put|Use|Do|Der|Die|Das|Ein\w*|Hier|Wenn|Wer|Im|Am)\b"
)
"""Words that begin a sentence, and never follow an article."""
_NOUN = re.compile(r"(?:Hero|Player|Character|Monster|Wandering|Chaos \w+[^s\W]|Fimir)\b")
_SEARCHER = (
    r"hero(?:es)?|players?|person|characters?|adventurers?|(?:any|some)(?:one|body)|whoever|those"
    r"|party|they|you|first|barbarian|dwarf|elf|wizard"
)
_SEARCH = re.compile(
    rf"\b(?:{_SEARCHER})(?: who| that| to| \w+ly)* search(?:es|ing)?\b"
    r"|\b(?:if|when|once)\b(?: \w+){0,4} searched\b"
    r"|(?:^|\b(?:by|on|upon|after) )(?:(?:an?|any|the|first|treasure|\w+ful) )*search(?:es|ing)?\b"
    r"|\b(?:wer|held\w*|spieler)\b.*?\b(?:durch)?such(?:t|en)\b",
    re.IGNORECASE,
)
_NOT_FOR_TREASURE = re.compile(
    r" party| (?:[\w ]{0,20} )?for (?:an? |the )?(?:traps?|secret|hidden door)(?![\w ]* treasure)",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"^(?:If|When|Once|After|In|Inside|Here)\b[^,]*,")
_SOMETHING_ELSE = re.compile(r";|\b(?:and|but|no|not|cannot|never|attacks?)\b", re.IGNORECASE)
_STATS = re.compile(
    r"\b(?:attack|defend|defense|movement|angriff)\W{0,3}\d|\bstats\b|\bdefend\W+body\b"
    r"|\b(?:has|have) \d+ body|\bextra (?:attack|defend|defense|combat) di",
    re.IGNORECASE,
)
_TREASURE = re.compile(
    r"\d ?gold|\bpotion|\bartifact|\bwill (?:find|discover)\b|\bcontains\b", re.IGNORECASE
)

_WRITTEN_WANDERING = "The monster that wanders"
_NO_GEAR = "none"
_PLACE = re.compile(r"The piece at column (\d\d?), row (\d\d?), (\d\d?) by (\d\d?)")
_WRITTEN_STATS = re.compile(
    r"Move (\d{1,3})(D6)? . Attack (\d{1,3}) . Defend (\d{1,3}) . Body (\d{1,3}) . Mind (\d{1,3})"
)
_KINDS: dict[str, PieceKind] = {kind: kind for kind in get_args(PieceKind)}
_KINDS |= {"archenemy": "monster", "start": "stairs"}


def split_mark(
    text: str, on_board: Collection[str], every_note: Sequence[str], catalog: Catalog
) -> tuple[str, str]:
    """The mark that a note starts with, or "", and its text."""
    found = _PREFIX.fullmatch(text)
    if not found:
        return "", text
    mark = found["mark"]
    if not mark.isalpha():
        is_mark = _is_set_off(found) and mark in on_board
    elif _is_set_off(found):
        is_mark = True
    else:
        is_mark = mark in on_board and not _is_a_word(found, every_note, catalog)
    return (mark, found["text"]) if is_mark else ("", text)


def _is_set_off(prefix: re.Match[str]) -> bool:
    return prefix["gap"] != " "


def _is_a_word(prefix: re.Match[str], every_note: Sequence[str], catalog: Catalog) -> bool:
    """Whether a letter and one space begin a sentence, as in "A Hero who..."."""
    mark, text = prefix["mark"], prefix["text"]
    if mark not in "AI" or _OPENER.match(text):
        return False
    words = re.findall(r"\w+", text)[:2]
    figures = (catalog.find_figure(" ".join(words[:length])) for length in (1, 2))
    is_a_noun = _NOUN.match(text) or any(
        figure and re.match(rf"{re.escape(figure.name)}\b", text) for figure in figures
    )
    if text[:1].islower() or is_a_noun:
        return True
    prefixes = filter(None, map(_PREFIX.fullmatch, every_note))
    others = [other for other in prefixes if other["mark"].isalpha() and other[0] != prefix[0]]
    sure = [other for other in others if _is_set_off(other) or _OPENER.match(other["text"])]
    is_taken = any(other["mark"] == mark for other in sure)
    has_stops = bool(sure) and all(other["stop"] for other in sure)
    return is_taken or has_stops


def _waits_for_a_search(text: str) -> bool:
    """Whether it opens with the heroes' search for treasure. What comes before must not wait."""
    first_sentence = re.split(r"[.!?]\s", text, maxsplit=1)[0]
    search = _SEARCH.search(first_sentence)
    if not search or _NOT_FOR_TREASURE.match(first_sentence, search.end()):
        return False
    before = _CONDITION.sub("", first_sentence[: search.start()])
    return not _SOMETHING_ELSE.search(before + search[0])


def notes_of(
    texts: Sequence[tuple[str, str]], marks: Mapping[str, Sequence[Square]]
) -> dict[str, Note]:
    """Marked texts as notes on their marks' squares. A mark with no text is an empty note."""
    explained = {mark for mark, _ in texts}
    bare = [(mark, "") for mark in sorted(marks) if mark not in explained]
    notes = {}
    for number, (mark, raw) in enumerate([*texts, *bare], 1):
        text = flowed(raw)
        squares = tuple(sorted(set(marks.get(mark, ()))))
        note = Note(id=f"own#note-{number}", mark=mark, text=text, squares=squares)
        if squares and _waits_for_a_search(text):
            note = note.but(when="searched")
        notes[note.id] = note
    return notes


def note_remarks(notes: Collection[Note]) -> Iterator[Remark]:
    """What notes say that the console does not act on, and which have lost their marks or texts."""
    for note in notes:
        square = note.squares[0] if note.squares else None
        name = sentence(note_name(note))
        topics = {
            "stats": _STATS.search(note.text) or stat_lines(note.text),
            "treasure": note.mark and _TREASURE.search(note.text),
        }
        given = [topic for topic, found in topics.items() if found]
        if given:
            yield Remark(f"{name} speaks of {listed(given)} that you must add to the map.", square)
        if note.mark and not square:
            yield Remark(f"{name} has no mark on the map.", is_live=True)
    bare = [note for note in notes if note.squares and not note.text]
    if bare:
        marks = listed([note.mark for note in bare])
        yield Remark(
            f"On the map with no note of its own: {marks}.", bare[0].squares[0], is_live=True
        )


def wandering_words(text: str) -> str | None:
    """What a note gives as the wandering monster, or None if it is about something else."""
    found = _WANDERING.fullmatch(text)
    return found[1] if found else None


def monster_called(name: str, catalog: Catalog) -> Piece | None:
    """The monster with this icon, or with this name or its plural."""
    key = "".join(name.split()).rstrip(".").casefold()
    id = _ICONS.get(key) or _ICONS.get(key.removesuffix("s"))
    if id:
        return monster_for(id, catalog)
    template = catalog.find_figure(name.rstrip("."))
    return monster_of(template, "", CORRIDOR, catalog) if template else None


def monster_leading(words: str, catalog: Catalog) -> Piece | None:
    """The monster that a phrase such as "2 Orcs with bows" starts with."""
    first = re.findall(r"[^\W\d]+", words)[:4]
    if first and first[0].casefold() in ("a", "an", "one", "two", "three", "x"):
        del first[0]
    named = (monster_called(" ".join(first[:length]), catalog) for length in (3, 2, 1))
    return next(filter(None, named), None)


def piece_note(piece: Piece) -> str:
    """The note for a piece. One with no squares is the wandering monster."""
    heading = _WRITTEN_WANDERING
    if piece.squares:
        x, y = min(piece.squares)
        width, height = extent(piece.squares)
        heading = f"The piece at column {x + 1}, row {y + 1}, {width} by {height}"
    kind: str = piece.kind
    if piece.boss:
        kind = "archenemy"
    elif piece.id == STAIRS:
        kind = "start"
    fields = [
        ("Name", piece.name),
        ("Kind", kind),
        ("Figure", piece.figure),
        ("Entry", piece.template),
        ("Trap", piece.trap.id if piece.trap else ""),
        ("Stats", stat_line(piece.stats) if piece.stats else ""),
        ("Wounds", piece.wounds),
        *(("Gear", name) for name in _gear_names(piece)),
        *(("Spell", spell.name) for spell in piece.spells),
    ]
    return "\n".join([heading, *(f"{label}: {value}" for label, value in fields if value)])


def _gear_names(piece: Piece) -> list[str]:
    """A note that names no gear leaves a monster what its kind has."""
    usual = shipped_catalog().combatants.get(piece.template)
    if piece.kind == "monster" and not piece.gear and usual and usual.default_equipment:
        return [_NO_GEAR]
    return [gear.name for gear in piece.gear]


def _gear_called(name: str, catalog: Catalog) -> Equipment:
    """Gear that is in no pack is the GM's to settle."""
    return catalog.gear_named(name) or Equipment(id=name, name=name, effects=())


def noted_piece(note: str, catalog: Catalog) -> Piece | None:
    """The piece that such a note describes, with no area yet, or None for any other note."""
    heading, _, rest = note.partition("\n")
    squares = _squares(heading.strip())
    if not squares and heading.strip() != _WRITTEN_WANDERING:
        return None
    lines = [line.strip().partition(": ") for line in rest.splitlines()]
    fields = {label: name_in(value) for label, _, value in lines}
    kind = _KINDS.get(fields.get("Kind", ""))
    name = fields.get("Name")
    stats = _stats(fields.get("Stats", ""))
    needs_stats = kind == "monster" or "Stats" in fields
    if not name or not kind or (needs_stats and not stats):
        return None
    template = catalog.combatants.get(fields.get("Entry", ""))
    wounds = fields.get("Wounds", "")
    spells: list[Ability] = [
        spell_called(name_in(value), catalog)
        for label, _, value in lines
        if label == "Spell" and value.strip()
    ]
    names = [name_in(value) for label, _, value in lines if label == "Gear" and value.strip()]
    gear = tuple(_gear_called(name, catalog) for name in names if name != _NO_GEAR)
    if template and stats and kind == "monster" and not names:
        gear = monster_of(template, "", CORRIDOR, catalog).with_stats(stats).gear
    return Piece(
        id=STAIRS if fields["Kind"] == "start" else "",
        kind=kind,
        name=name,
        area=CORRIDOR,
        squares=squares,
        figure=fields.get("Figure", ""),
        template=template.id if template else "",
        stats=stats,
        traits=template.nature if template else (),
        wounds=min(int(wounds), stats.body) if stats and wounds.isdecimal() else 0,
        spells=tuple(spells),
        gear=gear,
        boss=fields["Kind"] == "archenemy",
        trap=trap_called(fields.get("Trap") or name) if kind == "trap" else None,
    )


def _squares(heading: str) -> tuple[Square, ...]:
    place = _PLACE.fullmatch(heading)
    if not place:
        return ()
    left, top, width, height = map(int, place.groups())
    fits = 0 < left <= BOARD[0] - width + 1 and 0 < top <= BOARD[1] - height + 1
    return block(left - 1, top - 1, width, height) if fits else ()


def _stats(line: str) -> Stats | None:
    found = _WRITTEN_STATS.fullmatch(line)
    if not found:
        return None
    move, dice, attack, defense, body, mind = found.groups()
    numbers = {"attack": attack, "defense": defense, "body": body, "mind": mind}
    numbers["movement_dice" if dice else "move"] = move
    return stats_of(numbers)


def stats_of(numbers: dict[str, str]) -> Stats | None:
    """Stats from their digits, or None if they are not a figure's."""
    try:
        return Stats.model_validate({name: int(digits) for name, digits in numbers.items()})
    except ValueError:
        return None
