"""Dice. Each fight has a stream of its own: a 64-bit congruential generator, started by SplitMix64."""

from typing import Any

from numpy import uint64

from gmscreen.battle.kernel.jit import called, inlined, whole
from gmscreen.battle.kernel.layout import Event, Record
from gmscreen.battle.kernel.recording import write

_MULTIPLIER, _INCREMENT = uint64(0xD1342543DE82EF95), uint64(1)
_GOLDEN, _MIX_1, _MIX_2 = (
    uint64(0x9E3779B97F4A7C15),
    uint64(0xBF58476D1CE4E5B9),
    uint64(0x94D049BB133111EB),
)


@inlined
def _mixed(bits: Any) -> Any:
    bits = (bits ^ (bits >> uint64(30))) * _MIX_1
    bits = (bits ^ (bits >> uint64(27))) * _MIX_2
    return bits ^ (bits >> uint64(31))


@inlined
def start_stream(arena: Record, seed: int, fight: int) -> None:
    """Set the dice for one fight of a seed."""
    arena.state = _mixed(_mixed(uint64(seed) + _GOLDEN) + uint64(fight) * _GOLDEN)


@inlined
def _throw(state: Any, sides: int) -> tuple[Any, int]:
    """The next state, and a face counted from 0. Only the top bits are random enough to use."""
    state = state * _MULTIPLIER + _INCREMENT
    return state, whole(((state >> uint64(32)) * uint64(sides)) >> uint64(32))


@called
def _note_coming_dice(arena: Record, count: int, sides: int) -> None:
    state = arena.state
    for _ in range(count):
        state, face = _throw(state, sides)
        write(arena, whole(Event.DIE.value), whole(0), face + 1, whole(0), whole(0))


@inlined
def below(arena: Record, count: int) -> int:
    """A number from 0 to `count` - 1, which is not recorded."""
    arena.state, drawn = _throw(arena.state, count)
    return drawn


@inlined
def hits(arena: Record, count: int, faces: int) -> int:
    """How many of some six-sided dice show one of these faces. Fewer than no dice are no dice."""
    if arena.recording:
        _note_coming_dice(arena, whole(count), whole(6))
    state, found = arena.state, 0
    for _ in range(count):
        state, face = _throw(state, 6)
        found += (faces >> face) & 1
    arena.state = state
    return found


@inlined
def total(arena: Record, count: int, sides: int) -> int:
    """The sum of some dice."""
    if arena.recording:
        _note_coming_dice(arena, whole(count), whole(sides))
    state, found = arena.state, whole(count)
    for _ in range(count):
        state, face = _throw(state, sides)
        found += face
    arena.state = state
    return found


@inlined
def mind_roll(arena: Record, figure: Record, needed: int) -> bool:
    """Whether any of a figure's Mind dice reaches a number."""
    return hits(arena, figure.mind, 0b111111 & (0b111111 << (needed - 1))) > 0
