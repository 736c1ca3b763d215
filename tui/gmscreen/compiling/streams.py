"""Random dice for kernels: a 64-bit congruential generator, started by SplitMix64.

Each play of a seed has a stream of its own, kept in the `state` field of the kernel's record.
"""

from typing import Any

from numpy import uint64

from gmscreen.compiling.jit import Record, inlined, whole
from gmscreen.rules.dice import SIDES, shows

_MULTIPLIER = uint64(0xD1342543DE82EF95)
_INCREMENT = uint64(1)
_GOLDEN = uint64(0x9E3779B97F4A7C15)
_MIX_1 = uint64(0xBF58476D1CE4E5B9)
_MIX_2 = uint64(0x94D049BB133111EB)


@inlined
def _mixed(bits: Any) -> Any:
    bits = (bits ^ (bits >> uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> uint64(27))) * _MIX_2
    return bits ^ (bits >> uint64(31))


@inlined
def start_stream(record: Record, seed: int, play: int) -> None:
    """Set the dice for one play of a seed."""
    origin = _mixed(uint64(seed) + _GOLDEN)
    record.state = _mixed(origin + uint64(play) * _GOLDEN)


@inlined
def throw(state: Any, sides: int) -> tuple[Any, int]:
    """The next state, and a face from 1 to `sides`."""
    state = state * _MULTIPLIER + _INCREMENT
    # Only the top bits are random enough to use.
    top_bits = state >> uint64(32)
    return state, whole((top_bits * uint64(sides)) >> uint64(32)) + 1


@inlined
def draw_below(record: Record, count: int) -> int:
    """A number from 0 to `count` - 1."""
    record.state, face = throw(record.state, count)
    return face - 1


@inlined
def draw_symbols(record: Record, dice: int, symbol: int) -> int:
    """How many of some six-sided dice show a symbol."""
    state = record.state
    found = 0
    for _ in range(dice):
        state, face = throw(state, SIDES)
        found += shows(face, whole(symbol))
    record.state = state
    return found


@inlined
def draw_total(record: Record, dice: int, sides: int) -> int:
    """The sum of some dice."""
    state = record.state
    total = 0
    for _ in range(dice):
        state, face = throw(state, sides)
        total += face
    record.state = state
    return total


@inlined
def draw_salt(record: Record) -> int:
    """A number for `drawn_for`."""
    return draw_below(record, 1 << 30)


@inlined
def drawn_for(salt: int, key: int, count: int) -> int:
    """A number below `count` that one salt always gives for one key, whatever else is drawn."""
    _, face = throw(_mixed(uint64(salt) + uint64(key) * _GOLDEN), count)
    return face - 1
