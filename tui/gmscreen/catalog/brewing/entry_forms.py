"""What a form asks about each kind of entry, besides its effects. The usual comes first."""

from gmscreen.catalog import entries
from gmscreen.catalog.brewing.questions import (
    FRACTION,
    NAMES,
    TEXT,
    WORD,
    WORDS,
    Question,
    picked,
    typed,
)
from gmscreen.catalog.outfitting import FIELDS
from gmscreen.catalog.wording import AIMS, TARGETS

NAME = typed("Name", "name", spelling=TEXT)
MIN_MISSING = typed("Body missing", "min_missing", "at least").under("ai")
HAS = "has"
"""The key under which a draft holds, for some traits, whether its entry has them."""

_TIMINGS = {"action": "before moving", "before_attack": "before an attack"}
_OCCASIONS = {
    "always": "always",
    "enemy_alive": "an enemy lives",
    "has_attack_target": "a weapon reaches",
    "out_of_range": "no weapon reaches",
    "self_missing_body": "its user is hurt",
    "ally_missing_body": "an ally is hurt",
    "not_buffed": "it is not in effect",
}


def _part(heading: str, first: Question, *others: Question) -> list[Question]:
    return [first._replace(heading=heading), *others]


def _trait(label: str, trait: str, hint: str) -> Question:
    return picked(label, trait, hint).under(HAS)


def _price(hint: str) -> Question:
    return typed("Price", "price", hint).under("at_table")


_TARGET = picked("Target", "target", "", TARGETS)
_RANGE = typed("Range", "range", "squares; 0 reaches only its user")
_ENDS_TURN = picked("Ends the turn", "consumes_action")
_FOR_SALE = _price("gold in the armoury; 0 if not sold")
_AIM = picked("Aimed at", "aim", "", {None: "the usual target"} | AIMS).under("at_table")
_LAPSES = _trait("Lapses", entries.LAPSES, "it ends when no monster is about")
_TACTICS = _part(
    "In simulated fights",
    picked("Used when", "use_when", "", _OCCASIONS).under("ai"),
    MIN_MISSING,
    picked("Timing", "timing", "", _TIMINGS),
    typed("Priority", "priority", "the highest is used first", FRACTION),
)
_WORDS = _part(
    "Words",
    typed("Description", "description", spelling=TEXT),
    typed("Source", "source", spelling=TEXT),
    typed("Fights differ", "in_fights", spelling=TEXT),
)
_STAT_HINTS = {
    "attack": "combat dice",
    "defense": "combat dice",
    "body": "",
    "mind": "",
    "movement_dice": "red dice; with 0, it uses Move",
    "move": "squares",
}

QUESTIONS = {
    "skills": [
        *_part("Use", _TARGET, _RANGE, picked("Once a battle", "once_per_battle"), _ENDS_TURN),
        typed("Spell group", "school", "fire, dread, a new one or none", WORD),
        *_TACTICS,
        *_part("At the table", _AIM, _LAPSES),
        *_WORDS,
    ],
    "items": [
        *_part("Use", _TARGET, _RANGE, _ENDS_TURN),
        *_part("At the table", _FOR_SALE, _AIM, _LAPSES),
        *_TACTICS,
        *_WORDS,
    ],
    "equipment": [
        *_part(
            "Use",
            typed("Slot", "slot", "weapon ranged off_hand head body", WORD),
            _FOR_SALE,
            typed("Only for", "only_for", "heroes' traits: wizard, caster", WORDS).under(
                "at_table"
            ),
            typed("Not for", "not_for", "wizard, no_metal, unarmoured", WORDS).under("at_table"),
        ),
        *_part(
            "At the table",
            _trait("Diagonal", entries.DIAGONAL, "it reaches diagonal squares"),
            _trait("Thrown", entries.THROWN, "it can be thrown, and is then lost"),
            _trait("Not adjacent", entries.NOT_ADJACENT, "it cannot hit the next square"),
            _trait("Rusts", entries.RUSTS, "Rust can ruin it"),
            _trait("Disarms", entries.DISARMS, "it serves as a tool kit"),
            _trait("Two spells", entries.TWO_SPELLS, "its bearer casts twice a turn"),
            _AIM._replace(hint="for a power that it has"),
        ),
        *_WORDS,
    ],
    "combatants": [
        picked("Type", "type", "", {"hero": "Hero", "minion": "Minion"}),
        *(typed(FIELDS[stat], stat, hint).under("stats") for stat, hint in _STAT_HINTS.items()),
        *_part(
            "At the table",
            typed("Traits", "traits", "caster, wizard, trap_expert…", WORDS),
            typed("Tags", "tags", "what banes look for: undead, orc", WORDS),
            _price("gold to hire it; 0 if not for hire"),
            typed("Other names", "aliases", "that you may type for it", NAMES),
        ),
        *_WORDS,
    ],
}
