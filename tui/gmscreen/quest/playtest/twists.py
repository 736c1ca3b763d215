"""Twists in the kernel's terms."""

from collections.abc import Mapping
from typing import Any

from gmscreen.compiling.records import set_fields
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import full_body
from gmscreen.quest.playtest.cards import Cards, is_played
from gmscreen.quest.playtest.ground import Ground, refuse_over
from gmscreen.quest.playtest.kernel.layout import MAX_TWISTS, NONE, UNSEEN, On, When
from gmscreen.quest.scenario.parts import Note
from gmscreen.quest.scenario.roles import keeper_of, monsters_meant
from gmscreen.quest.scenario.twists import TwistEffect
from gmscreen.rules.effect_steps import ON_PLACES, EffectStep, Verb

_EVERYWHERE = -1


def pending_twists(quest: Quest) -> list[Note]:
    """The twists that can still happen, in the order of their numbers."""
    notes = [note for note in quest.scenario.twists if note.id not in quest.play.twists_ended]
    notes = [note for note in notes if not _is_too_late(quest, note)]
    refuse_over(len(notes), MAX_TWISTS, "twists")
    return notes


def _is_too_late(quest: Quest, note: Note) -> bool:
    """Whether it needs a keeper who is gone."""
    keeper = keeper_of(quest.board, quest.scenario, note)
    if keeper is None or (quest.play.body(keeper) and keeper.id not in quest.play.spent):
        return False
    return note.twist is not None and (note.twist.can_be_stopped or note.twist.when == "wounded")


class TwistWriter:
    """`numbers` are those of the living monsters, by id."""

    def __init__(
        self, game: Any, quest: Quest, ground: Ground, cards: Cards, numbers: Mapping[str, int]
    ) -> None:
        self._game = game
        self._quest = quest
        self._ground = ground
        self._cards = cards
        self._numbers = numbers

    def write(self, number: int, note: Note) -> None:
        """Write one twist into the game."""
        twist, quest = note.twist, self._quest
        assert twist is not None, "only notes with a twist are written"
        keeper = keeper_of(quest.board, quest.scenario, note)
        keepers_number = self._numbers.get(keeper.id, NONE) if keeper else NONE
        when = When[twist.when.upper()]
        if keepers_number == NONE and when in (When.WOUNDED, When.SLAIN):
            when = When.REVEALED if keeper and keeper.stats else When.CLEARED
        start = self._cards.step_count
        for effect in twist.effects:
            for step in filter(is_played, effect.steps):
                aim = self._aim(note, effect, step)
                if aim:
                    self._cards.add_step(step, **aim)
        set_fields(
            self._game["twists"][number],
            when=when,
            after=twist.after,
            can_be_stopped=twist.can_be_stopped and keepers_number != NONE,
            keeper=keepers_number,
            keepers_body=full_body(keeper) - keeper.wounds if keeper else 0,
            cell=self._ground.cell(note.squares[0]),
            area=self._ground.zones_in([quest.board.area[note.squares[0]]]),
            start=start,
            end=self._cards.step_count,
        )
        first = self._game["first_play"]
        first["twists"] |= 1 << number
        if note.id in quest.play.twists_due:
            first["due"][number] = quest.play.twists_due[note.id]

    def _aim(self, note: Note, effect: TwistEffect, step: EffectStep) -> dict[str, int]:
        """The fields that say what a step is on, or none if it could do nothing."""
        if step.verb == Verb.WANDER:
            return self._summons(note, effect)
        if step.verb == Verb.GIVE:
            return self._gift(effect)
        if step.verb in ON_PLACES:
            return {"zones": self._ground.zones_in([effect.room]) if effect.room else _EVERYWHERE}
        return self._whom(note, effect)

    def _summons(self, note: Note, effect: TwistEffect) -> dict[str, int]:
        if self._game["wanderer"] == NONE:
            return {}
        square = note.squares[0]
        start = self._quest.scenario.start
        if start and effect.on == "stairs":
            square = start.squares[0]
            if self._ground.has(square, UNSEEN):
                return {}  # A room that is played alone is out of touch with the stairs.
        return {"subject": self._ground.cell(square)}

    def _gift(self, effect: TwistEffect) -> dict[str, int]:
        card = self._cards.find_number(effect.item) if effect.item else None
        if card is None:
            return {}
        whom = On.HEROES if effect.on == "heroes" else On.HERO
        return {"amount": card, "on": whom}

    def _whom(self, note: Note, effect: TwistEffect) -> dict[str, int]:
        quest = self._quest
        match effect.on:
            case "heroes":
                return {"on": On.HEROES}
            case "hero":
                return {"on": On.WORST_HURT if effect.does == "heal" else On.HERO}
            case "monsters":
                area = effect.room or quest.board.area[note.squares[0]]
                return {"on": On.ZONES, "zones": self._ground.zones_in([area])}
        meant = monsters_meant(quest.board, quest.scenario, note, effect)
        number = self._numbers.get(meant[0].id, NONE) if meant else NONE
        return {"on": On.MONSTER, "subject": number}
