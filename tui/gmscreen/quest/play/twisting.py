"""Running twists at the table. Whatever a deed sets off becomes part of that deed."""

from collections.abc import Sequence

from gmscreen.base.words import counted, listed, tallied
from gmscreen.heroes.finds import Found
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play import exploring, rounds
from gmscreen.quest.play.belongings import gaining, with_gains_readied
from gmscreen.quest.play.conditions import Condition, longer_delay
from gmscreen.quest.play.doing import Doing
from gmscreen.quest.play.events import (
    Attempt,
    ConditionsSet,
    Deed,
    Discovered,
    MonsterArrived,
    Outcome,
    PieceRemoved,
    Strike,
    TwistBegun,
    TwistEnded,
)
from gmscreen.quest.play.figures import living_monsters, name_of
from gmscreen.quest.play.newcomers import arriving
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure, full_body
from gmscreen.quest.play.wounds import healing, hurting
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.scenario.roles import doors_meant, keeper_of, monsters_meant, traps_meant
from gmscreen.quest.scenario.twists import Effect, Twist


def run_twists(doing: Doing) -> None:
    """Go on with all that a deed sets off. That may begin or end a fight, and so set off more."""
    quest = doing.before
    pending = [note for note in quest.scenario.twists if note.id not in quest.play.twists_ended]
    foretold: set[str] = set()
    while pending:
        before, was_fighting = doing.deed, rounds.is_fighting(doing.now)
        for note in pending:
            running = _Running(quest, doing.deed, note)
            if note.id not in foretold and running.foretell():
                foretold.add(note.id)
            running.advance()
            doing.deed = running.deed
        if doing.deed is before:
            break
        rounds.keep_time(doing, was_fighting)


class _Running:
    """One twist, within one deed."""

    def __init__(self, quest: Quest, deed: Deed, note: Note) -> None:
        assert note.twist is not None, "only notes with a twist are run"
        self.deed = deed
        self._before = quest
        self._note = note
        self._twist: Twist = note.twist
        self._square = note.squares[0]
        self._keeper = keeper_of(quest.board, quest.scenario, note)

    @property
    def _now(self) -> Quest:
        return self._before.during(self.deed)

    def _add(self, text: str, *outcomes: Outcome) -> None:
        self.deed = self.deed.plus(text, *outcomes)

    def _read(self, words: str) -> None:
        self.deed = self.deed.but(say=f"{self.deed.say} {words}".strip())

    def foretell(self) -> bool:
        """Read the omen of a twist that has no wait, if the deed reveals its place."""
        if self._twist.after or not self._twist.omen or self._square in self._before.play.revealed:
            return False
        if self._square not in self._now.play.revealed:
            return False
        self._read(self._twist.omen)
        return True

    def advance(self) -> None:
        """Set it off, stop it, or let it happen, as is due."""
        now = self._now
        play, id = now.play, self._note.id
        if id in play.twists_ended or self._square not in play.revealed:
            return
        due = play.twists_due.get(id)
        if due is None and not self._is_set_off(now):
            return
        if self._twist.can_be_stopped and self._keeper and not _stands(now, self._keeper):
            self._add("", TwistEnded(note=id, happened=False))
        elif due is None and self._twist.after:
            self._add("", TwistBegun(note=id, due=play.round + self._twist.after))
            self._read(self._twist.omen)
        elif play.round >= (due or 0):
            self._add("", TwistEnded(note=id))
            self._read(self._note.say)
            for effect in self._twist.effects:
                self._apply(effect)

    def _is_set_off(self, now: Quest) -> bool:
        area = now.board.area[self._square]
        keeper = self._keeper
        match self._twist.when:
            case "revealed":
                return True
            case "searched":
                return any(searched == area for searched, _ in now.play.searched)
            case "slain" if keeper:
                return not _stands(now, keeper)
            case "wounded" if keeper:
                return 0 < now.play.body(keeper) < full_body(keeper) - keeper.wounds
        return all(monster.area != area for monster in living_monsters(now))

    def _apply(self, effect: Effect) -> None:
        scenario, board = self._before.scenario, self._before.board
        match effect.does:
            case "open":
                self._open(effect)
            case "summon":
                self._summon(effect)
            case "show_traps":
                self._discover(self._armed_traps(effect))
            case "show_doors":
                doors = doors_meant(board, scenario, effect)
                self._discover([door.id for door in doors if door.secret])
            case "disarm":
                self._add("", *(PieceRemoved(piece=id) for id in self._armed_traps(effect)))
            case "unlock":
                pass  # A door is locked only until its twist has ended.
            case "attack" | "defend":
                self._modify(effect)
            case "delay":
                self._delay(effect)
            case _:
                for figure in self._figures(effect):
                    self._apply_to(effect, figure)

    def _armed_traps(self, effect: Effect) -> list[str]:
        now = self._now
        traps = traps_meant(now.scenario, effect)
        return [trap.id for trap in traps if trap.id not in now.play.spent]

    def _discover(self, ids: Sequence[str]) -> None:
        self._add("", Discovered(ids=tuple(sorted(ids))))

    def _open(self, effect: Effect) -> None:
        now = self._now
        for door in doors_meant(now.board, now.scenario, effect):
            hidden = [square for square in door.edge if square not in now.play.revealed]
            if len(hidden) == 1 and now.board.area[hidden[0]] == effect.room:
                opening = exploring.reveal(now, hidden[0], door.id)
                self._add(opening.text, Discovered(ids=(door.id,)), *opening.outcomes)
                self._read(opening.say)
                return

    def _summon(self, effect: Effect) -> None:
        scenario = self._before.scenario
        start = scenario.start
        if scenario.wandering is None or effect.amount < 1:
            return
        square = start.squares[0] if start and effect.on == "stairs" else self._square
        names = []
        for number in range(effect.amount):
            id = f"{self._note.id} {len(self._now.play.arrivals)}-{number}"
            monster = arriving(self._now, scenario.wandering.but(id=id), square)
            self._add("", MonsterArrived(monster=monster, waits=True))
            names.append(monster.name)
        place = " by the stairs" if effect.on == "stairs" else ""
        self._add(f"Put down {listed(tallied(names))}{place}.")

    def _figures(self, effect: Effect) -> Sequence[Figure]:
        now = self._now
        heroes = [hero for hero in now.play.heroes if now.play.body(hero)]
        if effect.on == "heroes":
            return heroes
        if effect.on == "hero" or effect.does == "give":
            return [self._one_of(heroes, effect)] if heroes else []
        monsters = monsters_meant(now.board, now.scenario, self._note, effect)
        return [monster for monster in monsters if _stands(now, monster)]

    def _one_of(self, heroes: Sequence[Hero], effect: Effect) -> Hero:
        play = self._now.play
        if effect.does == "heal":
            return max(heroes, key=lambda hero: hero.body - play.body(hero))
        match self.deed.attempt:
            case Attempt(hero=who) | Strike(attacker=who):
                for hero in heroes:
                    if hero.id == who:
                        return hero
        return max(heroes, key=play.body)

    def _apply_to(self, effect: Effect, figure: Figure) -> None:
        now = self._now
        is_met = _is_met(now, figure)
        name = name_of(now, figure)
        text = self.deed.text
        match effect.does:
            case "heal" if now.play.body(figure) < full_body(figure):
                self.deed = healing(self.deed, self._before, figure, max(effect.amount, 0))
            case "harm":
                # One who has not been met is never slain out of sight.
                most = effect.amount if is_met else min(effect.amount, now.play.body(figure) - 1)
                self.deed = hurting(self.deed, self._before, figure, max(most, 0))
            case "escape":
                self._add(f"{name} is gone.", PieceRemoved(piece=figure.id))
            case "give" if effect.item:
                gift = Found(effect.item, effect.gold)
                self._add(f"{name} gets {gift}.", *gaining([gift], figure.id))
                self.deed = with_gains_readied(self.deed, self._before.play)
        if not is_met:
            self.deed = self.deed.but(text=text)

    def _modify(self, effect: Effect) -> None:
        change = f"{effect.amount:+} {effect.does.title()}"
        modified = Condition(state="modified", name=change).but(**{str(effect.does): effect.amount})
        figures = self._figures(effect)
        for figure in figures:
            self._impose(figure, modified.but(lapses=isinstance(figure, Hero)))
        self._tell_of(figures, one=f"has {change}", several=f"each have {change}")

    def _delay(self, effect: Effect) -> None:
        figures = self._figures(effect)
        for figure in figures:
            earlier = self._now.play.conditions_of(figure, "delayed")
            self._impose(figure, longer_delay(earlier, effect.amount), in_place_of=earlier)
        turns = counted(effect.amount, "turn")
        self._tell_of(figures, one=f"loses {turns}", several=f"each lose {turns}")

    def _tell_of(self, figures: Sequence[Figure], one: str, several: str) -> None:
        """One sentence for all of those whom the heroes have met."""
        now = self._now
        names = [name_of(now, figure) for figure in figures if _is_met(now, figure)]
        if names:
            self._add(f"{listed(names)} {one if len(names) == 1 else several}.")

    def _impose(
        self, figure: Figure, condition: Condition, in_place_of: Sequence[Condition] = ()
    ) -> None:
        kept = (one for one in self._now.play.conditions_of(figure) if one not in in_place_of)
        self._add("", ConditionsSet(figure=figure.id, conditions=(*kept, condition)))


def _is_met(quest: Quest, figure: Figure) -> bool:
    return isinstance(figure, Hero) or figure in living_monsters(quest)


def _stands(quest: Quest, monster: Piece) -> bool:
    return quest.play.body(monster) > 0 and monster.id not in quest.play.spent
