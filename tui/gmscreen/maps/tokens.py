"""Our drawings of the figures: a dark disc for a monster, a light shield for a friend."""

from math import cos, pi, sin

from gmscreen.maps.symbols import Layer, Symbol, box, disc


def _spikes() -> str:
    points = []
    for step in range(24):
        radius = 8.6 if step % 2 else 11.2
        angle = step * pi / 12
        points.append(f"{10 + radius * sin(angle):.1f} {10 - radius * cos(angle):.1f}")
    return f"M{'L'.join(points)}z"


MONSTER: Layer = ("foe", disc(10, 10, 8.7))
BOSS: Layer = ("boss", _spikes())
FRIEND: Layer = ("friend", "M10 1.5q4 2 7.5 2v6q0 6.5-7.5 9-7.5-2.5-7.5-9v-6q3.5 0 7.5-2z")
HEROES = Symbol((FRIEND, ("ink", "M10 3.8l1.2 2v5.4h2.3v1.3h-2.8V16H9.3v-3.5H6.5v-1.3h2.3V5.8z")))

_GLARE = "M6.8 8l2.6 1.2-2.2.9zM13.2 8l-2.6 1.2 2.2.9z"
FACES = {
    "goblin": (
        "M2.3 6.2l4.5 1.3Q10 3.5 13.2 7.5l4.5-1.3-3.7 5-4 5-4-5z",
        _GLARE + "M7.6 11.6q2.4 1.2 4.8 0L10 14z",
    ),
    "orc": (
        "M6.5 4.8h7l1 3.2 2-1-1.2 3.8.2 3L13 16H7l-2.5-2.2.2-3L3.5 7l2 1z",
        _GLARE + "M6.2 14.3v-2.8l1.2 2 .9-1.5h3.4l.9 1.5 1.2-2v2.8z",
    ),
    "abomination": (
        "M10 2.8l1.5 3 2.5-1.3-.2 3L17.3 9l-2.3 2q0 5-5 5t-5-5L2.7 9l3.5-1.5-.2-3 2.5 1.3z",
        disc(7.4, 9, 1.2) + disc(12.6, 9, 1.2) + "M6.8 14q3.2-5 6.4 0l-1.6-1-1.6 1-1.6-1z",
    ),
    "skeleton": (
        "M7.2 16v-3Q4.8 12 4.8 9q0-5.2 5.2-5.2T15.2 9q0 3-2.4 4v3z",
        disc(7.7, 9.2, 1.6)
        + disc(12.3, 9.2, 1.6)
        + "M10 10.8l.9 1.8H9.1zM8.6 14h.6v2h-.6zM10.8 14h.6v2h-.6z",
    ),
    "zombie": (
        "M5.5 6l2-2h3l.5 2 1.5-1.3 2 1.3v6L12 16.5H8L5.5 12z",
        disc(7.9, 8.8, 1.5) + box(10.8, 8.6, 2.6, 0.8) + "M7.8 12.4l4.6-.7-1 3.2H8.8z",
    ),
    "mummy": (
        "M5.5 8q0-4.5 4.5-4.5T14.5 8v4q0 4.5-4.5 4.5T5.5 12z",
        "M5.5 6.4l9-1v.6l-9 1zM5.5 10.6l9 1.2v.6l-9-1.2zM5.5 14.2l9-1.2v.6l-9 1.2z"
        "M6.8 8.2h2.4v1.5H6.8zM10.8 8.2h2.4v1.5h-2.4z",
    ),
    "dread warrior": (
        "M6.2 9Q2.3 8 4.5 3.8 5 6.5 7.3 6.5 10 4 12.7 6.5 15 6.5 15.5 3.8 17.7 8 13.8 9"
        "v5.5L10 17l-3.8-2.5z",
        "M7.2 9h5.6v1.5h-2.1V15H9.3v-4.5H7.2z",
    ),
    "gargoyle": (
        "M10 6.5l2-2.5.3 4L15 4.8q3.5 3.5 2.3 8.2l-2-2-1 2.3L13 12"
        "l-3 5-3-5-1.3 1.3-1-2.3-2 2Q1.5 8.3 5 4.8L7.7 8 8 4z",
        "M7.6 9.2l2 1-1.6.8zM12.4 9.2l-2 1 1.6.8zM8.8 12.5h2.4L10 14.5z",
    ),
    "dread sorcerer": (
        "M10 2.3q4.5 5 5.2 12L10 17l-5.2-2.7q.7-7 5.2-12z",
        "M10 7.3q3 2.5 3 5.7l-3 2-3-2q0-3.2 3-5.7zM8.1 10.8l1.5.6-1.3.8zM11.9 10.8l-1.5.6 1.3.8z",
    ),
}
"""A head and its features, by the miniature's key in the box, in small letters."""
