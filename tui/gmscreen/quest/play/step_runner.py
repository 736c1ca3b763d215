"""The table's interpreter of steps: what a card or a twist does, one step at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from gmscreen.base.words import counted, listed, tallied
from gmscreen.catalog.entries import Equipment
from gmscreen.heroes.finds import Found
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Square
from gmscreen.quest.play import exploring
from gmscreen.quest.play.attacks import blow
from gmscreen.quest.play.belongings import gaining, with_gains_readied
from gmscreen.quest.play.conditions import Condition, State, longer_delay
from gmscreen.quest.play.deed_in_progress import DeedInProgress
from gmscreen.quest.play.events import CardSpent, Discovered, ItemLost, MonsterArrived, PieceRemoved
from gmscreen.quest.play.figures import living_monsters
from gmscreen.quest.play.newcomers import arriving
from gmscreen.quest.play.rounds import next_turn, passes_mind_roll
from gmscreen.quest.play.state import Figure, full_body
from gmscreen.quest.play.usables import Usable, options_of, why_in_vain
from gmscreen.quest.scenario.changing import monster_of
from gmscreen.quest.scenario.parts import Piece
from gmscreen.quest.scenario.roles import doors_meant, traps_meant
from gmscreen.rules import durations
from gmscreen.rules.blows import damage_after_save
from gmscreen.rules.effect_steps import ON_PLACES, EffectStep, Verb


def read_aloud(doing: DeedInProgress, words: str) -> None:
    """Go on with what the GM reads to the players."""
    doing.deed = doing.deed.but(say=f"{doing.deed.say} {words}".strip())


def _unknown(step: EffectStep) -> NoReturn:
    raise NotImplementedError(f"The table does not know the step {step.verb!r}.")


@dataclass(frozen=True)
class StepRunner:
    """Runs steps within a deed. Those who come arrive at the `square`.

    A card has a `user`, and the `option` that was chosen for it. A twist has none, but may have a
    `room` and a `gift`. `source` tells one step of one card from all others.
    """

    doing: DeedInProgress
    square: Square
    source: str
    user: Figure | None = None
    usable: Usable | None = None
    option: str = ""
    room: str = ""
    gift: Found | None = None

    def run(self, step: EffectStep, figures: Sequence[Figure]) -> None:
        """One step, on some figures or on its place. Nothing is told of those not yet met."""
        doing = self.doing
        if step.verb in ON_PLACES:
            self._on_place(step)
            return
        doing.add(step.text)
        changed = []
        for figure in figures:
            is_met, told = self._is_met(figure), doing.deed.text
            if self._takes_hold(step, figure):
                self._on_figure(step, figure)
                changed += [doing.name(figure)] if is_met else []
            if not is_met:
                doing.deed = doing.deed.but(text=told)
        if changed:
            self._tell_at_once(step, changed)

    def _is_met(self, figure: Figure) -> bool:
        if self.user or isinstance(figure, Hero):
            return True
        return figure in living_monsters(self.doing.now)

    def _takes_hold(self, step: EffectStep, figure: Figure) -> bool:
        doing, name = self.doing, self.doing.name(figure)
        why = why_in_vain(doing.now, step, figure)
        if why:
            if self.usable and not self.usable.hits_many:
                doing.object(f"{name} {why}.")
            doing.add(f"It does nothing to {name}.")
            return False
        if step.resist and passes_mind_roll(doing, figure, step.resist):
            doing.add(f"{name} resists.")
            return False
        return True

    def _on_figure(self, step: EffectStep, figure: Figure) -> None:
        doing, name = self.doing, self.doing.name(figure)
        user = self.user or figure
        match step.verb:
            case Verb.HARM:
                self._harm(step, figure)
            case Verb.HEAL:
                rolled = doing.total(user, "heals", step.dice, step.sides) if step.dice else 0
                if self.user or doing.play.body(figure) < full_body(figure):
                    doing.heal(figure, step.amount + rolled)
            case Verb.DELAY:
                earlier = doing.play.conditions_of(figure, "delayed")
                delay = longer_delay(earlier, step.amount)
                if delay.turns:
                    self._impose(figure, delay, earlier)
            case Verb.SLEEP:
                doing.add(f"{name} falls asleep.")
                self._impose(figure, Condition(state="asleep", mind_target=step.amount))
            case Verb.STRIKE:
                doing.add("It strikes:")
                blow(doing, user, figure, step.amount)
            case Verb.EXTRA_ATTACK:
                doing.add(f"{doing.name(user)} gets {counted(step.amount, 'more attack')}.")
                for _ in range(step.amount):
                    doing.impose(user, Condition(state="extra_attack"))
            case Verb.MODIFY:
                self._modify(step, figure)
            case Verb.FRIGHTEN:
                self._enthral(figure, "afraid")
            case Verb.COMMAND:
                self._enthral(figure, "commanded")
            case Verb.SUMMON:
                self._summon(step, user)
            case Verb.RUIN:
                self._ruin(step, figure)
            case Verb.REVIVE:
                doing.heal(figure, full_body(figure))
            case Verb.RECALL:
                id, spell = self._chosen(step, figure)
                recalled = CardSpent(figure=figure.id, card=id, times=-1)
                doing.add(f"{spell} can be cast again.", recalled)
            case Verb.PIERCE:
                self._better_attack(figure, "unblockable")
            case Verb.REROLL:
                self._better_attack(figure, "lucky")
            case Verb.REMIND | Verb.VANISH:
                pass  # The GM moves the figures, as the step's text says.
            case Verb.ESCAPE:
                doing.add(f"{name} is gone.", PieceRemoved(piece=figure.id))
            case Verb.GIVE if self.gift:
                doing.add("", *gaining([self.gift], figure.id))
            case _:
                _unknown(step)

    def _on_place(self, step: EffectStep) -> None:
        doing, now = self.doing, self.doing.now
        traps = traps_meant(now.scenario, self.room)
        armed = [trap.id for trap in traps if trap.id not in now.play.spent]
        match step.verb:
            case Verb.UNLOCK:
                pass  # A door is locked only until its twist has ended.
            case Verb.OPEN:
                self._open()
            case Verb.WANDER:
                self._call_wanderers(step.amount)
            case Verb.SHOW_TRAPS:
                doing.add("", Discovered(ids=tuple(sorted(armed))))
            case Verb.SHOW_DOORS:
                doors = doors_meant(now.board, now.scenario, self.room)
                secret = sorted(door.id for door in doors if door.secret)
                doing.add("", Discovered(ids=tuple(secret)))
            case Verb.DISARM:
                doing.add("", *(PieceRemoved(piece=id) for id in armed))
            case _:
                _unknown(step)

    def _tell_at_once(self, step: EffectStep, names: Sequence[str]) -> None:
        """One sentence for all, of the steps that do the same to each."""
        who, are_many = listed(names), len(names) > 1
        if step.verb == Verb.DELAY and step.amount:
            turns = "a turn" if step.amount == 1 else f"{step.amount} turns"
            self.doing.add(f"{who} {'each lose' if are_many else 'loses'} {turns}.")
        elif step.verb == Verb.GIVE:
            self.doing.add(f"{'Each hero' if are_many else who} gets {self.gift}.")
            self.doing.deed = with_gains_readied(self.doing.deed, self.doing.before.play)
        elif step.verb == Verb.MODIFY and not self.usable:
            self.doing.add(f"{who} {'each have' if are_many else 'has'} {_change(step)}.")
        elif step.verb == Verb.MODIFY and self.usable and not step.text:
            self.doing.add(self.usable.card.description)

    def _impose(
        self, figure: Figure, condition: Condition, ended: Sequence[Condition] = ()
    ) -> None:
        """Put a condition in force, in place of some that have `ended`."""
        play = self.doing.play
        condition = condition.but(since=next_turn(play, figure, self.user))
        if self.usable:
            condition = condition.but(name=self.usable.card.name)
        kept = (one for one in play.conditions_of(figure) if one not in ended)
        self.doing.set_conditions(figure, [*kept, condition])

    def _harm(self, step: EffectStep, figure: Figure) -> None:
        doing = self.doing
        saves = 0
        if step.symbol and step.dice:
            saves = doing.count(figure, "saves", step.dice, step.symbol)
            doing.add(f"{doing.name(figure)} saves {saves or 'nothing'}.")
        damage = damage_after_save(step.amount, saves)
        if not self._is_met(figure):  # It is never slain out of sight.
            damage = min(damage, doing.play.body(figure) - 1)
        doing.hurt(figure, damage, self.user)

    def _modify(self, step: EffectStep, figure: Figure) -> None:
        in_force = self.doing.play.conditions_of(figure)
        renewed = [
            one for one in in_force if durations.renews(one.source == self.source, step.stacks)
        ]
        modified = Condition(
            state="modified",
            name=_change(step),
            source=self.source,
            attack=step.attack,
            defend=step.defense,
            ending=step.ending,
            turns=step.turns,
            lapses=step.lapses,
        )
        self._impose(figure, modified, renewed)

    def _enthral(self, figure: Figure, state: State) -> None:
        self.doing.add(f"{self.doing.name(figure)} is {state}.")
        self._impose(figure, Condition(state=state), self.doing.play.conditions_of(figure, state))

    def _better_attack(self, figure: Figure, state: State) -> None:
        """What a weapon gives is for that weapon alone."""
        card = self.usable.card if self.usable else None
        weapon = card.id if isinstance(card, Equipment) and card.is_weapon else ""
        self._impose(figure, Condition(state=state, source=weapon, ending=durations.NEXT_ATTACK))

    def _chosen(self, step: EffectStep, figure: Figure) -> tuple[str, str]:
        """The id and the name of the gear or the spell that it is done to."""
        options = options_of(self.doing.now, step, figure)
        id = self.option if self.option in options else next(iter(options))
        return id, options[id]

    def _ruin(self, step: EffectStep, figure: Figure) -> None:
        assert isinstance(figure, Hero), "only heroes have gear"
        id, name = self._chosen(step, figure)
        copies = (item for item in figure.inventory if item.id == id)
        item = max(copies, key=lambda item: item.readied)
        self.doing.add(f"The {name} is ruined.", ItemLost(holder=figure.id, item=item))

    def _summon(self, step: EffectStep, user: Figure) -> None:
        doing, catalog = self.doing, self.doing.catalog
        face = doing.total(user, "summons", 1)
        monsters = [
            monster_of(catalog.figure(kind), f"summoned {doing.deed.number}-{number}", "", catalog)
            for number, kind in enumerate(step.figures[face - 1], 1)
        ]
        doing.add(f"Put on the board around the caster: {self._bring(monsters)}.")

    def _call_wanderers(self, count: int) -> None:
        scenario = self.doing.before.scenario
        if scenario.wandering is None:
            return
        first = len(self.doing.play.arrivals)
        ids = (f"{self.source} {first + number}-{number}" for number in range(count))
        names = self._bring([scenario.wandering.but(id=id) for id in ids])
        is_by_stairs = scenario.start is not None and self.square in scenario.start.squares
        self.doing.add(f"Put down {names}{' by the stairs' if is_by_stairs else ''}.")

    def _bring(self, monsters: Sequence[Piece]) -> str:
        """Bring monsters on, and name them. A twist's wait for the monsters' turn."""
        for monster in monsters:
            arrived = arriving(self.doing.now, monster, self.square)
            self.doing.add("", MonsterArrived(monster=arrived, waits=self.user is None))
        return listed(tallied([monster.name for monster in monsters]))

    def _open(self) -> None:
        now = self.doing.now
        for door in doors_meant(now.board, now.scenario, self.room):
            hidden = [square for square in door.edge if square not in now.play.revealed]
            if len(hidden) == 1 and now.board.area[hidden[0]] == self.room:
                opening = exploring.reveal(now, hidden[0], door.id)
                self.doing.add(opening.text, Discovered(ids=(door.id,)), *opening.outcomes)
                read_aloud(self.doing, opening.say)
                return


def _change(step: EffectStep) -> str:
    changes = {"Attack": step.attack, "Defend": step.defense}
    return listed(f"{dice:+} {stat}" for stat, dice in changes.items() if dice) or "no change"
