"""The words with which a briefing takes up the quest before. They tell only what players know."""

from collections import Counter

from gmscreen.base.words import filled, listed, sentence
from gmscreen.campaign.state import Campaign, Chapter
from gmscreen.quest.scenario.story import Persona
from gmscreen.rolling.library import Library


class Recaps:
    """Each table's lines are taken in turn, so none is heard twice until all have been."""

    def __init__(self, campaign: Campaign, library: Library) -> None:
        self._campaign = campaign
        self._library = library
        self._heard = Counter(
            occasion for chapter in campaign.chronicle[:-1] for occasion in _occasions(chapter)
        )

    def last_quest(self) -> str:
        """How the last quest ended, and who died on it: a hero, or else its villain."""
        if not self._campaign.chronicle:
            return ""
        chapter = self._campaign.chronicle[-1]
        blanks = {"dead": listed(chapter.deaths), "goal": chapter.goal.name if chapter.goal else ""}
        blanks["name"] = chapter.villain.name if chapter.villain else ""
        outcome, *losses = _occasions(chapter)
        lines = [self._aftermath(chapter) or filled(self.line(outcome), blanks)]
        lines += (filled(self.line(loss), blanks) for loss in losses if loss in _LOSSES)
        return " ".join(map(sentence, lines))

    def about(self, occasion: str, persona: Persona) -> str:
        """A line about a foe."""
        return filled(self.line(occasion), {"foe": persona.full_name})

    def line(self, occasion: str) -> str:
        """The next line for an occasion, with its blanks."""
        rows = self._library[f"heroquest.recaps.{occasion}"].rows
        turn = self._heard[occasion]
        self._heard[occasion] += 1
        return rows[turn % len(rows)].text

    def _aftermath(self, chapter: Chapter) -> str:
        """What the arc itself has to say, the first time that one of its quests ends so."""
        arc, told = self._campaign.arc, self._campaign.told
        if arc is None or chapter not in told:
            return ""
        part = arc.parts[chapter.part - 1]
        if chapter.ending == "won":
            return part.won
        is_again = any(earlier.part == chapter.part for earlier in told[:-1])
        return "" if is_again else part.lost


_LOSSES = ("none_left", "deaths", "slain")


def _occasions(chapter: Chapter) -> list[str]:
    """What a chapter gives the next briefing to speak of, beginning with how it ended."""
    occasions: list[str] = [chapter.ending]
    kind = chapter.goal.kind if chapter.goal else ""
    if chapter.ending == "won" and kind:
        occasions = [f"won.{kind}"]
    if chapter.deaths:
        is_wiped_out = len(chapter.deaths) >= len(chapter.heroes)
        occasions.append("none_left" if is_wiped_out else "deaths")
    elif chapter.villain and chapter.fate == "slain" and kind != "archenemy":
        occasions.append("slain")
    if chapter.fugitives:
        occasions += ("returns", "serves_again")
    return occasions
