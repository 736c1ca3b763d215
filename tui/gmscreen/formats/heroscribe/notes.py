"""A HeroScribe file's notes: the marks that they belong to, and the wandering monster."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from gmscreen.base.words import listed
from gmscreen.catalog.catalog import Catalog
from gmscreen.formats.heroscribe import icons
from gmscreen.formats.heroscribe.parsing import flowed
from gmscreen.formats.heroscribe.placing import monster_for
from gmscreen.formats.imported import Remark
from gmscreen.maps.chart import Square
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.quest.scenario.editing import monster_of
from gmscreen.quest.scenario.parts import Note, Piece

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
_SEARCH = re.compile(r"\bsearch|\b(?:durch)?such(?:t|en)\b", re.IGNORECASE)
_STATS = re.compile(
    r"\b(?:attack|defend|defense|movement|angriff)\W{0,3}\d|\bstats\b|\bdefend\W+body\b"
    r"|\b(?:has|have) \d+ body|\bextra (?:attack|defend|defense|combat) di",
    re.IGNORECASE,
)
_TREASURE = re.compile(
    r"\d ?gold|\bpotion|\bartifact|\bwill (?:find|discover)\b|\bcontains\b", re.IGNORECASE
)


def split_mark(text: str, on_board: Collection[str]) -> tuple[str, str]:
    """The mark that a note starts with, or "", and its text."""
    found = _PREFIX.fullmatch(text)
    if not found:
        return "", text
    mark = found["mark"]
    is_set_off = found["gap"] != " "
    if mark.isalpha():
        is_a_word = mark in "AI" and found["text"][:1].islower()
        is_mark = is_set_off or (mark in on_board and not is_a_word)
    else:
        is_mark = is_set_off and mark in on_board
    return (mark, found["text"]) if is_mark else ("", text)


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
        # Whatever comes before the search must not wait for it.
        first_sentence = re.split(r"[.!?]\s", text, maxsplit=1)[0]
        if squares and _SEARCH.search(first_sentence):
            note = note.but(when="searched")
        notes[note.id] = note
    return notes


def note_remarks(notes: Collection[Note]) -> Iterator[Remark]:
    """What notes say that the console does not act on, and which have lost their marks or texts."""
    for note in notes:
        square = note.squares[0] if note.squares else None
        name = f"Note {note.mark}" if note.mark else f'The note "{note.text[:24].strip()}…"'
        name = name.replace("\n", " ")
        topics = {"stats": _STATS.search(note.text)}
        topics["treasure"] = _TREASURE.search(note.text) if note.mark else None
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
