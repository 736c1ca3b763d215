"""What each effect of a card does to one figure at the table."""

from dataclasses import dataclass

from gmscreen.base.errors import GmError
from gmscreen.base.words import counted, listed, tallied
from gmscreen.catalog import at_table, effects
from gmscreen.catalog.entries import Ability, Equipment
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.attacks import blow
from gmscreen.quest.play.conditions import Condition, longer_delay
from gmscreen.quest.play.doing import Doing
from gmscreen.quest.play.events import CardSpent, ItemLost, MonsterArrived
from gmscreen.quest.play.figures import mind_of
from gmscreen.quest.play.newcomers import arriving
from gmscreen.quest.play.rounds import next_turn, passes_mind_roll
from gmscreen.quest.play.state import Figure, full_body
from gmscreen.quest.play.usables import Usable, options
from gmscreen.quest.scenario.editing import monster_of
from gmscreen.quest.scenario.parts import Piece
from gmscreen.rules import durations
from gmscreen.rules.blows import damage_after_save
from gmscreen.rules.mind import AWAKE, can_be_put_to_sleep


@dataclass(frozen=True)
class Casting:
    """One card on one of its targets."""

    doing: Doing
    user: Figure
    usable: Usable
    target: Figure
    option: str

    def apply(self) -> None:
        """Each effect in turn, for as long as the target stands."""
        card = self.usable.card
        was_standing = self.doing.play.body(self.target)
        for place, effect in enumerate(card.effects if isinstance(card, Ability) else ()):
            if self.doing.play.body(self.target) or not was_standing:
                self._effect(effect, f"{card.id} {place}")
        for power in card.at_table.powers:
            self._power(power)

    @property
    def _name(self) -> str:
        return self.doing.name(self.target)

    def _impose(self, condition: Condition) -> None:
        since = next_turn(self.doing.play, self.target, self.user)
        self.doing.impose(self.target, condition.but(name=self.usable.card.name, since=since))

    def _effect(self, effect: effects.Effect, source: str) -> None:
        doing = self.doing
        match effect:
            case effects.DirectDamage():
                self._burn(effect)
            case effects.Heal(amount=int(amount)):
                doing.heal(self.target, amount)
            case effects.Heal():
                doing.heal(self.target, doing.total(self.user, "heals", *effect.dice))
            case effects.MissTurns(turns=turns):
                self._delay(turns)
            case effects.Sleep(save_target=target):
                self._put_to_sleep(target)
            case effects.SpecialAttack(dice=dice):
                doing.add("It strikes:")
                blow(doing, self.user, self.target, dice)
            case effects.ExtraAttack(attacks=attacks):
                doing.add(f"{doing.name(self.user)} gets {counted(attacks, 'more attack')}.")
                for _ in range(attacks):
                    doing.impose(self.user, Condition(state="extra_attack"))
            case effects.Modifier():
                self._modify(effect, source)

    def _burn(self, effect: effects.DirectDamage) -> None:
        saves = 0
        if effect.save_symbol and effect.save_dice:
            saves = self.doing.count(self.target, "saves", effect.save_dice, effect.save_symbol)
            self.doing.add(f"{self._name} saves {saves or 'nothing'}.")
        self.doing.hurt(self.target, damage_after_save(effect.damage, saves), self.user)

    def _delay(self, turns: int) -> None:
        earlier = self.doing.play.conditions_of(self.target, "delayed")
        self.doing.lift(self.target, *earlier)
        delay = longer_delay(earlier, turns)
        if delay.turns:
            self.doing.add(f"{self._name} loses {'a turn' if turns == 1 else f'{turns} turns'}.")
            self._impose(delay)

    def _put_to_sleep(self, target: int) -> None:
        asleep = self.doing.play.conditions_of(self.target, "asleep")
        sleep = asleep[0].mind_target if asleep else AWAKE
        if not can_be_put_to_sleep(mind_of(self.target), sleep):
            reason = "is asleep already" if asleep else "has no Mind, and never sleeps"
            if not self.usable.hits_many:
                self.doing.object(f"{self._name} {reason}.")
            self.doing.add(f"It does nothing to {self._name}.")
        elif passes_mind_roll(self.doing, self.target, target):
            self.doing.add(f"{self._name} resists.")
        else:
            self.doing.add(f"{self._name} falls asleep.")
            self._impose(Condition(state="asleep", mind_target=target))

    def _modify(self, effect: effects.Modifier, source: str) -> None:
        in_force = self.doing.play.conditions_of(self.target)
        renewed = (
            one for one in in_force if durations.renews(one.source == source, effect.stacking)
        )
        self.doing.lift(self.target, *renewed)
        ending, turns = durations.ending_and_turns(effect.duration)
        self.doing.add(self.usable.card.description)
        self._impose(
            Condition(
                state="modified",
                source=source,
                attack=effect.attack_bonus,
                defend=effect.defense_bonus,
                ending=ending,
                turns=turns,
                lapses=self.usable.card.lapses(effect),
            )
        )

    def _power(self, power: at_table.Power) -> None:
        doing = self.doing
        match power:
            case at_table.Enthral(at_once=True) if passes_mind_roll(doing, self.target):
                doing.add(f"{self._name} resists.")
            case at_table.Enthral(state=state):
                doing.lift(self.target, *doing.play.conditions_of(self.target, state))
                doing.add(f"{self._name} is {state}.")
                self._impose(Condition(state=state))
            case at_table.Hold() if passes_mind_roll(doing, self.target):
                doing.add(f"{self._name} resists.")
            case at_table.Hold():
                self._delay(1)
            case at_table.Summon():
                self._summon(power)
            case at_table.Ruin():
                self._ruin()
            case at_table.Destroy(trait=trait) if trait in self.target.traits:
                doing.hurt(self.target, full_body(self.target), self.user)
            case at_table.Destroy(trait=trait):
                doing.object(f"{self._name} is not {trait}.")
                doing.add(f"It does nothing to {self._name}.")
            case at_table.Revive():
                doing.heal(self.target, full_body(self.target))
            case at_table.Recall():
                id, name = self._option("has cast no spell yet")
                doing.add(
                    f"{name} can be cast again.",
                    CardSpent(figure=self.target.id, card=id, times=-1),
                )
            case at_table.Edge(state=edge):
                card = self.usable.card
                weapon = card.id if isinstance(card, Equipment) and card.is_weapon else ""
                self._impose(Condition(state=edge, source=weapon, ending=durations.NEXT_ATTACK))
            case at_table.Reminder(text=text, next_move=next_move):
                doing.add(text)
                if next_move:
                    self._impose(Condition(state="modified", ending=durations.NEXT_MOVE))

    def _option(self, lack: str) -> tuple[str, str]:
        choices = options(self.doing.now, self.usable, self.target)
        if not choices:
            raise GmError(f"{self._name} {lack}.")
        id = self.option if self.option in choices else next(iter(choices))
        return id, choices[id]

    def _ruin(self) -> None:
        id, name = self._option("has nothing that it could ruin")
        assert isinstance(self.target, Hero), "only heroes have gear"
        item = max(
            (item for item in self.target.inventory if item.id == id), key=lambda item: item.readied
        )
        self.doing.add(f"The {name} is ruined.", ItemLost(holder=self.target.id, item=item))

    def _summon(self, power: at_table.Summon) -> None:
        doing = self.doing
        face = doing.total(self.user, "summons", 1)
        squares = self.user.squares if isinstance(self.user, Piece) else ()
        square = squares[0] if squares else doing.play.here or (0, 0)
        names = []
        for number, figure in enumerate(power.figures_on(face), 1):
            id = f"summoned {doing.deed.number}-{number}"
            monster = monster_of(doing.catalog.figure(figure), id, "", doing.catalog)
            doing.add("", MonsterArrived(monster=arriving(doing.now, monster, square)))
            names.append(monster.name)
        doing.add(f"Put on the board around the caster: {listed(tallied(names))}.")
