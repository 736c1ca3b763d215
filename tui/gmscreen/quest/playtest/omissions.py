"""What a playtest leaves out of one quest."""

from gmscreen.base.words import counted, listed
from gmscreen.catalog.entries import THROWN, TWO_SPELLS
from gmscreen.quest.playtest.packing import Packed


def left_out(packed: Packed) -> list[str]:
    """Each thing that the bots do not play, in a few words."""
    quest = packed.setup.quest
    scenario = quest.scenario
    carried = [gear for hero in packed.party for gear in hero.gear]
    figures = scenario.of_kind("monster", "ally")
    groups = {
        "{}": packed.cards.left_out,
        "the second spell of {}": [gear.name for gear in carried if TWO_SPELLS in gear.traits],
        "throwing the {}": [gear.name for gear in carried if THROWN in gear.traits],
        "figures with no stats ({})": [piece.name for piece in figures if piece.stats is None],
        "markers ({})": [piece.name for piece in scenario.of_kind("marker")],
    }
    omissions = [
        wording.format(listed(dict.fromkeys(names))) for wording, names in groups.items() if names
    ]
    written = len(scenario.notes) - len(scenario.twists)
    if written:
        omissions.append(f"what is written in {counted(written, 'note')}")
    return omissions
