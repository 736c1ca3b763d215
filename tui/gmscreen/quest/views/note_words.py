"""A note in words for the GM. Those of a twist name the figures that it means in this quest."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from gmscreen.base.words import Fact, counted, listed, sentence, with_article
from gmscreen.heroes.finds import Found
from gmscreen.quest.play.figures import name_of
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import in_view_from
from gmscreen.quest.scenario.parts import Note, Piece, indefinite
from gmscreen.quest.scenario.roles import keeper_of, monsters_in, monsters_meant
from gmscreen.quest.scenario.twists import ON_FIGURES, RECIPES, Twist, TwistEffect
from gmscreen.rolling.tree import source_of

_AT_THE_START = "at the start"
_WHO_SETS_OFF = {"searched": "the searcher", "wounded": "the attacker", "slain": "the slayer"}


def note_label(quest: Quest, note: Note) -> str:
    """Such as "Note A" or "Note A, on a search"."""
    name = f"Note {note.mark}".strip()
    if note.twist:
        return f"{name}, {note_moment(quest, note)}"
    return f"{name}, on a search" if note.when == "searched" else name


def note_moment(quest: Quest, note: Note) -> str:
    """When it comes up, such as "when Orc 2 is slain" or "due in round 5"."""
    return _Wording(quest, note, note.twist).moment() if note.twist else f"when {note.when}"


def note_readings(quest: Quest, note: Note) -> list[Fact]:
    """What is read aloud for it, each under when to read it."""
    twist = note.twist
    if twist is None:
        readings = [("Read", note.say)]
    elif twist.after:
        begins = _Wording(quest, note, twist).trigger()
        ends = f"{counted(twist.after, 'round')} later"
        readings = [(f"Read {begins}", twist.omen), (f"Read {ends}", note.say)]
    else:
        happens = "Read when it happens" if twist.omen else "Read"
        readings = [("Read on first sight", twist.omen), (happens, note.say)]
    return [(label, words) for label, words in readings if words]


def comes_at_the_start(quest: Quest, note: Note) -> bool:
    """Whether its twist is set off before the heroes have moved."""
    return note.twist is not None and _Wording(quest, note, note.twist).trigger() == _AT_THE_START


def note_rules(quest: Quest, note: Note) -> str:
    """What the console does about it."""
    return _Wording(quest, note, note.twist).rules() if note.twist else ""


def note_words(quest: Quest, note: Note) -> str:
    """All that the GM is told of it."""
    rules = note_rules(quest, note)
    stop = "." if rules and note.text[-1:].isalnum() else ""
    return f"{note.text}{stop} {rules}".strip()


def _those_of(things: str, room: str) -> str:
    return f"the {things} of room {room}" if room else f"all {things}"


def _more_dice(change: int) -> str:
    if change < 0:
        return counted(-change, "die") + " fewer"
    return counted(change, "extra die")


def _joined(predicates: Iterable[str]) -> str:
    """Such as "loses 1 Body and 1 turn": a verb is not said twice running."""
    parts = (predicate.partition(" ") for predicate in predicates)
    return listed(
        f"{verb} {listed(rest for _, _, rest in alike)}"
        for verb, alike in groupby(parts, lambda part: part[0])
    )


class _Wording:
    def __init__(self, quest: Quest, note: Note, twist: Twist) -> None:
        self._quest = quest
        self._twist = twist
        self._note = note
        self._mark = note.mark or "the note"
        self._area = quest.board.area[note.squares[0]] if note.squares else ""
        self._keeper = keeper_of(quest.board, quest.scenario, note) if note.squares else None

    def _called(self, monster: Piece) -> str:
        """Its name in play, or else what tells it from others like it on the map."""
        name = name_of(self._quest, monster)
        if name != monster.name or monster.has_own_name:
            return name
        company = [one.name for one in monsters_in(self._quest.scenario, monster.area)]
        return f"the {name} beside {self._mark}" if company.count(name) > 1 else f"the {name}"

    def moment(self) -> str:
        play, id = self._quest.play, self._note.id
        if id in play.twists_ended:
            return "now over"
        if id in play.twists_due:
            return f"due in round {play.twists_due[id]}"
        after = self._twist.after
        if not after:
            return self.trigger()
        return f"{self.trigger()}, after {counted(after, 'round')}"

    def trigger(self) -> str:
        match self._twist.when:
            case "searched":
                return "on a search for treasure"
            case "wounded" if self._keeper:
                return f"when {self._called(self._keeper)} is first wounded"
            case "slain" if self._keeper:
                return f"when {self._called(self._keeper)} is slain"
            case "cleared" | "wounded" | "slain" if monsters_in(self._quest.scenario, self._area):
                return "once no monster is left here"
        return _AT_THE_START if self._is_seen_from_the_start() else "when revealed"

    def _is_seen_from_the_start(self) -> bool:
        board, scenario = self._quest.board, self._quest.scenario
        if scenario.start is None or scenario.start.area != self._area:
            return False
        return self._note.squares[0] in in_view_from(board, scenario, scenario.start.squares[0])

    def rules(self) -> str:
        effects = self._effects()
        clauses = [
            f"{subject} {self._predicates(list(alike))}"
            for subject, alike in groupby(effects, self._subject)
        ]
        if not clauses:
            return ""
        return f"{sentence(', and '.join(clauses))}. {self._way_to_stop(effects)}".strip()

    def _effects(self) -> list[TwistEffect]:
        """Those that touch anyone in this quest. A gift that is given twice is named once."""
        effects: list[TwistEffect] = []
        for effect in self._twist.effects:
            is_idle = self._monsters(effect) == []
            is_repeat = effect.does == "give" and effect in effects
            if not is_idle and not is_repeat:
                effects.append(effect)
        return effects

    def _monsters(self, effect: TwistEffect) -> list[Piece] | None:
        """Those that an effect is on, or None if it is no effect on monsters."""
        is_on_monsters = effect.on in ("keeper", "villain", "monsters")
        if effect.does not in ON_FIGURES or not is_on_monsters or not self._note.squares:
            return None
        return monsters_meant(self._quest.board, self._quest.scenario, self._note, effect)

    def _way_to_stop(self, effects: Sequence[TwistEffect]) -> str:
        """It goes without saying that nothing more happens to a keeper who is slain."""
        if not self._twist.can_be_stopped or self._keeper is None:
            return ""
        kinds = {effect.does for effect in effects if self._monsters(effect) != [self._keeper]}
        slaying = f"Slaying {self._called(self._keeper)} before then"
        if "unlock" not in kinds:
            return f"{slaying} prevents this." if kinds else ""
        if len(kinds) == 1:
            return f"{slaying} unlocks it at once."
        return f"{slaying} unlocks the room, and prevents the rest."

    def _predicates(self, effects: Sequence[TwistEffect]) -> str:
        """What is said of one subject. Changes to dice come last, with how long they hold."""
        on_dice = [effect for effect in effects if effect.does in ("attack", "defend")]
        others = [effect for effect in effects if effect not in on_dice]
        words = _joined(map(self._predicate, [*others, *on_dice]))
        if not on_dice:
            return words
        lasting = "for one fight" if on_dice[0].on in ("heroes", "hero") else "from then on"
        return f"{words} {lasting}"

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
            "dice": _more_dice(effect.amount),
            "gift": self._gift(effect),
            "room": effect.room,
            "traps": _those_of("traps", effect.room),
            "secret_doors": _those_of("secret doors", effect.room),
            "wanderers": self._summoned(effect.amount),
            "appear": "appears" if effect.amount == 1 else "appear",
            "where": "at the stairs" if effect.on == "stairs" else "here",
        }

    def _gift(self, effect: TwistEffect) -> str:
        if effect.item is None:
            return "nothing"
        name, count = str(Found(effect.item, effect.gold)), self._twist.effects.count(effect)
        if count > 1:
            return counted(count, name)
        return with_article(name) if effect.item.use else name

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
                return f"each {'other ' if self._twist.when == 'slain' else ''}monster here"
            case "monsters":
                return f"each monster of room {effect.room}"
            case "keeper" if effect.does != "give":
                return self._called(self._keeper) if self._keeper else "its keeper"
            case "villain" if effect.does != "give":
                return villain.name if villain else "the villain"
        if effect.does == "heal":
            return "the worst hurt hero"
        return "one hero" if self._twist.after else _WHO_SETS_OFF.get(self._twist.when, "one hero")


def with_lapses(label: str, quest: Quest, later: Quest) -> str:
    """An action's label, and a sentence for each twist that keeps its roll but loses its note."""
    placed = {source_of(id) for id in later.rolled.notes}
    for note in quest.rolled.twists:
        address = source_of(note.id)
        if address in later.tree.rolls and address not in placed:
            label = f"{label.removesuffix('.')}. Twist {note.mark} lapses: it has no place now"
    return label
