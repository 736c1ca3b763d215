"""The card of a quest's room, or of a stretch of its corridor."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import takewhile

from gmscreen.app.play.room_card import MonsterKind, RoomCard, Secret, trap_warning
from gmscreen.app.widgets.spans import Par, fact, par
from gmscreen.base.words import Fact, counted, listed, tallied
from gmscreen.catalog.card_words import special_rules
from gmscreen.maps.chart import Square, bearing
from gmscreen.quest.play import going_on
from gmscreen.quest.play.doors import door_numbers
from gmscreen.quest.play.events import Deed, MonsterArrived
from gmscreen.quest.play.figures import living_monsters
from gmscreen.quest.play.notes import general_notes, notes_raised, revealed_by
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.read_aloud import things_to_put
from gmscreen.quest.play.sight import known_doors, standing_pieces
from gmscreen.quest.scenario.board import CORRIDOR, area_name
from gmscreen.quest.scenario.parts import Find, Note, Piece
from gmscreen.quest.views.note_words import note_label, note_rules, note_words
from gmscreen.quest.views.room_key import room_title
from gmscreen.rolling.tree import source_of

_STAT_NAMES = ("Move", "Att", "Def", "Body", "Mind")


def place_card(quest: Quest, square: Square, way: str = "") -> RoomCard:
    """Of the place that a revealed square is in, for a party that will take `way` or the next."""
    play, area = quest.play, quest.board.area[square]
    earlier = list(takewhile(lambda deed: square not in revealed_by(deed), play.deeds))
    reveal = list(play.deeds)[len(earlier)]
    place = revealed_by(reveal)
    seen = set().union(*map(revealed_by, earlier))
    walk = list(takewhile(lambda deed: deed.leads_on, reversed(earlier)))
    seen_before_the_walk = set().union(*map(revealed_by, earlier[: len(earlier) - len(walk)]))
    is_here = play.here in place
    latest = play.latest if is_here else []
    is_opening = not seen and reveal in latest
    pieces = [piece for piece in _pieces(quest, area) if _stands_in(piece, place, area)]
    monsters = [one for one in living_monsters(quest) if is_here or one in pieces]
    to_put = [
        ("On the way here", _to_put(quest, seen - seen_before_the_walk, seen_before_the_walk)),
        ("Put down", _to_put(quest, place, seen)),
        ("Arriving", _arrivals(latest, pieces)),
        ("Reinforcements", listed(tallied(one.name for one in monsters if not one.squares))),
        ("Stand-ins", "; ".join(dict.fromkeys(one.stand_in for one in pieces if one.stand_in))),
    ]
    notes = [note for deed in latest for note in notes_raised(quest, deed)]
    notes += (note for note in quest.scenario.notes.values() if _waits_in(quest, note, place))
    notes += general_notes(quest) if not seen else ()
    return RoomCard(
        title=_title(quest, area),
        news=[*_settled(quest, is_opening), *_warning(quest, way, place)],
        to_read=_to_read(quest, reveal, latest, is_opening),
        to_put=[(label, things) for label, things in to_put if things],
        stat_names=_STAT_NAMES,
        monsters=_kinds(quest, monsters),
        traps=list(_traps(quest, pieces)),
        secrets=[
            *_doors(quest, place),
            *_treasure(quest, area, pieces),
            *filter(None, (_note(quest, note) for note in dict.fromkeys(notes))),
            *_remarks(pieces),
        ],
    )


def _pieces(quest: Quest, area: str) -> list[Piece]:
    play = quest.play
    arrivals = (piece for piece in play.arrivals if piece.area == area)
    pieces = (*quest.scenario.by_area.get(area, ()), *arrivals)
    return [piece for piece in pieces if play.spent.get(piece.id) != "gone" and play.body(piece)]


def _stands_in(piece: Piece, place: Set[Square], area: str) -> bool:
    return area != CORRIDOR or not place.isdisjoint(piece.squares)


def _waits_in(quest: Quest, note: Note, place: Set[Square]) -> bool:
    return not place.isdisjoint(note.squares) and note.id not in quest.play.twists_ended


def _settled(quest: Quest, is_opening: bool) -> list[Par]:
    """What the last key did, but for the reveals, of which the card tells."""
    story = quest.scenario.story
    told = " ".join(deed.text for deed in quest.play.latest if deed.text and not deed.viewpoint)
    goal = [fact("To win", story.win)] if story and is_opening else []
    return [par(told, "strong"), *goal] if told else goal


def _note(quest: Quest, note: Note) -> Secret | None:
    """No round is counted on screen, so a twist says how far off it is.

    A rolled twist needs no title and, once it has been read aloud, no more than what it does.
    """
    play = quest.play
    label, words = note_label(quest, note), note_words(quest, note)
    roll = quest.tree.rolls.get(source_of(note.id))
    if roll:
        words = words.removeprefix(f"{roll.row.text}. ")
    if note.id in play.twists_ended:
        label = f"Note {note.mark}, just now"
        if roll:
            words = " ".join([note_rules(quest, note), *_uses_of_gifts(note)]).strip()
    elif note.id in play.twists_due:
        label = f"Note {note.mark}, in {counted(play.twists_due[note.id] - play.round, 'round')}"
    if note.twist and not words:
        return None
    return Secret(_without_title(quest, label), _without_title(quest, words))


def _uses_of_gifts(note: Note) -> list[str]:
    effects = note.twist.effects if note.twist else ()
    return list(dict.fromkeys(effect.item.about for effect in effects if effect.item))


def _without_title(quest: Quest, words: str) -> str:
    """The stats have the villain's whole name, so the notes need only the first part."""
    villain = quest.scenario.villain
    return words.replace(villain.name, quest.scenario.villains_short_name) if villain else words


def _titled_once(quest: Quest, words: str) -> str:
    villain = quest.scenario.villain
    if villain is None:
        return words
    before, first_mention, after = words.partition(villain.name)
    return before + first_mention + _without_title(quest, after)


def _arrivals(latest: Sequence[Deed], here: Sequence[Piece]) -> str:
    """The monsters that the last key brought to other places."""
    outcomes = (outcome for deed in latest for outcome in deed.outcomes)
    arrived = (one.monster for one in outcomes if isinstance(one, MonsterArrived))
    names = defaultdict(list)
    for monster in (one for one in arrived if one not in here):
        names[area_name(monster.area)].append(monster.name)
    return "; ".join(f"{listed(tallied(alike))} in {place}" for place, alike in names.items())


def _to_read(quest: Quest, reveal: Deed, latest: Sequence[Deed], is_opening: bool) -> list[str]:
    """The last key's words, or else those that came with the place."""
    story = quest.scenario.story
    words = [deed.say for deed in latest if deed.say] or [reveal.say]
    words = [_titled_once(quest, text) for text in words]
    return [story.opening, *words] if story and is_opening else words


def _to_put(quest: Quest, place: Set[Square], seen: Set[Square]) -> str:
    """What stands in a place, but for what was on the board before it was."""

    def is_new(squares: Sequence[Square]) -> bool:
        return seen.isdisjoint(squares) and not place.isdisjoint(squares)

    pieces = [one for one in standing_pieces(quest.scenario, quest.play) if is_new(one.squares)]
    doors = [door for door in known_doors(quest.scenario, quest.play) if is_new(door.edge)]
    return things_to_put(pieces, len(doors))


def _kinds(quest: Quest, monsters: Sequence[Piece]) -> list[MonsterKind]:
    names = defaultdict(list)
    for monster in monsters:
        names[monster.name, _stats(quest, monster), _rules(monster)].append(monster.name)
    return [
        MonsterKind(listed(tallied(alike)), stats, rules)
        for (_, stats, rules), alike in names.items()
    ]


def _stats(quest: Quest, monster: Piece) -> tuple[str, ...]:
    stats = monster.geared_stats
    if stats is None:
        return ()
    move = f"{stats.movement_dice}D6" if stats.movement_dice else stats.move or 0
    return tuple(
        map(str, (move, stats.attack, stats.defense, quest.play.body(monster), stats.mind))
    )


def _rules(monster: Piece) -> tuple[Fact, ...]:
    gear = ((name, "") for name in monster.gear_names)
    special = ((rule.removesuffix("."), "") for rule in special_rules(monster.traits))
    return (
        *special,
        *gear,
        *dict.fromkeys((spell.name, spell.description) for spell in monster.spells),
    )


def _traps(quest: Quest, pieces: Sequence[Piece]) -> Iterator[Secret]:
    names = defaultdict(list)
    for piece in pieces:
        if piece.trap and piece.id not in quest.play.spent:
            found = " (found)" if piece.id in quest.play.found else ""
            names[piece.name, found, piece.trap.effect].append(piece.name)
    for (_, found, effect), alike in names.items():
        yield Secret(f"^^ {listed(tallied(alike))}{found}", effect, "trap")


def _warning(quest: Quest, way: str, place: Set[Square]) -> list[Par]:
    """Of the traps between the party and where it goes next. The card has the place's own."""
    heading = going_on.heading(quest, way)
    if heading is None:
        return []
    traps = going_on.traps_on_the_way(quest, heading.square)
    elsewhere = (trap for trap in traps if place.isdisjoint(trap.squares))
    number = door_numbers(quest).get(heading.way)
    to = "home" if heading.is_home else "onward"
    if number:
        to = f"to {'door' if heading.way in quest.scenario.doors else 'corner'} {number}"
    return trap_warning(to, [_whereabouts(quest, trap) for trap in elsewhere])


def _whereabouts(quest: Quest, trap: Piece) -> str:
    """Such as "Pit trap in the corridor, to the north"."""
    direction = bearing(quest.play.here or trap.squares[0], trap.squares[0])
    side = f", {direction}" if trap.area == CORRIDOR else ""
    return f"{trap.name} in {area_name(trap.area)}{side}"


def _title(quest: Quest, area: str) -> str:
    goal = quest.scenario.goal
    title = "Corridor" if area == CORRIDOR else room_title(quest.scenario, area)
    return f"{title}  ★ the goal is here" if goal and goal.room == area else title


def _doors(quest: Quest, place: Set[Square]) -> Iterator[Secret]:
    for door in quest.scenario.doors.values():
        if place.isdisjoint(door.edge) or door.id in quest.play.opened:
            continue
        near, far = door.edge if door.edge[0] in place else reversed(door.edge)
        where = f"{bearing(near, far)} wall, to {area_name(quest.board.area[far])}"
        key = quest.locks.get(door.id)
        if door.secret and door.id not in quest.play.found:
            yield Secret("Secret door", where)
        if key:
            yield Secret("Locked", f"{where}; see note {key.mark}")


def _treasure(quest: Quest, area: str, pieces: Sequence[Piece]) -> Iterator[Secret]:
    room = quest.scenario.rooms.get(area)
    hoards: dict[str, list[Find]] = {"Treasure": list(room.finds) if room else []}
    for piece in pieces:
        label = f"On {piece.name}" if piece.stats else f"In the {piece.name.lower()}"
        hoards.setdefault(label, []).extend(piece.loot)
    for label, finds in hoards.items():
        left = Counter(
            (str(find), find.item.about) for find in finds if find.id not in quest.play.taken
        )
        if left:
            alike = (_find_words(name, about, count) for (name, about), count in left.items())
            yield Secret(label, ", ".join(alike), "treasure")


def _find_words(name: str, about: str, count: int) -> str:
    things = counted(count, name) if count > 1 else name
    return f"{things} ({about.removesuffix('.')})" if about else things


def _remarks(pieces: Sequence[Piece]) -> list[Secret]:
    noted = (piece for piece in pieces if piece.note or piece.kind == "marker")
    return list(dict.fromkeys(Secret(piece.name, piece.note) for piece in noted))
