"""An independent check of "every finished quest is playable", on the printed JSON."""

import re
from collections import Counter

from gmscreen.quest.views.reports import quest_record

DOORS = {"1 secret door": (0, 1), "1 secret door + 1 normal door": (1, 1), "1 normal door": (1, 0)}
DOORS |= {"2 normal doors": (2, 0), "2 secret doors": (0, 2)}
BOX = {"Table": 2, "Treasure chest": 3, "Bookcase": 2}


def check_playable(quest):
    record, rows = quest_record(quest), quest.begun.box.board
    area = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    rooms, pieces = set(record["rooms"]), record["pieces"]
    texts = {roll["address"]: roll["text"] for roll in record["rolls"]}
    doors = {frozenset(door["squares"]): door["secret"] for door in record["doors"]}

    def squares(*kinds):
        return {
            at for p in pieces if p["kind"] in kinds or p["name"] in kinds for at in p["squares"]
        }

    def is_open(door, shut):
        return door in doors and door not in shut

    def near(at, shut=frozenset()):
        around = [(at[0] + dx, at[1] + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        return [
            other
            for other in around
            if area.get(other) == area[at] or is_open(frozenset((at, other)), shut)
        ]

    def walk(start, solid, shut=frozenset()):
        steps, queue = dict.fromkeys(start, 0), list(start)
        for at in queue:
            for other in near(at, shut):
                if other not in steps and other not in solid:
                    steps[other] = steps[at] + 1
                    queue.append(other)
        return steps

    assert len(rooms - set(record["added_rooms"])) == int(texts["quest/size"].split()[0])
    solid = squares("block", "furniture", "Falling block", "Trapped chest")
    for door in doors:
        sides = {area[at] for at in door}
        assert len(sides) == 2 and sides <= rooms | {"."} and not door & solid
    for room in rooms:
        kinds = Counter(
            secret for door, secret in doors.items() if room in (area[at] for at in door)
        )
        assert (kinds[False], kinds[True]) == DOORS[
            texts.get(f"quest/room/{room}/doors", "1 normal door")
        ]

    occupied = [at for piece in pieces for at in piece["squares"]]
    assert len(occupied) == len(set(occupied))
    assert {area[at] for at in occupied} <= rooms | {"."}
    assert all(piece["squares"] or piece["kind"] in ("monster", "ally") for piece in pieces)
    furniture = Counter(piece["name"] for piece in pieces if piece["kind"] == "furniture")
    assert all(count <= BOX.get(name, 1) for name, count in furniture.items())

    (stairs,) = (piece for piece in pieces if piece["kind"] == "stairs")
    reach = walk(stairs["squares"], solid)
    assert {at for at in area if area[at] in rooms} - solid <= reach.keys()
    for piece in pieces:
        if piece["squares"] and piece["kind"] != "block":
            assert any(other in reach for at in piece["squares"] for other in (at, *near(at))), (
                piece
            )
    clued = {frozenset(door.edge) for door in quest.scenario.doors.values() if door.clue}
    unclued = {door for door, secret in doors.items() if secret} - clued
    for note in record["notes"]:
        for room in re.findall(r"Room (\w) is locked", note["text"]):
            locked = {door for door in doors if room in (area[at] for at in door)}
            before = walk(stairs["squares"], solid, locked | unclued)
            assert area[note["squares"][0]] in {area[at] for at in before}, "no way to the key"
    corridor = {at for at in walk(stairs["squares"], squares("block")) if area[at] == "."}
    spared = {*occupied, *quest.play.revealed, *(at for door in doors for at in door)}
    for at in corridor - spared:
        assert sum(other in corridor for other in near(at)) > 1, f"{at} leads nowhere"

    perilous = {piece["room"] for piece in pieces if piece["kind"] in ("monster", "trap")}
    assert len(stairs["squares"]) == 4 and stairs["room"] not in perilous
    goal = record["goal"]
    assert goal["room"] in rooms - {stairs["room"]}
    with_door = {area[at] for door, secret in doors.items() if not secret for at in door}
    steps = walk([at for at in area if area[at] == goal["room"]], squares("block"))
    distance = {room: min(n for at, n in steps.items() if area[at] == room) for room in rooms}
    if not quest.seen.ids:
        assert all(
            distance[room] <= distance[stairs["room"]] for room in rooms & with_door - perilous
        )
    there = [piece for piece in pieces if piece["room"] == goal["room"]]
    if goal["kind"] in ("captive", "archenemy"):
        assert goal["name"].removeprefix("the ").removeprefix("captive ") in [
            piece["name"] for piece in there
        ]
    assert goal["kills"] <= sum(piece["kind"] == "monster" for piece in pieces)
    assert goal["name"] in record["briefing"] and not re.search(
        "[{}]", record["briefing"] + record["win"]
    )
    assert record["title"] and record["reward"]
    return record
