"""What the referee knows of a quest's twists: when each may happen, and what it may do."""

from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.scenario.roles import doors_locked_by, keeper_of, monsters_meant

_CAUSES = {
    Event.OPENED: {"open"},
    Event.REVEALED: {"open"},
    Event.GOAL_MET: {"open", "harm"},
    Event.PLACED: {"open", "summon"},
    Event.HEALED: {"heal"},
    Event.WOUNDED: {"harm"},
    Event.DIED: {"harm"},
    Event.AFFLICTED: {"delay"},
    Event.ESCAPED: {"escape"},
    Event.FOUND_CARD: {"give"},
    Event.FOUND_GEAR: {"give"},
    Event.FOUND_TRAP: {"show_traps"},
    Event.FOUND_DOOR: {"show_doors"},
    Event.DISARMED: {"disarm"},
}
"""The effects that can lead to each event."""


class Plot:
    """`happening` is the note whose twist is under way, and `first_due` each one's first round."""

    def __init__(self, referee):
        self._referee = referee
        quest = referee.setup.quest
        self._board, self._scenario, play = quest.board, quest.scenario, quest.play
        self.pending = [note for note in self._scenario.twists if note.id not in play.twists_ended]
        self.first_due = dict(play.twists_due)
        self.happening = self._chosen = None
        self._keepers = {
            note.id: keeper_of(self._board, self._scenario, note) for note in self.pending
        }

    def _keeper(self, note):
        piece = self._keepers[note.id]
        return self._referee.pawns.get(piece.id) if piece else None

    def watch(self):
        """Start the clock of each twist whose trigger now holds."""
        for note in self.pending:
            is_seen = note.squares[0] in self._referee.floor.seen
            if is_seen and note.id not in self.first_due and self._is_set_off(note):
                self.first_due[note.id] = self._referee.clock + note.twist.after

    def _is_set_off(self, note):
        referee, keeper, when = self._referee, self._keeper(note), note.twist.when
        if when == "revealed":
            return True
        if when == "searched":
            return self._board.area[note.squares[0]] in {area for area, _ in referee.looted}
        if when == "cleared" or keeper is None:
            area = self._board.area[note.squares[0]]
            dwellers = (one.figure for one in referee.monsters())
            return all(one.area != area or one.id.startswith("newcomer") for one in dwellers)
        return keeper.is_gone if when == "slain" else keeper.body < keeper.full_body

    def _is_stopped(self, note):
        keeper = self._keeper(note)
        return note.twist.can_be_stopped and keeper is not None and keeper.is_gone

    def is_locked(self, door):
        holding = (note for note in self.pending if not self._is_stopped(note))
        return any(door.id in doors_locked_by(self._board, self._scenario, one) for one in holding)

    def begin(self, note):
        referee = self._referee
        self.watch()
        referee.require(note in self.pending, "twist twice")
        referee.require(self.first_due.get(note.id, 10**9) <= referee.clock, "twist too soon")
        referee.require(not self._is_stopped(note), "twist was stopped")
        self.pending = [other for other in self.pending if other is not note]
        self.happening = note
        heroes = self._heroes()
        fittest = max(heroes, key=lambda pawn: pawn.body, default=None)
        self._chosen = referee.doer if referee.doer in heroes else fittest
        for effect in note.twist.effects:
            if effect.does in ("attack", "defend"):
                for pawn in self._meant(effect):
                    pawn.changes.append(effect)

    def _heroes(self):
        standing = self._referee.standing()
        return [pawn for pawn in standing if pawn.is_hero and pawn.body and not pawn.is_bound]

    def _meant(self, effect):
        referee = self._referee
        heroes = self._heroes()
        if effect.on == "heroes" or (effect.on, effect.does) == ("hero", "heal"):
            return heroes
        if effect.on == "hero":
            return [self._chosen] if self._chosen else []
        pieces = monsters_meant(self._board, self._scenario, self.happening, effect)
        return [referee.pawns[piece.id] for piece in pieces if piece.id in referee.pawns]

    def judge(self, pawn, move):
        """One of the events between a twist's beginning and its end."""
        referee = self._referee
        kinds = _CAUSES.get(move.event, ())
        effects = [effect for effect in self.happening.twist.effects if effect.does in kinds]
        referee.require(effects, "not the twist's doing")
        if not effects:
            return
        if move.event in (Event.WOUNDED, Event.HEALED, Event.AFFLICTED, Event.ESCAPED):
            effects = [effect for effect in effects if pawn in self._meant(effect)]
            referee.require(effects, "twist on another")
        if move.event in (Event.WOUNDED, Event.HEALED):
            is_within = any(move.numbers[0] <= effect.amount for effect in effects)
            referee.require(is_within, "twist's amount")
