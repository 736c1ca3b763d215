"""A card's effect as the numbers that both kernels keep of it."""

from gmscreen.catalog import effects
from gmscreen.rules.dice import SYMBOLS
from gmscreen.rules.durations import ending_and_turns


def effect_numbers(effect: effects.Effect) -> dict[str, float]:
    """The fields that the kernels' effect records share. Those left out are 0.

    `amount` is the damage, healing, turns, Mind target, dice or attacks. `faces` is the saving
    symbol, or the sides of healing dice.
    """
    match effect:
        case effects.DirectDamage():
            symbol = SYMBOLS[effect.save_symbol] if effect.save_symbol else 0
            return {"amount": effect.damage, "dice": effect.save_dice, "faces": symbol}
        case effects.Heal():
            dice, sides = effect.dice
            fixed = effect.amount if isinstance(effect.amount, int) else 0
            return {"amount": fixed, "dice": dice, "faces": sides}
        case effects.MissTurns():
            return {"amount": effect.turns}
        case effects.Sleep():
            return {"amount": effect.save_target}
        case effects.SpecialAttack():
            return {"amount": effect.dice}
        case effects.ExtraAttack():
            return {"amount": effect.attacks}
        case effects.Modifier():
            ending, turns = ending_and_turns(effect.duration)
            return {
                "attack": effect.attack_bonus,
                "defense": effect.defense_bonus,
                "move": effect.move_multiplier,
                "stacks": effect.stacking,
                "ending": ending,
                "turns": turns,
            }
