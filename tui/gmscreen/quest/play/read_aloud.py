"""What the players are told of the board. Of a secret it gives only the clue, if it has one."""

from collections import Counter
from collections.abc import Sequence

from gmscreen.base.words import counted, listed, sentence, tallied
from gmscreen.maps.chart import Square
from gmscreen.maps.scene import Telling
from gmscreen.quest.play.events import Deed
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import known_doors, known_pieces, standing_pieces
from gmscreen.quest.scenario.board import CORRIDOR, area_name
from gmscreen.quest.scenario.parts import Piece, indefinite, is_someone

CORRIDOR_LINES = (
    "The passage runs on into the dark.",
    "Your torchlight slides along damp stone.",
    "A cold draught comes down the corridor.",
    "Your footsteps echo ahead of you.",
)


def newly_seen(before: Quest, after: Quest, square: Square) -> Telling:
    """What a reveal from a square shows: the pieces to put down, and the line to read aloud."""
    scenario = after.scenario
    known = before.seen.ids
    pieces = [piece for piece in known_pieces(scenario, after.play) if piece.id not in known]
    doors = [door for door in known_doors(scenario, after.play) if door.id not in known]
    area = after.board.area[square]
    company = pieces
    if area == CORRIDOR:
        title = "A stretch of corridor"
        say = CORRIDOR_LINES[sum(square) % len(CORRIDOR_LINES)]
    else:
        title = _title(after, area)
        say = scenario.rooms[area].say
        if scenario.rooms[area].tells_of_monsters:
            company = [piece for piece in pieces if piece.kind != "monster"]
    things = things_to_put(pieces, len(doors))
    to_put = f"Put on the board: {things}." if things else "Nothing to put on the board."
    lines = (say, *_clues(before, after), *_company(company, scenario.villain))
    return Telling(f"{title}. {to_put}", " ".join(filter(None, lines)))


def _clues(before: Quest, after: Quest) -> list[str]:
    """The clues of the secret doors whose wall has just come into sight."""
    return [
        door.clue
        for door in after.scenario.doors.values()
        if door.secret
        and before.play.revealed.isdisjoint(door.edge)
        and not after.play.revealed.isdisjoint(door.edge)
    ]


def retell(quest: Quest, later: Quest) -> Deed | None:
    """Say what now stands in each area that a change has altered in the players' sight."""
    before = in_sight(quest)
    changed = [telling for area, telling in in_sight(later).items() if telling != before.get(area)]
    if not changed:
        return None
    deed = later.play.deed(" ".join(telling.text for telling in changed))
    return deed.but(say=" ".join(telling.say for telling in changed if telling.say))


def in_sight(quest: Quest) -> dict[str, Telling]:
    """Each revealed area in words, which do not depend on where in it a piece stands."""
    board, scenario, play = quest.board, quest.scenario, quest.play
    standing = sorted(standing_pieces(scenario, play), key=lambda piece: piece.name)
    doorways = [square for door in known_doors(scenario, play) for square in door.edge]
    door_areas = [board.area[square] for square in doorways if square in play.revealed]
    tellings = {}
    for area in sorted({board.area[square] for square in play.revealed}):
        pieces = [piece for piece in standing if piece.area == area]
        things = things_to_put(pieces, door_areas.count(area)) or "nothing"
        title = sentence(area_name(area))
        say = ""
        if area in scenario.rooms and quest.is_revealed(area):
            title = _title(quest, area)
            say = scenario.rooms[area].say
        tellings[area] = Telling(f"{title}. Now on the board: {things}.", say)
    return tellings


def _title(quest: Quest, letter: str) -> str:
    theme = quest.scenario.rooms[letter].theme
    return f"Room {letter}, {theme}" if theme else f"Room {letter}"


def things_to_put(pieces: Sequence[Piece], doors: int) -> str:
    """Some pieces and doors in words, the monsters first."""
    monsters_first = sorted(pieces, key=lambda piece: piece.kind != "monster")
    return listed(tallied([*map(_to_put, monsters_first), *["door"] * doors]))


def _to_put(piece: Piece) -> str:
    if piece.hides_its_figure:
        return f"{piece.name} ({piece.figure})"
    return piece.name


def _company(pieces: Sequence[Piece], villain: Piece | None) -> list[str]:
    monsters = [piece for piece in pieces if piece.kind == "monster" and piece != villain]
    lines = []
    if monsters:
        counts = Counter(piece.name for piece in monsters)
        alone = {piece.name: indefinite(piece) for piece in monsters}
        names = (counted(n, name) if n > 1 else alone[name] for name, n in counts.items())
        verb = "turns" if len(monsters) == 1 else "turn"
        lines.append(sentence(f"{listed(names)} {verb} to face you."))
    if villain and villain in pieces:
        lines.append(f"{villain.name} is waiting for you.")
    for ally in (piece for piece in pieces if piece.kind == "ally"):
        captive = f"{ally.name}, a captive," if is_someone(ally) else f"A captive {ally.name}"
        lines.append(f"{captive} calls out to you.")
    return lines
