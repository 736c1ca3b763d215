"""Running twists at the table. Whatever a deed sets off becomes part of that deed."""

from collections.abc import Sequence

from gmscreen.heroes.finds import Found
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play import rounds
from gmscreen.quest.play.deed_in_progress import DeedInProgress
from gmscreen.quest.play.events import Attempt, Strike, TwistBegun, TwistEnded
from gmscreen.quest.play.figures import living_monsters
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure, full_body
from gmscreen.quest.play.step_runner import StepRunner, read_aloud
from gmscreen.quest.scenario.parts import Note, Piece
from gmscreen.quest.scenario.roles import keeper_of, monsters_meant
from gmscreen.quest.scenario.twists import Twist, TwistEffect


def run_twists(doing: DeedInProgress) -> None:
    """Go on with all that a deed sets off. That may begin or end a fight, and so set off more."""
    quest = doing.before
    pending = [note for note in quest.scenario.twists if note.id not in quest.play.twists_ended]
    foretold: set[str] = set()
    while pending:
        before, was_fighting = doing.deed, rounds.is_fighting(doing.now)
        for note in pending:
            running = _Running(doing, note)
            if note.id not in foretold and running.foretell():
                foretold.add(note.id)
            running.advance()
        if doing.deed is before:
            break
        rounds.keep_time(doing, was_fighting)


class _Running:
    """One twist, within one deed."""

    def __init__(self, doing: DeedInProgress, note: Note) -> None:
        assert note.twist is not None, "only notes with a twist are run"
        self._doing = doing
        self._before = quest = doing.before
        self._note = note
        self._twist: Twist = note.twist
        self._square = note.squares[0]
        self._keeper = keeper_of(quest.board, quest.scenario, note)

    def foretell(self) -> bool:
        """Read the omen of a twist that has no wait, if the deed reveals its place."""
        if self._twist.after or not self._twist.omen or self._square in self._before.play.revealed:
            return False
        if self._square not in self._doing.now.play.revealed:
            return False
        read_aloud(self._doing, self._twist.omen)
        return True

    def advance(self) -> None:
        """Set it off, stop it, or let it happen, as is due."""
        now = self._doing.now
        play, id = now.play, self._note.id
        if id in play.twists_ended or self._square not in play.revealed:
            return
        due = play.twists_due.get(id)
        if due is None and not self._is_set_off(now):
            return
        if self._twist.can_be_stopped and self._keeper and not _stands(now, self._keeper):
            self._doing.add("", TwistEnded(note=id, happened=False))
        elif due is None and self._twist.after:
            self._doing.add("", TwistBegun(note=id, due=play.round + self._twist.after))
            read_aloud(self._doing, self._twist.omen)
        elif play.round >= (due or 0):
            self._doing.add("", TwistEnded(note=id))
            read_aloud(self._doing, self._note.say)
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

    def _apply(self, effect: TwistEffect) -> None:
        start = self._before.scenario.start
        square = start.squares[0] if start and effect.on == "stairs" else self._square
        gift = Found(effect.item, effect.gold) if effect.item else None
        runner = StepRunner(self._doing, square, self._note.id, room=effect.room, gift=gift)
        for step in effect.steps:
            runner.run(step, self._figures(effect))

    def _figures(self, effect: TwistEffect) -> Sequence[Figure]:
        now = self._doing.now
        heroes = [hero for hero in now.play.heroes if now.play.body(hero)]
        if effect.on == "heroes":
            return heroes
        if effect.on == "hero" or effect.does == "give":
            return [self._one_of(heroes, effect)] if heroes else []
        monsters = monsters_meant(now.board, now.scenario, self._note, effect)
        return [monster for monster in monsters if _stands(now, monster)]

    def _one_of(self, heroes: Sequence[Hero], effect: TwistEffect) -> Hero:
        play = self._doing.now.play
        if effect.does == "heal":
            return max(heroes, key=lambda hero: hero.body - play.body(hero))
        match self._doing.deed.attempt:
            case Attempt(hero=who) | Strike(attacker=who):
                for hero in heroes:
                    if hero.id == who:
                        return hero
        return max(heroes, key=play.body)


def _stands(quest: Quest, monster: Piece) -> bool:
    return quest.play.body(monster) > 0 and monster.id not in quest.play.spent
