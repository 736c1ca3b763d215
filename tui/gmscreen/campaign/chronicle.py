"""The chronicle: what each quest came to, and what each hero has done."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gmscreen.base.words import Fact, counted, listed, tallied
from gmscreen.campaign.state import Chapter
from gmscreen.maps.document import Block, Facts, Heading

NOTHING_YET = "No quest has ended yet."


class Career(NamedTuple):
    """A hero's quests, under the name that they had last. Some may have been `on_paper`."""

    name: str
    quests: int = 0
    won: int = 0
    kills: int = 0
    on_paper: bool = False

    def __str__(self) -> str:
        kills = counted(self.kills, "kill") + (" on record" if self.on_paper else "")
        return f"{counted(self.quests, 'quest')}, {self.won} won, {kills}"


def as_the_players_know_it(chronicle: Iterable[Chapter]) -> list[Chapter]:
    """The chapters without what was never found, or villains whom they may not have met."""
    known = []
    for chapter in chronicle:
        if chapter.fate in ("unmet", None):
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
                on_paper=before.on_paper or chapter.on_paper,
            )
    return found


def career_facts(chronicle: Iterable[Chapter]) -> list[Fact]:
    """A line for everyone who has been on a quest."""
    return [(career.name, str(career)) for career in careers(chronicle).values()]


def totals(chronicle: Sequence[Chapter]) -> list[Fact]:
    """The whole campaign in four figures. A quest on paper may have added to those with a plus."""
    won = sum(chapter.ending == "won" for chapter in chronicle)
    slain = sum(sum(chapter.slain.values()) for chapter in chronicle)
    gold = sum(map(gold_won, chronicle))
    or_more = "+" if any(chapter.on_paper for chapter in chronicle) else ""
    return [
        ("Quests won", f"{won} of {len(chronicle)}"),
        ("Monsters slain", f"{slain:,}{or_more}"),
        ("Gold won", f"{gold:,}{or_more}"),
        ("Deaths", str(sum(len(chapter.deaths) for chapter in chronicle))),
    ]


def gold_won(chapter: Chapter) -> int:
    """A chapter that 0.2.0 wrote took off what was spent, and can be below 0."""
    return max(0, chapter.gold)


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
        ("Villain", villain_words(chapter)),
        ("Slain", listed(tallied(slain.elements()))),
        ("Kills", ", ".join(kills)),
        ("Died", listed(chapter.deaths)),
        ("Gold", f"{chapter.gold:,}" if gold_won(chapter) else ""),
        ("Found", listed(tallied(chapter.finds))),
        ("Reward", chapter.reward),
        ("Never found", listed(tallied(chapter.missed))),
    ]
    return [(label, text) for label, text in facts if text]


def _most_first(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return Counter(counts).most_common()


def villain_words(chapter: Chapter) -> str:
    """The villain, and what became of him if that is known."""
    if chapter.villain is None:
        return ""
    fate = "never met" if chapter.fate == "unmet" else chapter.fate
    return ", ".join(filter(None, (chapter.villain.full_name, fate)))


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
