"""A note in words for the GM. Those of a twist name the figures that it means in this quest."""

from itertools import groupby

from gmscreen.base.words import counted, listed, sentence, with_article
from gmscreen.heroes.finds import Found
from gmscreen.quest.play.figures import name_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.parts import Note, Piece, indefinite
from gmscreen.quest.scenario.roles import keeper_of, monsters_in
from gmscreen.quest.scenario.twists import RECIPES, Twist, TwistEffect
from gmscreen.rolling.tree import source_of


def note_label(quest: Quest, note: Note) -> str:
    """Such as "Note A" or "Note A, on a search"."""
    name = f"Note {note.mark}".strip()
    if note.twist:
        return f"{name}, {note_moment(quest, note)}"
    return f"{name}, on a search" if note.when == "searched" else name


def note_moment(quest: Quest, note: Note) -> str:
    """When it comes up, such as "when Orc 2 is slain" or "due in round 5"."""
    return _Wording(quest, note, note.twist).moment() if note.twist else f"when {note.when}"


def note_rules(quest: Quest, note: Note) -> str:
    """What the console does about it."""
    return _Wording(quest, note, note.twist).rules() if note.twist else ""


def note_words(quest: Quest, note: Note) -> str:
    """All that the GM is told of it."""
    return f"{note.text} {note_rules(quest, note)}".strip()


def _those_of(things: str, room: str) -> str:
    return f"the {things} of room {room}" if room else f"all {things}"


class _Wording:
    def __init__(self, quest: Quest, note: Note, twist: Twist) -> None:
        self._quest = quest
        self._twist = twist
        self._id = note.id
        self._has_ended = note.id in quest.play.twists_ended
        self._mark = note.mark or "the note"
        self._area = quest.board.area[note.squares[0]] if note.squares else ""
        keeper = keeper_of(quest.board, quest.scenario, note) if note.squares else None
        self._keeper = self._called(keeper) if keeper else ""

    def _called(self, monster: Piece) -> str:
        """Its name in play, or else what tells it from others like it on the map."""
        name = name_of(self._quest, monster)
        if name != monster.name or monster.has_own_name:
            return name
        company = [one.name for one in monsters_in(self._quest.scenario, monster.area)]
        return f"the {name} beside {self._mark}" if company.count(name) > 1 else f"the {name}"

    def moment(self) -> str:
        play = self._quest.play
        if self._has_ended:
            return "now over"
        if self._id in play.twists_due:
            return f"due in round {play.twists_due[self._id]}"
        after = self._twist.after
        if not after:
            return self._trigger()
        return f"{self._trigger()}, after {counted(after, 'round')}"

    def _trigger(self) -> str:
        match self._twist.when:
            case "searched":
                return "on a search for treasure"
            case "wounded" if self._keeper:
                return f"when {self._keeper} is first wounded"
            case "slain" if self._keeper:
                return f"when {self._keeper} is slain"
            case "cleared" | "wounded" | "slain" if monsters_in(self._quest.scenario, self._area):
                return "once no monster is left here"
        return "when revealed"

    def rules(self) -> str:
        clauses = [
            f"{subject} {listed(map(self._predicate, effects))}"
            for subject, effects in groupby(self._twist.effects, self._subject)
        ]
        if not clauses:
            return ""
        words = sentence(", and ".join(clauses))
        if self._twist.can_be_stopped and self._keeper:
            return f"{words}, unless {self._keeper} is slain first."
        return f"{words}."

    def _subject(self, effect: TwistEffect) -> str:
        return RECIPES[effect.does].subject.format_map(self._blanks(effect))

    def _predicate(self, effect: TwistEffect) -> str:
        return RECIPES[effect.does].predicate.format_map(self._blanks(effect))

    def _blanks(self, effect: TwistEffect) -> dict[str, object]:
        """All that the words of a recipe may name."""
        return {
            "amount": effect.amount,
            "turns": counted(effect.amount, "turn"),
            "figures": self._figures(effect),
            "lasting": " until a fight ends" if effect.on in ("heroes", "hero") else "",
            "gift": Found(effect.item, effect.gold) if effect.item else "nothing",
            "room": effect.room,
            "locked": "unlocked" if self._has_ended else "locked until then",
            "traps": _those_of("traps", effect.room),
            "secret_doors": _those_of("secret doors", effect.room),
            "wanderers": self._summoned(effect.amount),
            "appear": "appears" if effect.amount == 1 else "appear",
            "where": "at the stairs" if effect.on == "stairs" else "here",
        }

    def _summoned(self, count: int) -> str:
        wandering = self._quest.scenario.wandering
        if wandering and count == 1:
            return indefinite(wandering)
        name = wandering.name if wandering else "wandering monster"
        return with_article(name) if count == 1 else counted(count, name)

    def _figures(self, effect: TwistEffect) -> str:
        villain = self._quest.scenario.villain
        match effect.on:
            case "heroes":
                return "each hero"
            case "monsters" if effect.room in ("", self._area):
                return "each monster here"
            case "monsters":
                return f"each monster of room {effect.room}"
            case "keeper" if effect.does != "give":
                return self._keeper or "no monster"
            case "villain" if effect.does != "give":
                return villain.name if villain else "no villain"
        if effect.does == "heal":
            return "the worst hurt hero"
        return "the searcher" if self._twist.when == "searched" else "one hero"


def with_lapses(label: str, quest: Quest, later: Quest) -> str:
    """An action's label, and a sentence for each twist that keeps its roll but loses its note."""
    placed = {source_of(id) for id in later.rolled.notes}
    for note in quest.rolled.twists:
        address = source_of(note.id)
        if address in later.tree.rolls and address not in placed:
            label = f"{label.removesuffix('.')}. Twist {note.mark} lapses: it has no place now"
    return label
