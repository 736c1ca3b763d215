"""What a figure can cast or use, and on whom."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from gmscreen.base.errors import GmError
from gmscreen.catalog.at_table import Aim
from gmscreen.catalog.card_words import gist
from gmscreen.catalog.entries import Ability, Entry
from gmscreen.heroes.items import Item
from gmscreen.heroes.sheet import Hero
from gmscreen.quest.play.conditions import State
from gmscreen.quest.play.events import (
    HeroJoined,
    HeroSeated,
    ItemGained,
    PartyChosen,
    PartyGathered,
)
from gmscreen.quest.play.figures import (
    innate_attacks,
    living_monsters,
    mind_of,
    name_of,
    spells_left,
)
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.state import Figure
from gmscreen.quest.scenario.parts import Piece
from gmscreen.rules.effect_steps import EffectStep, Verb
from gmscreen.rules.mind import AWAKE, can_be_put_to_sleep

_AIMS: dict[str, Aim] = {"self": "self", "enemy": "foe", "ally_or_self": "friend"}


class Usable(NamedTuple):
    """A spell, an `item` that is used up, or a piece of gear's power for once a quest."""

    ref: str
    name: str
    kind: Literal["spell", "item", "power"]
    card: Entry
    item: Item | None = None

    @property
    def about(self) -> str:
        """What it does, in words."""
        return self.item.about if self.item else gist(self.card)

    @property
    def aim(self) -> Aim:
        """Whom it is used on. With "self" there is nobody to choose."""
        usual = _AIMS[self.card.target] if isinstance(self.card, Ability) else "self"
        return self.card.at_table.aim or usual

    @property
    def hits_many(self) -> bool:
        """Whether the GM says which figures it reaches, because that depends on squares."""
        return self.aim in ("foes", "room", "line")

    @property
    def is_scroll(self) -> bool:
        """Whether it has to be read."""
        return self.item is not None and self.item.form == "scroll"

    @property
    def heals(self) -> bool:
        """Whether it gives back Body."""
        return any(step.verb == Verb.HEAL for step in self.card.steps)


def item_usable(item: Item) -> Usable | None:
    """An item as something to use, if it is."""
    if item.use is None:
        return None
    return Usable(f"item {item.id} {item.form}".strip(), item.name, "item", item.use, item)


def usables(quest: Quest, figure: Figure) -> list[Usable]:
    """A figure's spells, then items, then powers, each once."""
    found = list(map(_spell_usable, spells_left(quest, figure)))
    if isinstance(figure, Hero):
        found += filter(None, map(item_usable, figure.inventory))
        unspent = (gear for gear in figure.gear if not quest.play.cast.get((figure.id, gear.id)))
        found += powers_of(unspent)
    return list({usable.ref: usable for usable in found}.values())


def _spell_usable(spell: Ability) -> Usable:
    return Usable(f"spell {spell.id}", spell.name, "spell", spell)


def powers_of(gear: Iterable[Entry]) -> list[Usable]:
    """What some gear lets its bearer do once a quest."""
    return [
        Usable(f"power {one.id}", one.name, "power", one) for one in gear if one.at_table.powers
    ]


def refs_ever_held(quest: Quest, figure: Figure) -> list[str]:
    """Of all that a figure has had to use in this quest, spent or not, in the order it came."""
    held: list[Usable] = []
    for outcome in (outcome for deed in quest.play.deeds for outcome in deed.outcomes):
        match outcome:
            case PartyChosen(heroes=heroes) | PartyGathered(heroes=heroes):
                held += (one for hero in heroes if hero.id == figure.id for one in _hand_of(hero))
            case HeroJoined(hero=hero) | HeroSeated(hero=hero) if hero.id == figure.id:
                held += _hand_of(hero)
            case ItemGained(holder=holder, item=item) if holder == figure.id:
                held += _uses_of([item])
    return list(dict.fromkeys(usable.ref for usable in (*held, *_hand_of(figure))))


def _hand_of(figure: Figure) -> list[Usable]:
    spells = [_spell_usable(spell) for spell in figure.spells if not innate_attacks(spell)]
    return spells + _uses_of(figure.inventory if isinstance(figure, Hero) else ())


def _uses_of(items: Sequence[Item]) -> list[Usable]:
    gear = (item.gear for item in items if item.gear)
    return [*filter(None, map(item_usable, items)), *powers_of(gear)]


def usable_of(quest: Quest, figure: Figure, ref: str) -> Usable:
    """One of them, by its ref."""
    for usable in usables(quest, figure):
        if usable.ref == ref:
            return usable
    raise GmError(f"{name_of(quest, figure)} has no such spell or item left.")


def targets(quest: Quest, user: Figure, usable: Usable) -> list[Figure]:
    """Those on whom it can be used."""
    heroes: list[Figure] = [hero for hero in quest.play.heroes if quest.play.body(hero)]
    monsters: list[Figure] = list(living_monsters(quest))
    friends, foes = (heroes, monsters) if isinstance(user, Hero) else (monsters, heroes)
    match usable.aim:
        case "self":
            return [user]
        case "friend":
            return friends
        case "foe" | "foes":
            return foes
        case "room" | "line":
            return [figure for figure in heroes + monsters if figure.id != user.id]
        case "fallen":
            return [hero for hero in quest.play.heroes if not quest.play.body(hero)]


def likely_targets(quest: Quest, user: Figure, usable: Usable) -> list[Figure]:
    """For one that `hits_many`, a guess: the heroes, and the monsters in the caster's room."""
    if usable.aim == "line":
        return []
    area = user.area if isinstance(user, Piece) else quest.board.area[quest.play.here or (0, 0)]
    candidates = targets(quest, user, usable)
    return [figure for figure in candidates if isinstance(figure, Hero) or figure.area == area]


def options(quest: Quest, usable: Usable, target: Figure) -> dict[str, str]:
    """The names, by id, of the gear or the spells among which it has to be told which."""
    each = (options_of(quest, step, target) for step in usable.card.steps)
    return next(filter(None, each), {})


def options_of(quest: Quest, step: EffectStep, target: Figure) -> dict[str, str]:
    """The same for one step."""
    if step.verb == Verb.RUIN and isinstance(target, Hero):
        pieces = (item.gear for item in target.inventory if item.gear)
        return {gear.id: gear.name for gear in pieces if step.gear_trait in gear.traits}
    if step.verb == Verb.RECALL:
        spent = (spell for spell in target.spells if quest.play.cast.get((target.id, spell.id)))
        return {spell.id: spell.name for spell in spent}
    return {}


def rescues(quest: Quest, hero: Hero) -> list[Usable]:
    """What can still save a hero at 0 Body: a potion, or a spell if there is time to cast it."""
    play = quest.play
    if play.body(hero) or hero.id in play.dead:
        return []
    has_time = play.is_monsters_turn or hero.id not in play.acted
    healing = (usable for usable in usables(quest, hero) if usable.heals)
    return [usable for usable in healing if has_time or not takes_action(usable)]


def takes_action(usable: Usable) -> bool:
    """Whether using it is the figure's action. Potions and powers are not."""
    if not isinstance(usable.card, Ability):
        return False
    if usable.item and usable.item.form == "bottled":
        return usable.aim == "foe"
    return usable.card.type == "spell" or usable.card.consumes_action


def extra_for(usable: Usable) -> State | None:
    """The condition that lets a figure use it after acting."""
    return "extra_spell" if usable.kind == "spell" else None


def can_use(quest: Quest, figure: Figure, usable: Usable, has_action: bool) -> bool:
    """Whether the rules let a figure who stands use it now, and there is someone to use it on."""
    play = quest.play
    if not figure.stats or play.conditions_of(figure, "asleep"):
        return False
    if takes_action(usable) and (not has_action or play.conditions_of(figure, "delayed")):
        return False
    if usable.is_scroll and isinstance(figure, Hero) and not figure.reads_scrolls:
        return False
    return any(not why_useless(quest, usable, one) for one in targets(quest, figure, usable))


def why_useless(quest: Quest, usable: Usable, target: Figure) -> str:
    """Why it would do nothing to a figure, in words that follow the figure's name, or ""."""
    if not target.stats:
        return "has no stats"
    reasons = (why_in_vain(quest, step, target) for step in usable.card.steps)
    return next(filter(None, reasons), "")


def why_in_vain(quest: Quest, step: EffectStep, target: Figure) -> str:
    """The same for one step. The lists of targets and the table's objections both go by it."""
    if step.trait and step.trait not in target.traits:
        return f"is not {step.trait}"
    match step.verb:
        case Verb.SLEEP if quest.play.conditions_of(target, "asleep"):
            return "is asleep already"
        case Verb.SLEEP if not can_be_put_to_sleep(mind_of(target), AWAKE):
            return "has no Mind, and never sleeps"
        case Verb.RUIN if not options_of(quest, step, target):
            return "has nothing that it could ruin"
        case Verb.RECALL if not options_of(quest, step, target):
            return "has cast no spell yet"
    return ""
