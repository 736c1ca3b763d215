"""A quest of a book's size, of our own making, and the keys that copy it onto a blank board."""

from collections import deque

from gmscreen.app.editor.forms import by_initials
from gmscreen.quest.scenario import placing
from gmscreen.quest.scenario.changing import middle_of

ARROWS = {"north": "up", "east": "right", "south": "down", "west": "left"}
# Room by room, as one reads a map. A door is a square and its wall; furniture is its top left
# square and its size.
BOOK = [
    ("stairs", (1, 1)),
    ("door", (4, 3), "east"),
    ("door", (3, 3), "south"),
    ("Goblin", (6, 2)),
    ("Goblin", (7, 3)),
    ("Bookcase", (6, 1), (3, 1)),
    ("door", (8, 2), "east"),
    ("Tomb", (10, 1), (2, 3)),
    ("Mummy", (9, 4)),
    ("Skeleton", (10, 4)),
    ("Skeleton", (11, 4)),
    ("Treasure chest", (11, 5), (1, 1)),
    ("Table", (1, 5), (3, 2)),
    ("Orc", (4, 5)),
    ("Orc", (2, 7)),
    ("door", (4, 7), "east"),
    ("Goblin", (6, 7)),
    ("Goblin", (6, 5)),
    ("Orc", (7, 6)),
    ("Weapons rack", (8, 4), (1, 3)),
    ("door", (7, 8), "south"),
    ("door", (3, 10), "north"),
    ("Zombie", (2, 11)),
    ("Zombie", (4, 12)),
    ("Torture rack", (1, 12), (3, 2)),
    ("door", (4, 13), "east"),
    ("Abomination", (6, 14)),
    ("Orc", (7, 15)),
    ("Alchemist's bench", (5, 16), (3, 2)),
    ("secret", (8, 15), "east"),
    ("Treasure chest", (11, 17), (1, 1)),
    ("Skeleton", (10, 16)),
    ("Skeleton", (10, 14)),
    ("door", (11, 14), "east"),
    ("door", (14, 15), "west"),
    ("Dread Warrior", (15, 14)),
    ("Abomination", (16, 15)),
    ("Goblin", (17, 16)),
    ("Goblin", (17, 15)),
    ("Cupboard", (15, 17), (3, 1)),
    ("door", (13, 11), "south"),
    ("Table", (10, 10), (3, 2)),
    ("Dread Warrior", (12, 9)),
    ("Dread Warrior", (14, 9)),
    ("Gargoyle", (13, 8)),
    ("Orc", (11, 8)),
    ("Fireplace", (11, 7), (3, 1)),
    ("Throne", (15, 8), (1, 1)),
    ("secret", (15, 10), "east"),
]


def _moves(board, square):
    for way, arrow in ARROWS.items():
        if placing.ahead(square, way) in board.area:
            yield [arrow], placing.ahead(square, way)
            yield [f"shift+{arrow}"], placing.leap(board, square, way)


def _walk(board, start, targets):
    """The fewest arrows and leaps to any of some squares, and the square that they end on."""
    paths = {start: []}
    queue = deque([start])
    while queue[0] not in targets:
        square = queue.popleft()
        for keys, next_square in _moves(board, square):
            if next_square not in paths:
                paths[next_square] = paths[square] + keys
                queue.append(next_square)
    return paths[queue[0]], queue[0]


def _route(board, start, targets, room):
    jump, end = _walk(board, middle_of(board, room), targets)
    return min(_walk(board, start, targets), (["g", room.lower(), *jump], end), key=_length)


def _length(route):
    return len(route[0])


def keys_for(board, box, entries):
    """The keys of someone who knows the editor, starting from where it opens."""
    figures = {answer.value: answer.key for answer in by_initials(box.figures)}
    furniture = {answer.value: answer.key for answer in by_initials(box.furniture)}
    cursor = middle_of(board, "A")
    keys = []
    last = None
    for name, square, *detail in entries:
        room = board.area[square]
        targets = {square}
        if name in ("door", "secret"):
            way = detail[0]
            floor = board.squares[room]
            targets = {at for at in floor if placing.last_before_wall(board, at, way) == square}
            stamp = [name[0], ARROWS[way]]
        elif name == "stairs":
            stamp = ["w", "s"]
        elif name in figures:
            stamp = ["full_stop"] if name == last else ["m", figures[name]]
        else:
            stamp = ["f", furniture[name]]
            if placing.best_way_round(board, square, box.furniture[name].size) != detail[0]:
                stamp.append("r")
        route, cursor = _route(board, cursor, targets, room)
        keys += route + stamp
        last = name
    return keys
