"""The chronicle: what each quest came to, and what each hero has done."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gmscreen.base.words import Fact, counted, listed, tallied
from gmscreen.campaign.state import Chapter
from gmscreen.maps.document import Block, Facts, Heading

NOTHING_YET = "No quest has ended yet."
_FATES = {"slain": "slain", "escaped": "escaped", "unmet": "never met"}


class Career(NamedTuple):
    """A hero's quests, under the name that they had last."""

    name: str
    quests: int = 0
    won: int = 0
    kills: int = 0

    def __str__(self) -> str:
        return f"{counted(self.quests, 'quest')}, {self.won} won, {counted(self.kills, 'kill')}"


def as_the_players_know_it(chronicle: Iterable[Chapter]) -> list[Chapter]:
    """The chapters without what was never found, and without villains who were never met."""
    known = []
    for chapter in chronicle:
        if chapter.fate == "unmet":
            chapter = chapter.but(villain=None, fate=None)
        known.append(chapter.but(quest=0, missed=()))
    return known


def careers(chronicle: Iterable[Chapter]) -> dict[str, Career]:
    """Everyone who has been on a quest, by id."""
    found: dict[str, Career] = {}
    for chapter in chronicle:
        for id, name in chapter.heroes.items():
            before = found.get(id, Career(name))
            found[id] = Career(
                name,
                quests=before.quests + 1,
                won=before.won + (chapter.ending == "won"),
                kills=before.kills + chapter.kills.get(id, 0),
            )
    return found


def career_facts(chronicle: Iterable[Chapter]) -> list[Fact]:
    """A line for everyone who has been on a quest."""
    return [(career.name, str(career)) for career in careers(chronicle).values()]


def totals(chronicle: Sequence[Chapter]) -> list[Fact]:
    """The whole campaign in four figures."""
    won = sum(chapter.ending == "won" for chapter in chronicle)
    slain = sum(sum(chapter.slain.values()) for chapter in chronicle)
    return [
        ("Quests won", f"{won} of {len(chronicle)}"),
        ("Monsters slain", f"{slain:,}"),
        ("Gold won", f"{sum(chapter.gold for chapter in chronicle):,}"),
        ("Deaths", str(sum(len(chapter.deaths) for chapter in chronicle))),
    ]


def outcome(chapter: Chapter) -> str:
    """Such as "won in round 12". Rounds are left out where nobody counted them."""
    if chapter.rounds <= 1:
        return chapter.ending
    return f"{chapter.ending} in round {chapter.rounds}"


def chapter_facts(chapter: Chapter) -> list[Fact]:
    """What there is to say of one quest."""
    kills = (f"{chapter.heroes[id]} {count}" for id, count in _most_first(chapter.kills))
    slain = Counter(dict(_most_first(chapter.slain)))
    facts = [
        ("Party", listed(chapter.heroes.values())),
        ("Villain", _villain_words(chapter)),
        ("Slain", listed(tallied(slain.elements()))),
        ("Kills", ", ".join(kills)),
        ("Died", listed(chapter.deaths)),
        ("Gold", f"{chapter.gold:,}" if chapter.gold else ""),
        ("Found", listed(tallied(chapter.finds))),
        ("Reward", chapter.reward),
        ("Never found", listed(tallied(chapter.missed))),
    ]
    return [(label, text) for label, text in facts if text]


def _most_first(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return Counter(counts).most_common()


def _villain_words(chapter: Chapter) -> str:
    if chapter.villain is None or chapter.fate is None:
        return ""
    return f"{chapter.villain.full_name}, {_FATES[chapter.fate]}"


def chronicle_blocks(chronicle: Sequence[Chapter]) -> Iterator[Block]:
    """The chronicle as a part of a document, once it has a chapter."""
    if not chronicle:
        return
    yield Heading(2, "The chronicle")
    yield Facts(totals(chronicle))
    for number, chapter in enumerate(chronicle, start=1):
        yield Heading(3, f"{number}. {chapter.title}, {outcome(chapter)}")
        yield Facts(chapter_facts(chapter))
    yield Heading(3, "The heroes' deeds")
    yield Facts(career_facts(chronicle))
