"""The players' view as a document and as a record. Nothing here can reach the GM's state."""

from collections.abc import Iterator
from typing import Any

from gmscreen.base.words import Fact, listed
from gmscreen.maps.document import Block, Facts, Figure, Heading, Paragraph
from gmscreen.maps.scene import HeroSheet, PartyMember, Scene
from gmscreen.quest.scenario.board import CORRIDOR
from gmscreen.session.players import WAITING, PlayersView


def standing_fact(member: PartyMember) -> Fact:
    """Such as "Dwarf", "5 of 7 Body; 25 gold; Helmet"."""
    parts = []
    if member.full:
        parts.append(f"{member.body} of {member.full} Body" if member.body else "fallen")
    if member.gold:
        parts.append(f"{member.gold} gold")
    if member.finds:
        parts.append(listed(member.finds))
    return member.name, "; ".join(parts)


def sheet_fact(sheet: HeroSheet) -> Fact:
    """Such as "Elf", "Attack 2, Defend 2, Mind 4; uses Shortsword; can cast Rock Skin"."""
    lists = {
        "in force:": list(sheet.effects),
        "uses": [item.label for item in sheet.items if item.readied],
        "carries": [item.label for item in sheet.items if not item.readied],
        "can cast": sheet.spells_left,
        "has cast": [spell.name for spell in sheet.spells if spell.spent],
    }
    parts = [f"Attack {sheet.attack}, Defend {sheet.defend}, Mind {sheet.mind}"]
    if sheet.profile:
        parts = [f"{sheet.body} of {sheet.full} Wounds", sheet.profile, f"{sheet.gold} gold"]
    parts += [f"{verb} {listed(names)}" for verb, names in lists.items() if names]
    return sheet.name, "; ".join(parts)


def scene_sheet(scene: Scene) -> Iterator[Block]:
    """One quest or dungeon as the players know it."""
    yield Heading(2, scene.title)
    if scene.briefing:
        yield Paragraph(scene.briefing, aloud=True)
    yield Facts([*scene.facts, *map(standing_fact, scene.party)])
    yield Figure(scene.chart)
    heroes = [sheet for sheet in scene.sheets if sheet.full]
    if heroes:
        yield Heading(3, "The warriors" if heroes[0].profile else "The heroes")
        yield Facts([sheet_fact(sheet) for sheet in heroes])
    yield Heading(3, "The story so far")
    yield Facts([("", f"{text} “{say}”" if say else text) for text, say in scene.story])


def recap(scenes: list[Scene], shown: tuple[str, ...]) -> Iterator[Block]:
    """Some scenes, and what the GM showed."""
    if not scenes:
        yield Paragraph(WAITING)
    for scene in scenes:
        yield from scene_sheet(scene)
    if shown:
        yield Heading(2, "Shown by the GM")
        yield Facts([("", text) for text in shown])


def view_record(view: PlayersView) -> dict[str, Any]:
    """The view for `--format json`."""
    record: dict[str, Any] = {"quest": None, "dungeon": None, "shown": view.shown}
    for game, scene in view.scenes.items():
        record[game] = _scene_record(scene)
    return record


def _scene_record(scene: Scene) -> dict[str, Any]:
    lit = [area for area in scene.chart.areas if area.light == "lit"]
    return {
        "title": scene.title,
        "briefing": scene.briefing,
        "facts": dict(scene.facts),
        "rooms": [area.name for area in lit if area.name != CORRIDOR],
        "squares": sorted(square for area in lit for square in area.squares),
        "doors": [{"squares": edge, "state": kind} for edge, kind in scene.chart.doors.items()],
        "pieces": [thing._asdict() for thing in scene.things],
        "party": [member._asdict() for member in scene.party],
        "story": [telling._asdict() for telling in scene.story],
        "sheets": [_sheet_record(sheet) for sheet in scene.sheets],
        "marked": [monster._asdict() for monster in scene.marked],
    }


def _sheet_record(sheet: HeroSheet) -> dict[str, Any]:
    return sheet._asdict() | {
        "items": [item._asdict() for item in sheet.items],
        "spells": [spell._asdict() for spell in sheet.spells],
    }
