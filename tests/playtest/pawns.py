"""What the referee remembers of each figure, from its sheet or its piece."""

from collections import Counter
from dataclasses import dataclass

from gmscreen.catalog.at_table import Bane
from gmscreen.catalog.effects import Armour, ExtraAttack, Modifier
from gmscreen.heroes.outfitting import is_worth_readying, readying, with_spares
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.state import full_body


@dataclass
class Turn:
    """`blows` is how many attacks have been made, and `extra_blows` how many potions added."""

    allowance: int | None = None
    steps: int = 0
    has_acted: bool = False
    move_is_over: bool = False
    is_over: bool = False
    blows: int = 0
    extra_blows: int = 0


class Pawn:
    def __init__(self, figure, body, play):
        self.figure = figure
        self.is_hero = isinstance(figure, Hero)
        self.body = body
        self.full_body = full_body(figure)
        self.square = None
        self.is_bound = False
        self.was_met = False
        self.is_gone = False
        self.blows_in_store = 0
        self.changes = []
        self.turn = Turn()
        self.weapon = None
        self.in_pit = False
        self.boosts = []
        self.passes = set()
        self.states = set()
        self.hand = Counter(f"spell {spell.id}" for spell in figure.spells)
        if self.is_hero:
            usable = (item for item in figure.inventory if item.use)
            self.hand.update(f"item {item.id} {item.form}".strip() for item in usable)
            self.hand.update(f"power {gear.id}" for gear in figure.gear)
        for (id, card), times in play.cast.items():
            if id == figure.id:
                self.hand.subtract({f"spell {card}": times, f"power {card}": times})

    @property
    def blows_a_turn(self):
        innate = (spell for spell in self.figure.spells if spell.type == "trait")
        effects = (effect for spell in innate for effect in spell.effects)
        return 1 + sum(effect.attacks for effect in effects if isinstance(effect, ExtraAttack))

    def banes(self, victim):
        gear = self.weapon.gear if self.weapon else None
        effects = gear.at_table.effects if gear else ()
        return [e for e in effects if isinstance(e, Bane) and e.trait in victim.figure.traits]

    def attack_dice(self, victim):
        dice = self._setting("set_attack_dice", self._bare_dice())
        dice += sum(bane.dice for bane in self.banes(victim))
        dice = self._pool(dice, "attack", "attack_bonus")
        return min(dice, 1) if "AFRAID" in self.states else dice

    def _pool(self, dice, does, field):
        bonus = sum(getattr(effect, field) for effect, _ in self.boosts)
        bonus += sum(change.amount for change in self.changes if change.does == does)
        return self._hampered(max(dice + bonus, 0))

    def lapse(self):
        """The fight is over."""
        self.changes = []
        self.boosts = [boost for boost in self.boosts if "lapses" not in boost[1].traits]
        self.wear_off("battle")
        self.states &= {"DELAYED"}
        self.in_pit = False

    def fall(self):
        """At 0 Body, nothing stays in force."""
        self.changes, self.boosts, self.states, self.in_pit = [], [], set(), False

    def _bare_dice(self):
        is_unarmed = self.is_hero and not (self.weapon and self.weapon.gear)
        return self.figure.unarmed if is_unarmed else self.figure.stats.attack

    @property
    def range(self):
        return self._setting("set_attack_range", 1)

    @property
    def weapon_traits(self):
        gear = self.weapon.gear if self.weapon else None
        return {*self.figure.traits, *(gear.traits if gear else ())}

    def _setting(self, kind, usual):
        effects = self.weapon.gear.effects if self.weapon and self.weapon.gear else ()
        return next((effect.value for effect in effects if effect.type == kind), usual)

    @property
    def defence_dice(self):
        if "ASLEEP" in self.states:
            return 0
        worn = (effect for gear in self.figure.gear for effect in gear.effects)
        dice = self.figure.stats.defense + sum(e.value for e in worn if isinstance(e, Armour))
        if self.is_hero:
            dice = self.figure.loadout.defense
        return self._pool(dice, "defend", "defense_bonus")

    def _hampered(self, dice):
        return dice - 1 if self.in_pit and dice > 1 else dice

    @property
    def moves(self):
        """The numbers of squares that a move can have."""
        worn = (effect for gear in self.figure.gear for effect in gear.effects)
        dice = min((e.value for e in worn if e.type == "set_movement_dice"), default=0)
        if self.is_hero:
            dice = self.figure.loadout.movement_dice
        dice = dice or self.figure.stats.movement_dice
        speed = 1
        for effect, _ in self.boosts:
            speed *= effect.move_multiplier
        if not dice:
            return [int((self.figure.stats.move or 0) * speed)]
        return range(int(dice * speed), int(6 * dice * speed) + 1)

    def boost(self, card):
        for effect in card.effects:
            if isinstance(effect, Modifier) and (effect, card) not in self.boosts:
                self.boosts.append((effect, card))
                if effect.ignore_blocking:
                    self.passes.add("through_figures")

    def leave(self):
        self.square = None
        self.is_gone = True
        self.in_pit = False
        self.states.clear()

    def wear_off(self, duration):
        self.boosts = [boost for boost in self.boosts if boost[0].duration != duration]

    def find(self, item):
        carrying = self.figure.gaining(item)
        self._become(readying(carrying, item) if is_worth_readying(self.figure, item) else carrying)

    def lose(self, item):
        self._become(with_spares(self.figure, self.figure.losing(item)))

    def _become(self, hero):
        self.hand.update(f"power {gear.id}" for gear in hero.gear if gear not in self.figure.gear)
        self.body += hero.body - self.full_body
        self.figure, self.full_body = hero, hero.body
